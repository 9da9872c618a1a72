// Turns the cells in view into quads. Nothing here visits a cell that cannot be seen.

import { clampTo } from "../math/scalar";
import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Batch } from "../sprites/batch";
import { Fill } from "../sprites/quad";
import { CHUNK_BITS, indexInChunk } from "./chunks";
import { cosOfTurns, FLIP_X, FLIP_Y, Lattice, Look, Sheet, TILE_MASK, TURN_SHIFT } from "./sheet";
import { Tiles } from "./tiles";

const WHITE: u32 = 0xffffffff;
/** Rows or columns in one drawing. By then a tile is about a pixel on any screen. */
const MAX_SPAN = 2048;
const MAX_REPEATS = 256;
/** Beyond every cell, and within 32 bits. */
const FAR: f32 = 1e8;
/** Seconds. A frame that ends on a tick must not wait for the next one because of rounding. */
const TIME_SLACK: f64 = 1e-9;

/** Rounds the pen's place so that sums with it are exact, and two tiles agree on where their common edge is. */
function alignPen(batch: Batch): void {
  batch.pen.x = nearest(batch.pen.x * 128) / 128;
  batch.pen.y = nearest(batch.pen.y * 128) / 128;
}

/** The first of a row of things, `step` apart, that is at `place` or past it. @inline */
function firstFrom(place: f32, step: f32): i32 {
  return i32(ceil(clampTo(place / step, -FAR, FAR)));
}

/** @inline */
function lastUpTo(place: f32, step: f32): i32 {
  return i32(floor(clampTo(place / step, -FAR, FAR)));
}

/** The first cell's top is at 0, so its bottom is a cell's height down. @inline */
function halfHeightOf(sheet: Sheet): f32 {
  return 0.5 * sheet.originY;
}

/** Finds an animated tile's frame, and gives the picture a region: once in each drawing. */
function prepare(tiles: Tiles, batch: Batch, sheet: Sheet, looks: Span<Look>, tile: i32): void {
  const look = looks[tile];
  look.drawing = tiles.drawing;
  look.shown = tile;
  if (look.frameCount > 0) {
    const last = look.firstFrame + look.frameCount - 1;
    const loop = tiles.frames[last].end;
    const time = sheet.time + TIME_SLACK;
    const phase = time - loop * floor(time / loop);
    let frame = look.firstFrame;
    while (frame < last && tiles.frames[frame].end <= phase) frame++;
    look.shown = i32(tiles.frames[frame].tile);
  }
  const shown = looks[look.shown];
  look.region = NONE;
  if (shown.texture == NONE) return;
  const texture = tiles.textureIds[shown.texture];
  // Among sprites, a tile stands on its cell's bottom edge or, where the cells interlock, in its middle.
  const footing =
    look.sortOffset - (shown.y + shown.height) - (sheet.lattice == Lattice.Square ? 0 : halfHeightOf(sheet));
  const u1 = shown.u + shown.uWidth;
  look.region = batch.region(Fill.Image, texture, shown.u, shown.v, u1, shown.v + shown.vHeight, footing);
}

/** Flips and turns a picture about its middle. One that ends on its side keeps its bottom left corner. */
function drawTurned(batch: Batch, look: Look, region: i32, cell: u32, x: f32, y: f32): void {
  const turns = i32(cell >> TURN_SHIFT);
  const cos = cosOfTurns(turns);
  const sin = cosOfTurns(turns + 9);
  const width = cell & FLIP_X ? -look.width : look.width;
  const height = cell & FLIP_Y ? -look.height : look.height;
  const lean: f32 = cos == 0 ? look.height - look.width : 0;
  const left: f32 = x + 0.5 * (look.width + lean - cos * width + sin * height);
  const top: f32 = y + 0.5 * (look.height + lean - sin * width - cos * height);
  batch.quad(region, left, top, cos * width, sin * width, -sin * height, cos * height, look.color);
}

/** Draws `count` cells in a line on the screen, starting from the one whose bottom left corner is at `x, y`. */
// prettier-ignore
function drawRun(
  tiles: Tiles, batch: Batch, slot: i32, looks: Span<Look>,
  column: i32, row: i32, columnStep: i32, rowStep: i32, count: i32, x: f32, y: f32, stepX: f32,
): void {
  let chunk: usize = 0;
  let chunkX = i32.MAX_VALUE;
  let chunkY = 0;
  for (let n = 0; n < count; n++, column += columnStep, row += rowStep) {
    if (column >> CHUNK_BITS != chunkX || row >> CHUNK_BITS != chunkY) {
      chunkX = column >> CHUNK_BITS;
      chunkY = row >> CHUNK_BITS;
      chunk = tiles.chunkAt(slot, chunkX, chunkY);
    }
    const cell = chunk ? changetype<Span<u32>>(chunk)[indexInChunk(column, row)] : 0;
    if (cell == 0) continue;
    const tile = i32(cell & TILE_MASK) - 1;
    if (looks[tile].drawing != tiles.drawing) prepare(tiles, batch, tiles.sheets[slot], looks, tile);
    const region = looks[tile].region;
    if (region == NONE) continue;
    const look = looks[looks[tile].shown];
    const left = x + f32(n) * stepX + look.x;
    if (cell > u32(TILE_MASK)) drawTurned(batch, look, region, cell, left, y + look.y);
    else batch.quad(region, left, y + look.y, look.width, 0, 0, look.height, look.color);
  }
}

/** `corners` is the box, from the sheet's origin, in which the corner of any visible cell lies. */
function drawRows(tiles: Tiles, batch: Batch, slot: i32, looks: Span<Look>, corners: v128): void {
  const sheet = tiles.sheets[slot];
  const stepX = sheet.stepX;
  const stepY = sheet.stepY;
  const lattice = sheet.lattice;
  const spare = i32(lattice != Lattice.Square);
  const firstColumn = max(firstFrom(f32x4.extract_lane(corners, 0), stepX) - spare, sheet.firstColumn);
  const firstRow = max(firstFrom(f32x4.extract_lane(corners, 1), stepY) - spare, sheet.firstRow);
  const columns = min(
    min(lastUpTo(f32x4.extract_lane(corners, 2), stepX), sheet.lastColumn) - firstColumn + 1,
    MAX_SPAN,
  );
  const rows = min(min(lastUpTo(f32x4.extract_lane(corners, 3), stepY), sheet.lastRow) - firstRow + 1, MAX_SPAN);

  for (let n = 0; n < rows; n++) {
    const row = sheet.rowOrder > 0 ? firstRow + n : firstRow + rows - 1 - n;
    const y = sheet.originY + f32(row) * stepY;
    if (lattice != Lattice.ShiftedColumns) {
      const order = sheet.columnOrder;
      const column = order > 0 ? firstColumn : firstColumn + columns - 1;
      const shift: f32 = lattice == Lattice.ShiftedRows && (row & 1) == sheet.shifted ? 0.5 : 0;
      const x = sheet.originX + (f32(column) + shift) * stepX;
      drawRun(tiles, batch, slot, looks, column, row, order, 0, columns, x, y, f32(order) * stepX);
      continue;
    }
    // The shifted columns are lower on the screen, so they come second.
    for (let isLow = 0; isLow < 2; isLow++) {
      const skipped = (firstColumn ^ sheet.shifted ^ isLow ^ 1) & 1;
      const column = firstColumn + skipped;
      const x = sheet.originX + f32(column) * stepX;
      const count = (columns - skipped + 1) >> 1;
      drawRun(tiles, batch, slot, looks, column, row, 2, 0, count, x, y + 0.5 * f32(isLow) * stepY, 2 * stepX);
    }
  }
}

/** A line on the screen has one sum of column and row, and runs through their differences. */
function drawDiagonals(tiles: Tiles, batch: Batch, slot: i32, looks: Span<Look>, corners: v128): void {
  const sheet = tiles.sheets[slot];
  const leastDifference = firstFrom(f32x4.extract_lane(corners, 0), sheet.stepX);
  const greatestDifference = lastUpTo(f32x4.extract_lane(corners, 2), sheet.stepX);
  const firstSum = max(firstFrom(f32x4.extract_lane(corners, 1), sheet.stepY), sheet.firstColumn + sheet.firstRow);
  const lastSum = min(lastUpTo(f32x4.extract_lane(corners, 3), sheet.stepY), sheet.lastColumn + sheet.lastRow);
  for (let sum = firstSum; sum <= min(lastSum, firstSum + 2 * MAX_SPAN); sum++) {
    const first = max((sum + leastDifference + 1) >> 1, max(sheet.firstColumn, sum - sheet.lastRow));
    const last = min((sum + greatestDifference) >> 1, min(sheet.lastColumn, sum - sheet.firstRow));
    // With an odd width, every other line would start between two pixels.
    const x = floor(sheet.originX + f32(first + first - sum) * sheet.stepX);
    const y = sheet.originY + f32(sum) * sheet.stepY;
    drawRun(
      tiles,
      batch,
      slot,
      looks,
      first,
      sum - first,
      1,
      -1,
      min(last - first + 1, MAX_SPAN),
      x,
      y,
      2 * sheet.stepX,
    );
  }
}

/** Draws a sheet with the batch's pen. Its map's looks start at `firstLook`. */
export function drawSheet(tiles: Tiles, batch: Batch, slot: i32, firstLook: i32): void {
  const sheet = tiles.sheets[slot];
  const looks = changetype<Span<Look>>(tiles.looks.items.address(firstLook));
  alignPen(batch);
  const view = batch.viewInPen();
  const corners = f32x4(
    view.left - sheet.reachRight - sheet.originX,
    view.top - sheet.reachDown - sheet.originY,
    view.right + sheet.reachLeft - sheet.originX,
    view.bottom + sheet.reachUp - sheet.originY,
  );
  tiles.drawing++;
  if (sheet.lattice == Lattice.Diamond) drawDiagonals(tiles, batch, slot, looks, corners);
  else drawRows(tiles, batch, slot, looks, corners);
}

/** Draws a whole texture at the pen, and again along the axes on which it repeats. */
export function drawRepeated(
  batch: Batch,
  texture: i32,
  width: f32,
  height: f32,
  repeatsX: bool,
  repeatsY: bool,
): void {
  alignPen(batch);
  const view = batch.viewInPen();
  const region = batch.region(Fill.Image, texture, 0, 0, width, height);
  const firstX = repeatsX ? lastUpTo(view.left, width) : 0;
  const firstY = repeatsY ? lastUpTo(view.top, height) : 0;
  const lastX = repeatsX ? min(lastUpTo(view.right, width), firstX + MAX_REPEATS) : 0;
  const lastY = repeatsY ? min(lastUpTo(view.bottom, height), firstY + MAX_REPEATS) : 0;
  for (let y = firstY; y <= lastY; y++) {
    for (let x = firstX; x <= lastX; x++)
      batch.quad(region, f32(x) * width, f32(y) * height, width, 0, 0, height, WHITE);
  }
}
