// Finds the overlaps among proxies that all may have moved, by sorting them into grids afresh.
//
// Proxies of like size share a level, whose cell is as large as the largest of them. A proxy is filed
// once, under the cell of its low corner, so its partners are in the next cell or in three of the next row.
// Cells fold into a table by `row x stride + column`, with a stride of the golden ratio of the table's size:
// rows stay contiguous and spread evenly, whatever the crowd's shape and however far its outliers.

import { Box, grown, maxXOf, maxYOf, minXOf, minYOf, sizeOf } from "../math/box";
import { xOf, yOf } from "../math/pose";
import { greaterOf } from "../math/scalar";
import {
  add,
  column0,
  column1,
  column2,
  column3,
  dot,
  greater,
  greatest,
  lanesOf,
  least,
  mul,
  splat,
  sub,
} from "../math/wide";
import { List } from "../memory/list";
import { Span } from "../memory/span";

/** Set in a proxy's id if it has moved. Resting shapes are searched only for those. */
export const MOVED = i32.MIN_VALUE;

/** Sizes are classed by their power of two, from 2^-16 up. */
export const SIZE_CLASSES = 64;
const SMALLEST_EXPONENT = 127 - 16;
/** A level with fewer proxies costs nothing to search however large its cells, so it joins the next. */
const FEW = 16;
const SMALLEST_TABLE = 32;
const GOLDEN_RATIO: f64 = 0.6180339887;
/** Keeps rounding from putting two neighbors two cells apart. */
const CELL_PADDING: f32 = 1.002;

/** The class of a place that holds no proxy. */
export const VACANT = SIZE_CLASSES;

/** A box with rounded corners, which fits circles and polygons alike. */
@unmanaged
export class Proxy {
  core!: Box;
  /** What it was at the last search. Two that touched then are not reported again. */
  formerCore!: Box;
  radius!: f32;
  formerRadius!: f32;
  id!: i32;
  sizeClass!: i32;

  /** @inline */
  get tail(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Proxy>("radius"));
  }

  /** Sets where it is now, and enters it in a census. @inline */
  place(id: i32, core: Box, radius: f32, census: Span<Tally>): void {
    const extent = sizeOf(core);
    const size = greaterOf(xOf(extent), yOf(extent)) + 2 * radius;
    const sizeClass = min(max((reinterpret<i32>(size) >> 23) - SMALLEST_EXPONENT, 0), SIZE_CLASSES - 1);
    this.core = core;
    this.radius = radius;
    this.id = id;
    this.sizeClass = sizeClass;
    const tally = census[sizeClass];
    tally.count++;
    tally.largest = greaterOf(tally.largest, size);
  }
}

/** The proxies of one size class, among some. */
@unmanaged
export class Tally {
  count!: i32;
  largest!: f32;
}

/** Between two spans along an axis, and 0 where they overlap. @inline */
export function gaps(low: v128, high: v128, otherLow: v128, otherHigh: v128): v128 {
  return greater(greater(sub(low, otherHigh), sub(otherLow, high)), splat(0));
}

/** @inline */
export function lanesWithin(gapX: v128, gapY: v128, reach: v128): i32 {
  return lanesOf(f32x4.le(dot(gapX, gapY, gapX, gapY), mul(reach, reach)));
}

/** Rounded boxes in sorted order, as columns. */
@unmanaged
export class Columns {
  minX!: Span<f32>;
  minY!: Span<f32>;
  maxX!: Span<f32>;
  maxY!: Span<f32>;
  radius!: Span<f32>;

  /** Takes five columns, `pitch` apart. */
  layOut(first: Span<f32>, pitch: i32): void {
    this.minX = first;
    this.minY = first.from<f32>(pitch);
    this.maxX = first.from<f32>(2 * pitch);
    this.maxY = first.from<f32>(3 * pitch);
    this.radius = first.from<f32>(4 * pitch);
  }

  /** @inline */
  storeFour(at: i32, a: Box, b: Box, c: Box, d: Box, radii: v128): void {
    this.minX.store4(at, column0(a, b, c, d));
    this.minY.store4(at, column1(a, b, c, d));
    this.maxX.store4(at, column2(a, b, c, d));
    this.maxY.store4(at, column3(a, b, c, d));
    this.radius.store4(at, radii);
  }

  /** The box around the one at an index. @inline */
  boxAt(index: i32): Box {
    return grown(f32x4(this.minX[index], this.minY[index], this.maxX[index], this.maxY[index]), this.radius[index]);
  }

  /** @inline */
  boxAroundFour(first: i32): Box {
    const radius = this.radius.load4(first);
    return f32x4(
      least(sub(this.minX.load4(first), radius)),
      least(sub(this.minY.load4(first), radius)),
      greatest(add(this.maxX.load4(first), radius)),
      greatest(add(this.maxY.load4(first), radius)),
    );
  }

  /** Which of the four from `first` on touch a rounded box. @inline */
  lanesTouching(first: i32, core: Box, radius: f32): i32 {
    const minX = splat(minXOf(core));
    return this.lanesTouchingSplat(
      first,
      minX,
      splat(minYOf(core)),
      splat(maxXOf(core)),
      splat(maxYOf(core)),
      splat(radius),
    );
  }

  /** Which of them touch the one at `index`. @inline */
  lanesTouchingOwn(first: i32, index: i32): i32 {
    return this.lanesTouchingSplat(
      first,
      this.minX.splatAt(index),
      this.minY.splatAt(index),
      this.maxX.splatAt(index),
      this.maxY.splatAt(index),
      this.radius.splatAt(index),
    );
  }

  /** @inline */
  private lanesTouchingSplat(first: i32, minX: v128, minY: v128, maxX: v128, maxY: v128, radius: v128): i32 {
    const gapX = gaps(this.minX.load4(first), this.maxX.load4(first), minX, maxX);
    const gapY = gaps(this.minY.load4(first), this.maxY.load4(first), minY, maxY);
    return lanesWithin(gapX, gapY, add(this.radius.load4(first), radius));
  }
}

/** The census of one size class, and the grid of the level that ends with it. */
@unmanaged
export class Level {
  count!: i32;
  cellSize!: f32;
  /** The size class whose grid this one's proxies go into. */
  host!: i32;
  firstCell!: i32;
  cellMask!: i32;
  rowStride!: i32;
  inverseCellSize!: f32;
  private padding!: i32;

  /** Columns and rows of a box's corners. @inline */
  cellsOf(box: Box): v128 {
    return i32x4.trunc_sat_f32x4_s(f32x4.floor(mul(box, splat(this.inverseCellSize))));
  }

  /** @inline */
  cellAt(column: i32, row: i32): i32 {
    return (row * this.rowStride + column) & this.cellMask;
  }
}

/**
 * To sort: `clear`, `enter` each census, `plan`, `locate`, `arrange` and `fill`. Those that take a range may run side by
 * side.
 */
@unmanaged
export class Grid {
  proxies!: List<Proxy>;
  /** How many of them are not vacant. */
  count!: i32;
  cellCount!: i32;
  levels!: List<Level>;
  /** Where each cell's proxies start in sorted order. One entry more closes the last, and starts the vacant ones. */
  starts!: List<i32>;
  /** For each proxy, its cell and how many came there before it. */
  cells!: List<i32>;
  ranks!: List<i32>;
  /** In sorted order: which proxy it is, and its cell. */
  order!: List<i32>;
  cell!: List<i32>;
  /** Holds the columns below. */
  columns!: List<f32>;
  present!: Columns;
  former!: Columns;
  id!: Span<i32>;

  clear(): void {
    this.count = 0;
    this.levels.resize(SIZE_CLASSES + 1);
    memory.fill(this.levels.data, 0, this.levels.byteLength);
  }

  enter(census: Span<Tally>): void {
    const levels = this.levels.items;
    for (let sizeClass = 0; sizeClass < SIZE_CLASSES; sizeClass++) {
      const count = census[sizeClass].count;
      if (count == 0) continue;
      this.count += count;
      levels[sizeClass].count += count;
      levels[sizeClass].cellSize = greaterOf(levels[sizeClass].cellSize, census[sizeClass].largest);
    }
  }

  /** Chooses the levels, and allocates all that the rest needs. */
  plan(): void {
    this.cellCount = this.planLevels();
    this.levels[VACANT].host = VACANT;
    this.levels[VACANT].firstCell = this.cellCount;
    const length = this.proxies.length;
    this.starts.resize(this.cellCount + 1);
    this.cells.resize(length);
    this.ranks.resize(length);
    this.order.resize(length);
    this.cell.resize(length);
    // A search reads a vector past the last proxy. An odd number of cache lines keeps columns from evicting each other.
    const pitch = ((this.count + 19) & ~15) | 16;
    this.columns.clear();
    this.columns.resize(11 * pitch);
    this.present.layOut(this.columns.items, pitch);
    this.former.layOut(this.columns.items.from<f32>(5 * pitch), pitch);
    this.id = this.columns.items.from<i32>(10 * pitch);
  }

  /** Finds the cells of a range of proxies. */
  locate(begin: i32, end: i32): void {
    const proxies = this.proxies.items;
    const levels = this.levels.items;
    const cells = this.cells.items;
    for (let i = begin; i < end; i++) {
      const proxy = proxies[i];
      const level = levels[levels[proxy.sizeClass].host];
      const corner = level.cellsOf(sub(proxy.core, splat(proxy.radius)));
      cells[i] = level.firstCell + level.cellAt(i32x4.extract_lane(corner, 0), i32x4.extract_lane(corner, 1));
    }
  }

  /** Sorts the proxies by cell, by counting. */
  arrange(): void {
    const length = this.proxies.length;
    const starts = this.starts.items;
    const cells = this.cells.items;
    const ranks = this.ranks.items;
    const order = this.order.items;
    const sortedCells = this.cell.items;
    for (let cell = 0, last = this.cellCount; cell <= last; cell += 4) starts.store4(cell, i32x4.splat(0));
    for (let i = 0; i < length; i++) {
      const rank = starts[cells[i]];
      starts[cells[i]] = rank + 1;
      ranks[i] = rank;
    }
    accumulate(starts, this.cellCount + 1);
    for (let i = 0; i < length; i++) {
      const cell = cells[i];
      const place = starts[cell] + ranks[i];
      order[place] = i;
      sortedCells[place] = cell;
    }
    // The last four are filled up with a proxy that is really there.
    order.store4(this.count, order.splatAt(0));
  }

  /** Copies a range of fours of the sorted proxies into the columns. */
  fill(begin: i32, end: i32): void {
    const proxies = this.proxies.items;
    const order = this.order.items;
    for (let i = 4 * begin; i < 4 * end; i += 4) {
      const a = proxies[order[i]];
      const b = proxies[order[i + 1]];
      const c = proxies[order[i + 2]];
      const d = proxies[order[i + 3]];
      const radii = column0(a.tail, b.tail, c.tail, d.tail);
      const formerRadii = column1(a.tail, b.tail, c.tail, d.tail);
      this.id.store4(i, column2(a.tail, b.tail, c.tail, d.tail));
      this.present.storeFour(i, a.core, b.core, c.core, d.core, radii);
      this.former.storeFour(i, a.formerCore, b.formerCore, c.formerCore, d.formerCore, formerRadii);
    }
  }

  /** Merges size classes into levels, and returns the size of their tables together. */
  private planLevels(): i32 {
    const levels = this.levels.items;
    let cellCount = 0;
    for (let first = 0, sizeClass = 0, count = 0, remaining = this.count; remaining > 0; sizeClass++) {
      const level = levels[sizeClass];
      const own = level.count;
      if (own == 0) continue;
      const isSecond = count >= FEW;
      count += own;
      remaining -= own;
      level.count = 0;
      // A level spans two classes at most, and takes the second only if that is not a mere few giants.
      if (remaining > 0 && (count < FEW || (!isSecond && 8 * levels[sizeClass + 1].count >= count))) continue;

      const tableSize = max(SMALLEST_TABLE, 1 << (32 - clz(2 * count - 1)));
      level.count = count;
      level.inverseCellSize = 1 / (level.cellSize * CELL_PADDING);
      level.firstCell = cellCount;
      level.cellMask = tableSize - 1;
      level.rowStride = i32(GOLDEN_RATIO * f64(tableSize)) | 1;
      for (; first <= sizeClass; first++) levels[first].host = sizeClass;
      cellCount += tableSize;
      count = 0;
    }
    return cellCount;
  }
}

/** Replaces each count by the total of those before it. */
function accumulate(counts: Span<i32>, length: i32): void {
  const zero = i32x4.splat(0);
  let carried = zero;
  for (let i = 0; i < length; i += 4) {
    const own = counts.load4(i);
    let sums = i32x4.add(own, v128.shuffle<i32>(zero, own, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5));
    counts.store4(i, i32x4.add(i32x4.sub(sums, own), carried));
    carried = i32x4.add(carried, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  }
}
