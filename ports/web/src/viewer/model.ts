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

/** A spawn point or a sensor. Its points are not offset, and are a polygon if it has a size. */
export interface Marker extends Omit<Wall, "oneWay"> {
  name: string;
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
  markers?: Marker[];
}

export interface Body {
  name: string;
  halfSize: Point;
  radius: number;
}

export const Progress = { noGoal: 0, travelling: 1, arrived: 2, stuck: 3 } as const;

export const SensorState = { disabled: 0, empty: 1, occupied: 2 } as const;

export interface Sensor extends Body {
  position: Point;
  state: number;
}

/** Everything at one moment, with the bodies as columns. */
export class Frame {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly heading: Float64Array;
  readonly progress: Uint8Array;
  readonly goalX: Float64Array;
  readonly goalY: Float64Array;
  sensors: readonly Sensor[] = [];

  /** An edit to the level makes it another object, which tells the viewer to draw it again. */
  constructor(
    readonly bodies: readonly Body[],
    public level: Level,
  ) {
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
  readonly gravity: Point;
  readonly tickRate: number;
  readonly lastTick: number;
  /** A live run goes on: `frameAt` may be asked for a tick past the last, which moves `lastTick` on. */
  readonly isLive: boolean;
  /** Encloses the level and everywhere that a body goes. */
  readonly bounds: Bounds;
  /** `tick` may have a fraction. The frame is valid until the next call. */
  frameAt(tick: number): Frame;
  /** The way that one body takes, as far as it is known. */
  pathOf(body: number): Point[];
}
