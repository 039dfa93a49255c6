import type { Bounds, Point } from "./model";

/** Maps the scene to a view measured in CSS pixels. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels to a unit. */
  scale = 1;
  width = 1;
  height = 1;
  private fittedScale = 1;

  /** `down` is 1 if +y points down the screen, and -1 if up. */
  constructor(readonly down: 1 | -1) {}

  fit([left, top, right, bottom]: Bounds): void {
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.scale = 0.96 * Math.min(this.width / (right - left || 1), this.height / (bottom - top || 1));
    this.fittedScale = this.scale;
  }

  pan(right: number, down: number): void {
    this.x -= right / this.scale;
    this.y -= (down * this.down) / this.scale;
  }

  /** Whatever is under the pixel stays there. */
  zoom(factor: number, pixel: Point = [this.width / 2, this.height / 2]): void {
    const [x, y] = this.toScene(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, this.fittedScale / 4), Math.max(this.fittedScale * 16, 2000));
    const [movedX, movedY] = this.toScene(pixel);
    this.x += x - movedX;
    this.y += y - movedY;
  }

  toScene([x, y]: Point): Point {
    return [this.x + (x - this.width / 2) / this.scale, this.y + ((y - this.height / 2) * this.down) / this.scale];
  }

  toPixel([x, y]: Point): Point {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale * this.down + this.height / 2];
  }

  visible(): Bounds {
    const reachX = this.width / 2 / this.scale;
    const reachY = this.height / 2 / this.scale;
    return [this.x - reachX, this.y - reachY, this.x + reachX, this.y + reachY];
  }

  /** Differs whenever the picture of a still scene would. */
  get key(): string {
    return [this.x, this.y, this.scale, this.width, this.height, devicePixelRatio].join();
  }

  /** Sizes and clears a canvas, and leaves it drawing in pixels: its floats are too short for far scene units. */
  prepare(context: CanvasRenderingContext2D): void {
    const width = Math.round(this.width * devicePixelRatio);
    const height = Math.round(this.height * devicePixelRatio);
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.width, this.height);
    context.lineJoin = "round";
    context.lineCap = "round";
  }
}
