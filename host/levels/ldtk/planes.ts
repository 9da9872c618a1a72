// A layer of LDtk's is a list of tiles, which may lie on each other and off the grid. Here they are dealt into planes.

import type { Rect } from "../../common/geometry.js";
import { invalidFile } from "../../resources/load-error.js";
import { type CellBudget, CellChunks, overLimit, packCell } from "../model/cells.js";
import type { Tileset } from "../model/types.js";
import type { Doc } from "./schema.js";
import type { TileTable } from "./tiles.js";

const MAX_PLANES = 64;
/** In cells. Of a larger tile, only this much is sure to lie over earlier ones. */
const MAX_SPREAD = 16;

/** `area` is the layer's cells, on its world's grid. */
export function readValues(doc: Doc<"layer">, values: Tileset | undefined, area: Rect, budget: CellBudget): CellChunks {
  const { __identifier: name, intGridCsv } = doc;
  const count = area.width * area.height;
  if (intGridCsv.length !== count) {
    throw invalidFile(`Layer "${name}" has ${intGridCsv.length} values, but its size calls for ${count}.`);
  }
  const cells = new CellChunks(budget);
  for (let at = 0; at < count; at++) {
    if (intGridCsv[at] === 0) continue;
    const tile = values?.tiles.get(intGridCsv[at] as number);
    if (!tile)
      throw invalidFile(`Layer "${name}" has the value ${JSON.stringify(intGridCsv[at])}, which it does not define.`);
    cells.set(area.x + (at % area.width), area.y + Math.floor(at / area.width), packCell(tile.index, false, false, 0));
  }
  return cells;
}

/** Drawn one after another, and each row by row, the planes put every tile over the earlier ones that it overlaps. */
export function readPlanes(
  doc: Doc<"layer">,
  { tilePivotX, tilePivotY }: Doc<"layerDefinition">,
  table: TileTable,
  area: Rect,
  budget: CellBudget,
): CellChunks[] {
  const { __identifier: name, __gridSize: size, __tilesetDefUid: uid } = doc;
  const { width: columns, height: rows } = area;
  const given = [...doc.gridTiles, ...doc.autoLayerTiles];
  // The editor keeps the tiles of a layer whose tileset has been taken away, and does not draw them.
  if (given.length === 0 || typeof uid !== "number" || columns * rows === 0) return [];
  const tileset = table.tilesetOf(uid, `Layer "${name}"`);
  const within = (cell: number, count: number): number => Math.min(Math.max(cell, 0), count - 1);

  const planes: CellChunks[] = [];
  /** For each cell, when the last tile that reaches into it is drawn: its plane times the cells, plus its own cell. */
  const latest = new Int32Array(columns * rows).fill(-1);
  for (const { px, t, f, a } of given) {
    const tile = tileset.tiles.get(t);
    if (!tile) throw invalidFile(`Layer "${name}" uses tile ${t}, which is not in the tileset "${tileset.name}".`);
    const tileSize = -tile.placement.y;
    const [x, y] = [px[0] + tilePivotX * (size - tileSize), px[1] + tilePivotY * (size - tileSize)];
    const [column, row] = [within(Math.round(px[0] / size), columns), within(Math.round(px[1] / size), rows)];
    const own = row * columns + column;

    const covered = [own];
    const [left, top] = [within(Math.floor(x / size), columns), within(Math.floor(y / size), rows)];
    const right = Math.min(within(Math.ceil((x + tileSize) / size) - 1, columns), left + MAX_SPREAD);
    const bottom = Math.min(within(Math.ceil((y + tileSize) / size) - 1, rows), top + MAX_SPREAD);
    for (let down = top; down <= bottom; down++)
      for (let at = left; at <= right; at++) covered.push(down * columns + at);
    const after = Math.max(...covered.map((cell) => latest[cell]));
    const plane = Math.floor((after - own) / latest.length) + 1;
    if (plane >= MAX_PLANES) overLimit(`Layer "${name}" has tiles that lie more than ${MAX_PLANES} deep.`);
    for (const cell of covered) latest[cell] = plane * latest.length + own;

    const { index } = table.placed(tile, x - column * size, y - (row + 1) * size, a);
    (planes[plane] ??= new CellChunks(budget)).set(area.x + column, area.y + row, packCell(index, f & 1, f & 2, 0));
  }
  return planes;
}
