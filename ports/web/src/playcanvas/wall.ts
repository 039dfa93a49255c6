import { Vec2, Vec3 } from "playcanvas";
import type { WallDef, WallId } from "../engine/generated/types.js";
import { box, circle } from "../engine/shapes.js";
import type { World } from "../engine/world.js";
import { MemberScript } from "./member.js";
import { type Plane, toPlane, toSpace } from "./plane.js";
import type { FixstepWorld } from "./world.js";

/** A side that leans less than this, as a share of its length, counts as straight. */
const leastLean = 1e-5;

/** A fixed obstacle with the entity's place, turn and scale, so that it fits a box or cylinder primitive. */
export class FixstepWall extends MemberScript<WallId> {
  static override scriptName = "fixstepWall";

  /**
   * Its width and depth in the plane, before the entity's scale.
   * @attribute
   */
  size = new Vec2(1, 1);

  /**
   * A circle as wide as the longer side, in place of a box.
   * @attribute
   */
  round = false;

  /**
   * Solid only to what comes from above, in the XY plane.
   * @attribute
   */
  oneWay = false;

  /**
   * A bit for each of 16 layers.
   * @attribute
   * @precision 0
   */
  layer = 1;

  protected add({ world, plane }: FixstepWorld, user: number): WallId {
    return world.addWall({ ...this.outline(plane), oneWay: this.oneWay, layer: this.layer, user });
  }

  protected remove(world: World, id: WallId): void {
    world.removeWall(id);
  }

  private outline(plane: Plane): WallDef {
    const transform = this.entity.getWorldTransform();
    const side = (x: number, y: number) =>
      toPlane(plane, transform.transformVector(toSpace(plane, { x, y }), new Vec3()));
    const [a, b] = [side(this.size.x / 2, 0), side(0, this.size.y / 2)];
    const position = toPlane(plane, this.entity.getPosition());
    if (this.round) return { position, shape: circle(Math.max(Math.hypot(a.x, a.y), Math.hypot(b.x, b.y))) };

    const isStraight = [a, b].every(({ x, y }) => Math.min(Math.abs(x), Math.abs(y)) <= leastLean * Math.hypot(x, y));
    if (isStraight) return { position, shape: box(Math.abs(a.x) + Math.abs(b.x), Math.abs(a.y) + Math.abs(b.y)) };
    const corner = (alongA: number, alongB: number) => ({
      x: alongA * a.x + alongB * b.x,
      y: alongA * a.y + alongB * b.y,
    });
    return { position, points: [corner(1, 1), corner(-1, 1), corner(-1, -1), corner(1, -1)] };
  }
}
