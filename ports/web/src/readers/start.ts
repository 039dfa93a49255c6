import { FixstepError } from "../engine/errors.js";
import type { Module } from "../engine/module.js";
import { starter as coreStarter, type ModuleSource, Starter } from "../engine/start.js";
import type { World } from "../engine/world.js";

const starter = new Starter();

/** The second module has the engine too, so a scene's world runs where the scene was read. */
export async function readers(source?: ModuleSource): Promise<Module> {
  const module = await starter.start(source ?? new URL("../../dist/readers.wasm", import.meta.url));
  coreStarter.module ??= module;
  return module;
}

/**
 * Starts the second module in place of the first: from then on, worlds are made in it, and can have a `Recorder` or a
 * `SyncTest`. By default it finds `readers.wasm` in the package. The `load` functions start it without this.
 */
export async function initReaders(source?: ModuleSource): Promise<void> {
  coreStarter.module = await readers(source);
}

export function moduleOf(world: World, noun: string): Module {
  if (world.handle.module === starter.module) return starter.module;
  throw new FixstepError("invalidArgument", `a ${noun} needs a world that was made after \`await initReaders()\``);
}
