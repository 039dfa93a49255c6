import { type BodyDef, type BodyId, type Vec2, World } from "fixstep";

/** A standard workload, as bench/web_bench.cpp writes it. */
export interface Workload {
  tickRate: number;
  ticks: number;
  columns: number;
  cells: number[];
  bodies: { def: BodyDef & { position: Vec2 }; goal: Vec2 | null }[];
}

/** Sets a workload up, and returns a function that makes one tick and leaves every position where a game can read it. */
export type Contender = (workload: Workload) => { tick(): void; positions(): Vec2[]; dispose?(): void };

export function makeWorld({ tickRate, columns, cells, bodies }: Workload, change: BodyDef = {}) {
  const world = new World({ tickRate, maxBodies: bodies.length, steering: { maxBehaviours: bodies.length } });
  if (columns > 0) world.setLevel({ tiles: { columns, rows: cells.length / columns, cells } });
  const ids: BodyId[] = bodies.map(({ def }) => world.create({ ...def, ...change }));
  const read = new Float64Array(2 * ids.length);
  return {
    world,
    ids,
    tick() {
      world.step();
      world.positions(undefined, read);
    },
    positions: () => ids.map((id) => world.body(id).position),
    dispose: () => world.dispose(),
  };
}

/** The low corner of each solid tile. */
export function solidTiles({ columns, cells }: Workload): Vec2[] {
  return cells.flatMap((cell, index) => (cell ? [{ x: index % columns, y: Math.floor(index / columns) }] : []));
}
