import { refuse } from "../engine/errors.js";
import { type PlayTick, playing } from "../engine/game.js";
import * as c from "../engine/generated/calls.js";
import { Handle } from "../engine/handle.js";
import type { World } from "../engine/world.js";
import { moduleOf } from "./start.js";

/** Finds state that a game keeps outside its world, by rolling back on every tick. It needs `initReaders`. */
export class SyncTest {
  private readonly handle: Handle;

  constructor(
    private readonly world: World,
    private readonly playTick: PlayTick,
    depth = 8,
  ) {
    const module = moduleOf(world, "sync test");
    this.handle = new Handle(
      module,
      "sync test",
      c.webCreateSyncTest(module, world.handle.address, depth),
      c.destroySyncTest,
      world.handle,
    );
  }

  /** Makes one tick, then goes back `depth` ticks and makes each again. It throws, naming the first value that differs. */
  advance(inputs: readonly Uint8Array[] = []): void {
    const size = inputs[0]?.length ?? 0;
    const bytes = new Uint8Array(size * inputs.length);
    inputs.forEach((input, player) => {
      if (input.length !== size)
        refuse(`the length of inputs[${player}]`, input.length, `${size}, as the first one's is`);
      bytes.set(input, player * size);
    });
    const { module, address } = this.handle;
    playing(this.world, this.playTick, () => c.syncTestAdvance(module, address, { bytes, players: inputs.length }));
  }

  dispose(): void {
    this.handle.dispose();
  }
}
