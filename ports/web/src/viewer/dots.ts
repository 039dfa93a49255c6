import type { Camera } from "./camera";
import type { Body } from "./model";

/** A dot is placed to a quarter of a pixel. */
const phases = 4;

/** How much of each pixel of a rectangle a shape covers, as the top byte of a word, for each phase across and down. */
interface Stamp {
  reachX: number;
  reachY: number;
  coverage: Uint32Array;
}

function makeStamp(halfWidth: number, halfHeight: number, radius: number): Stamp {
  const [reachX, reachY] = [Math.ceil(halfWidth + radius), Math.ceil(halfHeight + radius)];
  const coverage = new Uint32Array(phases * phases * (2 * reachX + 1) * (2 * reachY + 1));
  let at = 0;
  for (let phase = 0; phase < phases * phases; ++phase) {
    const [centreX, centreY] = [((phase % phases) + 0.5) / phases, (Math.floor(phase / phases) + 0.5) / phases];
    for (let y = -reachY; y <= reachY; ++y) {
      for (let x = -reachX; x <= reachX; ++x) {
        const [gapX, gapY] = [Math.abs(x + 0.5 - centreX) - halfWidth, Math.abs(y + 0.5 - centreY) - halfHeight];
        const gap = Math.hypot(Math.max(gapX, 0), Math.max(gapY, 0)) + Math.min(Math.max(gapX, gapY), 0) - radius;
        coverage[at++] = Math.round(255 * Math.min(Math.max(0.5 - gap, 0), 1)) << 24;
      }
    }
  }
  return { reachX, reachY, coverage };
}

/** Writes small bodies straight into pixels, which for thousands is many times as fast as filling shapes. */
export class Dots {
  private readonly colours: Uint32Array;
  private readonly stamps = new Map<number, Stamp>();
  private image = new ImageData(1, 1);
  private pixels = new Uint32Array(this.image.data.buffer);
  /** From the scene to the image's pixels. */
  private scale = 1;
  private down = 1;
  private originX = 0;
  private originY = 0;
  /** The rows that have been written to. */
  private top = 0;
  private bottom = 0;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    colours: readonly string[],
  ) {
    // Only a canvas can turn any CSS colour into bytes.
    const swatches = new OffscreenCanvas(colours.length, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    colours.forEach((colour, index) => {
      swatches.fillStyle = colour;
      swatches.fillRect(index, 0, 1, 1);
    });
    const bytes = swatches.getImageData(0, 0, colours.length, 1).data;
    this.colours = new Uint32Array(bytes.buffer).map((colour) => colour & 0xffffff);
  }

  begin(camera: Camera): void {
    const { width, height } = this.context.canvas;
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      this.pixels = new Uint32Array(this.image.data.buffer);
    }
    this.pixels.fill(0, this.top * width, this.bottom * width);
    [this.top, this.bottom] = [height, 0];
    if (this.scale !== camera.scale * devicePixelRatio) this.stamps.clear();
    this.scale = camera.scale * devicePixelRatio;
    this.down = camera.down;
    [this.originX, this.originY] = camera.toPixel([0, 0]).map((pixel) => pixel * devicePixelRatio);
  }

  add(x: number, y: number, body: Body, colourIndex: number): void {
    const { pixels } = this;
    const { width, height } = this.image;
    const { reachX, reachY, coverage } = this.stampOf(body);
    const across = Math.floor((this.originX + x * this.scale) * phases);
    const down = Math.floor((this.originY + y * this.scale * this.down) * phases);
    const left = Math.floor(across / phases) - reachX;
    const top = Math.floor(down / phases) - reachY;
    const columns = 2 * reachX + 1;
    const rows = 2 * reachY + 1;
    const first = ((down & (phases - 1)) * phases + (across & (phases - 1))) * columns * rows;
    const colour = this.colours[colourIndex];

    const endColumn = Math.min(left + columns, width);
    const endRow = Math.min(top + rows, height);
    for (let row = Math.max(top, 0); row < endRow; ++row) {
      const source = first + (row - top) * columns - left;
      for (let column = Math.max(left, 0); column < endColumn; ++column) {
        // Where two dots share a pixel, the one that covers more has it.
        const alpha = coverage[source + column];
        if (alpha > pixels[row * width + column]) pixels[row * width + column] = alpha | colour;
      }
    }
    this.top = Math.min(this.top, Math.max(top, 0));
    this.bottom = Math.max(this.bottom, endRow);
  }

  /** Replaces what the canvas has in those rows. */
  finish(): void {
    const { image, top, bottom } = this;
    if (top < bottom) this.context.putImageData(image, 0, 0, 0, top, image.width, bottom - top);
  }

  private stampOf({ halfSize, radius }: Body): Stamp {
    // In phases. No dot is under two pixels wide, or it would fade from sight.
    const width = Math.round(halfSize[0] * this.scale * phases);
    const height = Math.round(halfSize[1] * this.scale * phases);
    const round = Math.max(Math.round(radius * this.scale * phases), phases - Math.min(width, height));
    const key = (width << 20) | (height << 10) | round;
    let stamp = this.stamps.get(key);
    if (!stamp) {
      stamp = makeStamp(width / phases, height / phases, round / phases);
      this.stamps.set(key, stamp);
    }
    return stamp;
  }
}
