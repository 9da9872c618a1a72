// A grid's cells. They are stored with a border of blocked ones, so that no search needs to test its bounds.

import { Navigation } from "./navigation";
import { addStretch, removeStretch } from "./stretch";

/** The cost of a cell that cannot be entered. @host */
export const BLOCKED = 0;
/** @host */
export const MAX_COST = 100;
/** The widest agent, in cells. It bounds how far an edit reaches. @host */
export const MAX_SIZE = 16;

/** @host */
@unmanaged
export class Grid {
  /** The top left corner of the first cell, in the world. */
  x!: f32;
  y!: f32;
  cellWidth!: f32;
  cellHeight!: f32;
  columns!: i32;
  rows!: i32;
  hasDiagonals!: i32;
  /** Where its stretch of the cells' lists begins. */
  first!: i32;

  /** With the border. @inline */
  get width(): i32 {
    return this.columns + 2;
  }

  /** @inline */
  get cellCount(): i32 {
    return this.width * (this.rows + 2);
  }

  /** @inline */
  indexOf(column: i32, row: i32): i32 {
    return this.first + (row + 1) * this.width + column + 1;
  }
}

/** All its cells are blocked until they are set. */
export function addGrid(
  navigation: Navigation,
  x: f32,
  y: f32,
  cellWidth: f32,
  cellHeight: f32,
  columns: i32,
  rows: i32,
  hasDiagonals: bool,
): i32 {
  const count = (columns + 2) * (rows + 2);
  navigation.costs.reserve(navigation.costs.length + count);
  navigation.clearances.reserve(navigation.costs.length + count);
  navigation.opacities.reserve(navigation.costs.length + count);
  const slot = navigation.grids.take();
  const grid = navigation.grids[slot];
  grid.x = x;
  grid.y = y;
  grid.cellWidth = cellWidth;
  grid.cellHeight = cellHeight;
  grid.columns = columns;
  grid.rows = rows;
  grid.hasDiagonals = i32(hasDiagonals);
  grid.first = addStretch(navigation.costs, count, u8(BLOCKED));
  addStretch(navigation.clearances, count, 0);
  addStretch(navigation.opacities, count, 1);
  return slot;
}

export function removeGrid(navigation: Navigation, slot: i32): void {
  const grids = navigation.grids;
  const first = grids[slot].first;
  const count = grids[slot].cellCount;
  removeStretch(navigation.costs, first, count);
  removeStretch(navigation.clearances, first, count);
  removeStretch(navigation.opacities, first, count);
  for (let other = 0; other < grids.length; other++) if (grids[other].first > first) grids[other].first -= count;
  grids.give(slot);
}

export function costAt(navigation: Navigation, slot: i32, column: i32, row: i32): i32 {
  return navigation.costs[navigation.grids[slot].indexOf(column, row)];
}

export function isOpaque(navigation: Navigation, slot: i32, column: i32, row: i32): bool {
  return navigation.opacities[navigation.grids[slot].indexOf(column, row)] != 0;
}

/** Returns whether the cost is new. If any is, `costsChanged` must follow. */
export function setCell(navigation: Navigation, slot: i32, column: i32, row: i32, cost: u8, opaque: bool): bool {
  const index = navigation.grids[slot].indexOf(column, row);
  const isNew = navigation.costs[index] != cost;
  navigation.costs[index] = cost;
  navigation.opacities[index] = u8(opaque);
  return isNew;
}

/** Measures the open squares that reach into a rectangle of cells again, and marks the grid's fields as stale. */
export function costsChanged(navigation: Navigation, slot: i32, left: i32, top: i32, columns: i32, rows: i32): void {
  const grid = navigation.grids[slot];
  const width = grid.width;
  const costs = navigation.costs.items;
  const clearances = navigation.clearances.items;
  for (let row = top + rows - 1; row >= max(top - MAX_SIZE, 0); row--) {
    const first = grid.indexOf(max(left - MAX_SIZE, 0), row);
    for (let cell = grid.indexOf(left + columns - 1, row); cell >= first; cell--) {
      const beyond = min<i32>(min<i32>(clearances[cell + 1], clearances[cell + width]), clearances[cell + width + 1]);
      clearances[cell] = costs[cell] == BLOCKED ? 0 : u8(min(beyond + 1, MAX_SIZE));
    }
  }
  const fields = navigation.fields;
  for (let field = 0; field < fields.length; field++) if (fields[field].grid == slot) fields[field].isStale = 1;
}
