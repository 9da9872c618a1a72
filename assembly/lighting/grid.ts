// Edges sorted into the cells of a grid, so that a light looks only at those around it.

import { Box, maxXOf, maxYOf, minXOf, minYOf } from "../math/box";
import { clampTo } from "../math/scalar";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Edge } from "./lighting";

/** Cells along each side. */
export const SIDE = 32;
/** The cell after the last holds the edges that are longer than a cell, which every light looks at. */
export const LONG = SIDE * SIDE;

/** An edge is in the cell of its middle. The cells of a row follow each other, so a light reads one run in each row. */
@unmanaged
export class EdgeGrid {
  ax!: List<f32>;
  ay!: List<f32>;
  bx!: List<f32>;
  by!: List<f32>;
  body!: List<i32>;
  /** Where each cell starts in those, and where the last ends. */
  starts!: List<i32>;
  /** The cell of each edge, while they are being sorted. */
  cells!: List<i32>;

  left!: f32;
  top!: f32;
  cellSize!: f32;

  /** @inline */
  columnOf(x: f32): i32 {
    return i32(clampTo((x - this.left) / this.cellSize, 0, f32(SIDE - 1)));
  }

  /** @inline */
  rowOf(y: f32): i32 {
    return i32(clampTo((y - this.top) / this.cellSize, 0, f32(SIDE - 1)));
  }

  fill(list: List<Edge>, area: Box, leastCellSize: f32): void {
    const count = list.length;
    this.left = minXOf(area);
    this.top = minYOf(area);
    this.cellSize = max(leastCellSize, max(maxXOf(area) - this.left, maxYOf(area) - this.top) / f32(SIDE));
    this.ax.resize(count);
    this.ay.resize(count);
    this.bx.resize(count);
    this.by.resize(count);
    this.body.resize(count);
    this.cells.resize(count);
    this.starts.resize(LONG + 2);

    const edges = list.items;
    const cells = this.cells.items;
    const starts = this.starts.items;
    for (let cell = 0; cell < LONG + 2; cell += 4) starts.store4(cell, i32x4.splat(0));
    for (let at = 0; at < count; at++) {
      const edge = edges[at];
      const isLong = abs(edge.bx - edge.ax) > this.cellSize || abs(edge.by - edge.ay) > this.cellSize;
      const cell = isLong
        ? LONG
        : this.rowOf(0.5 * (edge.ay + edge.by)) * SIDE + this.columnOf(0.5 * (edge.ax + edge.bx));
      cells[at] = cell;
      starts[cell] = starts[cell] + 1;
    }
    // Each becomes its cell's end, and then counts down to its start.
    for (let cell = 1; cell < LONG + 2; cell++) starts[cell] = starts[cell] + starts[cell - 1];
    for (let at = 0; at < count; at++) {
      const edge = edges[at];
      const place = starts[cells[at]] - 1;
      starts[cells[at]] = place;
      this.ax[place] = edge.ax;
      this.ay[place] = edge.ay;
      this.bx[place] = edge.bx;
      this.by[place] = edge.by;
      this.body[place] = edge.body;
    }
  }
}

export function createEdgeGrid(arena: Arena): EdgeGrid {
  const grid = arena.record<EdgeGrid>(Keep.Scratch);
  grid.ax = arena.list<f32>(Keep.Scratch);
  grid.ay = arena.list<f32>(Keep.Scratch);
  grid.bx = arena.list<f32>(Keep.Scratch);
  grid.by = arena.list<f32>(Keep.Scratch);
  grid.body = arena.list<i32>(Keep.Scratch);
  grid.starts = arena.list<i32>(Keep.Scratch);
  grid.cells = arena.list<i32>(Keep.Scratch);
  return grid;
}
