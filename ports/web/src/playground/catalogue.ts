/// <reference types="vite/client" />

// The scenes that the playground comes with, and the files that a visitor brings.

import { bakeLevel, loadReplay, loadScene, openLevel, type Read } from "../index.js";
import { LiveRun } from "./live-run.js";
import { ReplayRun } from "./replay-run.js";

export type Run = LiveRun | ReplayRun;

const own = import.meta.glob<string>("./scenes/*.toml", { query: "?raw", import: "default", eager: true });
const shared = import.meta.glob<string>("../../../../scenes/**/*.{toml,map}", {
  query: "?raw",
  import: "default",
  eager: true,
});
// The playground's own take the place of any of the same name.
const texts = new Map(
  Object.entries({ ...shared, ...own }).map(([path, text]) => [path.split("scenes/").pop() ?? "", text]),
);

/** Paths without ".toml", with those in folders last. */
export const sceneNames = [...texts.keys()]
  .filter((path) => path.endsWith(".toml"))
  .map((path) => path.slice(0, -".toml".length))
  .sort((first, second) => Number(first.includes("/")) - Number(second.includes("/")) || first.localeCompare(second));

export async function openScene(name: string): Promise<Run> {
  const read: Read = (path) => texts.get(path) ?? missing("there is no such scene");
  return new LiveRun(name, await loadScene(`${name}.toml`, { read }));
}

function missing(cause: string): never {
  throw new Error(cause);
}

const mapFile = /\.(tmx|tmj|ldtk|map|fxl|json)$/i;
/** What is opened, if several files come together. The rest are for it to name. */
const preferences = [/\.toml$/i, /\.(tmx|tmj|ldtk|map|fxl)$/i, mapFile, /./];

/** A scene, a level or a replay. A level gets as many agents as it has room for, up to a few hundred. */
export async function openFiles(files: File[], solid: string[]): Promise<Run> {
  const contents = new Map<string, Uint8Array>();
  for (const file of files) contents.set(file.name, new Uint8Array(await file.arrayBuffer()));
  const name = preferences.flatMap((pattern) => [...contents.keys()].filter((key) => pattern.test(key)))[0];
  // A browser gives no folders.
  const read: Read = (path) => contents.get(path.split("/").pop() ?? "") ?? missing(`drop it together with ${name}`);

  if (/\.toml$/i.test(name)) return new LiveRun(name, await loadScene(name, { read }));
  if (!mapFile.test(name)) return new ReplayRun(name, await loadReplay(name, { read }));
  const baked = await bakeLevel(name, { read, solid });
  const { markers } = openLevel(baked);
  for (let agents = 400; ; agents >>= 2) {
    try {
      return new LiveRun(name, await loadScene("level.fxl", { read: () => baked, agents }), markers);
    } catch (error) {
      if (agents === 0) throw error;
    }
  }
}
