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

/** Set in a proxy's id if it has moved. Two that have not are never reported. */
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

/** A box with rounded corners, which fits circles and polygons alike. */
@unmanaged
export class Proxy {
  core!: Box;
  radius!: f32;
  id!: i32;
  sizeClass!: i32;
  cell!: i32;

  /** @inline */
  get tail(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Proxy>("radius"));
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

@unmanaged
export class Grid {
  proxies!: List<Proxy>;
  levels!: List<Level>;
  /** Where each cell's proxies start in sorted order; one entry more closes the last. */
  starts!: List<i32>;
  order!: List<i32>;
  // The proxies in sorted order, as columns that share one list.
  columns!: List<f32>;
  minX!: Span<f32>;
  minY!: Span<f32>;
  maxX!: Span<f32>;
  maxY!: Span<f32>;
  radius!: Span<f32>;
  id!: Span<i32>;
  cell!: Span<i32>;

  /** Makes room for up to `capacity` calls of `add`. */
  clear(capacity: i32): void {
    this.proxies.clear();
    this.proxies.reserve(capacity);
    this.levels.resize(SIZE_CLASSES);
    memory.fill(this.levels.data, 0, this.levels.byteLength);
  }

  /** @inline */
  add(id: i32, core: Box, radius: f32): void {
    const extent = sizeOf(core);
    const size = greaterOf(xOf(extent), yOf(extent)) + 2 * radius;
    const sizeClass = min(max((reinterpret<i32>(size) >> 23) - SMALLEST_EXPONENT, 0), SIZE_CLASSES - 1);
    const proxy = this.proxies[this.proxies.length++];
    proxy.core = core;
    proxy.radius = radius;
    proxy.id = id;
    proxy.sizeClass = sizeClass;
    const level = this.levels[sizeClass];
    level.count++;
    if (size > level.cellSize) level.cellSize = size;
  }

  sort(): void {
    const cellCount = this.planLevels();
    const count = this.proxies.length;
    this.starts.resize(cellCount + 1);
    this.order.resize(count);
    const proxies = this.proxies.items;
    const levels = this.levels.items;
    const starts = this.starts.items;
    const order = this.order.items;

    for (let cell = 0; cell <= cellCount; cell += 4) starts.store4(cell, i32x4.splat(0));
    for (let i = 0; i < count; i++) {
      const proxy = proxies[i];
      const level = levels[levels[proxy.sizeClass].host];
      const corner = level.cellsOf(sub(proxy.core, splat(proxy.radius)));
      const cell = level.firstCell + level.cellAt(i32x4.extract_lane(corner, 0), i32x4.extract_lane(corner, 1));
      proxy.cell = cell;
      starts[cell]++;
    }
    accumulate(starts, cellCount + 1);
    for (let i = count - 1; i >= 0; i--) {
      const cell = proxies[i].cell;
      const place = starts[cell] - 1;
      starts[cell] = place;
      order[place] = i;
    }
    order.store4(count, i32x4.splat(0));
    this.fillColumns();
  }

  /** The box around the proxy at a sorted index. @inline */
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

  /** Which of the four proxies from `first` on touch a rounded box. @inline */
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

  /** The same, for a box whose numbers each fill a vector. @inline */
  lanesTouchingSplat(first: i32, minX: v128, minY: v128, maxX: v128, maxY: v128, radius: v128): i32 {
    const gapX = greater(sub(this.minX.load4(first), maxX), sub(minX, this.maxX.load4(first)));
    const gapY = greater(sub(this.minY.load4(first), maxY), sub(minY, this.maxY.load4(first)));
    const x = greater(gapX, splat(0));
    const y = greater(gapY, splat(0));
    const reach = add(this.radius.load4(first), radius);
    return lanesOf(f32x4.le(dot(x, y, x, y), mul(reach, reach)));
  }

  /** Merges size classes into levels, and returns the size of their tables together. */
  private planLevels(): i32 {
    const levels = this.levels.items;
    let cellCount = 0;
    for (let first = 0, sizeClass = 0, count = 0, remaining = this.proxies.length; remaining > 0; sizeClass++) {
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

  private fillColumns(): void {
    const count = this.proxies.length;
    // A search reads a vector past the last proxy.
    const pitch = (count + 7) & ~3;
    const columns = this.columns;
    columns.clear();
    columns.resize(7 * pitch);
    this.minX = columns.items;
    this.minY = columns.items.from<f32>(pitch);
    this.maxX = columns.items.from<f32>(2 * pitch);
    this.maxY = columns.items.from<f32>(3 * pitch);
    this.radius = columns.items.from<f32>(4 * pitch);
    this.id = columns.items.from<i32>(5 * pitch);
    this.cell = columns.items.from<i32>(6 * pitch);
    const proxies = this.proxies.items;
    const order = this.order.items;
    for (let i = 0; i < count; i += 4) {
      const a = proxies[order[i]];
      const b = proxies[order[i + 1]];
      const c = proxies[order[i + 2]];
      const d = proxies[order[i + 3]];
      this.storeCores(i, a.core, b.core, c.core, d.core);
      this.storeTails(i, a.tail, b.tail, c.tail, d.tail);
    }
  }

  /** @inline */
  private storeCores(at: i32, a: Box, b: Box, c: Box, d: Box): void {
    this.minX.store4(at, column0(a, b, c, d));
    this.minY.store4(at, column1(a, b, c, d));
    this.maxX.store4(at, column2(a, b, c, d));
    this.maxY.store4(at, column3(a, b, c, d));
  }

  /** @inline */
  private storeTails(at: i32, a: v128, b: v128, c: v128, d: v128): void {
    this.radius.store4(at, column0(a, b, c, d));
    this.id.store4(at, column1(a, b, c, d));
    this.cell.store4(at, column3(a, b, c, d));
  }
}

/** Replaces each count by the total up to and including it. */
function accumulate(counts: Span<i32>, length: i32): void {
  const zero = i32x4.splat(0);
  let carried = zero;
  for (let i = 0; i < length; i += 4) {
    let sums = counts.load4(i);
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 3, 4, 5, 6));
    sums = i32x4.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5));
    counts.store4(i, i32x4.add(sums, carried));
    carried = i32x4.add(carried, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  }
}
