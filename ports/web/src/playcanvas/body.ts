import type { Entity, Vec3 } from "playcanvas";
import type { BodyDef, BodyId, Event } from "../engine/generated/types.js";
import type { World } from "../engine/world.js";
import { blendAngles, place, setYaw, swapYawAndHeading, toPlane, toSpace, yawOf } from "./plane.js";
import { ShapedScript } from "./shaped.js";
import type { FixstepWorld } from "./world.js";

/**
 * What a body does when it meets something.
 * @enum {string}
 */
export const BodyResponse = { slide: "slide", stop: "stop", bounce: "bounce", cross: "cross" } as const;
export type BodyResponse = keyof typeof BodyResponse;

/**
 * Something that moves and never passes through walls or other bodies. From then on the world places its entity.
 * It fires each of the engine's events by name, such as "contact", with the other entity and the event.
 */
export class FixstepBody extends ShapedScript<BodyId> {
  static override scriptName = "fixstepBody";

  /**
   * @attribute
   * @type {BodyResponse}
   */
  response: BodyResponse = "slide";

  /**
   * It pushes lighter bodies out of its way.
   * @attribute
   * @range [0, 255]
   * @precision 0
   */
  weight = 1;

  /**
   * Carries characters, outweighs all else and ignores gravity.
   * @attribute
   */
  platform = false;

  /**
   * Whether it fires "contact" and "cross".
   * @attribute
   */
  reportsContacts = false;

  /**
   * A bit for each of 16 layers.
   * @attribute
   * @precision 0
   */
  layer = 1;

  /**
   * Two things collide if each accepts a layer of the other.
   * @attribute
   * @precision 0
   */
  collidesWith = 65535;

  /**
   * Whether the world turns the entity too. Without it, the rotation is left to the game.
   * @attribute
   */
  turns = true;

  /**
   * Degrees from the entity's forward to the front of its model: 180 for a model that faces +Z.
   * @attribute
   */
  forwardOffset = 0;

  /** Its poses at the last two ticks. */
  private before = { x: 0, y: 0, heading: 0 };
  private now = { x: 0, y: 0, heading: 0 };

  /** What remained after the last tick's collisions. */
  get velocity(): Vec3 {
    return toSpace(this.plane, this.world.body(this.id).velocity);
  }

  set velocity(velocity: Vec3) {
    this.world.setVelocity(this.id, toPlane(this.plane, velocity));
  }

  /** Of the front of its model, at the last tick. */
  get yaw(): number {
    return swapYawAndHeading(this.plane, this.world.body(this.id).heading);
  }

  set yaw(yaw: number) {
    this.world.setHeading(this.id, swapYawAndHeading(this.plane, yaw));
    this.snap();
  }

  /** Sets its velocity on every tick from now. `null` ends that. */
  drive(velocity: Vec3 | null): void {
    this.world.setDrive(this.id, velocity ? toPlane(this.plane, velocity) : undefined);
  }

  addImpulse(change: Vec3): void {
    this.world.addImpulse(this.id, toPlane(this.plane, change));
  }

  /** Puts it there at once, height included. */
  teleport(position: Vec3): void {
    this.world.teleport(this.id, toPlane(this.plane, position));
    this.entity.setPosition(position);
    this.snap();
  }

  /** Turns it to a yaw and holds it there, whichever way it goes. `null` ends that. */
  turnTo(yaw: number | null): void {
    if (yaw === null) this.world.stopAligning(this.id);
    else this.world.align(this.id, swapYawAndHeading(this.plane, yaw));
  }

  /** @internal */
  remember(x: number, y: number, heading: number): void {
    const now = this.before;
    this.before = this.now;
    this.now = now;
    now.x = x;
    now.y = y;
    now.heading = heading;
  }

  /** @internal */
  show(blend: number): void {
    const { before, now, plane, entity } = this;
    place(plane, entity, before.x + (now.x - before.x) * blend, before.y + (now.y - before.y) * blend);
    if (!this.turns) return;
    setYaw(
      plane,
      entity,
      swapYawAndHeading(plane, blendAngles(before.heading, now.heading, blend)) - this.forwardOffset,
    );
  }

  /** @internal */
  hear(event: Event, other: Entity | null): void {
    this.fire(event.type, other, event);
  }

  /** What a kind of body adds to the definition. */
  protected define(_host: FixstepWorld): BodyDef {
    return {};
  }

  protected add(host: FixstepWorld, user: number): BodyId {
    const { entity, shape, response, layer, collidesWith, weight, platform, reportsContacts } = this;
    const position = toPlane(host.plane, entity.getPosition());
    const heading = swapYawAndHeading(host.plane, yawOf(host.plane, entity) + this.forwardOffset);
    const physics = { weight, platform, reportsContacts };
    return host.world.create({
      position,
      heading,
      shape,
      response,
      layer,
      collidesWith,
      physics,
      user,
      ...this.define(host),
    });
  }

  protected override added(host: FixstepWorld): void {
    host.follow(this);
    this.snap();
  }

  protected remove(world: World, id: BodyId): void {
    world.destroy(id);
  }

  private snap(): void {
    const { position, heading } = this.world.body(this.id);
    this.before = { ...position, heading };
    this.now = { ...position, heading };
  }
}
