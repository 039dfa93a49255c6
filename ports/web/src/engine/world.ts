import type { Bytes, Target } from "./adapters.js";
import type { Behaviour } from "./behaviours.js";
import { type Numbers, readIds, readNumbers } from "./columns.js";
import { refuse } from "./errors.js";
import * as c from "./generated/calls.js";
import type * as t from "./generated/types.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import type { Module } from "./module.js";
import { Snapshot } from "./snapshot.js";
import { core } from "./start.js";
import { addState, type State } from "./state.js";

/** A contact. `time` runs from 0 at the start of the way to 1 at its end. */
export interface Hit extends t.Hit {
  target: Target;
}

export interface Moved extends t.Moved {
  /** What it hit or crossed, earliest first. */
  hits: Hit[];
}

export interface Route extends Omit<t.Route, "pointCount"> {
  /** With both ends. */
  points: t.Vec2[];
}

/** Enough for most lists. A longer one costs a second call. */
const usualCount = 64;

const hitOrNone = (hit: t.Hit) => (hit.target ? (hit as Hit) : undefined);
const withDefaults = (influence: t.Influence): t.Influence => ({ ...influence, weight: influence.weight ?? 1 });

/**
 * Bodies in a level, moved one tick at a time. The same calls give the same bits everywhere.
 *
 * Units are the game's own, seconds and degrees. A wrong call throws a `FixstepError` and changes nothing.
 */
export class World {
  /** @internal */
  readonly handle: Handle;
  private readonly m: Module;

  /** Takes all its memory now. */
  constructor(def?: t.WorldDef);
  /** @internal */
  constructor(handle: Handle);
  constructor(def: t.WorldDef | Handle = {}) {
    this.handle = def instanceof Handle ? def : new Handle(core(), "world", c.createWorld(core(), def), c.destroyWorld);
    this.m = this.handle.module;
  }

  /** Gives its memory back now. Otherwise that waits for the garbage collector, which does not see how much it is. */
  dispose(): void {
    this.handle.dispose();
  }

  private get at(): number {
    return this.handle.address;
  }

  // The tick

  /** The tick always completes. It throws afterwards if a buffer was too small for what it had to report. */
  step(): void {
    c.step(this.m, this.at);
  }

  /** What happened in the last tick, until the next step or restore. */
  events(): t.Event[] {
    return c.readEvents(this.m, this.at, usualCount);
  }

  get tick(): number {
    return c.getWorldInfo(this.m, this.at).tick;
  }

  get tickRate(): number {
    return c.getWorldInfo(this.m, this.at).tickRate;
  }

  get gravity(): t.Vec2 {
    return c.getWorldInfo(this.m, this.at).gravity;
  }

  set gravity(gravity: t.Vec2) {
    c.setGravity(this.m, this.at, gravity);
  }

  // The level

  /** Replaces the level. Snapshots taken with another level no longer restore. */
  setLevel(level: t.LevelDef | Level): void {
    const isLoaded = typeof level === "object" && level !== null && "markers" in level;
    c.setLevel(this.m, this.at, isLoaded ? (({ markers: _, ...def }) => def)(level) : level);
  }

  /** The index of a cell's kind. */
  tile(column: number, row: number): number {
    return c.levelTile(this.m, c.getLevel(this.m, this.at), column, row);
  }

  setTile(column: number, row: number, kind: number): void {
    c.setTile(this.m, this.at, column, row, kind);
  }

  addWall(def: t.WallDef): t.WallId {
    return c.addWall(this.m, this.at, def);
  }

  removeWall(wall: t.WallId): void {
    c.removeWall(this.m, this.at, wall);
  }

  /** The id of one of the walls that the level was set with. */
  loadedWall(index: number): t.WallId {
    return c.levelLoadedWall(this.m, c.getLevel(this.m, this.at), index);
  }

  // Bodies

  /** The body takes the lowest free slot. */
  create(def: t.BodyDef): t.BodyId {
    return c.createBody(this.m, this.at, def);
  }

  destroy(body: t.BodyId): void {
    c.destroyBody(this.m, this.at, body);
  }

  has(body: t.BodyId): boolean {
    return c.hasBody(this.m, this.at, body);
  }

  /** A copy of the body as it is now. */
  body(body: t.BodyId): t.Body {
    return c.getBody(this.m, this.at, body);
  }

  setVelocity(body: t.BodyId, velocity: t.Vec2): void {
    c.setVelocity(this.m, this.at, body, velocity);
  }

  /** Sets its velocity on every tick from now, whatever gravity and its limits say. `undefined` ends that. */
  setDrive(body: t.BodyId, velocity: t.Vec2 | undefined): void {
    if (velocity === undefined) c.clearDrive(this.m, this.at, body);
    else c.setDrive(this.m, this.at, body, velocity);
  }

  /** Adds to its velocity, whatever its weight. */
  addImpulse(body: t.BodyId, change: t.Vec2): void {
    c.addImpulse(this.m, this.at, body, change);
  }

  setHeading(body: t.BodyId, heading: number, turnRate = 0): void {
    c.setHeading(this.m, this.at, body, heading, turnRate);
  }

  /** Puts it there without a sweep, even if it then overlaps something. */
  teleport(body: t.BodyId, position: t.Vec2): void {
    c.teleport(this.m, this.at, body, position);
  }

  /** About its centre, even if it then overlaps something. */
  resize(body: t.BodyId, shape: t.ShapeDef): void {
    c.resize(this.m, this.at, body, shape);
  }

  setLayers(body: t.BodyId, layer: number, collidesWith: number): void {
    c.setLayers(this.m, this.at, body, layer, collidesWith);
  }

  setUser(body: t.BodyId, user: number): void {
    c.setUser(this.m, this.at, body, user);
  }

  setManners(body: t.BodyId, manners: t.Manners): void {
    c.setManners(this.m, this.at, body, manners);
  }

  // Many bodies at once. Each read is of the bodies given, or else of all, in the order of `ids()`.

  get bodyCount(): number {
    return c.getWorldInfo(this.m, this.at).bodyCount;
  }

  /** Every body, by slot. */
  ids(): t.BodyId[] {
    return readIds(this.handle);
  }

  /** x and y of each body in turn. */
  positions<Into extends Numbers = Float64Array>(bodies?: ArrayLike<t.BodyId>, into?: Into): Into {
    return readNumbers(this.handle, "positions", bodies, into);
  }

  /** x and y of each body in turn. */
  velocities<Into extends Numbers = Float64Array>(bodies?: ArrayLike<t.BodyId>, into?: Into): Into {
    return readNumbers(this.handle, "velocities", bodies, into);
  }

  /** In (-180, 180]. */
  headings<Into extends Numbers = Float64Array>(bodies?: ArrayLike<t.BodyId>, into?: Into): Into {
    return readNumbers(this.handle, "headings", bodies, into);
  }

  users(bodies?: ArrayLike<t.BodyId>, into?: Float64Array): Float64Array {
    return readNumbers(this.handle, "users", bodies, into);
  }

  // Contacts

  setResponse(body: t.BodyId, response: t.Response): void {
    c.setResponse(this.m, this.at, body, response);
  }

  /** What bodies on any of the layers `movers` do on meeting anything on any of `targets`. `undefined` removes it. */
  setLayerResponse(movers: number, targets: number, response: t.Response | undefined): void {
    c.setLayerResponse(this.m, this.at, movers, targets, response);
  }

  /** Two bodies that ignore each other, such as a shot and its owner, until either is destroyed. */
  setIgnored(first: t.BodyId, second: t.BodyId, ignored = true): void {
    c.setIgnored(this.m, this.at, first, second, ignored);
  }

  physics(body: t.BodyId): t.Physics {
    return c.getPhysics(this.m, this.at, body);
  }

  /** What is left out stays as it is. */
  setPhysics(body: t.BodyId, changes: t.PhysicsDef): void {
    c.setPhysics(this.m, this.at, body, changed(this.physics(body), changes));
  }

  /** Moves it at once toward a point, while all else stands still. It raises no events. */
  move(body: t.BodyId, to: t.Vec2, maxHits = 16): Moved {
    return c.move(this.m, this.at, body, to, maxHits) as Moved;
  }

  /** What `move` would do. */
  tryMove(body: t.BodyId, to: t.Vec2, maxHits = 16): Moved {
    return c.tryMove(this.m, this.at, body, to, maxHits) as Moved;
  }

  /** Takes it out of what it overlaps, and returns whether it is now clear. By default it looks twice its size away. */
  pushOut(body: t.BodyId, reach?: number): boolean {
    return c.pushOut(this.m, this.at, body, reach);
  }

  /** Parts two bodies that overlap, and returns whether they are now apart. */
  pushApart(first: t.BodyId, second: t.BodyId): boolean {
    return c.pushApart(this.m, this.at, first, second);
  }

  // Characters

  /** Makes a body a character, changes its definition, or with `undefined` makes it a plain body again. */
  setCharacter(body: t.BodyId, def: t.CharacterDef | undefined): void {
    c.setCharacter(this.m, this.at, body, def);
  }

  /** What it met in the last tick. */
  character(body: t.BodyId): t.CharacterState {
    return c.getCharacter(this.m, this.at, body);
  }

  /** Sets its sideways speed on every tick from now. `undefined` leaves it to impulses and `setVelocity`. */
  walk(body: t.BodyId, speed: number | undefined): void {
    c.walk(this.m, this.at, body, speed);
  }

  /** Sets its upward speed. Whether it may jump is for the game to say. */
  jump(body: t.BodyId, speed: number): void {
    c.jump(this.m, this.at, body, speed);
  }

  /** It passes through one-way surfaces in the next tick. */
  dropThrough(body: t.BodyId): void {
    c.dropThrough(this.m, this.at, body);
  }

  // Sensors

  addSensor(def: t.SensorDef): t.SensorId {
    return c.addSensor(this.m, this.at, def);
  }

  /** It raises no exit events. A sensor also goes when the body that it rides on does. */
  removeSensor(sensor: t.SensorId): void {
    c.removeSensor(this.m, this.at, sensor);
  }

  sensor(sensor: t.SensorId): t.FullSensorDef {
    return c.getSensor(this.m, this.at, sensor);
  }

  /** What is left out stays as it is. The next tick raises the events that follow. */
  setSensor(sensor: t.SensorId, changes: t.SensorDef): void {
    c.setSensor(this.m, this.at, sensor, changed<t.SensorDef>(this.sensor(sensor), changes));
  }

  /** The bodies that have entered it and not yet left, by slot. */
  sensedBodies(sensor: t.SensorId): t.BodyId[] {
    return c.sensedBodies(this.m, this.at, sensor, usualCount);
  }

  // Queries, of the level and the bodies together

  /** A ray also hits what it only grazes, or starts inside. */
  ray(from: t.Vec2, to: t.Vec2, filter?: t.Filter): Hit | undefined {
    return hitOrNone(c.ray(this.m, this.at, from, to, filter));
  }

  /** The first thing that a shape meets on its way. */
  cast(shape: t.ShapeDef, from: t.Vec2, to: t.Vec2, filter?: t.Filter): Hit | undefined {
    return hitOrNone(c.cast(this.m, this.at, { shape, from: given(from), to: given(to) }, filter));
  }

  lineOfSight(from: t.Vec2, to: t.Vec2, filter?: t.Filter): boolean {
    return c.lineOfSight(this.m, this.at, from, to, filter);
  }

  overlaps(shape: t.ShapeDef, position: t.Vec2, filter?: t.Filter): boolean {
    return c.overlaps(this.m, this.at, shape, position, filter);
  }

  /** Tiles, walls, then bodies, by index. */
  findOverlaps(shape: t.ShapeDef, position: t.Vec2, filter?: t.Filter): Target[] {
    return c.findOverlaps(this.m, this.at, shape, position, filter, usualCount) as Target[];
  }

  /** What covers a point, boundary included. */
  findAt(point: t.Vec2, filter?: t.Filter): Target[] {
    return c.findAt(this.m, this.at, point, filter, usualCount) as Target[];
  }

  /** Up to `count` bodies within `range` of a point, by distance and then slot, whatever lies between. */
  findNearest(point: t.Vec2, count: number, range = Infinity, filter?: t.Filter): t.NearBody[] {
    return c.findNearest(this.m, this.at, point, range, filter, Math.min(count, this.bodyCount));
  }

  // Orders. An agent finds the way, avoids others, arrives, and faces the way it goes.

  goTo(body: t.BodyId, goal: t.Vec2, when: t.When = "now"): void {
    c.goTo(this.m, this.at, body, goal, when);
  }

  /** To whichever of at most 64 goals has the cheapest route. */
  goToNearest(body: t.BodyId, goals: ArrayLike<t.Vec2>, when: t.When = "now"): void {
    c.goToNearest(this.m, this.at, body, goals, when);
  }

  /**
   * Goes to a body, which may move, until the gap between their edges is at most `range`. It stops short of contact,
   * and does not follow again once it has arrived.
   */
  approach(body: t.BodyId, target: t.BodyId, range: number, when: t.When = "now"): void {
    c.approachBody(this.m, this.at, body, target, range, when);
  }

  approachWall(body: t.BodyId, target: t.WallId, range: number, when: t.When = "now"): void {
    c.approachWall(this.m, this.at, body, target, range, when);
  }

  approachArea(body: t.BodyId, target: t.Bounds, range: number, when: t.When = "now"): void {
    c.approachArea(this.m, this.at, body, target, range, when);
  }

  /** Drops its orders and brakes to a halt, after which nothing steers it. */
  stop(body: t.BodyId): void {
    c.stop(this.m, this.at, body);
  }

  /** Drops its orders, brakes and stands its ground until the next order. Others go round it. */
  hold(body: t.BodyId): void {
    c.hold(this.m, this.at, body);
  }

  orderStatus(body: t.BodyId): t.OrderStatus {
    return c.getOrderStatus(this.m, this.at, body);
  }

  queuedOrders(body: t.BodyId): number {
    return c.queuedOrders(this.m, this.at, body);
  }

  /** The next points of its route, at most 5, from the one that it heads for now. */
  waypoints(body: t.BodyId): t.Vec2[] {
    return c.waypoints(this.m, this.at, body, usualCount);
  }

  /** Bodies start in class 0, and every class starts with all terrains at cost 1. */
  setMovementClass(body: t.BodyId, movementClass: number): void {
    c.setMovementClass(this.m, this.at, body, movementClass);
  }

  /** From 0.125 to 31, or `Infinity` for ground that cannot be crossed. */
  setTerrainCost(movementClass: number, terrain: number, cost: number): void {
    c.setTerrainCost(this.m, this.at, movementClass, terrain, cost);
  }

  /** A whole route through the level, at once. It changes no state. */
  findRoute(query: t.RouteQuery): Route {
    const { length, end, isBlocked, points } = c.findRoute(this.m, this.at, query, usualCount);
    return { length, end, isBlocked, points };
  }

  // Steering

  /** It lasts until it is removed, finishes, or loses a body or list that it names; the last two raise an event. */
  addBehaviour(body: t.BodyId, behaviour: Behaviour, influence: t.Influence = {}): t.BehaviourId {
    return c.addBehaviour(this.m, this.at, body, behaviour, withDefaults(influence));
  }

  /** Replaces it in place, and starts it afresh. */
  changeBehaviour(id: t.BehaviourId, behaviour: Behaviour, influence: t.Influence = {}): void {
    c.changeBehaviour(this.m, this.at, id, behaviour, withDefaults(influence));
  }

  removeBehaviour(id: t.BehaviourId): void {
    c.removeBehaviour(this.m, this.at, id);
  }

  clearBehaviours(body: t.BodyId): void {
    c.clearBehaviours(this.m, this.at, body);
  }

  /** Turns it to a heading and holds it there, whichever way it goes. */
  align(body: t.BodyId, heading: number): void {
    c.align(this.m, this.at, body, heading);
  }

  /** Lets it face the way it goes again. */
  stopAligning(body: t.BodyId): void {
    c.stopAligning(this.m, this.at, body);
  }

  /** For the next tick alone. Several add up. */
  addForce(body: t.BodyId, acceleration: t.Vec2): void {
    c.addForce(this.m, this.at, body, acceleration);
  }

  limits(body: t.BodyId): t.Limits {
    return c.getLimits(this.m, this.at, body);
  }

  /** What is left out stays as it is. An acceleration of `Infinity` is unlimited. */
  setLimits(body: t.BodyId, changes: t.LimitsDef): void {
    c.setLimits(this.m, this.at, body, changed(this.limits(body), changes));
  }

  /** A path, a field's vectors or a formation's slots. Any number of behaviours may share them. */
  addPoints(points: ArrayLike<t.Vec2>): t.PointsId {
    return c.addPoints(this.m, this.at, points);
  }

  removePoints(id: t.PointsId): void {
    c.removePoints(this.m, this.at, id);
  }

  // State

  /**
   * Returns a copy of `initial` that lives in the world: it is saved, restored, hashed and recorded with it.
   * Its numbers may be any but NaN, so ids fit.
   */
  addState<Shape extends State>(name: string, initial: Shape): Shape {
    return addState(this.handle, name, initial);
  }

  save(): Snapshot {
    return new Snapshot(c.save(this.m, this.at, c.snapshotSize(this.m, this.at)));
  }

  /** Takes a snapshot of this world, or of one made with the same definition and level. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot instanceof Snapshot)) refuse("snapshot", snapshot, "one that `save` gave");
    c.restore(this.m, this.at, snapshot.bytes);
  }

  /** A snapshot as bytes, which load on every platform and in every later release. */
  store(): Bytes {
    return c.storeSnapshot(this.m, this.at, c.storedSize(this.m, this.at));
  }

  /** Checks everything, so the bytes may come from anywhere. The world must have the same level and tick rate. */
  load(stored: Uint8Array): void {
    c.loadSnapshot(this.m, this.at, stored);
  }

  /** Of all that a snapshot holds, as 16 hexadecimal digits. It is the same on every platform. */
  hash(): string {
    return c.hash(this.m, this.at);
  }
}

/** As a field, `undefined` would be taken for one that was left out. */
const given = (point: t.Vec2) => point ?? null;

function changed<Value extends object>(value: Value, changes: Partial<Value>): Value {
  return { ...value, ...Object.fromEntries(Object.entries(changes).filter(([, field]) => field !== undefined)) };
}
