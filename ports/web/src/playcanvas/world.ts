import { type AppBase, type Entity, Script } from "playcanvas";
import type { Target } from "../engine/adapters.js";
import { FixedClock } from "../engine/clock.js";
import type { BodyId, Event } from "../engine/generated/types.js";
import { World } from "../engine/world.js";
import type { Plane } from "./plane.js";

/** What a world needs of the scripts in it. */
export interface Member {
  readonly entity: Entity;
  /** Before each tick. */
  prepare?(): void;
  /** An event that names it. `other` is the entity on the other side, if there is one. */
  hear?(event: Event, other: Entity | null): void;
  /** Its world is gone. */
  forget(): void;
}

/** One that is drawn between its last two poses. */
export interface Mover extends Member {
  readonly id: BodyId;
  remember(x: number, y: number, heading: number): void;
  show(blend: number): void;
}

const lastFound = new WeakMap<AppBase, FixstepWorld>();

/**
 * Holds the engine's world, steps it at a fixed rate, and places the entities between its ticks.
 * It fires "tick" before each step, which is where game logic that must be the same everywhere belongs.
 */
export class FixstepWorld extends Script {
  static override scriptName = "fixstepWorld";

  /**
   * XZ is the ground, seen from above. XY is a side view.
   * @attribute
   * @type {Plane}
   */
  plane: Plane = "XZ";

  /**
   * Units a second, each second, toward -Y. It acts in the XY plane alone.
   * @attribute
   */
  gravity = 20;

  /**
   * Ticks a second, whatever the frame rate.
   * @attribute
   * @range [1, 240]
   * @precision 0
   */
  tickRate = 60;

  /**
   * Whether entities move smoothly between ticks, up to one tick late.
   * @attribute
   */
  interpolate = true;

  /**
   * Bodies, agents and characters together.
   * @attribute
   * @precision 0
   */
  maxBodies = 1024;

  /**
   * @attribute
   * @precision 0
   */
  maxCharacters = 64;

  /**
   * @attribute
   * @precision 0
   */
  maxWalls = 1024;

  /**
   * @attribute
   * @precision 0
   */
  maxSensors = 64;

  private running?: { world: World; clock: FixedClock };
  /** By the `user` number that each has in the engine. Bodies that the game makes itself should leave theirs at 0. */
  private readonly members = new Map<number, Member>();
  private lastUser = 0;
  private readonly movers = new Set<Mover>();
  private ordered?: { movers: Mover[]; ids: BodyId[]; positions: Float64Array; headings: Float64Array };

  /** The world of the nearest ancestor that has one, or else any in the scene. */
  static of({ entity, app }: Script): FixstepWorld {
    const worldOn = (node: unknown) => (node as Entity).script?.get(FixstepWorld.scriptName) as FixstepWorld | null;
    for (let node: Entity["parent"] = entity; node; node = node.parent) {
      const found = worldOn(node);
      if (found) return found;
    }
    const known = lastFound.get(app);
    const holder = known && worldOn(known.entity) ? known.entity : app.root.findOne((node) => Boolean(worldOn(node)));
    const found = holder && worldOn(holder);
    if (!found) throw new Error(`"${entity.name}" needs a ${FixstepWorld.scriptName} script somewhere in the scene`);
    lastFound.set(app, found);
    return found;
  }

  /** The engine's own world, for queries, tiles, behaviours and snapshots. In XZ its y is PlayCanvas's Z. */
  get world(): World {
    return this.start().world;
  }

  /** The entity that a hit or an event names, if it is one's. */
  entityOf(target: Pick<Target, "user"> | undefined): Entity | null {
    return (target && this.members.get(target.user)?.entity) ?? null;
  }

  update(seconds: number): void {
    const { world, clock } = this.start();
    for (let ticks = clock.advance(seconds); ticks > 0 && this.running; --ticks) {
      this.fire("tick", world.tick);
      if (this.running) this.step(world);
    }
    const blend = this.interpolate ? clock.blend : 1;
    for (const mover of this.order().movers) mover.show(blend);
  }

  /**
   * Returns the member's `user` number.
   * @internal
   */
  admit(member: Member): number {
    this.members.set(++this.lastUser, member);
    return this.lastUser;
  }

  /** @internal */
  follow(mover: Mover): void {
    this.movers.add(mover);
    this.ordered = undefined;
  }

  /** @internal */
  dismiss(user: number): void {
    if (this.movers.delete(this.members.get(user) as Mover)) this.ordered = undefined;
    this.members.delete(user);
  }

  /** Members may need the world before this script is initialised, so it starts on first use. */
  private start(): { world: World; clock: FixedClock } {
    if (this.running) return this.running;
    const { maxBodies, maxCharacters, maxSensors, tickRate, plane } = this;
    if (plane !== "XZ" && plane !== "XY") throw new Error(`plane is "${plane}", and must be "XZ" or "XY"`);
    const gravity = { x: 0, y: plane === "XY" ? -this.gravity : 0 };
    const room = { maxEvents: 8 * maxBodies, maxSensorOverlaps: 4 * (maxBodies + maxSensors) };
    const world = new World({ maxBodies, maxCharacters, maxSensors, tickRate, gravity, ...room });
    // A turned wall takes five pieces.
    world.setLevel({ maxAddedPieces: 5 * this.maxWalls });
    this.running = { world, clock: new FixedClock(tickRate) };
    this.once("destroy", () => {
      for (const member of this.members.values()) member.forget();
      this.members.clear();
      this.movers.clear();
      this.ordered = this.running = undefined;
      world.dispose();
    });
    return this.running;
  }

  private step(world: World): void {
    for (const member of this.members.values()) member.prepare?.();
    world.step();
    const { movers, ids, positions, headings } = this.order();
    world.positions(ids, positions);
    world.headings(ids, headings);
    movers.forEach((mover, at) => {
      mover.remember(positions[2 * at], positions[2 * at + 1], headings[at]);
    });
    for (const event of world.events()) {
      const [own, other] = [this.members.get(event.user), event.other && this.members.get(event.other.user)];
      own?.hear?.(event, other?.entity ?? null);
      if (event.other?.kind === "sensor") other?.hear?.(event, own?.entity ?? null);
    }
  }

  /** Parents come first, or moving one would displace a child that was already placed. */
  private order() {
    if (this.ordered) return this.ordered;
    const movers = [...this.movers].sort((first, second) => first.entity.graphDepth - second.entity.graphDepth);
    const [positions, headings] = [new Float64Array(2 * movers.length), new Float64Array(movers.length)];
    this.ordered = { movers, ids: movers.map((mover) => mover.id), positions, headings };
    return this.ordered;
  }
}
