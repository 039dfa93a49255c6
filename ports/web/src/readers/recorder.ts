import type { Bytes } from "../engine/adapters.js";
import * as c from "../engine/generated/calls.js";
import type { RecorderDef } from "../engine/generated/types.js";
import { Handle } from "../engine/handle.js";
import type { World } from "../engine/world.js";
import { moduleOf } from "./start.js";

/** Writes a replay: the level and the state as they are now, and then every change. It needs `initReaders`. */
export class Recorder {
  /** @internal */
  readonly handle: Handle;

  /** The world must have all its `addState` objects by now. */
  constructor(world: World, def?: RecorderDef) {
    const module = moduleOf(world, "recorder");
    this.handle = new Handle(
      module,
      "recorder",
      c.createRecorder(module, world.handle.address, def),
      c.destroyRecorder,
      world.handle,
    );
  }

  /** Call this after each of the game's ticks, unless a timeline has the recorder. */
  endTick(): void {
    c.recorderEndTick(this.handle.module, this.handle.address, undefined);
  }

  /** What was written since this was last called, to append to a file. */
  takeBytes(): Bytes {
    return c.recorderTakeBytes(this.handle.module, this.handle.address);
  }

  /** Marks the replay as whole, lets go of the world, and returns the bytes that were not yet taken. */
  finish(): Bytes {
    c.recorderFinish(this.handle.module, this.handle.address);
    return this.takeBytes();
  }

  dispose(): void {
    this.handle.dispose();
  }
}
