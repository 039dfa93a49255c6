import * as c from "./generated/calls.js";
import type { BodyId, Pose } from "./generated/types.js";
import { Handle } from "./handle.js";
import type { World } from "./world.js";

/** Where to draw bodies between ticks: `blend` of the way from where they were to where they are, from 0 to 1. */
export class Interpolator {
  private readonly handle: Handle;

  /** It goes when the world does. */
  constructor(private readonly world: World) {
    const { module } = world.handle;
    this.handle = new Handle(module, "world", c.createInterpolator(module), c.destroyInterpolator, world.handle);
  }

  /** Call this just before each `step`. Then a body that was teleported, or is new, does not streak. */
  remember(): void {
    c.interpolatorRemember(this.handle.module, this.handle.address, this.world.handle.address);
  }

  /** Draws the body where it is until the next `remember`: for one that was teleported after the step. */
  snap(body: BodyId): void {
    c.interpolatorSnap(this.handle.module, this.handle.address, body);
  }

  pose(body: BodyId, blend: number): Pose {
    return c.getPose(this.handle.module, this.handle.address, this.world.handle.address, body, blend);
  }

  /** Of every body, by slot. */
  poses(blend: number): Pose[] {
    const { handle, world } = this;
    return c.readPoses(handle.module, handle.address, world.handle.address, blend, world.bodyCount);
  }
}
