/** A saved world, for `World.restore`. It is a copy of memory; `World.store` gives bytes to keep or send. */
export class Snapshot {
  /** @internal */
  constructor(/** @internal */ readonly bytes: Uint8Array) {}

  /** In bytes. */
  get size(): number {
    return this.bytes.length;
  }
}
