// What the pointer can do to a live run.

import { type BodyId, box, type Vec2 } from "../index.js";
import type { Point } from "../viewer/model.js";
import { addLine } from "../viewer/shapes.js";
import type { Tool } from "../viewer/stage.js";
import { theme } from "../viewer/theme.js";
import type { LiveRun } from "./live-run.js";

export interface NamedTool extends Tool {
  name: string;
  hint: string;
}

const toVec2 = ([x, y]: Point): Vec2 => ({ x, y });

export const look: NamedTool = { name: "Look", hint: "Drag to pan, scroll to zoom, and click a body to follow it." };

/** A tool whose drag marks a box. One that is thinner both ways than `least` is a click. */
function boxTool(least: number, marked: (from: Point, to: Point) => void, clicked: (at: Point) => void): Tool {
  let corners: [Point, Point] | undefined;
  return {
    grab(from) {
      corners = [from, from];
      return {
        move(to) {
          corners = [from, to];
        },
        drop() {
          const to = corners?.[1] ?? from;
          corners = undefined;
          if (Math.hypot(to[0] - from[0], to[1] - from[1]) < least) clicked(from);
          else marked(from, to);
        },
      };
    },
    draw(context, camera) {
      if (!corners) return;
      const [[left, top], [right, bottom]] = corners.map((corner) => camera.toPixel(corner));
      context.lineWidth = 1.5;
      context.strokeStyle = theme.focus;
      context.strokeRect(left, top, right - left, bottom - top);
    },
  };
}

const leastDrag = ({ bounds }: LiveRun) => (bounds[2] - bounds[0]) / 400;

function send(run: LiveRun, agents: BodyId[]): NamedTool {
  const { world } = run;
  let chosen = agents;
  const choose = ([left, top]: Point, [right, bottom]: Point) => {
    const at = world.positions(agents);
    const isBetween = (value: number, first: number, second: number) => (value - first) * (value - second) <= 0;
    chosen = agents.filter(
      (_, index) => isBetween(at[2 * index], left, right) && isBetween(at[2 * index + 1], top, bottom),
    );
    if (chosen.length === 0) chosen = agents;
  };
  const order = (goal: Point) => {
    const sent = chosen;
    run.act(() => {
      for (const agent of sent) world.goTo(agent, toVec2(goal));
    });
  };
  const marquee = boxTool(leastDrag(run), choose, order);
  return {
    ...marquee,
    name: "Send",
    hint: "Click to send the agents there. Drag a box to choose which.",
    draw(context, camera) {
      marquee.draw?.(context, camera);
      if (chosen === agents) return;
      const at = world.positions(chosen);
      context.fillStyle = theme.focus;
      for (let index = 0; index < at.length; index += 2) {
        const [x, y] = camera.toPixel([at[index], at[index + 1]]);
        context.fillRect(x - 1, y - 1, 2, 2);
      }
    },
  };
}

function build(run: LiveRun): NamedTool {
  const least = leastDrag(run);
  const add = ([left, top]: Point, [right, bottom]: Point) => {
    const shape = box(Math.max(Math.abs(right - left) / 2, least), Math.max(Math.abs(bottom - top) / 2, least));
    const position = { x: (left + right) / 2, y: (top + bottom) / 2 };
    run.act((world) => {
      world.addWall({ position, shape });
      // A body under a new wall could leave it, but no route starts there.
      const reach = shape.halfSize.x + shape.halfSize.y + 8 * least;
      const buried = reach < 2048 ? world.findOverlaps(shape, position) : [];
      for (const found of buried) if (found.kind === "body") world.pushOut(found.body, reach);
    });
  };
  const remove = (at: Point) => {
    run.act((world) => {
      for (const found of world.findAt(toVec2(at))) if (found.kind === "wall") world.removeWall(found.wall);
    });
  };
  return { ...boxTool(least, add, remove), name: "Walls", hint: "Drag to draw a wall. Click a wall to remove it." };
}

function turn(run: LiveRun, target: BodyId): NamedTool {
  const point = ([x, y]: Point) => {
    const { position } = run.world.body(target);
    const heading = (Math.atan2(y - position.y, x - position.x) * 180) / Math.PI;
    run.act((world) => world.setHeading(target, heading));
  };
  return {
    name: "Turn",
    hint: "Drag the target's handle round. The others turn to match it, and stop exactly.",
    grab(at) {
      point(at);
      return { move: point };
    },
    draw(context, camera) {
      const { position, heading, shape } = run.world.body(target);
      const along = (radii: number): Point => [
        position.x + radii * shape.radius * Math.cos((heading * Math.PI) / 180),
        position.y + radii * shape.radius * Math.sin((heading * Math.PI) / 180),
      ];
      context.lineWidth = 2;
      context.strokeStyle = context.fillStyle = theme.oneWay;
      context.beginPath();
      addLine(context, [along(1), along(2.4)], camera);
      context.stroke();
      context.beginPath();
      context.arc(...camera.toPixel(along(2.4)), 9, 0, 2 * Math.PI);
      context.fill();
    },
  };
}

/** Those that suit the run, with the most telling first. */
export function toolsFor(run: LiveRun): NamedTool[] {
  const { world, scene } = run;
  const agents = scene.ids.filter((id) => world.orderStatus(id) !== "idle");
  const isAlignScene = run.title === "align";
  return [
    ...(isAlignScene ? [turn(run, scene.body("target"))] : []),
    ...(agents.length > 0 ? [send(run, agents)] : []),
    look,
    build(run),
  ];
}
