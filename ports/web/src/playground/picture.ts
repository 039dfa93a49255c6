// From a running world to what the viewer draws.

import * as c from "../engine/generated/calls.js";
import {
  type BodyId,
  type FullWallDef,
  Interpolator,
  type Marker,
  type OrderStatus,
  openLevel,
  slotOf,
  type Vec2,
  type World,
} from "../index.js";
import * as view from "../viewer/model.js";

const { noGoal, travelling, arrived, stuck } = view.Progress;
const progressOf: Record<OrderStatus, number> = {
  idle: noGoal,
  holding: noGoal,
  moving: travelling,
  blocked: travelling,
  arrived,
  stuck,
  stoppedShort: stuck,
};

export const toPoint = ({ x, y }: Vec2): view.Point => [x, y];

function toOutline({ position, shape, points }: FullWallDef | Marker): Omit<view.Wall, "oneWay"> {
  return {
    position: toPoint(position),
    halfSize: toPoint(shape.halfSize),
    radius: shape.radius,
    points: points.map(toPoint),
  };
}

const toWall = (wall: FullWallDef): view.Wall => ({ ...toOutline(wall), oneWay: wall.oneWay });

export class Picture {
  /** Of the frame's bodies, in order. */
  ids: BodyId[] = [];
  private frame?: view.Frame;
  private levelRevision = "";
  private readonly interpolator: Interpolator;

  /** `names` go by slot, and `colours` by tile kind. A world keeps neither, nor its level's markers. */
  constructor(
    private readonly world: World,
    private readonly names: readonly string[],
    private readonly colours: readonly string[] = [],
    private readonly markers: readonly Marker[] = [],
  ) {
    this.interpolator = new Interpolator(world);
  }

  /** Call this just before the last step that a frame is to show. */
  remember(): void {
    this.interpolator.remember();
  }

  /** `blend` of the way from the remembered tick to the present one. */
  draw(blend: number): view.Frame {
    const poses = this.interpolator.poses(blend);
    const frame = this.frameFor(poses.map(({ id }) => id));
    const { module, address } = this.world.handle;
    c.drawErrands(module, address, poses.length).forEach(({ status, goal }, at) => {
      frame.x[at] = poses[at].position.x;
      frame.y[at] = poses[at].position.y;
      frame.heading[at] = (poses[at].heading * Math.PI) / 180;
      frame.progress[at] = progressOf[status];
      frame.goalX[at] = goal.x;
      frame.goalY[at] = goal.y;
    });
    frame.sensors = c.drawSensors(module, address, 16).map(({ centre, shape, state }) => {
      return { name: "", position: toPoint(centre), halfSize: toPoint(shape.halfSize), radius: shape.radius, state };
    });
    return frame;
  }

  /** Where it is, and the next bends of its route. */
  pathOf(body: number): view.Point[] {
    const { frame, ids, world } = this;
    return frame ? [[frame.x[body], frame.y[body]], ...world.waypoints(ids[body]).map(toPoint)] : [];
  }

  /** Of the level, the bodies and their goals as they are now, with room to roam if there is no map. */
  bounds(): view.Bounds {
    const { level, bodies, x, y, goalX, goalY, progress } = this.draw(1);
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    const include = (atX: number, atY: number, [reachX, reachY]: view.Point = [0, 0], radius = 0) => {
      [left, right] = [Math.min(left, atX - reachX - radius), Math.max(right, atX + reachX + radius)];
      [top, bottom] = [Math.min(top, atY - reachY - radius), Math.max(bottom, atY + reachY + radius)];
    };
    const { origin, cellSize, columns, rows } = level;
    if (columns > 0)
      for (const share of [0, 1])
        include(origin[0] + share * columns * cellSize[0], origin[1] + share * rows * cellSize[1]);
    for (const { position, halfSize, radius, points } of level.walls) {
      if (points.length === 0) include(...position, halfSize, radius);
      for (const point of points) include(position[0] + point[0], position[1] + point[1]);
    }
    bodies.forEach(({ halfSize, radius }, at) => {
      include(x[at], y[at], halfSize, columns > 0 ? radius : bodies.length < 200 ? 4 * radius : radius);
      if (progress[at] !== noGoal) include(goalX[at], goalY[at]);
    });
    return left > right ? [-10, -10, 10, 10] : [left, top, right, bottom];
  }

  private frameFor(ids: BodyId[]): view.Frame {
    const { module, address } = this.world.handle;
    const revision = c.levelRevision(module, address);
    const level = this.frame && revision === this.levelRevision ? this.frame.level : this.level();
    this.levelRevision = revision;
    // Few bodies are read every time, since a replay may resize one.
    if (!this.frame || ids.length < 200 || !areSame(ids, this.ids)) {
      this.frame = new view.Frame(
        ids.map((id) => this.body(id)),
        level,
      );
      this.ids = ids;
    }
    this.frame.level = level;
    return this.frame;
  }

  private body(id: BodyId): view.Body {
    const { halfSize, radius } = this.world.body(id).shape;
    const name = this.names[slotOf(id)] ?? "";
    return { name: name === `${slotOf(id)}` ? "" : name, halfSize: toPoint(halfSize), radius };
  }

  private level(): view.Level {
    const { module, address } = this.world.handle;
    const { tiles, walls } = openLevel(c.bakeEditedLevel(module, address));
    return {
      ...tiles,
      kinds: tiles.kinds.map(({ form, parts }, at) => ({
        form,
        parts: parts.map(toWall),
        color: this.colours[at] || undefined,
      })),
      cellSize: toPoint(tiles.cellSize),
      origin: toPoint(tiles.origin),
      walledIn: tiles.edge === "wall",
      walls: walls.map(toWall),
      markers: this.markers.map((marker) => ({ ...toOutline(marker), name: marker.name })),
    };
  }
}

function areSame(first: BodyId[], second: BodyId[]): boolean {
  return first.length === second.length && first.every((id, at) => id === second[at]);
}
