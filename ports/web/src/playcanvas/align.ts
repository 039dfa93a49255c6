import { type Entity, Script } from "playcanvas";
import { FixedClock } from "../engine/clock.js";
import { align } from "../engine/steer.js";
import { wrapDegrees } from "../engine/yaw.js";
import { blendAngles, type Plane, setYaw, yawOf } from "./plane.js";

const tickRate = 60;
/** Degrees. A greater change, that this script did not make, is the game turning an entity. */
const noticedTurn = 1e-3;

/**
 * Turns an entity to match another's heading, or a given yaw, and slows to an exact stop. It needs no world.
 * It fires "aligned" each time that it comes to rest.
 */
export class FixstepAlign extends Script {
  static override scriptName = "fixstepAlign";

  /**
   * The entity whose heading it matches.
   * @attribute
   * @type {import("playcanvas").Entity}
   */
  target: Entity | null = null;

  /**
   * Degrees: the yaw to turn to, or if there is a target, what to add to the target's.
   * @attribute
   */
  yaw = 0;

  /**
   * Degrees a second.
   * @attribute
   */
  maxTurnRate = 360;

  /**
   * Degrees a second, each second.
   * @attribute
   */
  maxTurnAcceleration = 720;

  /**
   * Degrees from the entity's forward to the front of its model: 180 for a model that faces +Z.
   * @attribute
   */
  forwardOffset = 0;

  /**
   * XZ turns about +Y, and XY about +Z.
   * @attribute
   * @type {Plane}
   */
  plane: Plane = "XZ";

  private readonly clock = new FixedClock(tickRate);
  /** The entity's yaw at the last two ticks, as it was last shown, and as it is wanted. */
  private before = 0;
  private now = { heading: 0, turnRate: 0 };
  private shown = Number.NaN;
  private wanted = Number.NaN;
  private resting = false;

  /** Whether it is at rest on its heading. */
  get isAligned(): boolean {
    return this.resting;
  }

  update(seconds: number): void {
    const { plane, entity, target, maxTurnRate, maxTurnAcceleration } = this;
    const present = yawOf(plane, entity);
    if (!isNear(present, this.shown)) this.before = this.now.heading = present;
    const wanted = (target ? yawOf(plane, target) : 0) + this.yaw - this.forwardOffset;
    if (!isNear(wanted, this.wanted)) this.wanted = wanted;

    const limits = { maxTurnRate, maxTurnAcceleration };
    for (let ticks = this.clock.advance(seconds); ticks > 0; --ticks) {
      this.before = this.now.heading;
      this.now = align({ ...this.now, limits, tickRate }, this.wanted);
    }
    this.shown = blendAngles(this.before, this.now.heading, this.clock.blend);
    setYaw(plane, entity, this.shown);

    const wasResting = this.resting;
    this.resting = this.now.turnRate === 0 && this.before === this.now.heading && isNear(this.shown, this.wanted);
    if (this.resting && !wasResting) this.fire("aligned");
  }
}

function isNear(first: number, second: number): boolean {
  return Math.abs(wrapDegrees(first - second)) < noticedTurn;
}
