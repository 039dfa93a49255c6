// The rules: take every coin before a guard takes you. Nothing here draws, so it also runs on a server.

import { type BodyId, circle, math, Random, type SensorId, tilesFromRows, type Vec2, World } from "fixstep";

/** P is the player, G a guard and o a coin. */
export const rows = [
  "o.......#.......#.......o",
  ".###.##.#.#####.#.##.###.",
  "............G............",
  ".##.#.####.....####.#.##.",
  "..o.#......###......#.o..",
  ".####.####.....####.####.",
  "G.......#...o...#.......G",
  ".###.##.#.#####.#.##.###.",
  "o.........o.P...........o",
];

const layers = { level: 1, player: 2, guard: 4 };
const [playerSpeed, patrolSpeed, chaseSpeed] = [5, 2, 4];
/** Ticks for which a guard keeps chasing what it no longer sees. */
const memory = 120;

function placesOf(letter: string): Vec2[] {
  return rows.flatMap((row, y) =>
    [...row].flatMap((found, x) => (found === letter ? [{ x: x + 0.5, y: y + 0.5 }] : [])),
  );
}

export class Chase {
  readonly world = new World({ maxBodies: 8, maxSensors: 16 });
  readonly player: BodyId;
  readonly guards: BodyId[];
  readonly coins: SensorId[];
  /** It lives in the world, so a snapshot has it too. */
  readonly state: { coinsLeft: number; isCaught: boolean; alert: number[] };
  private readonly skin: SensorId;

  constructor() {
    const { world } = this;
    world.setLevel({ tiles: tilesFromRows(rows) });
    const shape = circle(0.35);
    this.player = world.create({
      position: placesOf("P")[0],
      shape,
      layer: layers.player,
      character: { topDown: true },
    });
    world.addBehaviour(this.player, { kind: "lookWhereGoing" });
    // A guard stops just short of what it approaches, so a sensor tells when one is close enough.
    this.skin = world.addSensor({ ridesOn: this.player, shape: circle(0.45), detects: layers.guard });
    this.guards = placesOf("G").map((position) =>
      world.create({ position, shape, layer: layers.guard, maxAcceleration: 20 }),
    );
    this.coins = placesOf("o").map((position) =>
      world.addSensor({ position, shape: circle(0.2), detects: layers.player }),
    );
    this.state = world.addState("chase", {
      coinsLeft: this.coins.length,
      isCaught: false,
      alert: this.guards.map(() => 0),
    });
  }

  get isOver(): boolean {
    return this.state.isCaught || this.state.coinsLeft === 0;
  }

  /** `stick` is the way that the player wants to go, of any length. */
  tick(stick: Vec2): void {
    const { world, state } = this;
    world.setDrive(this.player, math.withLength(stick, playerSpeed));
    for (const index of this.guards.keys()) this.think(index);
    world.step();
    for (const { type, other } of world.events()) {
      if (type !== "sensorEnter" || other?.kind !== "sensor") continue;
      if (other.sensor === this.skin) {
        state.isCaught = true;
      } else {
        world.setSensor(other.sensor, { enabled: false });
        --state.coinsLeft;
      }
    }
  }

  private think(index: number): void {
    const { world, player } = this;
    const { alert } = this.state;
    const guard = this.guards[index];
    const wasAlert = alert[index] > 0;
    const sees = world.lineOfSight(world.body(guard).position, world.body(player).position, { layers: layers.level });
    alert[index] = sees ? memory : Math.max(alert[index] - 1, 0);

    if (sees && !wasAlert) {
      world.setLimits(guard, { maxSpeed: chaseSpeed });
      world.approach(guard, player, 0);
    } else if (alert[index] === 0 && (wasAlert || world.orderStatus(guard) !== "moving")) {
      const open = placesOf(".");
      world.setLimits(guard, { maxSpeed: patrolSpeed });
      world.goTo(guard, open[new Random(1, world.tick, index).integer(0, open.length - 1)]);
    }
  }
}
