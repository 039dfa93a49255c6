// The packed tarball, used from a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { launch, screenshot, visit } from "./browser.js";
import { nativeHash, root, scratchFolder } from "./native.js";

const folder = scratchFolder();
const tools = `${root}/ports/web/node_modules`;
const browser = await launch();
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);

function run(program: string, ...options: string[]): string {
  try {
    return execFileSync(program, options, { cwd: folder, encoding: "utf8" });
  } catch (error) {
    throw new Error(`${error}\n${(error as { stdout: string }).stdout}`);
  }
}

const tarball = readdirSync(`${root}/build/web`).find((name) => name.endsWith(".tgz"));
write("package.json", `{ "type": "module" }`);
run("npm", "install", "--offline", "--no-audit", "--no-fund", `${root}/build/web/${tarball}`);
symlinkSync(`${tools}/playcanvas`, `${folder}/node_modules/playcanvas`);
cpSync(`${root}/examples/chase`, `${folder}/chase`, { recursive: true });

/** Two hundred agents swap sides. */
const crowd = `import { circle, init, World } from "fixstep";
await init();
const world = new World({ maxBodies: 200 });
const ids = Array.from({ length: 200 }, (_, index) => {
  const [x, y] = [index % 2 ? 6 + (index % 10) : -7 - (index % 10), 2 * Math.floor(index / 10)];
  const id = world.create({ position: { x, y }, shape: circle(0.4), maxSpeed: 4 });
  world.goTo(id, { x: -x, y });
  return id;
});
while (world.tick < 1500) world.step();
const result = ids.filter((id) => world.orderStatus(id) === "arrived").length + " " + world.hash();`;

test("a crowd arrives in Node, and with the same hash in a page with no bundler", async () => {
  write("crowd.js", `${crowd}\nconsole.log(result);`);
  const inNode = run("node", "crowd.js").trim();
  expect(inNode).toMatch(/^200 \w{16}$/);

  cpSync(`${root}/scenes`, `${folder}/scenes`, { recursive: true });
  write(
    "page.html",
    `<link rel="icon" href="data:,">
    <script type="importmap">{ "imports": { "fixstep": "./node_modules/fixstep/dist/index.js" } }</script>
    <script type="module">${crowd}
    const fetched = () => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".wasm")).length;
    const before = fetched();
    const scene = await (await import("fixstep")).loadScene("scenes/showcase.toml");
    while (scene.world.tick < 60) scene.step();
    document.title = [result, before, fetched(), scene.world.hash()].join(" ");
    </script>`,
  );
  await visit(browser, folder, "page.html", async (page) => {
    await page.waitForFunction(() => document.title);
    expect(await page.title()).toBe(`${inNode} 1 2 ${nativeHash(`${root}/scenes/showcase.toml`, 60)}`);
  });
});

test("the manual's samples and the chase game fit the package's types", () => {
  const pages = ["README.md", "ports/web/README.md", ...readdirSync(`${root}/docs`).map((name) => `docs/${name}`)];
  // A page's samples are one program.
  const samples = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page, index) => {
      const blocks = [...readFileSync(join(root, page), "utf8").matchAll(/^```(?:ts|typescript)\n(.*?)^```/gms)];
      const name = `${index}-${basename(page, ".md")}.ts`;
      write(name, blocks.map(([, code]) => code).join("\n"));
      return blocks.length > 0 ? [name] : [];
    });
  expect(samples.length).toBeGreaterThanOrEqual(4);
  const tsc = (...options: string[]) =>
    run(`${tools}/.bin/tsc`, "--strict", "--module", "nodenext", "--target", "es2022", ...options);
  // PlayCanvas's declarations need types that it does not bring. Ours are checked with the game.
  tsc("--noEmit", "--skipLibCheck", ...samples);
  tsc("--outDir", "compiled", "chase/main.ts");
});

test("the chase game catches a player who stands still, and plays through Vite", async () => {
  write(
    "stand.js",
    `import { init } from "fixstep";
    import { Chase } from "./compiled/game.js";
    await init();
    const game = new Chase();
    while (!game.isOver && game.world.tick < 6000) game.tick({ x: 0, y: 0 });
    console.log(game.state.isCaught, game.state.coinsLeft);`,
  );
  expect(run("node", "stand.js")).toBe("true 8\n");

  await build({ configFile: false, root: `${folder}/chase`, logLevel: "warn" });
  await visit(browser, `${folder}/chase/dist`, "index.html", async (page) => {
    await page.waitForSelector("output:has-text('8 coins')");
    await page.keyboard.down("ArrowLeft");
    await page.waitForSelector("output:has-text('7 coins')");
    await screenshot(page, "chase");
  });
});

test("the Editor's one file runs the PlayCanvas example in a browser", async () => {
  cpSync(`${root}/examples/playcanvas`, `${folder}/scene`, { recursive: true });
  cpSync(`${tools}/playcanvas/build/playcanvas.mjs`, `${folder}/scene/playcanvas.mjs`);
  cpSync(`${folder}/node_modules/fixstep/dist/fixstep-playcanvas.mjs`, `${folder}/scene/fixstep-playcanvas.mjs`);
  await visit(browser, `${folder}/scene`, "index.html", async (page) => {
    await page.waitForFunction(() => Number.parseInt(document.title, 10) >= 10);
    await screenshot(page, "playcanvas");
  });
});

test("the Editor's own parser finds every script and its attributes in the one file", async () => {
  symlinkSync(`${tools}/@playcanvas/attribute-parser/dist`, `${folder}/parser`);
  write(
    "parse.html",
    `<link rel="icon" href="data:,"><script type="module">
    import { JSDocParser } from "./parser/index.js";
    const text = async (path) => (await fetch("node_modules/" + path)).text();
    const parser = await new JSDocParser().init("parser/libs.d.ts");
    parser.updateProgram([
      ["/playcanvas.d.ts", await text("playcanvas/build/playcanvas.d.ts")],
      ["/fixstep.mjs", await text("fixstep/dist/fixstep-playcanvas.mjs")],
    ]);
    const [scripts, errors] = parser.parseAttributes("/fixstep.mjs");
    const messages = [errors, ...Object.values(scripts).map((script) => script.errors.splice(0))].flat().map(({ message }) => message);
    document.title = JSON.stringify([scripts, messages]);
    </script>`,
  );
  let report = "";
  await visit(browser, folder, "parse.html", async (page) => {
    report = await (await page.waitForFunction(() => document.title)).jsonValue();
  });
  const [scripts, errors] = JSON.parse(report);
  expect(errors).toEqual([]);
  expect(Object.keys(scripts).sort()).toEqual(
    ["Agent", "Align", "Body", "Character", "Sensor", "Wall", "World"].map((name) => `fixstep${name}`),
  );
  expect(scripts.fixstepAlign.attributes).toMatchObject({
    target: { type: "entity" },
    maxTurnRate: { type: "number", default: 360, description: "Degrees a second." },
    plane: { type: "string", enum: [{ XZ: "XZ" }, { XY: "XY" }] },
  });
  expect(scripts.fixstepAgent.attributes).toMatchObject({
    halfSize: { type: "vec2" },
    weight: { min: 0, max: 255 },
    turns: { type: "boolean", default: true },
    maxSpeed: { default: 4 },
  });
});
