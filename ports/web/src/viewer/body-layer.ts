import type { Camera } from "./camera";
import { Dots } from "./dots";
import { type Body, type Bounds, type Frame, type Point, Progress } from "./model";
import { drawSensor } from "./sensors";
import { addLine, addRoundedBox } from "./shapes";
import { goalColour, goalHues, theme } from "./theme";

/** Radii in pixels, below which a body is a dot, and below which its heading could not be read. */
const smallestRound = 1.2;
const smallestWithHeading = 3.5;
/** With more bodies in view than a canvas can fill in a frame, larger ones are dots too. */
const mostShapes = 2500;
const largestDotInCrowd = 8;

const colours = [
  ...Array.from({ length: 2 * goalHues }, (_, index) => goalColour(index % goalHues, index >= goalHues)),
  theme.plainBody,
];

function innerRadius(body: Body): number {
  return Math.min(...body.halfSize) + body.radius;
}

function outerRadius({ halfSize, radius }: Body): number {
  return Math.max(halfSize[0], halfSize[1]) + radius;
}

/** Draws the sensors and bodies, and the goal and way of the one in focus. */
export class BodyLayer {
  private readonly dots: Dots;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly bounds: Bounds,
  ) {
    this.dots = new Dots(context, colours);
  }

  draw(frame: Frame, camera: Camera): void {
    const { context } = this;
    camera.prepare(context);
    const [left, top, right, bottom] = camera.visible();
    const inView: number[] = [];
    for (let index = 0; index < frame.bodies.length; ++index) {
      const reach = outerRadius(frame.bodies[index]);
      const isAcross = frame.x[index] + reach >= left && frame.x[index] - reach <= right;
      if (isAcross && frame.y[index] + reach >= top && frame.y[index] - reach <= bottom) inView.push(index);
    }

    const largestDot = inView.length > mostShapes ? largestDotInCrowd : smallestRound;
    const byColour = colours.map((): number[] => []);
    this.dots.begin(camera);
    for (const index of inView) {
      const body = frame.bodies[index];
      const colour = this.colourOf(frame, index);
      if (outerRadius(body) * camera.scale >= largestDot || frame.progress[index] === Progress.stuck) {
        byColour[colour].push(index);
      } else {
        this.dots.add(frame.x[index], frame.y[index], body, colour);
      }
    }
    this.dots.finish();
    for (const sensor of frame.sensors) drawSensor(context, sensor, camera);

    // One shape to a call: a canvas has fast paths for those, and none for a path of thousands.
    byColour.forEach((indices, colour) => {
      context.fillStyle = colours[colour];
      for (const index of indices) this.fillBody(frame, index, camera);
    });
    context.fillStyle = theme.mark;
    context.strokeStyle = theme.stuck;
    context.lineWidth = 2;
    for (const index of byColour.flat()) {
      this.fillHeading(frame, index, camera);
      if (frame.progress[index] === Progress.stuck) this.ring(frame, index, camera);
    }
  }

  drawFocus(frame: Frame, index: number, path: readonly Point[], camera: Camera): void {
    const { context } = this;
    context.lineWidth = 1.5;
    context.strokeStyle = `${theme.focus}70`;
    context.beginPath();
    addLine(context, path, camera);
    context.stroke();
    context.strokeStyle = theme.focus;
    this.ring(frame, index, camera);
    if (frame.progress[index] === Progress.noGoal) return;
    const [x, y] = camera.toPixel([frame.goalX[index], frame.goalY[index]]);
    for (const radius of [2, 8]) {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  private colourOf(frame: Frame, index: number): number {
    if (frame.progress[index] === Progress.noGoal) return 2 * goalHues;
    const [left, top, right, bottom] = this.bounds;
    const across = (frame.goalX[index] - left) / (right - left) - 0.5;
    const turns = Math.atan2((frame.goalY[index] - top) / (bottom - top) - 0.5, across) / (2 * Math.PI);
    return (
      (Math.round((turns + 1) * goalHues) % goalHues) + (frame.progress[index] === Progress.arrived ? goalHues : 0)
    );
  }

  private fillBody(frame: Frame, index: number, camera: Camera): void {
    const { context } = this;
    const body = frame.bodies[index];
    const [x, y] = camera.toPixel([frame.x[index], frame.y[index]]);
    context.beginPath();
    if (outerRadius(body) === body.radius) context.arc(x, y, body.radius * camera.scale, 0, 2 * Math.PI);
    else addRoundedBox(context, [x, y], body, camera.scale);
    context.fill();
  }

  /** An arrowhead inside the body. */
  private fillHeading(frame: Frame, index: number, camera: Camera): void {
    const { context } = this;
    const size = innerRadius(frame.bodies[index]) * camera.scale;
    if (size < smallestWithHeading) return;
    const [x, y] = camera.toPixel([frame.x[index], frame.y[index]]);
    const aheadX = size * Math.cos(frame.heading[index]);
    const aheadY = size * Math.sin(frame.heading[index]) * camera.down;
    context.beginPath();
    context.moveTo(x + 0.82 * aheadX, y + 0.82 * aheadY);
    context.lineTo(x - 0.35 * aheadX - 0.48 * aheadY, y - 0.35 * aheadY + 0.48 * aheadX);
    context.lineTo(x - 0.05 * aheadX, y - 0.05 * aheadY);
    context.lineTo(x - 0.35 * aheadX + 0.48 * aheadY, y - 0.35 * aheadY - 0.48 * aheadX);
    context.fill();
  }

  private ring(frame: Frame, index: number, camera: Camera): void {
    const { halfSize, radius } = frame.bodies[index];
    const grown = { halfSize, radius: radius + 2 / camera.scale };
    this.context.beginPath();
    addRoundedBox(this.context, camera.toPixel([frame.x[index], frame.y[index]]), grown, camera.scale);
    this.context.stroke();
  }
}

/** The body nearest to a point, if it is within `reach` of it. */
export function bodyNear(frame: Frame, [x, y]: Point, reach: number): number | undefined {
  let nearest: number | undefined;
  let least = reach;
  frame.bodies.forEach(({ halfSize, radius }, index) => {
    const gapX = Math.max(0, Math.abs(frame.x[index] - x) - halfSize[0]);
    const gapY = Math.max(0, Math.abs(frame.y[index] - y) - halfSize[1]);
    const gap = Math.sqrt(gapX * gapX + gapY * gapY) - radius;
    if (gap < least) [nearest, least] = [index, gap];
  });
  return nearest;
}
