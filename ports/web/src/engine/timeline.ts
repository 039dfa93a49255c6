import type { Bytes } from "./adapters.js";
import { type PlayTick, playing } from "./game.js";
import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Module } from "./module.js";
import type { World } from "./world.js";

/** Peers must agree on `players`, `inputSize`, `absent` and `match`. */
export interface TimelineOptions extends Omit<t.TimelineDef, "recorder"> {
  /** Gets each tick once it is confirmed. */
  recorder?: { /** @internal */ readonly handle: Handle; finish(): Bytes };
}

const usualCount = 64;

/** Runs a game on inputs that come early, late or out of order, over any transport. docs/rollback.md explains it. */
export class Timeline {
  private readonly handle: Handle;
  private readonly m: Module;
  private readonly localPlayer: number;

  /** Starts from the world as it is. From now on only `playTick` may change the world. */
  constructor(
    private readonly world: World,
    private readonly playTick: PlayTick,
    { recorder, ...def }: TimelineOptions = {},
  ) {
    this.m = world.handle.module;
    this.localPlayer = def.localPlayer ?? 0;
    const address = c.webCreateTimeline(this.m, world.handle.address, {
      ...def,
      recorder: recorder?.handle.addressIn(this.m),
    });
    this.handle = new Handle(this.m, "timeline", address, c.destroyTimeline, recorder?.handle ?? world.handle);
  }

  dispose(): void {
    this.handle.dispose();
  }

  private get at(): number {
    return this.handle.address;
  }

  // Each frame

  /** For the tick `inputDelay` ahead. It returns false, and takes nothing, if that has one already, as in a stall. */
  addLocalInput(input: Uint8Array, player = this.localPlayer): boolean {
    return c.timelineAddLocalInput(this.m, this.at, player, input);
  }

  /** Goes back and plays again if a guess was wrong, and then makes one new tick unless the window is full. */
  advance(): t.Progress {
    return playing(this.world, this.playTick, () => c.timelineAdvance(this.m, this.at));
  }

  /** The same without the new tick. */
  settle(): t.Progress {
    return playing(this.world, this.playTick, () => c.timelineSettle(this.m, this.at));
  }

  /** Of the last `advance` or `settle`. Each happens once, and is then confirmed or cancelled. */
  events(): t.TimelineEvent[] {
    return c.timelineEvents(this.m, this.at, usualCount);
  }

  /** The bodies that the last rollback brought into the present. */
  madeBodies(): t.BodyId[] {
    return c.timelineMadeBodies(this.m, this.at, usualCount);
  }

  /** The bodies that the last rollback took from the present. */
  removedBodies(): t.BodyId[] {
    return c.timelineRemovedBodies(this.m, this.at, usualCount);
  }

  get tick(): number {
    return c.timelineTick(this.m, this.at);
  }

  /** No tick before this will be made again. */
  get confirmedTick(): number {
    return c.timelineConfirmedTick(this.m, this.at);
  }

  /** How many ticks this peer runs ahead of another. The one that leads should slow down. */
  lead(peer: number): number {
    return c.timelineLead(this.m, this.at, peer);
  }

  /** While there is one, `advance` throws. */
  get desync(): t.Desync | undefined {
    return c.timelineDesync(this.m, this.at);
  }

  // Packets, which may be lost, repeated or reordered

  /** Every input that the peer has not acknowledged, oldest first and as many as fit, with the latest hash. */
  writePacket(peer: number, maxBytes = 1200): Bytes {
    return c.timelineWritePacket(this.m, this.at, peer, maxBytes);
  }

  /** Checks all of it before taking any. */
  readPacket(packet: Uint8Array): void {
    c.timelineReadPacket(this.m, this.at, packet);
  }

  // Or messages of the game's own

  addInput(player: number, tick: number, input: Uint8Array): void {
    c.timelineAddInput(this.m, this.at, player, tick, input);
  }

  /** The first tick for which the player's input has not come. */
  inputEnd(player: number): number {
    return c.timelineInputEnd(this.m, this.at, player);
  }

  input(player: number, tick: number): Bytes {
    return c.timelineInput(this.m, this.at, player, tick);
  }

  /** Of a tick in the history, up to the confirmed one. */
  hash(tick: number): string {
    return c.timelineHash(this.m, this.at, tick);
  }

  addHash(peer: number, tick: number, hash: string): void {
    c.timelineAddHash(this.m, this.at, peer, tick, hash);
  }

  // Players. All peers must give the same tick, and none may have confirmed it.

  joinPlayer(player: number, tick: number): void {
    c.timelineJoinPlayer(this.m, this.at, player, tick);
  }

  dropPlayer(player: number, tick: number): void {
    c.timelineDropPlayer(this.m, this.at, player, tick);
  }

  /** A stored snapshot of the confirmed tick, for a late joiner to load before it makes its own timeline. */
  storeConfirmed(): Bytes {
    return c.timelineStoreConfirmed(this.m, this.at);
  }
}
