import { refuse } from "./errors.js";
import type { Shape, TileMap } from "./generated/types.js";

export const allLayers = 0xffff;

export const circle = (radius: number): Shape => ({ halfSize: { x: 0, y: 0 }, radius });

export const box = (halfWidth: number, halfHeight: number): Shape => ({
  halfSize: { x: halfWidth, y: halfHeight },
  radius: 0,
});

/** Upright, with its end circles centred `halfLength` above and below its centre. */
export const capsule = (radius: number, halfLength: number): Shape => ({ halfSize: { x: 0, y: halfLength }, radius });

/** A map from rows of letters: `#` is solid, `-` is one-way, and any other is empty. y grows down the rows. */
export function tilesFromRows(rows: readonly string[], cellSize = 1): TileMap & { columns: number; rows: number } {
  const columns = rows[0]?.length ?? 0;
  const cells = new Uint16Array(columns * rows.length);
  rows.forEach((row, y) => {
    if (row.length !== columns) refuse(`the length of rows[${y}]`, row.length, `${columns}, as the first row's is`);
    for (let x = 0; x < columns; ++x) cells[y * columns + x] = "#-".indexOf(row[x]) + 1;
  });
  return { columns, rows: rows.length, cells, cellSize: { x: cellSize, y: cellSize } };
}
