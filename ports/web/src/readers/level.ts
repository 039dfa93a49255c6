import * as c from "../engine/generated/calls.js";
import type { MapOptions } from "../engine/generated/types.js";
import { type Level, takeLevel } from "../engine/level.js";
import { locate, type ReadOptions, reading } from "./reading.js";
import { readers } from "./start.js";

/** Reads a Tiled, LDtk, Moving AI or baked level, by its extension. An error names the file, the place and the cause. */
export async function loadLevel(place: string | URL, options: MapOptions & ReadOptions = {}): Promise<Level> {
  const module = await readers();
  const { path, read } = locate(place, options);
  const { read: _, ...mapOptions } = options;
  return takeLevel(module, await reading(module, read, () => c.webLoadMap(module, path, mapOptions)));
}
