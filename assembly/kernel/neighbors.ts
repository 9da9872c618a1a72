import { NONE } from "../memory/pool";
import { finite, within } from "./engine";
import { NeighborGrid } from "./neighbor-grid";

/** @inline */
function gridOf(neighbors: Neighbors): NeighborGrid {
  return changetype<NeighborGrid>(neighbors);
}

/** @inline */
function placeOf(neighbors: Neighbors, nth: i32): i32 {
  const found = gridOf(neighbors).found;
  return found[within(nth, found.length)];
}

/**
 * Where a list's members were when `neighbors(radius)` was called. Each search replaces the last one's results, whose
 * order is the same on every machine.
 */
@unmanaged
export class Neighbors {
  private constructor() {}

  /** Finds the members within the radius of a point, and returns how many there are. @inline */
  findAt(x: f32, y: f32): i32 {
    return gridOf(this).search(finite(x), finite(y), NONE);
  }

  /** Finds the other members within the radius of the one at `index`, and returns how many there are. @inline */
  findAround(index: i32): i32 {
    const grid = gridOf(this);
    const point = grid.points[within(index, grid.points.length)];
    return grid.search(point.x, point.y, index);
  }

  /** The index in the list of the `nth` that was found. @inline */
  index(nth: i32): i32 {
    return gridOf(this).indices[placeOf(this, nth)];
  }

  /** From the middle of the search to the `nth` that was found. @inline */
  dx(nth: i32): f32 {
    return gridOf(this).xs[placeOf(this, nth)] - gridOf(this).x;
  }

  /** The same as `dx`, downwards. @inline */
  dy(nth: i32): f32 {
    return gridOf(this).ys[placeOf(this, nth)] - gridOf(this).y;
  }
}
