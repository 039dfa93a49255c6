import type { Bytes } from "./adapters.js";
import { type ErrorCode, FixstepError, refuse } from "./errors.js";
import { generationOf, makeId, slotOf } from "./ids.js";
import { toCell } from "./numbers.js";

// biome-ignore lint/suspicious/noExplicitAny: the generated calls give each export its types
type Exports = Record<string, (...values: (number | bigint)[]) => any>;

/** What the module may call while a call to it is under way. */
export type Callback = (address: number) => void;

const scratchSize = 1 << 16;

/** A running WebAssembly module, and the scratch memory through which the generated calls talk to it. */
export class Module {
  readonly exports: Exports;
  bytes = new Uint8Array();
  i32 = new Int32Array();
  i64 = new BigInt64Array();
  f64 = new Float64Array();
  /** The length of the list that was last put. */
  lastCount = 0;

  private readonly memory: WebAssembly.Memory;
  /** Scratch memory is a stack. What does not fit is borrowed from the heap, and moves the top on as a note. */
  private top: number;
  private readonly end: number;
  private readonly borrowed: { address: number; top: number }[] = [];
  private callback?: Callback;
  private isInCallback = false;
  private thrown?: { error: unknown };

  static imports(compiled: WebAssembly.Module, self: () => Module): WebAssembly.Imports {
    // The C library asks for these only to report that it is about to abort.
    const system = WebAssembly.Module.imports(compiled).map(({ name }) => [name, () => 8]);
    return {
      wasi_snapshot_preview1: Object.fromEntries(system),
      fixstep: { call_back: (address: number) => self().callBack(address) },
    };
  }

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as Exports;
    this.memory = instance.exports.memory as WebAssembly.Memory;
    this.exports._initialize();
    this.top = this.allocate(scratchSize);
    this.end = this.top + scratchSize;
  }

  /** Memory that grows leaves its old views empty. */
  refresh(): void {
    if (this.i32.length > 0) return;
    const { buffer } = this.memory;
    this.bytes = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.i64 = new BigInt64Array(buffer);
    this.f64 = new Float64Array(buffer);
  }

  failure(code: string): FixstepError {
    const message = this.readText(this.exports.fxs_last_error());
    // The engine names fields as C does. A message from a call that reads files or plays ticks has the user's own names.
    const inCamelCase = message.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    return new FixstepError(code as ErrorCode, this.isCallingBack && !this.isInCallback ? message : inCamelCase);
  }

  /** Runs a call that calls back. No exception may pass through the module, so the first is held until it returns. */
  withCallback<Result>(callback: Callback, call: () => Result): Result {
    const outer = { callback: this.callback, thrown: this.thrown, isInCallback: this.isInCallback };
    Object.assign(this, { callback, thrown: undefined, isInCallback: false });
    try {
      const result = call();
      if (!this.thrown) return result;
      throw this.thrown.error;
    } catch (error) {
      throw this.thrown ? this.thrown.error : error;
    } finally {
      Object.assign(this, outer);
    }
  }

  get isCallingBack(): boolean {
    return this.callback !== undefined;
  }

  private callBack(address: number): void {
    this.refresh();
    this.isInCallback = true;
    try {
      this.callback?.(address);
    } catch (error) {
      this.thrown ??= { error };
    }
    this.isInCallback = false;
  }

  // Scratch memory

  mark(): number {
    return this.top;
  }

  take(size: number): number {
    const address = this.top;
    if (address + size > this.end) return this.borrow(size);
    this.top = (address + size + 7) & ~7;
    return address;
  }

  release(mark: number): void {
    this.top = mark;
    if (this.borrowed.length > 0) this.giveBack(mark);
  }

  private borrow(size: number): number {
    const address = this.allocate(size);
    this.borrowed.push({ address, top: this.top });
    this.top += 8;
    return address;
  }

  private giveBack(mark: number): void {
    const { borrowed } = this;
    while (borrowed.length > 0 && borrowed[borrowed.length - 1].top >= mark)
      this.exports.free(borrowed.pop()?.address ?? 0);
  }

  allocate(size: number): number {
    const address = size < 2 ** 31 ? this.exports.malloc(size) : 0;
    this.refresh();
    if (address === 0) throw new FixstepError("outOfMemory", `the module has no room for ${size} bytes`);
    return address;
  }

  // Values

  clear(address: number, size: number): void {
    for (let word = address >> 2; word < (address + size) >> 2; ++word) this.i32[word] = 0;
  }

  /** For a value whose making may grow the memory. */
  setWord(address: number, value: number): void {
    this.i32[address >> 2] = value;
  }

  /** The nearest number to a signed one of 64 bits. */
  readLong(address: number): number {
    return this.i32[(address >> 2) + 1] * 2 ** 32 + (this.i32[address >> 2] >>> 0);
  }

  writeId(address: number, id: number, name: string): void {
    if (!Number.isSafeInteger(id) || id < 0) refuse(name, id, "an id");
    this.i32[address >> 2] = slotOf(id);
    this.i32[(address >> 2) + 1] = generationOf(id);
  }

  readId(address: number): number {
    return makeId(this.i32[address >> 2], this.i32[(address >> 2) + 1] >>> 0);
  }

  putList<Item>(items: ArrayLike<Item>, name: string, size: number, write: (at: number, item: Item) => void): number {
    if (typeof items !== "object" || typeof items?.length !== "number") refuse(name, items, "an array");
    const address = this.take(items.length * size);
    let index = 0;
    try {
      for (; index < items.length; ++index) write(address + index * size, items[index]);
    } catch (error) {
      if (error instanceof FixstepError)
        error.message = `${name}[${index}]${error.message.replace(/^(item|(?=.))/, (item) => (item ? "" : ": "))}`;
      throw error;
    }
    this.lastCount = items.length;
    return address;
  }

  putBytes(bytes: Uint8Array, name: string): number {
    if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) refuse(name, bytes, "a Uint8Array");
    const address = this.take(bytes.length);
    this.bytes.set(bytes, address);
    this.lastCount = bytes.length;
    return address;
  }

  readBytes(address: number, count: number): Bytes {
    return this.bytes.slice(address, address + count);
  }

  putCells(cells: ArrayLike<number>, name: string): number {
    let words = new Uint16Array();
    return this.putList(cells, name, 2, (at, cell) => {
      if (words.length === 0) words = new Uint16Array(this.bytes.buffer);
      words[at >> 1] = toCell(cell, "item");
    });
  }

  readCells(address: number, count: number): Uint16Array {
    return new Uint16Array(this.bytes.buffer, address, count).slice();
  }

  putText(text: string, name: string): number {
    if (typeof text !== "string" || text.includes("\0")) refuse(name, text, "a string with no zero character");
    const address = this.putBytes(new TextEncoder().encode(`${text}\0`), name);
    --this.lastCount;
    return address;
  }

  readText(address: number, count = this.bytes.indexOf(0, address) - address): string {
    return new TextDecoder().decode(this.bytes.subarray(address, address + count));
  }
}
