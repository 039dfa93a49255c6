import type { Entity, Vec3 } from "playcanvas";
import type { BodyDef, BodyId, OrderStatus, When } from "../engine/generated/types.js";
import { FixstepBody } from "./body.js";
import { toPlane } from "./plane.js";

/**
 * A body that finds its way round walls, avoids other agents, faces the way it goes and stops on its goal.
 * It fires "arrived", "blocked" and "stuck".
 */
export class FixstepAgent extends FixstepBody {
  static override scriptName = "fixstepAgent";

  /**
   * It follows this entity, and stops within `range` of a body, or on anything else.
   * @attribute
   * @type {import("playcanvas").Entity}
   */
  target: Entity | null = null;

  /**
   * The gap that it leaves to a target that is a body.
   * @attribute
   */
  range = 0.1;

  /**
   * Units a second.
   * @attribute
   */
  maxSpeed = 4;

  /**
   * Units a second, each second.
   * @attribute
   */
  maxAcceleration = 16;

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

  /** The order that was last given for `target`. */
  private following = "";

  get status(): OrderStatus {
    return this.world.orderStatus(this.id);
  }

  /** Sends it to a point, in place of any target. */
  goTo(goal: Vec3, when: When = "now"): void {
    this.world.goTo(this.id, toPlane(this.plane, goal), when);
    this.dropTarget();
  }

  /** Drops its orders and target, and brakes to a halt. */
  stop(): void {
    this.world.stop(this.id);
    this.dropTarget();
  }

  /** @internal */
  prepare(): void {
    // An entity that was destroyed has no parent.
    const target = this.target?.enabled && this.target.parent ? this.target : null;
    if (!target) {
      if (this.following) this.world.stop(this.id);
      this.following = "";
      return;
    }
    const body = bodyOf(target);
    const goal = toPlane(this.plane, target.getPosition());
    const order = `${this.id} ${body ? `${body} ${this.range}` : `${goal.x},${goal.y}`}`;
    // An approach ends once it is in range, so it is given again when the target has left.
    if (order === this.following && !(body && this.status === "arrived" && !this.isNear(body))) return;
    this.following = order;
    if (body) this.world.approach(this.id, body, this.range);
    else this.world.goTo(this.id, goal);
  }

  protected override define(): BodyDef {
    const { maxSpeed, maxAcceleration, maxTurnRate, maxTurnAcceleration } = this;
    // In a side view, an agent flies.
    const { weight, reportsContacts } = this;
    const physics = { weight, reportsContacts, gravityScale: 0 };
    return { maxSpeed, maxAcceleration, maxTurnRate, maxTurnAcceleration, physics };
  }

  private isNear(body: BodyId): boolean {
    const { position, shape } = this.world.body(this.id);
    // With some slack, or it would set off again on every tick.
    const reach = {
      ...shape,
      radius: shape.radius + this.range + (shape.radius + shape.halfSize.x + shape.halfSize.y) / 4,
    };
    return this.world.findOverlaps(reach, position).some((found) => found.kind === "body" && found.body === body);
  }

  private dropTarget(): void {
    this.target = null;
    this.following = "";
  }
}

function bodyOf(entity: Entity): BodyId | undefined {
  return entity.script?.scripts.find((script): script is FixstepBody => script instanceof FixstepBody && script.enabled)
    ?.id;
}
