// What the viewer draws. Lengths are in the scene's units and angles in radians, from +x toward +y.

export type Point = readonly [x: number, y: number];
export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

/** A rounded box; or, if it has points, a segment or a polygon offset by `position`. */
export interface Wall {
  position: Point;
  halfSize: Point;
  radius: number;
  points: Point[];
  oneWay: boolean;
}

export interface TileKind {
  form: "empty" | "solid" | "oneWay" | "shaped";
  /** Measured from the cell's low corner. */
  parts: Wall[];
  /** "#rrggbb": the cell is painted so, in place of its form's look. */
  color?: string;
}

export interface Level {
  columns: number;
  rows: number;
  /** An index into `kinds` for each cell, row by row. */
  cells: Uint16Array;
  kinds: TileKind[];
  cellSize: Point;
  origin: Point;
  walledIn: boolean;
  walls: Wall[];
  /** Whether gravity pulls toward -y, so that +y is drawn upward. */
  yUp: boolean;
}

export interface Body {
  name: string;
  halfSize: Point;
  radius: number;
}

export const Progress = { noGoal: 0, travelling: 1, arrived: 2, stuck: 3 } as const;

/** Every body at one moment, as columns. */
export class Frame {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly heading: Float64Array;
  readonly progress: Uint8Array;
  readonly goalX: Float64Array;
  readonly goalY: Float64Array;

  constructor(readonly bodies: readonly Body[]) {
    this.x = new Float64Array(bodies.length);
    this.y = new Float64Array(bodies.length);
    this.heading = new Float64Array(bodies.length);
    this.progress = new Uint8Array(bodies.length);
    this.goalX = new Float64Array(bodies.length);
    this.goalY = new Float64Array(bodies.length);
  }
}

/** A run that can be shown at any moment. */
export interface Timeline {
  readonly title: string;
  readonly level: Level;
  readonly tickRate: number;
  readonly lastTick: number;
  /** Encloses the level and everywhere that a body goes. */
  readonly bounds: Bounds;
  /** `tick` may have a fraction. The frame is valid until the next call. */
  frameAt(tick: number): Frame;
  /** The whole way that one body takes. */
  pathOf(body: number): Point[];
}
