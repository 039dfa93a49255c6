import * as c from "../engine/generated/calls.js";
import { Handle } from "../engine/handle.js";
import { slotOf } from "../engine/ids.js";
import { World } from "../engine/world.js";
import { locate, type ReadOptions, toBytes } from "./reading.js";
import { readers } from "./start.js";

/** Plays a replay in a world of its own, without the game's code. */
export class Replay {
  /** To read. A change to it shows as a desync. */
  readonly world: World;
  readonly title: string;
  /** By slot, of the bodies at the start. */
  readonly names: readonly string[];
  readonly firstTick: number;
  readonly lastTick: number;
  /** Otherwise it was cut short, and `lastTick` is its last whole tick. */
  readonly isWhole: boolean;

  /** @internal */
  constructor(private readonly handle: Handle) {
    const { module, address } = handle;
    this.world = new World(handle.part("world", c.replayWorld(module, address)));
    const info = c.getReplayInfo(module, address);
    [this.title, this.firstTick, this.lastTick, this.isWhole] = [
      info.labels.title,
      info.firstTick,
      info.lastTick,
      info.isWhole,
    ];
    const length = slotOf(this.world.ids().pop() ?? 0) + 1;
    this.names = Array.from({ length }, (_, slot) => c.replayBodyName(module, address, slot));
  }

  get tick(): number {
    return c.replayTick(this.handle.module, this.handle.address);
  }

  /** Plays one tick. It throws if the hash is then not the recorded one, and can still go on. */
  step(): void {
    c.replayStep(this.handle.module, this.handle.address);
  }

  seek(tick: number): void {
    c.replaySeek(this.handle.module, this.handle.address, tick);
  }

  /** Plays it all from the start, and throws at the first hash that is wrong. */
  verify(): void {
    c.replayVerify(this.handle.module, this.handle.address);
  }

  dispose(): void {
    this.handle.dispose();
  }
}

/** From a file, or from its bytes, which may come from anywhere. */
export async function loadReplay(source: string | URL | Uint8Array, options: ReadOptions = {}): Promise<Replay> {
  const module = await readers();
  const fetched = async (place: string | URL) => {
    const { path, read } = locate(place, options);
    return toBytes(await read(path));
  };
  const bytes = typeof source === "string" || source instanceof URL ? await fetched(source) : source;
  return new Replay(new Handle(module, "replay", c.createReplay(module, bytes, 0), c.destroyReplay));
}
