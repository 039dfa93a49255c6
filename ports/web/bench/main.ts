// Times the package on one workload, for bench/web_bench.cpp: main.ts size|plaza|flock|moves WORKLOAD.json
// It prints a list of results.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { init } from "fixstep";
import { ourFlock, yukaFlock } from "./flock.js";
import { bumpMoves, ourMoves, ourTicks, rapierMoves, shapes } from "./moves.js";
import { type Contender, makeWorld, type Workload } from "./workload.js";

await init();
const workload: Workload = JSON.parse(readFileSync(process.argv[3], "utf8"));
const { bodies, ticks } = workload;

/** The median of several runs' mean ticks, after the JavaScript engine has had time to optimise. */
function time(contender: Contender): { milliseconds: number; travelled: number } {
  const warming = contender({ ...workload, bodies: bodies.slice(0, 300) });
  for (const end = performance.now() + 300; performance.now() < end; ) warming.tick();
  warming.dispose?.();

  const times: number[] = [];
  let travelled = 0;
  for (const end = performance.now() + 300; times.length === 0 || performance.now() < end; ) {
    const run = contender(workload);
    const start = performance.now();
    for (let tick = 0; tick < ticks; ++tick) run.tick();
    times.push((performance.now() - start) / ticks);
    travelled = run.positions().reduce((sum, { x, y }, at) => {
      const { position } = bodies[at].def;
      return sum + Math.hypot(x - position.x, y - position.y) / bodies.length;
    }, 0);
    run.dispose?.();
  }
  return { milliseconds: times.sort((first, second) => first - second)[times.length >> 1], travelled };
}

function compare(peerName: string, peer: Contender, ours: Record<string, Contender>) {
  const theirs = time(peer);
  return Object.entries(ours).map(([name, contender]) => {
    const { milliseconds, travelled } = time(contender);
    const note = `A body ends ${travelled.toFixed(2)} from its start in ours, and ${theirs.travelled.toFixed(2)} in the peer's.`;
    return { name, ours: milliseconds, peer: theirs.milliseconds, peerName, note };
  });
}

const ourPlaza: Contender = (given) => {
  const made = makeWorld(given);
  for (const [at, { goal }] of given.bodies.entries()) if (goal) made.world.goTo(made.ids[at], goal);
  return made;
};

const groups: Record<string, () => object[]> = {
  size: () => [{ ours: gzipSync(readFileSync(new URL(import.meta.resolve("fixstep/fixstep.wasm")))).length / 1000 }],
  plaza: () => [{ ours: time(ourPlaza).milliseconds }],
  flock: () => compare("yuka", yukaFlock, { flock: ourFlock }),
  moves: () => [
    ...compare("bump-ts", bumpMoves, {
      "boxes by step": ourTicks(shapes.boxes),
      "boxes by move": ourMoves(shapes.boxes),
    }),
    ...compare("Rapier's controller", rapierMoves, {
      "circles by step": ourTicks(shapes.circles),
      "circles by move": ourMoves(shapes.circles),
    }),
  ],
};
console.log(JSON.stringify(groups[process.argv[2]]()));
