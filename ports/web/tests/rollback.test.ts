import { writeFileSync } from "node:fs";
import {
  circle,
  type Inputs,
  init,
  initReaders,
  loadReplay,
  Random,
  Recorder,
  SyncTest,
  Timeline,
  World,
} from "fixstep";
import { expect, test } from "vitest";
import { fixstep, scratchFolder } from "./native.js";

await init();
const folder = scratchFolder();

/** Two players steer at each other, and score for each bump. */
function makeGame() {
  const world = new World({ maxBodies: 8 });
  const players = [-2, 2].map((x) =>
    world.create({ position: { x, y: 0 }, shape: circle(1), physics: { reportsContacts: true } }),
  );
  const state = world.addState("game", { scores: [0, 0], last: { bumped: 0, ever: false } });
  const play = (inputs: Inputs) => {
    for (const [player, input] of inputs.entries())
      world.setDrive(players[player], { x: (input?.[0] ?? 0) * (1 - 2 * player), y: 0 });
    world.step();
    for (const { body } of world.events()) {
      ++state.scores[players.indexOf(body)];
      Object.assign(state.last, { bumped: body, ever: true });
    }
  };
  return { world, state, play };
}

const inputOf = (player: number, tick: number) => Uint8Array.of(new Random(5, tick >> 3, player).integer(0, 9));
const inputsAt = (tick: number) => [inputOf(0, tick), inputOf(1, tick)];

test("a snapshot brings back the game's own state too", () => {
  const { world, state, play } = makeGame();
  const [snapshot, stored] = [world.save(), world.store()];
  const playOn = () => {
    for (let tick = 0; tick < 90; ++tick) play(inputsAt(tick));
    return [world.hash(), JSON.stringify(state)];
  };
  const first = playOn();
  expect(state.last.ever && world.has(state.last.bumped as never)).toBe(true);
  world.restore(snapshot);
  expect(state).toEqual({ scores: [0, 0], last: { bumped: 0, ever: false } });
  expect(playOn()).toEqual(first);
  world.load(stored);
  expect(playOn()).toEqual(first);

  expect(() => Object.assign(state.last, { bumped: Number.NaN })).toThrow("game.last.bumped is NaN");
  expect(() => state.scores.push(1)).toThrow(TypeError);
});

test("peers on a late and lossy link end where one machine does", () => {
  const peers = [0, 1].map((localPlayer) => {
    const game = makeGame();
    return { ...game, timeline: new Timeline(game.world, game.play, { localPlayer, inputSize: 1, inputDelay: 0 }) };
  });
  const inFlight: { due: number; to: number; packet: Uint8Array }[] = [];
  const link = new Random(9);
  let repeated = 0;
  for (let frame = 0; frame < 200; ++frame) {
    for (const [own, { timeline }] of peers.entries()) {
      for (const { due, to, packet } of inFlight) if (due === frame && to === own) timeline.readPacket(packet);
      timeline.addLocalInput(inputOf(own, timeline.tick));
      repeated += timeline.advance().repeated;
      if (link.integer(0, 4) > 0)
        inFlight.push({ due: frame + link.integer(2, 6), to: 1 - own, packet: timeline.writePacket(1 - own) });
    }
  }
  const alone = makeGame();
  for (let tick = 0; tick < 150; ++tick) alone.play(inputsAt(tick));
  expect(repeated).toBeGreaterThan(50);
  expect(peers.map(({ timeline }) => timeline.hash(150))).toEqual([alone.world.hash(), alone.world.hash()]);
});

test("an error in a tick comes out of the timeline, which goes with its world", () => {
  const world = new World();
  const timeline = new Timeline(world, () => world.dispose(), { players: 1 });
  timeline.addLocalInput(new Uint8Array(4));
  expect(() => timeline.advance()).toThrow("nothing can be disposed of during a tick");
  world.dispose();
  expect(() => timeline.advance()).toThrow("the timeline has been disposed of");
});

test("a sync test finds state that is kept outside the world", async () => {
  await initReaders();
  const sound = makeGame();
  const passing = new SyncTest(sound.world, sound.play);
  for (let tick = 0; tick < 30; ++tick) passing.advance(inputsAt(tick));

  const { world, state } = makeGame();
  let outside = 0;
  const failing = new SyncTest(world, () => {
    state.scores[1] = ++outside;
    world.step();
  });
  expect(() => [1, 2].map(() => failing.advance())).toThrow(/game/);
});

test("a replay that is recorded here plays natively, and here", async () => {
  await initReaders();
  const { world, play } = makeGame();
  const recorder = new Recorder(world, { labels: { title: "bümp" } });
  for (let tick = 0; tick < 90; ++tick) {
    play(inputsAt(tick));
    recorder.endTick();
  }
  writeFileSync(`${folder}/game.fxr`, recorder.finish());
  fixstep("verify", `${folder}/game.fxr`);
  const replay = await loadReplay(`${folder}/game.fxr`);
  replay.seek(90);
  expect([replay.title, replay.lastTick, replay.world.hash()]).toEqual(["bümp", 90, world.hash()]);
});
