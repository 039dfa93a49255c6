// Functions that give the same bits everywhere, which `Math.sin` and its like do not. Arguments are rounded to steps of
// 1/65536, and results saturate. Angles are degrees, from +x toward +y.

import * as c from "./generated/calls.js";
import type { Vec2 } from "./generated/types.js";
import { fromFixed, toFixed } from "./numbers.js";
import { core } from "./start.js";

/** The number that the engine would hold. */
export const round = (value: number) => fromFixed(toFixed(value, "value"));
export const multiply = (a: number, b: number) => c.multiply(core(), a, b);
/** `a / 0` saturates by the sign of a, and `0 / 0` is 0. */
export const divide = (a: number, b: number) => c.divide(core(), a, b);
export const lerp = (from: number, to: number, share: number) => c.lerp(core(), from, to, share);
/** A negative value gives 0. */
export const sqrt = (value: number) => c.sqrt(core(), value);
export const exp = (exponent: number) => c.exp(core(), exponent);
export const log = (value: number) => c.log(core(), value);
export const pow = (base: number, exponent: number) => c.pow(core(), base, exponent);

export const sin = (degrees: number) => c.sin(core(), degrees);
export const cos = (degrees: number) => c.cos(core(), degrees);
export const tan = (degrees: number) => c.tan(core(), degrees);
export const asin = (sine: number) => c.asin(core(), sine);
export const acos = (cosine: number) => c.acos(core(), cosine);
/** In (-180, 180]. (0, 0) gives 0. */
export const atan2 = (y: number, x: number) => c.atan2(core(), y, x);
/** Turns the shorter way by at most `step`, and stops on the target. */
export const turnToward = (from: number, target: number, step: number) => c.turnToward(core(), from, target, step);

export const length = (vector: Vec2) => c.length(core(), vector);
export const distance = (a: Vec2, b: Vec2) => c.distance(core(), a, b);
/** (0, 0) gives (0, 0). */
export const normalize = (vector: Vec2) => c.normalize(core(), vector);
/** (0, 0) gives (0, 0). */
export const withLength = (vector: Vec2, length: number) => c.withLength(core(), vector, length);
/** The vector, shortened if it is longer than `most`. */
export const limit = (vector: Vec2, most: number) => c.limit(core(), vector, most);
export const heading = (vector: Vec2) => c.heading(core(), vector);
/** The unit vector with this heading. */
export const direction = (degrees: number) => c.direction(core(), degrees);
export const rotate = (vector: Vec2, degrees: number) => c.rotate(core(), vector, degrees);
export const reflect = (vector: Vec2, normal: Vec2) => c.reflect(core(), vector, normal);
