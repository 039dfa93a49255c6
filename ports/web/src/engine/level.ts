import * as c from "./generated/calls.js";
import type { FullLevelDef, Marker as RawMarker } from "./generated/types.js";
import { unset } from "./numbers.js";
import { core } from "./start.js";

/** A named object or an entity. Each is a spawn point, and one that has a shape can be a sensor too. */
export interface Marker extends Omit<RawMarker, "properties"> {
  /** A member of a class or list follows a dot: "loot.0", "stats.speed". */
  properties: Record<string, string | number | boolean>;
}

/** Plain data, for `World.setLevel` and for drawing. */
export interface Level extends Omit<FullLevelDef, "maxTileEdits"> {
  maxTileEdits?: number;
  markers: Marker[];
}

function toMarker(marker: RawMarker): Marker {
  const entries = marker.properties.map(({ name, type, text, number }) => [
    name,
    type === "text" ? text : type === "number" ? number : number !== 0,
  ]);
  return { ...marker, properties: Object.fromEntries(entries) };
}

/** Opens what `fixstep bake` wrote, which takes no reader. */
export function openLevel(bytes: Uint8Array): Level {
  const module = core();
  const baked = c.createBakedLevel(module, bytes);
  try {
    const def = c.bakedDef(module, baked);
    const maxTileEdits = def.maxTileEdits === unset ? undefined : def.maxTileEdits;
    return { ...def, maxTileEdits, markers: c.bakedMarkers(module, baked).map(toMarker) };
  } finally {
    c.destroyBakedLevel(module, baked);
  }
}
