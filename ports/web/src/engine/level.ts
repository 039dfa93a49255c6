import * as c from "./generated/calls.js";
import type { FullLevelDef, Marker as RawMarker } from "./generated/types.js";
import type { Module } from "./module.js";
import { core } from "./start.js";

/** A named object or an entity. Each is a spawn point, and one that has a shape can be a sensor too. */
export interface Marker extends Omit<RawMarker, "properties"> {
  /** A member of a class or list follows a dot: "loot.0", "stats.speed". */
  properties: Record<string, string | number | boolean>;
}

/** Plain data, for `World.setLevel` and for drawing. */
export interface Level extends FullLevelDef {
  markers: Marker[];
}

function toMarker(marker: RawMarker): Marker {
  const entries = marker.properties.map(({ name, type, text, number }) => [
    name,
    type === "text" ? text : type === "number" ? number : number !== 0,
  ]);
  return { ...marker, properties: Object.fromEntries(entries) };
}

/** Reads a baked level, and destroys it. */
export function takeLevel(module: Module, baked: number): Level {
  try {
    return { ...c.bakedDef(module, baked), markers: c.bakedMarkers(module, baked).map(toMarker) };
  } finally {
    c.destroyBakedLevel(module, baked);
  }
}

/** Opens what `fixstep bake` wrote, which takes no reader. */
export function openLevel(baked: Uint8Array): Level {
  return takeLevel(core(), c.createBakedLevel(core(), baked));
}
