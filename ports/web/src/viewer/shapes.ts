import type { Camera } from "./camera";
import type { Point } from "./model";

/** Adds a box grown by a radius, centred on a pixel. */
export function addRoundedBox(
  path: CanvasPath,
  [x, y]: Point,
  shape: { halfSize: Point; radius: number },
  scale: number,
): void {
  const radius = shape.radius * scale;
  const reachX = shape.halfSize[0] * scale + radius;
  const reachY = shape.halfSize[1] * scale + radius;
  path.roundRect(x - reachX, y - reachY, 2 * reachX, 2 * reachY, radius);
}

/** Adds a line through points of the scene. */
export function addLine(path: CanvasPath, points: readonly Point[], camera: Camera): void {
  points.forEach((point, index) => {
    if (index === 0) path.moveTo(...camera.toPixel(point));
    else path.lineTo(...camera.toPixel(point));
  });
}
