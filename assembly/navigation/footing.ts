// A grid as an agent of one size meets it. The agent takes up a square of cells, and the node that it stands on is that
// square's top left cell, as in Harabor and Botea's clearance-based pathfinding.

import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Navigation } from "./navigation";

/** Lengths of steps, in halves that are paid for in either cell. 99 / 70 is the square root of 2 to 5 digits. */
export const STRAIGHT = 70;
export const DIAGONAL = 99;
/** What a straight step over cells of cost 1 adds up to. @host */
export const UNIT = 2 * STRAIGHT;

/** In cells. A line this thick cannot slip between two cells that meet at a corner, and allows for rounding. */
export const HAIR: f32 = 1.0 / 512;

/** Its coordinates count cells, border included, and are shifted so that node n spans n to n + 1. */
@unmanaged
export class Footing {
  /** By node. The cost is that of the cell in the middle of the square. */
  costs!: Span<u8>;
  clearances!: Span<u8>;
  width!: i32;
  height!: i32;
  size!: i32;
  hasDiagonals!: i32;
  /** Where its coordinates begin in the world. */
  x!: f32;
  y!: f32;
  cellWidth!: f32;
  cellHeight!: f32;
  /** How far the agent sticks out, beyond the cells that the clearance already allows for. */
  marginX!: f32;
  marginY!: f32;

  /** @inline */
  localX(worldX: f32): f32 {
    return (worldX - this.x) / this.cellWidth;
  }

  /** @inline */
  localY(worldY: f32): f32 {
    return (worldY - this.y) / this.cellHeight;
  }

  /** @inline */
  isOpen(node: i32): bool {
    return i32(this.clearances[node]) >= this.size;
  }

  /** NONE outside. @inline */
  nodeAt(x: f32, y: f32): i32 {
    const isInside = x >= 0 && y >= 0 && x < f32(this.width) && y < f32(this.height);
    return isInside ? i32(y) * this.width + i32(x) : NONE;
  }

  /** The open node nearest to a point, among those whose square comes within `reach` cells of it; or NONE. */
  nearestNode(x: f32, y: f32, reach: f32): i32 {
    const own = this.nodeAt(x, y);
    if (own != NONE && this.isOpen(own)) return own;
    const span: f32 = 0.5 * f32(this.size - 1) + reach;
    let nearest = NONE;
    let least = f32.MAX_VALUE;
    for (let row = i32(max<f32>(y - span, 0)); row <= i32(min<f32>(y + span, f32(this.height - 1))); row++) {
      for (let column = i32(max<f32>(x - span, 0)); column <= i32(min<f32>(x + span, f32(this.width - 1))); column++) {
        const dx: f32 = f32(column) + 0.5 - x;
        const dy: f32 = f32(row) + 0.5 - y;
        if (!this.isOpen(row * this.width + column) || dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        nearest = row * this.width + column;
      }
    }
    return nearest;
  }
}

/** Valid until the next call. The host has checked that `radius` fits in MAX_SIZE cells. */
export function footingOf(navigation: Navigation, slot: i32, radius: f32): Footing {
  const grid = navigation.grids[slot];
  const footing = navigation.footing;
  const across: f32 = (2 * radius) / min(grid.cellWidth, grid.cellHeight);
  const size = max(i32(ceil(across - HAIR)), 1);
  const middle = (size - 1) >> 1;
  const inset: f32 = 0.5 * f32(size - 1);
  footing.costs = navigation.costs.items.from<u8>(grid.first + middle * grid.width + middle);
  // Any cost but BLOCKED is room for a single cell, and a search that reads one list is faster.
  footing.clearances = size == 1 ? footing.costs : navigation.clearances.items.from<u8>(grid.first);
  footing.width = grid.width;
  footing.height = grid.rows + 2;
  footing.size = size;
  footing.hasDiagonals = grid.hasDiagonals;
  footing.x = grid.x + (inset - 1) * grid.cellWidth;
  footing.y = grid.y + (inset - 1) * grid.cellHeight;
  footing.cellWidth = grid.cellWidth;
  footing.cellHeight = grid.cellHeight;
  footing.marginX = max(radius / grid.cellWidth - inset - HAIR, HAIR);
  footing.marginY = max(radius / grid.cellHeight - inset - HAIR, HAIR);
  return footing;
}
