// Dijkstra's search, and A* when it is aimed at a goal. Costs are whole numbers, so the open nodes wait in a ring of
// buckets (Dial's method), and no heap is needed.
//
// A node's neighbors are numbered as the lanes of three rows of four bytes:
//
//     0  1  2  .
//     4  5  6  .       5 is the node itself
//     8  9 10  .

import { List } from "../memory/list";
import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Navigation } from "./navigation";
import { DIAGONAL, STRAIGHT, Footing, UNIT } from "./footing";

/** A mark is the cost of reaching a node, over four bits for the neighbor that it was reached from. */
export const WAY_BITS = 4;
export const HERE = 5;
/** The bits of neighbors 1, 4, 6 and 9. */
const STRAIGHT_WAYS = 0b0010_0101_0010;
/** Each byte of a mark that no search has set. */
export const UNREACHED_BYTE: u8 = 0x7f;
/** The costliest route. A step beyond it still fits in a mark. @host */
export const MAX_ROUTE = 900000;

const S: i8 = STRAIGHT as i8;
const D: i8 = DIAGONAL as i8;

/** An unaimed search may take a whole bucket in any order, since no step is shorter than one is wide. */
export const FLOOD_BUCKET_BITS = 7;
/** Each ring is longer than the costliest step. */
const FLOOD_BUCKETS = 256;
const AIMED_BUCKETS = 32768;
/** An aimed search clears its marks as it goes, this many rows at a time. */
const ROWS_CLEARED = 8;

/** @inline */
export function costOfMark(mark: i32): i32 {
  return mark >> WAY_BITS;
}

/** @inline */
export function wayOfMark(mark: i32): i32 {
  return mark & ((1 << WAY_BITS) - 1);
}

/** @inline */
export function columnsTo(way: i32): i32 {
  return (way & 3) - 1;
}

/** @inline */
export function rowsTo(way: i32): i32 {
  return (way >> 2) - 1;
}

/** A node that waits in a bucket. It is void if the node has since been reached more cheaply. */
@unmanaged
export class Entry {
  node!: i32;
  cost!: i32;
  next!: i32;
}

/** The bytes of a node and its neighbors. @inline */
function around(bytes: Span<u8>, node: i32, width: i32): v128 {
  const above = v128.load32_zero(bytes.address(node - width - 1));
  return v128.load32_lane(bytes.address(node + width - 1), v128.load32_lane(bytes.address(node - 1), above, 1), 2);
}

/** A bit for each neighbor that is open, and is not round a corner. @inline */
function openWays(clearances: v128, size: v128): i32 {
  const open = i8x16.bitmask(i8x16.ge_s(clearances, size));
  const rows = ((open >> 1) & 0x101) * 0b101;
  const columns = ((open >> 4) & 0b101) * 0x101;
  return open & (STRAIGHT_WAYS | (rows & columns));
}

/** A bit for each of four nodes in a row that would be reached more cheaply than so far. @inline */
function cheaperIn(marks: Span<i32>, first: i32, totals: v128): i32 {
  return i32x4.bitmask(i32x4.lt_s(totals, i32x4.shr_s(marks.load4(first), WAY_BITS)));
}

@unmanaged
export class Search {
  // Vectors come first, to be aligned. They are kept here because V8 would rebuild them for every node.
  /** Of the step along each way. */
  lengths!: v128;
  /** The agent's, in each byte. */
  size!: v128;
  /** By way, what reaching the neighbors of the node in hand would cost: read as `totals`. */
  totalsAbove!: v128;
  totalsBeside!: v128;
  totalsBelow!: v128;
  allowedWays!: i32;
  footing!: Footing;
  marks!: Span<i32>;
  buckets!: Span<i32>;
  entries!: List<Entry>;
  freeEntry!: i32;
  waiting!: i32;
  /** No node waits in an earlier bucket. */
  bucket!: i32;

  // For an aimed search.
  goalColumn!: i32;
  goalRow!: i32;
  /** Of the nodes visited, the one that seems nearest to the goal. */
  nearest!: i32;
  clearedFrom!: i32;
  clearedTo!: i32;

  /** @inline */
  private get totals(): Span<i32> {
    return changetype<Span<i32>>(changetype<usize>(this) + offsetof<Search>("totalsAbove"));
  }

  /** The least that the way from a node to the goal could cost. @inline */
  estimate(column: i32, row: i32): i32 {
    const across = abs(column - this.goalColumn);
    const down = abs(row - this.goalRow);
    const saving = this.footing.hasDiagonals * 2 * (UNIT - DIAGONAL);
    return UNIT * (across + down) - saving * min(across, down);
  }

  /** @inline */
  private put(node: i32, cost: i32, place: i32): void {
    let index = this.freeEntry;
    if (index != NONE) this.freeEntry = this.entries[index].next;
    else this.entries.resize((index = this.entries.length) + 1);
    const entry = this.entries[index];
    entry.node = node;
    entry.cost = cost;
    entry.next = this.buckets[place];
    this.buckets[place] = index;
    this.waiting++;
  }

  /** Valid until the next `put`. @inline */
  private take(place: i32): Entry {
    const index = this.buckets[place];
    const entry = this.entries[index];
    this.buckets[place] = entry.next;
    entry.next = this.freeEntry;
    this.freeEntry = index;
    this.waiting--;
    return entry;
  }

  /** Marks the neighbors that are reached more cheaply through `node`, and has them wait their turn. @inline */
  private visit(node: i32, cost: i32, column: i32, row: i32, isAimed: bool): void {
    const footing = this.footing;
    const width = footing.width;
    const marks = this.marks;
    const sums = i8x16.add(around(footing.costs, node, width), v128.load8_splat(footing.costs.address(node)));
    const lengths = this.lengths;
    const upper = i16x8.extmul_low_i8x16_u(sums, lengths);
    const lower = i16x8.extmul_high_i8x16_u(sums, lengths);
    const soFar = i32x4.splat(cost);
    const above = i32x4.add(soFar, i32x4.extend_low_i16x8_u(upper));
    const beside = i32x4.add(soFar, i32x4.extend_high_i16x8_u(upper));
    const below = i32x4.add(soFar, i32x4.extend_low_i16x8_u(lower));
    this.totalsAbove = above;
    this.totalsBeside = beside;
    this.totalsBelow = below;
    let ways =
      cheaperIn(marks, node - width - 1, above) |
      (cheaperIn(marks, node - 1, beside) << 4) |
      (cheaperIn(marks, node + width - 1, below) << 8);
    ways &= openWays(around(footing.clearances, node, width), this.size) & this.allowedWays;

    for (; ways != 0; ways &= ways - 1) {
      const way = ctz(ways);
      const next = node + rowsTo(way) * width + columnsTo(way);
      const total = this.totals[way];
      marks[next] = (total << WAY_BITS) | (2 * HERE - way);
      if (!isAimed) this.put(next, total, (total >> FLOOD_BUCKET_BITS) & (FLOOD_BUCKETS - 1));
      else
        this.put(
          next,
          total,
          (total + this.estimate(column + columnsTo(way), row + rowsTo(way))) & (AIMED_BUCKETS - 1),
        );
    }
  }

  /** Has a marked node wait for `flood`. */
  seed(node: i32): void {
    const cost = costOfMark(this.marks[node]);
    this.put(node, cost, (cost >> FLOOD_BUCKET_BITS) & (FLOOD_BUCKETS - 1));
  }

  /** Visits whole buckets until `budget` nodes are spent. Returns whether all within the cost `range` is marked. */
  flood(budget: i32, range: i32): bool {
    for (; this.waiting > 0 && this.bucket <= range >> FLOOD_BUCKET_BITS; this.bucket++) {
      if (budget <= 0) return false;
      const place = this.bucket & (FLOOD_BUCKETS - 1);
      while (this.buckets[place] != NONE) {
        const entry = this.take(place);
        if (entry.cost != costOfMark(this.marks[entry.node])) continue;
        this.visit(entry.node, entry.cost, 0, 0, false);
        budget--;
      }
    }
    return true;
  }

  /** Searches from `start` until `nearest` is the goal. Returns false if the budget of nodes ran out first. */
  aim(start: i32, goalColumn: i32, goalRow: i32, budget: i32): bool {
    const width = this.footing.width;
    this.goalColumn = goalColumn;
    this.goalRow = goalRow;
    this.clearedFrom = this.clearedTo = this.nearest = start;
    this.clearAround(start);
    this.marks[start] = HERE;
    this.bucket = this.estimate(start % width, start / width);
    this.put(start, 0, this.bucket & (AIMED_BUCKETS - 1));

    let leastLeft = this.bucket;
    for (; this.waiting > 0 && this.bucket <= MAX_ROUTE * UNIT; this.bucket++) {
      const place = this.bucket & (AIMED_BUCKETS - 1);
      while (this.buckets[place] != NONE) {
        const entry = this.take(place);
        const node = entry.node;
        if (entry.cost != costOfMark(this.marks[node])) continue;
        if (this.bucket - entry.cost < leastLeft) {
          leastLeft = this.bucket - entry.cost;
          this.nearest = node;
        }
        if (leastLeft == 0) return true;
        if (budget-- == 0) return false;
        if (node - width - 1 < this.clearedFrom || node + width + 3 > this.clearedTo) this.clearAround(node);
        const row = i32(u32(node) / u32(width));
        this.visit(node, entry.cost, node - row * width, row, true);
      }
    }
    return true;
  }

  /** So that a short search on a large grid costs little. */
  private clearAround(node: i32): void {
    const reach = ROWS_CLEARED * this.footing.width;
    const from = min(this.clearedFrom, max(node - reach, 0));
    const to = max(this.clearedTo, min(node + reach, this.footing.width * this.footing.height));
    memory.fill(this.marks.address(from), UNREACHED_BYTE, usize(this.clearedFrom - from) << 2);
    memory.fill(this.marks.address(this.clearedTo), UNREACHED_BYTE, usize(to - this.clearedTo) << 2);
    this.clearedFrom = from;
    this.clearedTo = to;
  }
}

/** A search with nothing waiting. It is valid until the next one. */
export function beginSearch(navigation: Navigation, footing: Footing, marks: Span<i32>, isAimed: bool): Search {
  const buckets = navigation.buckets;
  buckets.resize(isAimed ? AIMED_BUCKETS : FLOOD_BUCKETS);
  memory.fill(buckets.data, u8(NONE), buckets.byteLength);
  navigation.entries.clear();
  const search = navigation.search;
  search.lengths = i8x16(D, S, D, 0, S, 0, S, 0, D, S, D, 0, 0, 0, 0, 0);
  search.size = i8x16.splat(i8(footing.size));
  search.allowedWays = footing.hasDiagonals ? -1 : STRAIGHT_WAYS;
  search.footing = footing;
  search.marks = marks;
  search.buckets = buckets.items;
  search.entries = navigation.entries;
  search.freeEntry = NONE;
  search.waiting = search.bucket = 0;
  return search;
}
