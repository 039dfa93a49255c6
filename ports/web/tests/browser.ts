import { execFileSync } from "node:child_process";
import { type Browser, chromium, type Page } from "playwright-core";
import { preview } from "vite";
import { afterAll, expect } from "vitest";
import { root } from "./native.js";

/** The Chromium that is on PATH, or the one that CHROMIUM names. It is closed when the file's tests end. */
export async function launch(): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-accelerated-2d-canvas",
      "--disable-gpu-compositing",
    ],
  });
  afterAll(() => browser.close());
  return browser;
}

/** Serves a folder on the loopback address while `use` has a page open, which must log no error. */
export async function visit(
  browser: Browser,
  folder: string,
  path: string,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
    logLevel: "error",
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(100_000);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  try {
    await page.goto(`${server.resolvedUrls?.local[0]}${path}`);
    await use(page);
  } finally {
    await page.close();
    await server.close();
    expect.soft(errors).toEqual([]);
  }
}

export const screenshot = (page: Page, name: string) =>
  page.screenshot({ path: `${root}/build/web/screenshots/${name}.png` });
