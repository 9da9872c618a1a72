// What can be seen from where. The field of view is Albert Ford's symmetric shadowcasting: of two open cells, either
// both see each other or neither does.

import { Span } from "../memory/span";
import { Grid } from "./grid";
import { staysWithin } from "./line";
import { Navigation } from "./navigation";
import { addStretch } from "./stretch";
import { footingOf } from "./footing";

export function canSee(navigation: Navigation, grid: i32, fromX: f32, fromY: f32, toX: f32, toY: f32): bool {
  const footing = footingOf(navigation, grid, 0);
  const opacities = navigation.opacities.items.from<u8>(navigation.grids[grid].first);
  const x = footing.localX(fromX);
  const y = footing.localY(fromY);
  return staysWithin(footing, opacities, 0, 0, x, y, footing.localX(toX), footing.localY(toY));
}

/** One quarter of a view, in lines of cells at a `depth` from the viewer, each cell some way to the `side`. */
@unmanaged
export class View {
  grid!: Grid;
  opacities!: Span<u8>;
  seen!: Span<u8>;
  column!: i32;
  row!: i32;
  /** In cells. */
  reach!: i32;
  /** The direction of depth. */
  dx!: i32;
  dy!: i32;

  /** @inline */
  isOpaque(depth: i32, side: i32): bool {
    const column = this.column + depth * this.dx - side * this.dy;
    const row = this.row + depth * this.dy + side * this.dx;
    const grid = this.grid;
    return (
      u32(column) >= u32(grid.columns) || u32(row) >= u32(grid.rows) || this.opacities[grid.indexOf(column, row)] != 0
    );
  }

  /** @inline */
  reveal(depth: i32, side: i32): void {
    const x = this.reach + depth * this.dx - side * this.dy;
    const y = this.reach + depth * this.dy + side * this.dx;
    this.seen[y * (2 * this.reach + 1) + x] = 1;
  }

  /** Follows the light between two slopes, which are fractions so that no rounding can break the symmetry. */
  scan(depth: i32, lowSide: i32, lowDepth: i32, highSide: i32, highDepth: i32): void {
    if (depth > this.reach) return;
    const first = i32(floor(f64(depth * lowSide) / lowDepth + 0.5));
    const last = i32(ceil(f64(depth * highSide) / highDepth - 0.5));
    let wasOpaque = false;
    for (let side = first; side <= last; side++) {
      const isOpaque = this.isOpaque(depth, side);
      const isMiddleLit = side * lowDepth >= depth * lowSide && side * highDepth <= depth * highSide;
      if (isOpaque || isMiddleLit) this.reveal(depth, side);
      if (side > first && isOpaque && !wasOpaque) this.scan(depth + 1, lowSide, lowDepth, 2 * side - 1, 2 * depth);
      if (wasOpaque && !isOpaque) {
        lowSide = 2 * side - 1;
        lowDepth = 2 * depth;
      }
      wasOpaque = isOpaque;
    }
    if (first <= last && !wasOpaque) this.scan(depth + 1, lowSide, lowDepth, highSide, highDepth);
  }
}

/** Fills `seen`, a square with the viewer in its middle. */
export function lookAround(navigation: Navigation, grid: i32, column: i32, row: i32, reach: i32): void {
  navigation.seen.clear();
  addStretch(navigation.seen, (2 * reach + 1) * (2 * reach + 1), 0);
  const view = navigation.view;
  view.grid = navigation.grids[grid];
  view.opacities = navigation.opacities.items;
  view.seen = navigation.seen.items;
  view.column = column;
  view.row = row;
  view.reach = reach;
  view.dx = 1;
  view.dy = 0;
  view.reveal(0, 0);
  for (let quarter = 0; quarter < 4; quarter++) {
    view.scan(1, -1, 1, 1, 1);
    const dx = view.dx;
    view.dx = -view.dy;
    view.dy = dx;
  }
}
