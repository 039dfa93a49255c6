// Reads what `Life` in apps/cli/recording.hpp writes.

import type { Body } from "../viewer/model";
import type { NumberReader } from "./track";

/** A body or sensor through the ticks in which it exists and has one shape. */
export type Life<Tracks> = Tracks & { body: Body; slot: number; firstTick: number; lastTick: number };

/** Gives them by slot. `names` go by slot too, and belong to those that are there at the start. */
export function readLives<Tracks>(reader: NumberReader, names: string[], readTracks: () => Tracks): Life<Tracks>[] {
  const firstGenerations = new Map<number, number>();
  const lives = Array.from({ length: reader.unsigned() }, () => {
    const shape = reader.shape();
    const [slot, generation, firstTick, lastTick] = Array.from({ length: 4 }, () => reader.unsigned());
    if (firstTick === 0) firstGenerations.set(slot, generation);
    const name = firstGenerations.get(slot) === generation ? (names[slot] ?? "") : "";
    return { ...readTracks(), body: { name, ...shape }, slot, firstTick, lastTick };
  });
  return lives.sort((first, second) => first.slot - second.slot);
}

export function livingAt<Tracks>(lives: Life<Tracks>[], tick: number): Life<Tracks>[] {
  return lives.filter(({ firstTick, lastTick }) => firstTick <= tick && tick < lastTick + 1);
}
