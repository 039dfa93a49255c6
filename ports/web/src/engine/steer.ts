// Arrive and Align for things that are in no world. Both end exactly on their targets, at rest.

import * as c from "./generated/calls.js";
import type { Aim, EaseDef, MoverDef, Vec2 } from "./generated/types.js";
import { core } from "./start.js";

/** The heading and turn rate after one tick of the fastest turn that ends on `heading`. */
export function align(mover: MoverDef, heading: number, ease: EaseDef = {}): Aim {
  return c.steerAlignEased(core(), mover, { heading }, ease);
}

/** The velocity for this tick, so as to stop on `target` as soon as the limits allow. */
export function arrive(mover: MoverDef, target: Vec2, ease: EaseDef = {}): Vec2 {
  return c.steerAccelerate(core(), mover, c.steerArriveEased(core(), mover, target, ease));
}
