import type { Entity } from "playcanvas";
import type { Event, SensorId, Vec2 } from "../engine/generated/types.js";
import type { World } from "../engine/world.js";
import { toPlane } from "./plane.js";
import { ShapedScript } from "./shaped.js";
import { FixstepWorld } from "./world.js";

/** An area that stops nothing and follows its entity. It fires "enter" and "exit" with the other entity. */
export class FixstepSensor extends ShapedScript<SensorId> {
  static override scriptName = "fixstepSensor";

  /**
   * The layers that it detects: a bit for each of 16.
   * @attribute
   * @precision 0
   */
  detects = 65535;

  private position: Vec2 = { x: 0, y: 0 };

  /** The entities that are in it now. */
  get inside(): Entity[] {
    const host = FixstepWorld.of(this);
    const entities = this.world
      .sensedBodies(this.id)
      .map((body) => this.world.has(body) && host.entityOf(this.world.body(body)));
    return entities.filter((entity): entity is Entity => Boolean(entity) && !this.ridesOn(entity as Entity));
  }

  /** @internal */
  prepare(): void {
    const position = toPlane(this.plane, this.entity.getPosition());
    if (position.x === this.position.x && position.y === this.position.y) return;
    this.world.setSensor(this.id, { position });
    this.position = position;
  }

  /** @internal */
  hear(event: Event, other: Entity | null): void {
    if (!other || !this.ridesOn(other)) this.fire(event.type === "sensorEnter" ? "enter" : "exit", other, event);
  }

  protected add({ world, plane }: FixstepWorld, user: number): SensorId {
    this.position = toPlane(plane, this.entity.getPosition());
    return world.addSensor({ position: this.position, shape: this.shape, detects: this.detects, user });
  }

  protected remove(world: World, id: SensorId): void {
    world.removeSensor(id);
  }

  private ridesOn(entity: Entity): boolean {
    return entity === this.entity || this.entity.isDescendantOf(entity);
  }
}
