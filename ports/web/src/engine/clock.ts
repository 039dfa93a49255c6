import { refuse } from "./errors.js";
import * as c from "./generated/calls.js";
import type { Clock } from "./generated/types.js";
import { core } from "./start.js";

/** Turns the time between frames into whole ticks. It counts exactly, so it never drifts. */
export class FixedClock {
  private readonly clock: Clock;

  /**
   * Time for more than `maxTicks` in one frame is dropped, so that a slow machine does not fall ever further behind.
   * By default that is a quarter of a second's worth.
   */
  constructor(tickRate = 60, maxTicks = 0) {
    this.clock = c.makeClock(core(), tickRate, maxTicks);
  }

  /** Returns how many ticks to make now. Time that runs backward counts as none. */
  advance(seconds: number): number {
    if (!Number.isFinite(seconds)) refuse("seconds", seconds, "a finite number");
    return c.clockAdvance(core(), this.clock, Math.round(Math.min(Math.max(seconds, 0), 86400) * 1e9));
  }

  /** How far the time is from the last tick to the next, from 0 to below 1. */
  get blend(): number {
    return c.clockBlend(core(), this.clock);
  }

  /** Runs an eighth slower until it has lost this many ticks. Give it a timeline's greatest lead about once a second. */
  slowDown(ticks: number): void {
    c.clockSlowDown(core(), this.clock, ticks);
  }
}
