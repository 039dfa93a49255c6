import type { Snapshot, World } from "../index.js";

export type Action = (world: World) => void;

const budget = 256 << 20;

/** Goes to any tick of a run, from a snapshot before it and the actions since. */
export class History {
  lastTick = 0;
  /** The snapshot of each `interval`th tick. Half go whenever they outgrow the budget. */
  private keyFrames: Snapshot[];
  private interval = 20;
  private readonly actions = new Map<number, Action[]>();
  /** How many of the present tick's actions are done. */
  private done = 0;

  constructor(
    private readonly world: World,
    private readonly makeTick: () => void,
  ) {
    this.keyFrames = [world.save()];
  }

  /** Does it now. Whatever came later, before a rewind, is forgotten. */
  act(action: Action): void {
    action(this.world);
    const { tick } = this.world;
    for (const later of this.actions.keys()) if (later > tick) this.actions.delete(later);
    this.actions.set(tick, [...(this.actions.get(tick) ?? []).slice(0, this.done++), action]);
    this.keyFrames.length = Math.floor(tick / this.interval) + 1;
    this.lastTick = tick;
  }

  seek(tick: number): void {
    const { world } = this;
    const key = Math.min(Math.floor(tick / this.interval), this.keyFrames.length - 1);
    if (tick < world.tick || key * this.interval > world.tick) {
      world.restore(this.keyFrames[key]);
      this.done = 0;
    }
    while (world.tick < tick) this.step();
  }

  private step(): void {
    const { world } = this;
    for (const action of this.actions.get(world.tick)?.slice(this.done) ?? []) action(world);
    this.done = 0;
    this.makeTick();
    this.lastTick = Math.max(this.lastTick, world.tick);
    if (world.tick !== this.keyFrames.length * this.interval) return;
    const snapshot = world.save();
    if (this.keyFrames.push(snapshot) * snapshot.size <= budget) return;
    this.keyFrames = this.keyFrames.filter((_, index) => index % 2 === 0);
    this.interval *= 2;
  }
}
