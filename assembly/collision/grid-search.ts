// Reads the overlaps out of a sorted grid.

import { add } from "../math/wide";
import { List } from "../memory/list";
import { Span } from "../memory/span";
import { gaps, Grid, lanesWithin, Level, SIZE_CLASSES } from "./grid";

/** Up to four overlaps of one proxy. Writing these without a branch is what makes the search fast. */
@unmanaged
export class Overlaps {
  /** Sorted indices: the proxy's, and that of the first of four others. */
  index!: i32;
  first!: i32;
  lanes!: i32;
  private padding!: i32;
}

/** A search pauses at this many: their records fit in the cache, and a heap on one point needs no more memory. */
const BATCH = 48;
const NO_RANGE = -1;

/** The most `Overlaps` that one call of `searchGrid` can write. */
export function mostOverlaps(grid: Grid): i32 {
  return BATCH + grid.count + 8 * SIZE_CLASSES;
}

/**
 * Tests the proxy at `index` against those of two ranges, the second of which may be left out. Writes at `next`, and
 * returns where it got to.
 * @inline
 */
function searchRanges(
  grid: Grid,
  index: i32,
  begin: i32,
  end: i32,
  secondBegin: i32,
  secondEnd: i32,
  next: Overlaps,
): Overlaps {
  // Read once: the compiler must assume that the stores below change them.
  const minXs = grid.present.minX;
  const minYs = grid.present.minY;
  const maxXs = grid.present.maxX;
  const maxYs = grid.present.maxY;
  const radii = grid.present.radius;
  const minX = minXs.splatAt(index);
  const minY = minYs.splatAt(index);
  const maxX = maxXs.splatAt(index);
  const maxY = maxYs.splatAt(index);
  const radius = radii.splatAt(index);
  // Most ranges hold under four, and an idle test is cheaper than a branch on an empty one.
  do {
    const gapX = gaps(minXs.load4(begin), maxXs.load4(begin), minX, maxX);
    const gapY = gaps(minYs.load4(begin), maxYs.load4(begin), minY, maxY);
    const lanes = lanesWithin(gapX, gapY, add(radii.load4(begin), radius)) & ((1 << min(end - begin, 4)) - 1);
    next.index = index;
    next.first = begin;
    next.lanes = lanes;
    next = changetype<Span<Overlaps>>(next)[(lanes + 15) >> 4];
    // The second range follows on with no branch, so that only the end of both can be mispredicted.
    const isThrough = begin + 4 >= end;
    begin = select<i32>(secondBegin, begin + 4, isThrough);
    end = select<i32>(secondEnd, end, isThrough);
    secondEnd = select<i32>(NO_RANGE, secondEnd, isThrough);
  } while (end != NO_RANGE);
  return next;
}

function searchRange(grid: Grid, index: i32, begin: i32, end: i32, next: Overlaps): Overlaps {
  return searchRanges(grid, index, begin, end, 0, NO_RANGE, next);
}

/** @inline */
function endAt(found: List<Overlaps>, next: Overlaps): void {
  found.length = i32((changetype<usize>(next) - found.data) / offsetof<Overlaps>());
}

/** Searches `count` cells from `cell` on, going round the end of the table if need be. */
function searchCells(grid: Grid, level: Level, index: i32, cell: i32, count: i32, found: List<Overlaps>): void {
  const starts = grid.starts.items;
  while (count > 0) {
    const run = min(count, level.cellMask + 1 - cell);
    const first = level.firstCell + cell;
    endAt(found, searchRange(grid, index, starts[first], starts[first + run], found[found.length]));
    count -= run;
    cell = 0;
  }
}

/** A large proxy looks for smaller ones row by row, or among them all if they are fewer than its cells. */
function searchFinerLevel(grid: Grid, level: Level, index: i32, found: List<Overlaps>): void {
  const cells = level.cellsOf(grid.present.boxAt(index));
  const left = i32x4.extract_lane(cells, 0) - 1;
  const top = i32x4.extract_lane(cells, 1) - 1;
  const columns = f32(u32(i32x4.extract_lane(cells, 2) - left)) + 1;
  const rows = f32(u32(i32x4.extract_lane(cells, 3) - top)) + 1;
  const before = found.length;
  let isDone = rows * (columns + 8) < f32(level.count);
  for (let row = 0; isDone && row < i32(rows); row++) {
    searchCells(grid, level, index, level.cellAt(left, top + row), i32(columns), found);
    // Rows that fold onto each other could find the same proxies without end.
    isDone = found.length - before <= level.count / 4;
  }
  if (isDone) return;
  found.length = before;
  searchCells(grid, level, index, 0, level.cellMask + 1, found);
}

function searchLevel(grid: Grid, sizeClass: i32, index: i32, last: i32, hasFiner: bool, found: List<Overlaps>): i32 {
  const level = grid.levels[sizeClass];
  const starts = grid.starts.items;
  const firstCell = level.firstCell;
  const mask = level.cellMask;
  const end = min(last, starts[firstCell + mask + 1]);
  const cells = grid.cell.items;
  const rowStride = level.rowStride;
  for (; index < end; index++) {
    if (found.length >= BATCH) break;
    const cell = cells[index];
    const below = (cell - firstCell + rowStride - 1) & mask;
    if (max(cell - firstCell, below + 1) < mask) {
      const row = firstCell + below;
      endAt(
        found,
        searchRanges(grid, index, index + 1, starts[cell + 2], starts[row], starts[row + 3], found[found.length]),
      );
    } else {
      endAt(found, searchRange(grid, index, index + 1, starts[cell + 1], found[found.length]));
      searchCells(grid, level, index, (cell - firstCell + 1) & mask, 1, found);
      searchCells(grid, level, index, below, 3, found);
    }
    if (!hasFiner) continue;
    for (let finer = grid.levels[0].host; finer < sizeClass; finer = grid.levels[finer + 1].host) {
      searchFinerLevel(grid, grid.levels[finer], index, found);
    }
  }
  return index;
}

/**
 * Replaces `found`, which has room for `mostOverlaps`, with the overlaps of some proxies from the sorted `index` on,
 * short of `end`. Returns the index to go on from. A pair may come twice when rows of the table fold onto each other.
 */
export function searchGrid(grid: Grid, index: i32, end: i32, found: List<Overlaps>): i32 {
  found.clear();
  const levels = grid.levels.items;
  let sizeClass = levels[0].host;
  while (grid.cell[index] > levels[sizeClass].firstCell + levels[sizeClass].cellMask)
    sizeClass = levels[sizeClass + 1].host;
  return searchLevel(grid, sizeClass, index, end, sizeClass != levels[0].host, found);
}
