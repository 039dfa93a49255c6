import * as c from "./generated/calls.js";
import type { World } from "./world.js";

/** Each player's input for one tick. It is `undefined` for one who has not joined or was dropped. */
export type Inputs = (Uint8Array | undefined)[];

/**
 * Makes one tick: whatever calls the inputs ask for, and one `world.step()`. A tick may be made many times, so this
 * must depend on nothing but the inputs, the world and its `addState` objects, and change no other state of play.
 */
export type PlayTick = (inputs: Inputs, world: World) => void;

/** Makes a call in which the engine may play ticks. If `playTick` throws, so does this. */
export function playing<Result>(world: World, playTick: PlayTick, call: () => Result): Result {
  const { module } = world.handle;
  return module.withCallback((address) => {
    const { bytes, players, absent } = c.decodeInputs(module, address);
    const size = bytes.length / players;
    const inputOf = (player: number) =>
      (absent >>> player) & 1 ? undefined : bytes.slice(player * size, (player + 1) * size);
    playTick(
      Array.from({ length: players }, (_, player) => inputOf(player)),
      world,
    );
  }, call);
}
