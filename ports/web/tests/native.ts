import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const root = resolve(import.meta.dirname, "../../..");

/** Runs the native command, and returns what it prints. */
export const fixstep = (...options: string[]) =>
  execFileSync(join(root, "build/release/bin/fixstep"), options, { encoding: "utf8", stdio: "pipe" });

export const nativeHash = (scene: string, ticks: number, ...options: string[]): string =>
  JSON.parse(fixstep("run", scene, "--ticks", `${ticks}`, "--json", ...options)).hash;

/** Outside the checkout. It is removed when the file's tests end. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "fixstep web "));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}
