// Reads what apps/cli/scenery.cpp writes.

import type { Body, Level, Sensor, Wall } from "../viewer/model";
import { lengthStep, type NumberReader, type Track } from "./track";

/** The sensors, and the level as commands edit it. */
export class Scenery {
  private readonly sensors: { body: Body; position: Track; state: Track }[];
  private readonly walls: { wall: Wall; stands: Track }[];
  private readonly cells: { cell: number; kind: Track }[];
  private readonly lastingWalls: Wall[];
  /** Of each wall and cell above, as `level` has it. */
  private shown = "";

  constructor(
    reader: NumberReader,
    private level: Level,
    sensorNames: string[],
    namedWalls: Wall[],
  ) {
    this.sensors = sensorNames.map((name) => ({
      body: { name, ...reader.shape() },
      position: reader.track(2, lengthStep),
      state: reader.track(1),
    }));
    this.walls = namedWalls.map((wall) => ({ wall, stands: reader.track(1) }));
    this.cells = Array.from({ length: reader.unsigned() }, () => ({ cell: reader.unsigned(), kind: reader.track(1) }));
    this.lastingWalls = level.walls;
  }

  sensorsAt(tick: number): Sensor[] {
    return this.sensors.map(({ body, position, state }) => ({
      ...body,
      position: [position.valueAt(tick, 0), position.valueAt(tick, 1)],
      state: state.valueAt(Math.floor(tick), 0),
    }));
  }

  levelAt(tick: number): Level {
    const standing = this.walls.map(({ stands }) => stands.valueAt(tick, 0));
    const kinds = this.cells.map(({ kind }) => kind.valueAt(tick, 0));
    const state = [...standing, ...kinds].join();
    if (state === this.shown) return this.level;
    this.shown = state;
    for (const [index, { cell }] of this.cells.entries()) this.level.cells[cell] = kinds[index];
    const walls = this.walls.filter((_, index) => standing[index]).map(({ wall }) => wall);
    this.level = { ...this.level, walls: [...this.lastingWalls, ...walls] };
    return this.level;
  }
}
