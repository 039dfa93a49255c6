import { FixstepError } from "./errors.js";
import { readFile } from "./files.js";
import { Module } from "./module.js";

/** Where a `.wasm` file is, or what it holds. */
export type ModuleSource = string | URL | BufferSource | WebAssembly.Module;

/** Starts a module once, however often it is asked for. After a failure it may be asked again. */
export class Starter {
  module?: Module;
  private starting?: Promise<Module>;

  start(source: ModuleSource): Promise<Module> {
    if (this.module) return Promise.resolve(this.module);
    this.starting ??= this.load(source).finally(() => {
      this.starting = undefined;
    });
    return this.starting;
  }

  startNow(source: BufferSource | WebAssembly.Module): void {
    if (this.module) return;
    const compiled = source instanceof WebAssembly.Module ? source : new WebAssembly.Module(source);
    this.module = new Module(new WebAssembly.Instance(compiled, this.imports(compiled)));
  }

  private async load(source: ModuleSource): Promise<Module> {
    const given = typeof source === "string" || source instanceof URL ? await readFile(source) : source;
    const compiled = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given as BufferSource);
    const instance = await WebAssembly.instantiate(compiled, this.imports(compiled));
    this.module ??= new Module(instance);
    return this.module;
  }

  private imports(compiled: WebAssembly.Module): WebAssembly.Imports {
    return Module.imports(compiled, () => this.module as Module);
  }
}

export const starter = new Starter();

/** Starts the engine. By default it finds `fixstep.wasm` in the package. Calling it again does nothing. */
export async function init(source?: ModuleSource): Promise<void> {
  if (!starter.module) await starter.start(source ?? new URL("../../dist/fixstep.wasm", import.meta.url));
}

/** The same at once, from what `fixstep.wasm` holds. */
export function initSync(source: BufferSource | WebAssembly.Module): void {
  starter.startNow(source);
}

export function core(): Module {
  if (!starter.module)
    throw new FixstepError("invalidArgument", "the engine has not started: call `await init()` first");
  return starter.module;
}
