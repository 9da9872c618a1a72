// What the worlds of both editors have in common.

import type { Rect, Vec2 } from "../../common/geometry.js";
import { overLimit } from "./cells.js";
import type { MapGrid } from "./grid.js";
import type { MapNeighbor, MapSection } from "./types.js";

const MAX_SECTIONS = 2 ** 12;
/** By row and then column. */
const COMPASS = ["nw", "n", "ne", "w", "overlap", "e", "sw", "s", "se"] as const;

export function checkSectionCount(count: number): void {
  if (count > MAX_SECTIONS) overLimit(`It has ${count} maps or levels; the limit is ${MAX_SECTIONS}.`);
}

/** Where a section's cells are in its world. */
export interface Footing {
  /** Of its first cell. All sections count on one grid, so that their tiles meet exactly. */
  readonly column: number;
  readonly row: number;
  /** What is left over, in pixels. */
  readonly x: number;
  readonly y: number;
}

export function footingAt({ x, y }: Vec2, { orientation, tileWidth, tileHeight }: MapGrid): Footing {
  if (orientation !== "orthogonal") return { column: 0, row: 0, x, y };
  const [column, row] = [Math.round(x / tileWidth) + 0, Math.round(y / tileHeight) + 0];
  return { column, row, x: x - column * tileWidth, y: y - row * tileHeight };
}

export function boxAround(boxes: readonly Rect[]): Rect {
  if (boxes.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** A grid like `grid` that is as large as the sections together. */
export function gridAround(sections: readonly Rect[], grid: MapGrid): MapGrid {
  const { width, height } = boxAround(sections);
  return {
    ...grid,
    columns: Math.ceil(width / grid.tileWidth),
    rows: Math.ceil(height / grid.tileHeight),
    infinite: false,
  };
}

/** Those of `sections` that touch one, for files that do not say. */
export function neighborsAmong(sections: readonly MapSection[], own: MapSection): MapNeighbor[] {
  /** 0 before, 1 level with, 2 after; NaN if there is a gap. */
  const sideOf = (start: number, size: number, ownStart: number, ownSize: number): number => {
    if (start + size < ownStart || start > ownStart + ownSize) return NaN;
    return start + size === ownStart ? 0 : start === ownStart + ownSize ? 2 : 1;
  };
  const neighbors = [];
  for (const section of sections) {
    const place =
      3 * sideOf(section.y, section.height, own.y, own.height) + sideOf(section.x, section.width, own.x, own.width);
    if (section !== own && place >= 0) neighbors.push({ section, direction: COMPASS[place] });
  }
  return neighbors;
}
