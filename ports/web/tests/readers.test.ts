import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { circle, init, loadLevel, loadScene, openLevel, type Scene, World } from "fixstep";
import { expect, test } from "vitest";
import { fixstep, nativeHash, root, scratchFolder } from "./native.js";

await init();
const folder = scratchFolder();

const filesIn = (path: string, pattern: RegExp) =>
  readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => join(path, name));

function hashAfter(scene: Scene, ticks: number): string {
  for (let tick = 0; tick < ticks; ++tick) scene.step();
  const hash = scene.world.hash();
  scene.dispose();
  return hash;
}

test.each(filesIn(`${root}/scenes`, /\.toml$/))("%s gives the native hash", async (path) => {
  const scene = await loadScene(path);
  const ticks = Math.min(scene.ticks, scene.ids.length > 1000 ? 120 : 720);
  expect(hashAfter(scene, ticks)).toBe(nativeHash(path, ticks));
});

test("a scene goes with its world", async () => {
  const scene = await loadScene(`${root}/scenes/bullets.toml`);
  scene.world.dispose();
  expect(() => scene.step()).toThrow("the scene has been disposed of");
});

test("a map with agents gives the native hash", async () => {
  const map = `${root}/scenes/showcase.map`;
  expect(hashAfter(await loadScene(map, { agents: 200 }), 200)).toBe(nativeHash(map, 200, "--agents", "200"));
});

test("the first module, given plain numbers, gives the hash that the command does for their text", () => {
  const bodies = Array.from({ length: 60 }, (_, index) => ({
    x: (index % 8) * 1.1,
    y: (index >> 3) * 1.3,
    heading: index * 7.1,
  }));
  const tables = bodies.map(
    ({ x, y, heading }) => `[[body]]\nposition = [${x}, ${y}]\ngoal = [${y}, ${x}]\nheading = ${heading}\nradius = 0.4`,
  );
  writeFileSync(`${folder}/crowd.toml`, tables.join("\n"));
  const world = new World({ maxBodies: bodies.length });
  world.setLevel({});
  const ids = bodies.map(({ x, y, heading }) => world.create({ position: { x, y }, heading, shape: circle(0.4) }));
  for (const [index, { x, y }] of bodies.entries()) world.goTo(ids[index], { x: y, y: x });
  for (let tick = 0; tick < 300; ++tick) world.step();
  expect(world.hash()).toBe(nativeHash(`${folder}/crowd.toml`, 300));
});

const cells = deflateSync(new Uint32Array([0, 0, 0, 1, 1, 0])).toString("base64");
const files: Record<string, string> = {
  "my maps/cave.tmx": `<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../rock #1.tsx"/>
  <layer name="Walls" width="3" height="2"><data encoding="base64" compression="zlib">${cells}</data></layer>
  <objectgroup name="Things"><object id="1" name="héro" x="8" y="4"><point/>
    <properties><property name="lives" type="int" value="3"/><property name="armed" type="bool" value="true"/></properties>
  </object></objectgroup></map>`,
  "rock #1.tsx": `<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>`,
};

test("a Tiled level loads through a reader that has to wait, and sets a world's level", async () => {
  const asked: string[] = [];
  const read = async (path: string) => files[asked[asked.push(path) - 1]];
  const level = await loadLevel("my maps/cave.tmx", { read, solid: ["layer:Walls"] });
  expect(asked).toEqual(Object.keys(files));
  expect(level.markers).toMatchObject([
    { name: "héro", position: { x: 8, y: 4 }, properties: { lives: 3, armed: true } },
  ]);
  const world = new World();
  world.setLevel(level);
  expect(world.ray({ x: 8, y: 4 }, { x: 8, y: 30 })?.point).toEqual({ x: 8, y: 16 });
});

test("a level loads by a file's URL, and the same from what the command bakes", async () => {
  writeFileSync(`${folder}/cave.tmx`, files["my maps/cave.tmx"].replace("../", ""));
  writeFileSync(`${folder}/rock #1.tsx`, files["rock #1.tsx"]);
  fixstep("bake", `${folder}/cave.tmx`, `${folder}/cave.fxl`);
  expect(await loadLevel(pathToFileURL(`${folder}/cave.tmx`))).toEqual(openLevel(readFileSync(`${folder}/cave.fxl`)));
});

test("a file that is wrong or missing is named, with the place and the cause", async () => {
  const read = () => "[[body]]\nposition = [0, 0]\nradius = 1\nmax_sped = 2";
  await expect(loadScene("my_scene.toml", { read })).rejects.toThrow(/^my_scene\.toml:4:.*max_speed/);
  await expect(loadLevel(`${folder}/none.ldtk`)).rejects.toThrow(/none\.ldtk.*no such file/);
  await expect(loadLevel("far.tmx", { read: () => Promise.reject(new Error("offline")) })).rejects.toThrow(
    /far\.tmx.*offline/,
  );
});

const data = `${root}/../shared/data`;
test.skipIf(!existsSync(data))("public Tiled and LDtk files load as the command bakes them", async () => {
  let compared = 0;
  for (const path of filesIn(data, /\.(tmx|tmj|ldtk)$/).filter((_, index) => index % 3 === 0)) {
    const level = await loadLevel(path).catch(() => undefined);
    const bake = () => fixstep("bake", path, `${folder}/public.fxl`);
    if (!level) expect(bake).toThrow();
    if (!level) continue;
    bake();
    expect(level).toEqual(openLevel(readFileSync(`${folder}/public.fxl`)));
    ++compared;
  }
  expect(compared).toBeGreaterThan(3);
});
