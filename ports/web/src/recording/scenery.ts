// Reads what apps/cli/scenery.cpp writes.

import type { Level, Sensor, Wall } from "../viewer/model";
import { type Life, livingAt, readLives } from "./lives";
import { lengthStep, type NumberReader, type Track } from "./track";

/** It stands from `firstTick` to below `endTick`. */
export interface PassingWall extends Wall {
  firstTick: number;
  endTick: number;
}

/** The sensors, and the level as it is edited. */
export class Scenery {
  private readonly sensors: Life<{ position: Track; state: Track }>[];
  private readonly cells: { cell: number; kind: Track }[];
  private readonly lastingWalls: Wall[];
  /** Of each passing wall and edited cell, as `level` has it. */
  private shown = "";

  constructor(
    reader: NumberReader,
    private level: Level,
    sensorNames: string[],
    private readonly passingWalls: PassingWall[],
  ) {
    this.sensors = readLives(reader, sensorNames, () => ({
      position: reader.track(2, lengthStep),
      state: reader.track(1),
    }));
    this.cells = Array.from({ length: reader.unsigned() }, () => ({ cell: reader.unsigned(), kind: reader.track(1) }));
    this.lastingWalls = level.walls;
  }

  sensorsAt(tick: number): Sensor[] {
    return livingAt(this.sensors, tick).map(({ body, position, state }) => ({
      ...body,
      position: [position.valueAt(tick, 0), position.valueAt(tick, 1)],
      state: state.valueAt(Math.floor(tick), 0),
    }));
  }

  levelAt(tick: number): Level {
    const standing = this.passingWalls.map(({ firstTick, endTick }) => firstTick <= tick && tick < endTick);
    const kinds = this.cells.map(({ kind }) => kind.valueAt(tick, 0));
    const state = [...standing, ...kinds].join();
    if (state === this.shown) return this.level;
    this.shown = state;
    for (const [index, { cell }] of this.cells.entries()) this.level.cells[cell] = kinds[index];
    const walls = this.passingWalls.filter((_, index) => standing[index]);
    this.level = { ...this.level, walls: [...this.lastingWalls, ...walls] };
    return this.level;
  }
}
