// Plaza's bodies flock, from the directions in which their goals lay, with neighbours within 4 units.

import { math, type Vec2 } from "fixstep";
import * as yuka from "yuka";
import { type Contender, makeWorld, type Workload } from "./workload.js";

const range = 4;

function startOf({ def, goal }: Workload["bodies"][number]): Vec2 {
  return math.withLength({ x: (goal?.x ?? 0) - def.position.x, y: (goal?.y ?? 0) - def.position.y }, 2);
}

export const ourFlock: Contender = (workload) => {
  const made = makeWorld(workload);
  made.ids.forEach((id, index) => {
    const velocity = startOf(workload.bodies[index]);
    made.world.setVelocity(id, velocity);
    made.world.setHeading(id, math.heading(velocity));
    made.world.addBehaviour(id, { kind: "flock", range });
  });
  return made;
};

/** With its spatial index, over all the ground that the flock can reach. It does not keep bodies from overlapping. */
export const yukaFlock: Contender = (workload) => {
  const side = 2 * Math.ceil(Math.sqrt(workload.bodies.length));
  const width = side + (4 * workload.ticks) / workload.tickRate;
  // A query looks at every cell, so the quickest size of cell grows with the flock.
  const cells = Math.ceil(width / Math.max(range, 1.7 * workload.bodies.length ** 0.25));
  const manager = new yuka.EntityManager();
  manager.spatialIndex = new yuka.CellSpacePartitioning(width, 2 * range, width, cells, 1, cells);
  const urges = [new yuka.SeparationBehavior(), new yuka.CohesionBehavior(), new yuka.AlignmentBehavior()];
  const vehicles = workload.bodies.map((body) => {
    const vehicle = Object.assign(new yuka.Vehicle(), { maxSpeed: 2, maxForce: 8, neighborhoodRadius: range });
    // Its typings take this field for the manager's method of the same name.
    Object.assign(vehicle, { updateNeighborhood: true });
    const velocity = startOf(body);
    vehicle.position.set(body.def.position.x - side / 2, 0, body.def.position.y - side / 2);
    vehicle.velocity.set(velocity.x, 0, velocity.y);
    for (const urge of urges) vehicle.steering.add(urge);
    manager.add(vehicle);
    return vehicle;
  });
  return {
    tick: () => manager.update(1 / workload.tickRate),
    positions: () => vehicles.map(({ position }) => ({ x: position.x + side / 2, y: position.z + side / 2 })),
  };
};
