// Reads what apps/cli/track.hpp writes.

import type { Point } from "../viewer/model";

/** One raw step of a fixed-point number. */
export const lengthStep = 1 / 65536;

/** Whole numbers of seven bits to a byte, low bits first. They can outgrow the 32 bits of a shift. */
export class NumberReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  unsigned(): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.bytes[this.at++];
      if (byte === undefined) throw new Error("The recording is cut short.");
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  signed(): number {
    const folded = this.unsigned();
    return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
  }

  shape(): { halfSize: Point; radius: number } {
    const length = () => this.unsigned() * lengthStep;
    return { halfSize: [length(), length()], radius: length() };
  }

  /** A raw value of the track counts `step`. */
  track(channels: number, step = 1): Track {
    return new Track(this, channels, this.unsigned() * step);
  }
}

/** A few values over time, as straight lines between keys. */
export class Track {
  /** Of each key in turn: its tick, then its values. */
  readonly keys: Float64Array;
  private readonly stride: number;
  /** The key last used, which during play is nearly always the one needed next. */
  private cursor = 0;

  /** A stored value counts steps of `quantum`. */
  constructor(reader: NumberReader, channels: number, quantum: number) {
    const stride = channels + 1;
    const keys = new Float64Array(reader.unsigned() * stride);
    for (let at = 0; at < keys.length; at += stride) {
      const [last, before] = [at - stride, at - 2 * stride];
      const ticks = reader.unsigned();
      keys[at] = (last < 0 ? 0 : keys[last]) + ticks;
      for (let channel = 1; channel < stride; ++channel) {
        // What is stored is the miss of carrying straight on.
        const value = last < 0 ? 0 : keys[last + channel];
        const change = before < 0 ? 0 : ((value - keys[before + channel]) * ticks) / (keys[last] - keys[before]);
        keys[at + channel] = value + Math.trunc(change) + reader.signed();
      }
    }
    for (let at = 0; at < keys.length; ++at) if (at % stride !== 0) keys[at] *= quantum;
    this.keys = keys;
    this.stride = stride;
  }

  valueAt(tick: number, channel: number): number {
    const { keys, stride } = this;
    let at = this.cursor;
    while (at > 0 && keys[at] > tick) at -= stride;
    while (at + stride < keys.length && keys[at + stride] <= tick) at += stride;
    this.cursor = at;
    const value = keys[at + 1 + channel];
    if (at + stride === keys.length) return value;
    return value + ((keys[at + stride + 1 + channel] - value) * (tick - keys[at])) / (keys[at + stride] - keys[at]);
  }
}
