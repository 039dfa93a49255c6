// Between an entity's place in 3D and the engine's 2D. All of it is in world space, so parents may be turned any way.

import { type Entity, Quat, Vec3 } from "playcanvas";
import type { Vec2 } from "../engine/generated/types.js";
import { wrapDegrees, yawDegrees } from "../engine/yaw.js";

/**
 * The plane that things move in: the ground, or the screen of a side view.
 * @enum {string}
 */
export const Plane = { XZ: "XZ", XY: "XY" } as const;
export type Plane = keyof typeof Plane;

/** Smaller changes are the rounding of PlayCanvas's 32-bit matrices. Writing them back would make an entity creep. */
const leastMove = 1e-6;
const leastTurn = 2e-5;

const turn = new Quat();

export function toPlane(plane: Plane, vector: { x: number; y: number; z: number }): Vec2 {
  return { x: vector.x, y: plane === "XY" ? vector.y : vector.z };
}

/** `height` is the coordinate that the plane lacks. */
export function toSpace(plane: Plane, { x, y }: Vec2, height = 0): Vec3 {
  return plane === "XY" ? new Vec3(x, y, height) : new Vec3(x, height, y);
}

/** Moves it within the plane, and keeps its height. */
export function place(plane: Plane, entity: Entity, x: number, y: number): void {
  const now = entity.getPosition();
  const gap = Math.abs(x - now.x) + Math.abs(y - (plane === "XY" ? now.y : now.z));
  if (gap <= leastMove * (1 + (Math.abs(x) + Math.abs(y)) / 8)) return;
  if (plane === "XY") entity.setPosition(x, y, now.z);
  else entity.setPosition(x, now.y, y);
}

/** In XZ, the turn about +Y from facing -Z. In XY, the turn about +Z from facing +X. */
export function yawOf(plane: Plane, entity: Entity): number {
  const { x, y, z, w } = entity.getRotation();
  // Seen along the other axes, it is the same sum.
  const seen = plane === "XY" ? { x: y, y: z, z: x, w } : { x, y, z, w };
  // A model that was stood up by a quarter turn faces along the axis, and then only its twist tells.
  const isUpright = Math.abs(seen.w * seen.x - seen.y * seen.z) > 0.499999;
  return isUpright ? wrapDegrees((Math.atan2(seen.y, seen.w) * 360) / Math.PI) : yawDegrees(seen);
}

/** Turns it about the plane's axis, and keeps its tilt. */
export function setYaw(plane: Plane, entity: Entity, yaw: number): void {
  const change = wrapDegrees(yaw - yawOf(plane, entity));
  if (Math.abs(change) <= leastTurn) return;
  turn.setFromAxisAngle(plane === "XY" ? Vec3.BACK : Vec3.UP, change);
  entity.setRotation(turn.mul(entity.getRotation()).normalize());
}

/** From a yaw to the engine's heading, and back: it is its own inverse. */
export function swapYawAndHeading(plane: Plane, degrees: number): number {
  return wrapDegrees(plane === "XY" ? degrees : -90 - degrees);
}

/** Part of the shorter way from one angle to another. */
export function blendAngles(from: number, to: number, share: number): number {
  return from + wrapDegrees(to - from) * share;
}
