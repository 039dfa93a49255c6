import * as c from "./generated/calls.js";
import type { RandomDef, Vec2 } from "./generated/types.js";
import { fromFixed, toFixed } from "./numbers.js";
import { core } from "./start.js";

/** Numbers that depend on their three keys alone. Make one afresh in each tick, and there is nothing to roll back. */
export class Random {
  private readonly state: RandomDef;

  constructor(seed: number, tick = 0, slot = 0) {
    this.state = { seed, tick, slot };
  }

  /** Both bounds are included. */
  integer(low: number, high: number): number {
    return c.randomInt(core(), this.state, low, high);
  }

  /** In steps of 1/65536. Both bounds are included. */
  number(low: number, high: number): number {
    return fromFixed(this.integer(toFixed(low, "low"), toFixed(high, "high")));
  }

  /** Each point within `radius` of the origin is equally likely. */
  inDisc(radius: number): Vec2 {
    return c.randomInDisc(core(), this.state, radius);
  }
}
