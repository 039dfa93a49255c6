import * as c from "../engine/generated/calls.js";
import type { BodyId, SensorId, Tally, WorldDef } from "../engine/generated/types.js";
import { Handle } from "../engine/handle.js";
import { World } from "../engine/world.js";
import { locate, type ReadOptions, reading } from "./reading.js";
import { readers } from "./start.js";

export interface SceneOptions extends ReadOptions {
  /** For a map in place of a scene: how many agents to put on it, as `fixstep run --agents` does. */
  agents?: number;
  /** Capacities beyond what the scene needs. The scene sets the tick rate, seed and gravity. */
  world?: WorldDef;
}

/** A world that was set up from a scene file. It gives the hashes that `fixstep run` does. */
export class Scene {
  readonly world: World;
  /** Of its bodies, in the file's order. */
  readonly ids: readonly BodyId[];
  readonly names: readonly string[];
  readonly sensors: readonly SensorId[];
  /** How many the file asks for. */
  readonly ticks: number;

  /** @internal */
  constructor(/** @internal */ readonly handle: Handle) {
    const { module, address } = handle;
    this.world = new World(handle.part("world", c.simulationWorld(module, address)));
    this.ids = c.simulationBodies(module, address, this.world.bodyCount);
    this.names = this.ids.map((_, index) => c.simulationBodyName(module, address, index));
    this.sensors = c.simulationSensors(module, address, 16);
    this.ticks = c.simulationTicks(module, address);
  }

  body(name: string): BodyId {
    return c.simulationFindBody(this.handle.module, this.handle.address, name);
  }

  /** Runs the scene's commands for the world's present tick, and then the tick. The world may be restored in between. */
  step(): void {
    c.simulationStep(this.handle.module, this.handle.address);
  }

  /** How many of its bodies are in each state of an order. */
  tally(): Tally {
    return c.simulationTally(this.handle.module, this.handle.address);
  }

  dispose(): void {
    this.handle.dispose();
  }
}

/** Reads a scene file and the map that it names. An error names the file, the place and the cause. */
export async function loadScene(place: string | URL, options: SceneOptions = {}): Promise<Scene> {
  const module = await readers();
  const { path, read } = locate(place, options);
  const { agents } = options;
  const def = { maxBodies: 1, ...options.world };
  const load = () =>
    agents === undefined ? c.webLoadScene(module, path, def) : c.webPopulateMap(module, path, agents, def);
  return new Scene(new Handle(module, "scene", await reading(module, read, load), c.destroySimulation));
}
