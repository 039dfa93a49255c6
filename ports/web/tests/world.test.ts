import {
  type BodyId,
  box,
  circle,
  FixedClock,
  FixstepError,
  init,
  math,
  Random,
  slotOf,
  steer,
  tilesFromRows,
  World,
} from "fixstep";
import { describe, expect, test } from "vitest";

await init();

const at = (x: number, y: number) => ({ x, y });

function run(world: World, ticks: number) {
  return Array.from({ length: ticks }, () => {
    world.step();
    return world.events();
  }).flat();
}

function maze() {
  const world = new World();
  world.setLevel({ tiles: tilesFromRows(["..#..", "..#..", "....."]) });
  return { world, scout: world.create({ position: at(0.5, 0.5), shape: circle(0.375), maxSpeed: 5, user: 7 }) };
}

describe("a world", () => {
  test("sends an agent round a wall, and lands it exactly", () => {
    const { world, scout } = maze();
    world.goTo(scout, at(4.5, 0.5));
    expect(run(world, 240)).toMatchObject([{ type: "arrived", body: scout, user: 7, other: undefined }]);
    expect(world.body(scout)).toMatchObject({ position: at(4.5, 0.5), velocity: at(0, 0) });
    expect(world.orderStatus(scout)).toBe("arrived");
  });

  test("answers queries with what was found", () => {
    const { world, scout } = maze();
    const wall = world.addWall({ points: [at(4, 0), at(4, 2)], user: 3 });
    expect(world.ray(at(1, 1.5), at(5, 1.5))).toMatchObject({
      time: 0.25,
      point: at(2, 1.5),
      normal: at(-1, 0),
      target: { kind: "tile", cell: 7 },
    });
    expect(world.cast(box(0.25, 0.25), at(3.5, 1), at(4.5, 1))).toMatchObject({
      position: at(3.75, 1),
      target: { kind: "wall", wall, user: 3 },
    });
    expect(world.ray(at(0.5, 0.5), at(1.5, 0.5), { except: scout })).toBeUndefined();
    expect(world.findAt(at(0.5, 0.5))).toEqual([{ kind: "body", body: scout, user: 7, layer: 1 }]);
    expect(world.findNearest(at(1.5, 0.5), 5)).toEqual([{ body: scout, user: 7, distance: 0.625 }]);
    expect(world.move(scout, at(3, 1))).toMatchObject({ position: at(1.625, 1), hits: [{ normal: at(-1, 0) }] });
  });

  test("gives lists of any length whole", () => {
    const world = new World({ maxBodies: 3000 });
    const rows = Array.from({ length: 161 }, (_, y) => (y % 2 === 0 ? "....." : y % 4 === 1 ? "####." : ".####"));
    world.setLevel({ tiles: tilesFromRows(rows) });
    const route = world.findRoute({ shape: circle(0.25), from: at(0.5, 0.5), to: at(0.5, 160.5) });
    expect(route.points.length).toBeGreaterThan(80);
    expect(route.points.at(-1)).toEqual(at(0.5, 160.5));
    for (let index = 0; index < 3000; ++index) world.create({ position: at(0.5, 0.5), shape: circle(0.1) });
    expect(world.findAt(at(0.5, 0.5))).toHaveLength(3000);
  });

  test("walks a character, and tells of a sensor", () => {
    const world = new World({ gravity: at(0, 20) });
    world.setLevel({ tiles: tilesFromRows(["......", "......", "######"]) });
    const hero = world.create({ position: at(0.5, 1), shape: box(0.25, 0.5), character: {} });
    const sensor = world.addSensor({ position: at(5.5, 1.5), shape: circle(0.5) });
    world.walk(hero, 4);
    expect(run(world, 120)).toMatchObject([{ type: "sensorEnter", body: hero, other: { kind: "sensor", sensor } }]);
    expect(world.character(hero)).toMatchObject({ grounded: true, onWall: true, ground: { kind: "tile" } });
    expect(world.body(hero).position).toEqual(at(5.75, 1.5));
    world.setSensor(sensor, { enabled: false });
    expect(world.sensor(sensor)).toMatchObject({ position: at(5.5, 1.5), enabled: false });
  });

  test("arrives while facing elsewhere, with a point or a body as the target", () => {
    const world = new World();
    const post = world.create({ position: at(5, 50), shape: circle(0.5) });
    const body = world.create({ shape: circle(0.5) });
    world.addBehaviour(body, { kind: "arrive", target: at(5, 0) });
    world.addBehaviour(body, { kind: "face", target: post }, { priority: 1 });
    run(world, 300);
    expect(world.body(body)).toMatchObject({ position: at(5, 0), heading: 90 });
  });

  test("reads many bodies at once, though the memory grows in between", () => {
    const world = new World();
    const ids = [0, 1, 2].map((x) =>
      world.create({ position: at(x, -x - 1), heading: 90 * x, shape: circle(0.1), user: 2 ** 32 - 1 }),
    );
    world.destroy(ids[0]);
    const positions = world.positions();
    new World({ maxBodies: 200_000 }).dispose();
    expect([...positions]).toEqual([1, -2, 2, -3]);
    expect(world.ids()).toEqual(ids.slice(1));
    expect([...world.headings([ids[2], ids[1]], new Float32Array(2))]).toEqual([180, 90]);
    expect(world.users()[0]).toBe(2 ** 32 - 1);
    const again = world.create({ shape: circle(1) });
    expect([slotOf(again), world.has(again), world.has(ids[0])]).toEqual([0, true, false]);
  });

  test("gives its memory back", () => {
    for (let made = 0; made < 24; ++made) new World({ maxBodies: 200_000 }).dispose();
  });
});

describe("a wrong call names its argument and changes nothing", () => {
  const { world, scout } = maze();
  const gone = world.create({ position: at(4, 2), shape: circle(0.1) });
  world.destroy(gone);
  // What JavaScript lets through.
  const loose = world as unknown as Record<string, (...values: unknown[]) => unknown>;
  const shape = circle(1);
  const cases: [() => unknown, RegExp][] = [
    [() => world.goTo(scout, at(Number.NaN, 0)), /^goal\.x is NaN/],
    [() => world.setVelocity(scout, at(0, Infinity)), /^velocity\.y is Infinity/],
    [() => world.teleport(scout, at(32500, 0)), /^position x is 32500/],
    [() => world.teleport(scout, at(65536, 0)), /^position\.x is 65536/],
    [() => world.create({ shape: circle(Number.NaN) }), /^radius is NaN/],
    [() => world.create({ shape, maxSpeed: -1 }), /maxSpeed/],
    [() => world.create({ shape, layer: 1.5 }), /^layer is 1.5, and must be a whole number/],
    [() => world.setHeading(scout, Number.NaN), /^heading is NaN/],
    [() => world.goTo(gone, at(1, 1)), /stale/],
    [() => world.goTo(Number.NaN as BodyId, at(1, 1)), /^body is NaN/],
    [() => world.goToNearest(scout, [at(1, 1), at(1, Number.NaN)]), /^goals\[1\]\.y is NaN/],
    [() => world.setLevel({ walls: [{ shape }, { shape: circle(Number.NaN) }] }), /^walls\[1\]: radius is NaN/],
    [() => world.setLevel({ tiles: { columns: 1, rows: 1, cells: [65536] } }), /^cells\[0\] is 65536/],
    [() => world.positions(undefined, new Float64Array(1)), /length of into is 1, and must be at least 2/],
    [() => world.load(new Uint8Array(99)), /snapshot/],
    [() => tilesFromRows(["..", "."]), /rows\[1\]/],
    [() => loose.create({ shape, maxspeed: 3 }), /no field "maxspeed".*maxSpeed/],
    [() => loose.create({ shape, response: "slid" }), /^response is "slid", and must be one of slide, stop/],
    [() => loose.create({ shape, drive: null }), /^drive is null/],
    [() => loose.goTo(scout, [1, 2]), /^goal is an array, and must be an object with x and y/],
    [() => loose.goTo(scout, { x: "1", y: 2 }), /^goal\.x is "1"/],
    [() => loose.goTo(scout), /^goal is undefined/],
    [() => loose.addBehaviour(scout, { target: at(1, 1) }), /^kind is undefined/],
    [() => loose.restore(new Uint8Array(99)), /^snapshot is an object/],
  ];
  test.each(cases.map(([call, message]) => ({ call, message })))("$message", ({ call, message }) => {
    const hash = world.hash();
    expect(call).toThrow(FixstepError);
    expect(call).toThrow(message);
    expect(world.hash()).toBe(hash);
  });

  test("a world that is disposed of", () => {
    const spent = new World();
    spent.dispose();
    spent.dispose();
    expect(() => spent.step()).toThrow("the world has been disposed of");
  });
});

describe("without a world", () => {
  test("math agrees with doubles to the last step", () => {
    const random = new Random(1);
    for (let count = 0; count < 500; ++count) {
      const [x, y] = [random.number(-300, 300), random.number(-300, 300)];
      expect(Math.abs(math.sin(x) - Math.sin((x * Math.PI) / 180))).toBeLessThan(0.61 / 65536);
      expect(Math.abs(math.length({ x, y }) - Math.hypot(x, y))).toBeLessThanOrEqual(0.5 / 65536);
      expect(Math.abs(math.atan2(y, x) - (Math.atan2(y, x) * 180) / Math.PI)).toBeLessThan(35 / 65536);
    }
    expect([math.round(0.5 / 65536), math.round(-0.5 / 65536)]).toEqual([1 / 65536, -1 / 65536]);
    expect([math.multiply(0.75, 0.75), math.sqrt(22500), math.atan2(0, -1)]).toEqual([0.5625, 150, 180]);
    expect(new Random(1).number(-300, 300)).not.toBe(random.number(-300, 300));
  });

  test("Align from 170° to -160° turns +30°", () => {
    let mover = { heading: 170, turnRate: 0 };
    for (let tick = 0; tick < 40; ++tick) {
      mover = steer.align(mover, -160);
      expect(mover.turnRate).toBeGreaterThanOrEqual(0);
    }
    expect(mover.heading).toBeCloseTo(-160, 6);
    expect(mover.turnRate).toBe(0);
  });

  test("a clock gives each second its ticks", () => {
    const clock = new FixedClock(50);
    expect(Array.from({ length: 125 }, () => clock.advance(0.008)).reduce((sum, ticks) => sum + ticks)).toBe(50);
    expect([clock.advance(0.03), clock.blend, clock.advance(100)]).toEqual([1, 0.5, 13]);
  });
});
