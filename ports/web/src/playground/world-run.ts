import type { World } from "../index.js";
import type { Bounds, Frame, Point, Timeline } from "../viewer/model.js";
import { Meter } from "./meter.js";
import { type Picture, toPoint } from "./picture.js";

/** A world that is computed as it is watched. */
export abstract class WorldRun implements Timeline {
  readonly meter = new Meter();
  readonly gravity: Point;
  readonly tickRate: number;
  readonly bounds: Bounds;
  /** Hears of a tick that went wrong, though it was made. */
  onFailure = (_error: unknown) => {};
  abstract readonly lastTick: number;
  abstract readonly isLive: boolean;
  private shown = 0;

  constructor(
    readonly title: string,
    readonly world: World,
    readonly picture: Picture,
  ) {
    this.gravity = toPoint(world.gravity);
    this.tickRate = world.tickRate;
    this.bounds = picture.bounds();
  }

  frameAt(tick: number): Frame {
    const next = Math.ceil(tick);
    if (next !== this.shown) {
      if (next > 0) this.seek(next - 1);
      this.picture.remember();
      this.seek(next);
      this.shown = next;
    }
    return this.picture.draw(1 - (next - tick));
  }

  pathOf(body: number): Point[] {
    return this.picture.pathOf(body);
  }

  abstract dispose(): void;
  protected abstract seek(tick: number): void;

  protected timeTick(tick: () => void): void {
    try {
      this.meter.time(tick);
    } catch (error) {
      this.onFailure(error);
    }
  }
}
