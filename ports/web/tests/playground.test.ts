import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { launch, screenshot, visit } from "./browser.js";
import { fixstep, nativeHash, root, scratchFolder } from "./native.js";

const browser = await launch();
const folder = scratchFolder();
const ownScenes = `${root}/ports/web/src/playground/scenes`;

const open = (address: string, use: (page: Page) => Promise<void>) =>
  visit(browser, `${root}/build/web`, `site/index.html#${address}`, async (page) => {
    await page.waitForSelector(".readout:has-text('hash')");
    await use(page);
  });

const hashOf = async (page: Page) => (await page.textContent(".readout"))?.slice(-16);
const rewind = (page: Page, tick: number) => page.getByLabel("Tick").fill(`${tick}`);

async function skipSeconds(page: Page, seconds: number): Promise<void> {
  for (let second = 0; second < seconds; ++second) await page.keyboard.press(">");
}

async function drag(page: Page, [fromX, fromY]: number[], [toX, toY]: number[]): Promise<void> {
  await page.mouse.move(fromX, fromY);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 3 });
  await page.mouse.up();
}

async function drop(page: Page, files: Record<string, Uint8Array | string>): Promise<void> {
  const contents = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]] as const);
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of list) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, contents);
}

/** What the viewer's label says of the body under the pointer. */
async function labelAt(page: Page, x: number, y: number): Promise<string> {
  await page.mouse.move(x, y);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return (await page.locator(".stage .label:visible").allTextContents()).join();
}

test("it shows the native hash; an order and a wall change it; a rewind brings each back", () =>
  open("scene=showcase&tick=90", async (page) => {
    const scene = `${root}/scenes/showcase.toml`;
    expect(await hashOf(page)).toBe(nativeHash(scene, 90));
    await page.getByRole("button", { name: "Walls" }).click();
    await drag(page, [420, 300], [440, 480]);
    const walled = await hashOf(page);
    await page.getByRole("button", { name: "Send" }).click();
    await drag(page, [90, 110], [400, 380]);
    await page.mouse.click(640, 300);
    expect(new Set([nativeHash(scene, 90), walled, await hashOf(page)]).size).toBe(3);
    await skipSeconds(page, 8);
    const end = await hashOf(page);
    await screenshot(page, "playground-showcase");
    await rewind(page, 47);
    expect(await hashOf(page)).toBe(nativeHash(scene, 47));
    await skipSeconds(page, 1);
    await rewind(page, 570);
    expect(await hashOf(page)).toBe(end);
  }));

test("ten thousand agents give the native hash", () =>
  open("scene=ten-thousand&tick=60", async (page) => {
    expect(await page.textContent(".summary")).toContain("10,000 bodies");
    expect(await hashOf(page)).toBe(nativeHash(`${ownScenes}/ten-thousand.toml`, 60));
    await screenshot(page, "playground-ten-thousand");
  }));

test("the keys walk the hero over the hill", () =>
  open("scene=platformer&tick=10", async (page) => {
    const start = await labelAt(page, 72, 553);
    expect(start).toMatch(/^hero\nat 24\.0, 216\.0/);
    await page.getByRole("button", { name: "Look" }).click();
    await page.mouse.click(72, 553);
    await page.mouse.move(0, 0);
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(
      () => Number(/at ([\d.]+)/.exec(document.querySelector(".stage .label")?.textContent ?? "")?.[1]) > 190,
    );
    await page.keyboard.up("ArrowRight");
    await page.keyboard.press("ArrowUp");
    await page.waitForFunction(
      () => Number(/, ([\d.]+),/.exec(document.querySelector(".stage .label")?.textContent ?? "")?.[1]) < 200,
    );
    await screenshot(page, "playground-platformer");
  }));

test("the followers stop on the heading that the target is dragged to", () =>
  open("scene=align&tick=0", async (page) => {
    await drag(page, [800, 250], [640, 660]);
    await skipSeconds(page, 4);
    expect(await labelAt(page, 720, 520)).toMatch(/^heavy\n.*heading 90°/);
    await screenshot(page, "playground-align");
  }));

test("a dropped level gets agents, a replay plays, and a wrong file is named and changes nothing", () =>
  open("scene=bullets&tick=0", async (page) => {
    const title = (name: string) => page.waitForSelector(`h1:text-is("${name}")`);
    await drop(page, { "town.map": readFileSync(`${root}/scenes/showcase.map`) });
    await title("town.map");
    expect(await page.textContent(".summary")).toContain("400 bodies");

    await drop(page, {
      "field.tmx": `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="grass" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
      <layer name="Trees" width="3" height="2"><data encoding="csv">0,0,0,0,0,1</data></layer></map>`,
    });
    await page.waitForSelector("output:has-text('nothing is marked as solid')");
    await page.getByLabel("What is solid").fill("layer:Trees");
    await page.keyboard.press("Enter");
    await title("field.tmx");

    fixstep("run", `${ownScenes}/platformer.toml`, "--ticks", "200", "--record", `${folder}/run.fxr`);
    await drop(page, { "run.fxr": readFileSync(`${folder}/run.fxr`) });
    await title("run.fxr");
    await page.keyboard.press("End");
    expect(await hashOf(page)).toBe(nativeHash(`${ownScenes}/platformer.toml`, 200));

    await drop(page, { "<b>.toml": "map.file = 'other.tmx'" });
    await page.waitForSelector("output.failure");
    expect(await page.textContent("output")).toMatch(/other\.tmx.*drop it together with <b>\.toml/);
    await title("run.fxr");
  }));
