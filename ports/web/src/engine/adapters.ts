// The few structs whose TypeScript form is not their fields one for one.

import type * as raw from "./generated/types.js";
import { makeId } from "./ids.js";

/** What was hit or found. */
export type Target = { layer: number; user: number } & (
  | { kind: "body"; body: raw.BodyId }
  | { kind: "wall"; wall: raw.WallId }
  | { kind: "sensor"; sensor: raw.SensorId }
  /** `cell` is `row * columns + column`. */
  | { kind: "tile"; cell: number }
  /** What lies outside a walled map, and the limit of positions. */
  | { kind: "edge" | "limit" }
);

export function fromTarget({ kind, layer, index, generation, user }: raw.Target): Target | undefined {
  const id = makeId(index, generation);
  switch (kind) {
    case "none":
      return undefined;
    case "body":
      return { kind, layer, user, body: id as raw.BodyId };
    case "wall":
      return { kind, layer, user, wall: id as raw.WallId };
    case "sensor":
      return { kind, layer, user, sensor: id as raw.SensorId };
    case "tile":
      return { kind, layer, user, cell: index };
    default:
      return { kind, layer, user };
  }
}

/** A fixed point, or wherever a body is. */
export type Place = raw.Vec2 | raw.BodyId;

export const toPlace = (place: Place): raw.PlaceDef => (typeof place === "number" ? { body: place } : { point: place });
export const fromPlace = ({ point, body }: raw.Place): Place => body || point;

/** A `Uint8Array` with a buffer of its own, as the browser's calls want, in any version of TypeScript. */
export type Bytes = ReturnType<Uint8Array["slice"]>;
