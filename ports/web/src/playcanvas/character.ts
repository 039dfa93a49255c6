import type { BodyDef } from "../engine/generated/types.js";
import { FixstepBody } from "./body.js";
import type { FixstepWorld } from "./world.js";

/**
 * A body that the player moves. In the XY plane it walks, jumps, climbs slopes and steps, and rides platforms.
 * In XZ, `drive` moves it: it slips into doorways and faces the way it goes.
 */
export class FixstepCharacter extends FixstepBody {
  static override scriptName = "fixstepCharacter";

  /**
   * The steepest ground, in degrees.
   * @attribute
   * @range [0, 85]
   */
  slopeLimit = 50;

  /**
   * The highest step that it walks up or down.
   * @attribute
   */
  stepHeight = 0.25;

  get grounded(): boolean {
    return this.world.character(this.id).grounded;
  }

  /** Sets its speed toward +X on every tick from now. */
  walk(speed: number): void {
    this.world.walk(this.id, speed);
  }

  /** Sets its upward speed, grounded or not. */
  jump(speed: number): void {
    this.world.jump(this.id, speed);
  }

  /** Drops from a one-way wall. */
  dropThrough(): void {
    this.world.dropThrough(this.id);
  }

  protected override define({ plane }: FixstepWorld): BodyDef {
    const { slopeLimit, stepHeight } = this;
    return { character: { slopeLimit, stepHeight, snapDistance: stepHeight, topDown: plane === "XZ" } };
  }

  protected override added(host: FixstepWorld): void {
    super.added(host);
    // In a side view it stays upright, and the game flips its model.
    if (host.plane === "XY") this.turns = false;
    else if (this.turns) host.world.addBehaviour(this.id, { kind: "lookWhereGoing" }, { priority: -1 });
  }
}
