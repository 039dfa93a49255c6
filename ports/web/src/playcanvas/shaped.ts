import { Vec2 } from "playcanvas";
import type { Shape } from "../engine/generated/types.js";
import { MemberScript } from "./member.js";

/** A member whose shape is in world units, and never turns. */
export abstract class ShapedScript<Id> extends MemberScript<Id> {
  /**
   * In world units. With a half size, it rounds and grows that box.
   * @attribute
   */
  radius = 0.5;

  /**
   * Half the width and depth of a box in the plane, in world units. Zero makes a circle.
   * @attribute
   */
  halfSize = new Vec2(0, 0);

  protected get shape(): Shape {
    return { halfSize: this.halfSize, radius: this.radius };
  }
}
