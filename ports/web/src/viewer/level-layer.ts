import type { Camera } from "./camera";
import { drawMarkers } from "./markers";
import type { Level, Point, Wall } from "./model";
import { addLine, addRoundedBox } from "./shapes";
import { theme } from "./theme";

/** Cells narrower than this many pixels are drawn from a bitmap, so the cost follows the view and not the map. */
const smallestOutlinedCell = 4;
const smallestGridCell = 18;
const largestBitmapSide = 4096;

/** The outlines that a level is painted from. */
class Paths {
  readonly solid = new Path2D();
  readonly outline = new Path2D();
  readonly oneWay = new Path2D();

  addWall(wall: Wall, [offsetX, offsetY]: Point, camera: Camera): void {
    const [x, y] = [wall.position[0] + offsetX, wall.position[1] + offsetY];
    const path = new Path2D();
    if (wall.points.length === 0) {
      addRoundedBox(path, camera.toPixel([x, y]), wall, camera.scale);
    } else {
      const points = wall.points.map((point): Point => [x + point[0], y + point[1]]);
      // Overlapping outlines of opposite winding would cancel.
      const area = points.reduce((sum, [ax, ay], index) => {
        const [bx, by] = points[(index + 1) % points.length];
        return sum + ax * by - ay * bx;
      }, 0);
      addLine(path, area * camera.down < 0 ? points.reverse() : points, camera);
      path.closePath();
    }
    if (wall.oneWay) {
      this.oneWay.addPath(path);
    } else {
      this.solid.addPath(path);
      this.outline.addPath(path);
    }
  }
}

/** Draws tiles and walls on a canvas of its own, and only when they or the view have changed. */
export class LevelLayer {
  private drawnFor = "";
  private bitmap?: HTMLCanvasElement;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private level: Level,
  ) {}

  draw(level: Level, camera: Camera): void {
    if (level !== this.level) this.bitmap = undefined;
    else if (this.drawnFor === camera.key) return;
    this.level = level;
    this.drawnFor = camera.key;
    const { context } = this;
    camera.prepare(context);
    context.fillStyle = level.columns > 0 ? theme.outside : theme.floor;
    context.fillRect(0, 0, camera.width, camera.height);

    const paths = new Paths();
    if (level.columns > 0) this.drawMap(camera, paths);
    for (const wall of level.walls) paths.addWall(wall, [0, 0], camera);

    // The fill covers the inner half of each outline, and with it the seams between pieces.
    context.lineWidth = 2;
    context.strokeStyle = theme.outline;
    context.stroke(paths.outline);
    context.fillStyle = theme.solid;
    context.fill(paths.solid);
    context.strokeStyle = theme.oneWay;
    context.stroke(paths.oneWay);
    context.fillStyle = `${theme.oneWay}38`;
    context.fill(paths.oneWay);
    drawMarkers(context, level.markers ?? [], camera);
  }

  private corner(column: number, row: number): Point {
    const { origin, cellSize } = this.level;
    return [origin[0] + column * cellSize[0], origin[1] + row * cellSize[1]];
  }

  private drawMap(camera: Camera, paths: Paths): void {
    const { context, level } = this;
    const [left, top] = camera.toPixel(level.origin);
    const cellWidth = level.cellSize[0] * camera.scale;
    const cellHeight = level.cellSize[1] * camera.scale * camera.down;
    const area = [left, top, level.columns * cellWidth, level.rows * cellHeight] as const;
    context.fillStyle = theme.floor;
    context.fillRect(...area);
    if (level.walledIn) paths.outline.rect(...area);

    if (cellWidth >= smallestOutlinedCell) {
      this.addCells(camera, paths);
      return;
    }
    this.bitmap ??= this.makeBitmap();
    context.save();
    context.transform(cellWidth, 0, 0, cellHeight, left, top);
    context.imageSmoothingEnabled = cellWidth < 2;
    context.imageSmoothingQuality = "high";
    context.drawImage(this.bitmap, 0, 0, level.columns, level.rows);
    context.restore();
  }

  private addCells(camera: Camera, paths: Paths): void {
    const { columns, rows, cells, kinds, origin, cellSize } = this.level;
    const [left, top, right, bottom] = camera.visible();
    const firstColumn = Math.max(0, Math.floor((left - origin[0]) / cellSize[0]));
    const endColumn = Math.min(columns, Math.ceil((right - origin[0]) / cellSize[0]));
    const firstRow = Math.max(0, Math.floor((top - origin[1]) / cellSize[1]));
    const endRow = Math.min(rows, Math.ceil((bottom - origin[1]) / cellSize[1]));
    const height = cellSize[1] * camera.scale;
    const grid = new Path2D();

    for (let row = firstRow; row < endRow; ++row) {
      for (let column = firstColumn, end = column; column < endColumn; column = end) {
        const kind = cells[row * columns + column];
        const { form, parts, color } = kinds[kind];
        do ++end;
        while (form !== "shaped" && end < endColumn && cells[row * columns + end] === kind);
        const [x, y] = camera.toPixel(this.corner(column, camera.down > 0 ? row : row + 1));
        const width = (end - column) * cellSize[0] * camera.scale;
        if (color) {
          this.context.fillStyle = color;
          this.context.fillRect(x, y - 0.2, width, height + 0.4);
        } else if (form === "solid") {
          // A hair of overlap, or smoothing leaves a line between rows.
          paths.solid.rect(x, y - 0.2, width, height + 0.4);
          paths.outline.rect(x, y, width, height);
        } else if (form === "oneWay") {
          paths.oneWay.rect(x, y + 1, width, height / 5);
        } else if (form === "shaped") {
          for (const part of parts) paths.addWall(part, this.corner(column, row), camera);
        }
      }
      addLine(grid, [this.corner(firstColumn, row), this.corner(endColumn, row)], camera);
    }
    if (height < smallestGridCell) return;
    for (let column = firstColumn; column < endColumn; ++column) {
      addLine(grid, [this.corner(column, firstRow), this.corner(column, endRow)], camera);
    }
    this.context.lineWidth = 1;
    this.context.strokeStyle = theme.grid;
    this.context.stroke(grid);
  }

  private makeBitmap(): HTMLCanvasElement {
    const { columns, rows, cells, kinds } = this.level;
    const step = Math.ceil(Math.max(columns, rows) / largestBitmapSide);
    const image = new ImageData(Math.ceil(columns / step), Math.ceil(rows / step));
    const colours = { empty: "#000000", solid: theme.solid, oneWay: theme.oneWay, shaped: theme.solid };
    const pixels = kinds.map(({ form, color }) => (Number.parseInt((color ?? colours[form]).slice(1), 16) << 8) | 0xff);
    const view = new DataView(image.data.buffer);
    for (let row = 0; row < rows; ++row) {
      for (let column = 0; column < columns; ++column) {
        const kind = cells[row * columns + column];
        if (kinds[kind].form === "empty" && !kinds[kind].color) continue;
        view.setInt32(4 * (Math.floor(row / step) * image.width + Math.floor(column / step)), pixels[kind]);
      }
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
