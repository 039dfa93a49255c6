import type { Bytes } from "../engine/adapters.js";
import * as c from "../engine/generated/calls.js";
import type { MapOptions } from "../engine/generated/types.js";
import { type Level, openLevel } from "../engine/level.js";
import { locate, type ReadOptions, reading } from "./reading.js";
import { readers } from "./start.js";

/** Reads a Tiled, LDtk, Moving AI or baked level, by its extension. An error names the file, the place and the cause. */
export async function loadLevel(place: string | URL, options: MapOptions & ReadOptions = {}): Promise<Level> {
  return openLevel(await bakeLevel(place, options));
}

/** The same, as the bytes that `openLevel` takes. A build step can use it, so that players need no second module. */
export async function bakeLevel(place: string | URL, options: MapOptions & ReadOptions = {}): Promise<Bytes> {
  const module = await readers();
  const { path, read } = locate(place, options);
  const { read: _, ...mapOptions } = options;
  const baked = await reading(module, read, () => c.webLoadMap(module, path, mapOptions));
  try {
    return c.bakedBytes(module, baked);
  } finally {
    c.destroyBakedLevel(module, baked);
  }
}
