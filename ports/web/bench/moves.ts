// Rubble: driven bodies slide along each other and along the tiles. bump-ts has only boxes, so against it ours are too.

import rapier from "@dimforge/rapier2d-deterministic-compat";
import bumpModule from "bump-ts";
import { box, circle, type Shape, type Vec2 } from "fixstep";
import { type Contender, makeWorld, solidTiles, type Workload } from "./workload.js";

const half = 0.35;
export const shapes = { boxes: box(half, half), circles: circle(half) };

// It is a CommonJS module, whose default export Node leaves wrapped.
const bump = (bumpModule as unknown as { default: typeof bumpModule }).default;
await rapier.init();

function stepsOf({ bodies, tickRate }: Workload): Vec2[] {
  return bodies.map(({ def }) => ({ x: (def.drive?.x ?? 0) / tickRate, y: (def.drive?.y ?? 0) / tickRate }));
}

export const ourTicks =
  (shape: Shape): Contender =>
  (workload) =>
    makeWorld(workload, { shape });

/** One `move` for each body, as the peers are used. */
export const ourMoves =
  (shape: Shape): Contender =>
  (workload) => {
    const made = makeWorld(workload, { shape });
    const [steps, places] = [stepsOf(workload), made.positions()];
    const tick = () => {
      made.ids.forEach((id, at) => {
        places[at] = made.world.move(id, { x: places[at].x + steps[at].x, y: places[at].y + steps[at].y }).position;
      });
    };
    return { ...made, tick };
  };

export const bumpMoves: Contender = (workload) => {
  // Cells of 1 are as quick, and those of 4 or 8 slower.
  const world = bump.newWorld(2);
  for (const [index, { x, y }] of solidTiles(workload).entries()) world.add(`tile ${index}`, x, y, 1, 1);
  const steps = stepsOf(workload);
  const places = workload.bodies.map(({ def: { position } }) => ({ x: position.x - half, y: position.y - half }));
  const names = places.map(({ x, y }, index) => world.add(`body ${index}`, x, y, 2 * half, 2 * half));
  const tick = () => {
    names.forEach((name, at) => {
      places[at] = world.move(name, places[at].x + steps[at].x, places[at].y + steps[at].y);
    });
  };
  return { tick, positions: () => places.map(({ x, y }) => ({ x: x + half, y: y + half })) };
};

export const rapierMoves: Contender = (workload) => {
  const world = new rapier.World({ x: 0, y: 0 });
  for (const { x, y } of solidTiles(workload)) {
    world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5).setTranslation(x + 0.5, y + 0.5));
  }
  const steps = stepsOf(workload);
  const colliders = workload.bodies.map(({ def: { position } }) =>
    world.createCollider(rapier.ColliderDesc.ball(half).setTranslation(position.x, position.y)),
  );
  // Seen from above there is no ground, so any slope may be slid along.
  const controller = world.createCharacterController(0.01);
  controller.disableSnapToGround();
  controller.setMaxSlopeClimbAngle(Math.PI);
  controller.setMinSlopeSlideAngle(0);
  // Its queries see colliders only after a step.
  world.step();
  const tick = () => {
    colliders.forEach((collider, at) => {
      controller.computeColliderMovement(collider, steps[at]);
      const [from, by] = [collider.translation(), controller.computedMovement()];
      collider.setTranslation({ x: from.x + by.x, y: from.y + by.y });
    });
    world.step();
  };
  return { tick, positions: () => colliders.map((collider) => collider.translation()), dispose: () => world.free() };
};
