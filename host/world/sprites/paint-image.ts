// Draws an image into a rectangle: stretched, nine-sliced or tiled.

import { finite, nonNegative, positive } from "../../common/check.js";
import type { Rect } from "../../common/geometry.js";
import { BoxField } from "../../core/generated/sprites.js";
import type { Borders, Image } from "../../resources/images/image.js";
import type { QuadBatch } from "./batch.js";

/** How an image repeats. */
export interface ImageTiling {
  /** Where a tile's corner is, from the left of the area. Change it to scroll. */
  x?: number;
  /** Where a tile's corner is, from the top of the area. Change it to scroll. */
  y?: number;
  /** Of each tile; 1 by default. */
  scale?: number;
}

/** How an image fills its width and height. It stretches by default. */
export interface ImageFill {
  /** The part of the image to show, in its own logical pixels. */
  source?: Rect;
  /** Edges that keep their size while the rest stretches: one width for all four, or `true` for the image's own. */
  slice?: Borders | number | boolean;
  /** Repeats the image. */
  tile?: ImageTiling | boolean;
}

/** Past this many in view, tiles are drawn larger. They are a few pixels wide by then. */
const MAX_TILES = 1 << 16;

/** The stretch along one axis of a piece: from `start` to `end` in the image, from `from` to `to` in the picture. */
class Stretch {
  start = 0;
  end = 0;
  from = 0;
  to = 0;

  /** Maps `start..end` to `from..to`, keeping what lies within `low..high` of the image. False if nothing does. */
  set(start: number, end: number, from: number, to: number, low: number, high: number): boolean {
    const scale = (to - from) / (end - start);
    this.start = Math.max(start, low);
    this.end = Math.min(end, high);
    this.from = from + (this.start - start) * scale;
    this.to = to + (this.end - end) * scale;
    return this.start < this.end && from !== to;
  }
}

const across = /* @__PURE__ */ new Stretch();
const down = /* @__PURE__ */ new Stretch();
const part: Rect = { x: 0, y: 0, width: 0, height: 0 };
const evenBorders: Borders = { left: 0, top: 0, right: 0, bottom: 0 };

export function checkFill({ source, slice, tile }: ImageFill): void {
  if (source) {
    finite(source.x, "source.x");
    finite(source.y, "source.y");
    positive(source.width, "source.width");
    positive(source.height, "source.height");
  }
  if (slice && slice !== true) {
    const least = typeof slice === "object" ? Math.min(slice.left, slice.top, slice.right, slice.bottom) : slice;
    nonNegative(least, "Each of slice's four edges");
  }
  if (tile && tile !== true) {
    finite(tile.x ?? 0, "tile.x");
    finite(tile.y ?? 0, "tile.y");
    positive(tile.scale ?? 1, "tile.scale");
  }
}

/** Fills the rectangle from the pen's origin to `width, height`. */
export function paintImage(
  batch: QuadBatch,
  image: Image,
  fill: ImageFill,
  width: number,
  height: number,
  color: number,
): void {
  const { source, slice, tile } = fill;
  const { trim } = image;
  part.x = source ? source.x : 0;
  part.y = source ? source.y : 0;
  part.width = (source ?? image).width;
  part.height = (source ?? image).height;
  if (tile) paintTiles(batch, image, tile, width, height, color);
  else if (slice)
    paintSlices(batch, image, bordersOf((slice === true && image.borders) || slice), width, height, color);
  else if (
    across.set(part.x, part.x + part.width, 0, width, trim.x, trim.x + trim.width) &&
    down.set(part.y, part.y + part.height, 0, height, trim.y, trim.y + trim.height)
  ) {
    paintPiece(batch, image, color);
  }
}

/** Draws the piece that `across` and `down` describe. */
function paintPiece(batch: QuadBatch, image: Image, color: number): void {
  const { region, trim, scale, rotated } = image;
  const left = (across.start - trim.x) * scale;
  const right = (across.end - trim.x) * scale;
  const top = (down.start - trim.y) * scale;
  const bottom = (down.end - trim.y) * scale;
  const u0 = region.x + (rotated ? region.width - top : left);
  const u1 = region.x + (rotated ? region.width - bottom : right);
  const v0 = region.y + (rotated ? left : top);
  const v1 = region.y + (rotated ? right : bottom);
  const { from: x, to: farX } = across;
  const { from: y, to: farY } = down;
  batch.image(image.texture, u0, v0, u1 - u0, v1 - v0, x, y, farX - x, farY - y, color);
}

function bordersOf(slice: Borders | number | true): Borders {
  if (typeof slice === "object") return slice;
  evenBorders.left = evenBorders.right = slice === true ? Math.floor(part.width / 3) : slice;
  evenBorders.top = evenBorders.bottom = slice === true ? Math.floor(part.height / 3) : slice;
  return evenBorders;
}

/** One of the four cuts along an axis. Borders that do not fit shrink together. */
function cut(index: number, size: number, before: number, after: number): number {
  if (index % 3 === 0) return index && size;
  const shrink = before + after > size ? size / (before + after) : 1;
  return index === 1 ? before * shrink : size - after * shrink;
}

/** The first, middle or last of an axis's slices, cut to `low..high` of the image. */
// prettier-ignore
function setSlice(
  axis: Stretch, index: number, start: number, length: number, size: number,
  before: number, after: number, low: number, high: number,
): boolean {
  return axis.set(
    start + cut(index, length, before, after), start + cut(index + 1, length, before, after),
    cut(index, size, before, after), cut(index + 1, size, before, after), low, high,
  );
}

// prettier-ignore
function paintSlices(batch: QuadBatch, image: Image, borders: Borders, width: number, height: number, color: number): void {
  const { left, top, right, bottom } = borders;
  const { trim } = image;
  for (let row = 0; row < 3; row++) {
    if (!setSlice(down, row, part.y, part.height, height, top, bottom, trim.y, trim.y + trim.height)) continue;
    for (let column = 0; column < 3; column++) {
      if (setSlice(across, column, part.x, part.width, width, left, right, trim.x, trim.x + trim.width)) {
        paintPiece(batch, image, color);
      }
    }
  }
}

/** The tile from `at`, cut to `0..size` of the picture and to `low..high` of the image. */
// prettier-ignore
function setTile(axis: Stretch, start: number, length: number, at: number, scale: number, size: number, low: number, high: number): boolean {
  const first = Math.max(low, start - at / scale);
  const last = Math.min(high, start + (size - at) / scale);
  return axis.set(start, start + length, at, at + length * scale, first, last);
}

function paintTiles(
  batch: QuadBatch,
  image: Image,
  tile: ImageTiling | true,
  width: number,
  height: number,
  color: number,
): void {
  const view = batch.viewInPen();
  const { f32 } = batch.core;
  const left = Math.max(0, f32[view + BoxField.left]);
  const top = Math.max(0, f32[view + BoxField.top]);
  const right = Math.min(width, f32[view + BoxField.right]);
  const bottom = Math.min(height, f32[view + BoxField.bottom]);
  if (left >= right || top >= bottom) return;

  const { trim } = image;
  const x = tile === true ? 0 : (tile.x ?? 0);
  const y = tile === true ? 0 : (tile.y ?? 0);
  let scale = tile === true ? 1 : (tile.scale ?? 1);
  while (((right - left) / (part.width * scale) + 2) * ((bottom - top) / (part.height * scale) + 2) > MAX_TILES)
    scale *= 2;
  const stepX = part.width * scale;
  const stepY = part.height * scale;
  const firstX = left - modulo(left - x, stepX);
  const firstY = top - modulo(top - y, stepY);
  for (let row = 0; row * stepY < bottom - firstY; row++) {
    if (!setTile(down, part.y, part.height, firstY + row * stepY, scale, height, trim.y, trim.y + trim.height))
      continue;
    for (let column = 0; column * stepX < right - firstX; column++) {
      if (setTile(across, part.x, part.width, firstX + column * stepX, scale, width, trim.x, trim.x + trim.width)) {
        paintPiece(batch, image, color);
      }
    }
  }
}

function modulo(value: number, period: number): number {
  return ((value % period) + period) % period;
}
