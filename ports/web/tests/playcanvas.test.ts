// The scripts in the real engine, with no graphics.

import {
  FixstepAgent,
  FixstepAlign,
  FixstepBody,
  FixstepCharacter,
  FixstepSensor,
  FixstepWall,
  FixstepWorld,
  init,
  yawDegrees,
} from "fixstep/playcanvas";
import {
  AppBase,
  AppOptions,
  Entity,
  NullGraphicsDevice,
  Quat,
  type Script,
  ScriptComponentSystem,
  Vec2,
  Vec3,
} from "playcanvas";
import { afterEach, beforeEach, describe, expect, test } from "vitest";

await init();

let app: AppBase;
beforeEach(() => {
  const canvas = { id: "canvas", getBoundingClientRect: () => ({ width: 1, height: 1 }) } as HTMLCanvasElement;
  app = new AppBase(canvas);
  app.init(
    Object.assign(new AppOptions(), {
      graphicsDevice: new NullGraphicsDevice(canvas),
      componentSystems: [ScriptComponentSystem],
    }),
  );
});
afterEach(() => app.destroy());

function entity(position: number[] = [0, 0, 0], angles = [0, 0, 0], parent: Entity = app.root): Entity {
  const made = new Entity("thing", app);
  parent.addChild(made);
  made.setPosition(new Vec3(position));
  made.setEulerAngles(new Vec3(angles));
  return made;
}

function add<Kind extends Script>(
  holder: Entity,
  kind: new (...values: never[]) => Kind,
  properties: Partial<Kind> = {},
): Kind {
  if (!holder.script) holder.addComponent("script");
  return holder.script?.create(kind as never, { properties }) as Kind;
}

function play(seconds: number, framesASecond = 60, eachFrame = () => {}): void {
  for (let frame = 0; frame < seconds * framesASecond; ++frame) {
    app.update(1 / framesASecond);
    eachFrame();
  }
}

function expectNear(vector: Vec3, expected: number[]): void {
  expect(vector.distance(new Vec3(expected)), `${vector}`).toBeLessThan(2e-4);
}

const turn = (axis: Vec3, degrees: number) => new Quat().setFromAxisAngle(axis, degrees);
const yawOf = (thing: Entity) => yawDegrees(thing.getRotation());

describe("yawDegrees", () => {
  test.each([
    [120, 120],
    [200, -160],
    [-100, -100],
    [180, 180],
    [-180, 180],
    [0, 0],
  ])("gives %d° back as %d°", (yaw, expected) => {
    expect(yawDegrees(turn(Vec3.UP, yaw))).toBeCloseTo(expected, 9);
    if (expected === 180) return;
    for (const [pitch, roll] of [
      [89, 0],
      [-60, 140],
      [30, -75],
    ]) {
      const { x, y, z, w } = turn(Vec3.UP, yaw).mul(turn(Vec3.RIGHT, pitch)).mul(turn(Vec3.BACK, roll));
      expect(yawDegrees({ x: -3 * x, y: -3 * y, z: -3 * z, w: -3 * w })).toBeCloseTo(expected, 9);
    }
  });

  test("agrees with an entity's forward, where its Euler angles fold", () => {
    const thing = entity([0, 0, 0], [0, 120, 0]);
    expect(thing.getEulerAngles().y).toBeCloseTo(60, 3);
    expect(yawOf(thing)).toBeCloseTo((Math.atan2(-thing.forward.x, -thing.forward.z) * 180) / Math.PI, 4);
  });
});

describe("Align", () => {
  test.each([24, 60, 144])("needs no world, takes the short way and stops, at %d frames a second", (rate) => {
    const follower = entity([0, 0, 0], [0, 170, 0]);
    const align = add(follower, FixstepAlign, { target: entity([0, 0, 0], [0, -160, 0]) });
    let [turned, stops] = [0, 0];
    align.on("aligned", () => ++stops);
    play(0.6, rate, () => {
      const now = (yawOf(follower) + 190.01) % 360;
      expect(now).toBeGreaterThanOrEqual(turned - 1e-4);
      expect(now).toBeLessThan(30.011);
      turned = now;
    });
    const rotation = follower.getLocalRotation().clone();
    play(1, rate);
    expect(yawOf(follower)).toBeCloseTo(-160, 3);
    expect([follower.getLocalRotation().equals(rotation), align.isAligned, stops]).toEqual([true, true, 1]);
  });

  test("keeps a tilt, and the model's offset, under a turned parent", () => {
    const follower = entity([1, 2, 3], [0, 0, 0], entity([5, 0, 0], [30, 70, 10]));
    follower.setRotation(turn(Vec3.RIGHT, 30));
    add(follower, FixstepAlign, { yaw: 90, forwardOffset: 180 });
    const stoodUp = entity([0, 0, 0], [-90, 0, 0]);
    add(stoodUp, FixstepAlign, { yaw: 90 });
    play(2);
    expectNear(follower.forward, [Math.sqrt(0.75), 0.5, 0]);
    expectNear(stoodUp.up, [-1, 0, 0]);
  });

  test("turns about Z in a side view, and goes on from where the game turns it", () => {
    const follower = entity();
    add(follower, FixstepAlign, { plane: "XY", target: entity([0, 0, 0], [0, 0, 135]) });
    play(2);
    follower.setEulerAngles(0, 0, 0);
    play(0.1);
    expect(follower.right.x).toBeGreaterThan(0.9);
    play(2);
    expectNear(follower.right, [-Math.SQRT1_2, Math.SQRT1_2, 0]);
  });
});

describe("a world", () => {
  test("an agent that is sent toward +X ends facing it, at its own height", () => {
    add(entity(), FixstepWorld);
    const [plain, backward] = [entity([0, 1.5, 0]), entity([0, -2, 9], [0, 0, 0], entity([3, 1, 2], [20, 50, 80]))];
    let arrivals = 0;
    for (const [holder, forwardOffset] of [
      [plain, 0],
      [backward, 180],
    ] as const) {
      const agent = add(holder, FixstepAgent, { forwardOffset });
      agent.on("arrived", () => ++arrivals);
      agent.goTo(new Vec3(10, 99, holder.getPosition().z));
    }
    play(5);
    expectNear(plain.getPosition(), [10, 1.5, 0]);
    expectNear(plain.forward, [1, 0, 0]);
    expectNear(backward.getPosition(), [10, -2, 9]);
    expectNear(backward.forward, [-1, 0, 0]);
    expect(arrivals).toBe(2);
  });

  test("an agent follows its target round a turned, scaled wall, and a sensor tells of it", () => {
    add(app.root, FixstepWorld);
    const wall = entity([5, 0, 0], [0, 30, 0]);
    wall.setLocalScale(1, 3, 8);
    add(wall, FixstepWall);
    const [walker, goal] = [entity(), entity([10, 0, 0])];
    add(walker, FixstepAgent, { target: goal });
    const heard: unknown[] = [];
    const sensor = add(goal, FixstepSensor);
    for (const name of ["enter", "exit"]) sensor.on(name, (other: Entity) => heard.push(name, other === walker));
    const intoWall = wall.getRotation().clone().invert();
    play(8, 60, () => {
      const { x, z } = intoWall.transformVector(walker.getPosition().clone().sub(wall.getPosition()));
      expect(Math.hypot(Math.max(Math.abs(x) - 0.5, 0), Math.max(Math.abs(z) - 4, 0))).toBeGreaterThan(0.49);
    });
    expectNear(walker.getPosition(), [10, 0, 0]);
    expect(sensor.inside[0]).toBe(walker);
    goal.setPosition(15, 0, 3);
    play(4);
    expectNear(walker.getPosition(), [15, 0, 3]);
    expect(heard).toEqual(["enter", true, "exit", true, "enter", true]);
  });

  test("an agent whose target is a body stops beside it, and follows when it leaves", () => {
    add(app.root, FixstepWorld);
    const leader = add(entity([5, 0, 0]), FixstepBody);
    const agent = add(entity(), FixstepAgent, { target: leader.entity, range: 1 });
    let arrivals = 0;
    agent.on("arrived", () => ++arrivals);
    for (const place of [new Vec3(5, 0, 0), new Vec3(5, 0, 9)]) {
      leader.teleport(place);
      play(4);
      expect(agent.entity.getPosition().distance(place)).toBeLessThan(2.001);
    }
    expect(arrivals).toBe(2);
  });

  test("a body moves smoothly between ticks, and the frame rate changes no tick", () => {
    const hashes = [25, 144].map((rate) => {
      const holder = entity();
      const host = add(holder, FixstepWorld, { tickRate: 10 });
      const mover = entity([0, 0, 0], [0, 0, 0], holder);
      add(mover, FixstepBody).drive(new Vec3(0, 0, 2));
      let [seconds, hash] = [0, ""];
      host.on("tick", (tick: number) => {
        if (tick === 9) hash = host.world.hash();
      });
      play(1.2, rate, () => {
        seconds += 1 / rate;
        expectNear(mover.getPosition(), [0, 0, 2 * Math.max(seconds - 0.1, 0)]);
      });
      holder.destroy();
      return hash;
    });
    expect(hashes[0]).toMatch(/^\w{16}$/);
    expect(hashes[1]).toBe(hashes[0]);
  });

  test("a character in a side view lands, is stopped by a wall, and jumps up through a shelf", () => {
    add(app.root, FixstepWorld, { plane: "XY" });
    add(entity([0, -0.5, 0]), FixstepWall, { size: new Vec2(20, 1) });
    const post = entity([4, 2, 0]);
    add(post, FixstepWall, { size: new Vec2(1, 9) });
    add(entity([2, 1.875, 0]), FixstepWall, { size: new Vec2(3, 0.25), oneWay: true });
    const hero = entity([0, 1, 7]);
    const character = add(hero, FixstepCharacter, { radius: 0, halfSize: new Vec2(0.25, 0.5), reportsContacts: true });
    let metPost = false;
    character.on("contact", (other: Entity) => {
      metPost ||= other === post;
    });
    character.walk(3);
    play(2);
    expectNear(hero.getPosition(), [3.25, 0.5, 7]);
    character.jump(11);
    play(2);
    expectNear(hero.getPosition(), [3.25, 2.5, 7]);
    expect([character.grounded, metPost]).toEqual([true, true]);
  });

  test("a character on the ground faces the way it is driven", () => {
    add(app.root, FixstepWorld);
    const character = add(entity(), FixstepCharacter);
    character.drive(new Vec3(-2, 0, 0));
    play(2);
    expectNear(character.entity.forward, [-1, 0, 0]);
    expect(character.yaw).toBe(90);
  });

  test("a script is in the world while it is enabled, in whatever order the scene starts and ends", () => {
    const level = new Entity("level", app);
    const [first, holder] = [entity([0, 0, 0], [0, 0, 0], level), entity([0, 0, 0], [0, 0, 0], level)];
    const body = add(first, FixstepBody);
    const host = add(holder, FixstepWorld);
    app.root.addChild(level);
    const counts = [host.world.bodyCount];
    first.enabled = false;
    counts.push(host.world.bodyCount);
    first.setPosition(3, 0, 4);
    first.enabled = true;
    play(0.1);
    counts.push(host.world.bodyCount);
    expect([counts, host.world.body(body.id).position]).toEqual([[1, 0, 1], { x: 3, y: 4 }]);
    holder.destroy();
    play(0.1);
    first.destroy();
  });

  test("a missing world or a wrong attribute names the entity", () => {
    const failure = () => {
      const lone = add(new Entity("lone", app), FixstepBody, { radius: -1 });
      let message = "";
      lone.on("error", (error: Error) => {
        message = error.message;
      });
      // PlayCanvas's release build lets the error through, and its debug build makes it an event.
      try {
        app.root.addChild(lone.entity);
      } catch (error) {
        message = (error as Error).message;
      }
      return message;
    };
    expect(failure()).toBe('"lone" needs a fixstepWorld script somewhere in the scene');
    add(entity(), FixstepWorld);
    expect(failure()).toMatch(/^"lone": .*radius/);
  });
});
