import { Box, emptyBox, maxXOf, maxYOf, minXOf, minYOf, union } from "../../math/box";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { Span } from "../../memory/span";
import { Forest } from "./forest";
import { boxAt } from "./terrain";

@unmanaged
export class Point {
  x!: f32;
  y!: f32;

  /** @inline */
  along(axis: i32): f32 {
    return changetype<Span<f32>>(this)[axis];
  }
}

/** Clockwise, and perhaps concave. With two points it is a line, which has two sides and no inside. */
@unmanaged
export class Polygon {
  box!: Box;
  first!: i32;
  count!: i32;
  /** It hides no edge, and none of its own is hidden: one platform does not cover another. */
  isBare!: i32;
}

/** A list of polygons. The points after the last one's are those of the polygon that is being made. */
@unmanaged
export class Polygons {
  all!: List<Polygon>;
  points!: List<Point>;
  /** The first point of the polygon that is being made. */
  private start!: i32;

  static create(arena: Arena): Polygons {
    const polygons = arena.record<Polygons>(Keep.Scratch);
    polygons.all = arena.list<Polygon>(Keep.Scratch);
    polygons.points = arena.list<Point>(Keep.Scratch);
    return polygons;
  }

  clear(): void {
    this.all.length = this.points.length = this.start = 0;
  }

  /** @inline */
  pointsOf(polygon: Polygon): Span<Point> {
    return this.points.items.from<Point>(polygon.first);
  }

  addPoint(x: f32, y: f32): void {
    const point = this.points.add();
    point.x = x;
    point.y = y;
  }

  /** Makes a polygon of the points added since the last, if there are two or more. */
  close(isBare: bool): void {
    const count = this.points.length - this.start;
    if (count < 2) {
      this.points.length = this.start;
      return;
    }
    const polygon = this.all.add();
    polygon.box = this.openBox();
    polygon.first = this.start;
    polygon.count = count;
    polygon.isBare = i32(isBare);
    this.start = this.points.length;
  }

  /** Closes a line, and keeps after its points those before and after it in its outline. */
  closeLink(beforeX: f32, beforeY: f32, afterX: f32, afterY: f32): void {
    this.close(false);
    this.addPoint(beforeX, beforeY);
    this.addPoint(afterX, afterY);
    this.start = this.points.length;
  }

  /**
   * Cuts the polygon that is being made down to a box (Sutherland and Hodgman), and merges points that are `near`.
   * A concave one may be left with edges along the box that enclose nothing.
   */
  clip(box: Box, near: f32): void {
    const own = this.openBox();
    const isLine = this.points.length - this.start == 2;
    if (minXOf(own) < minXOf(box)) this.cut(0, minXOf(box), 1);
    if (minYOf(own) < minYOf(box)) this.cut(1, minYOf(box), 1);
    if (maxXOf(own) > maxXOf(box)) this.cut(0, maxXOf(box), -1);
    if (maxYOf(own) > maxYOf(box)) this.cut(1, maxYOf(box), -1);

    const points = this.points.items;
    let end = this.start;
    for (let at = this.start; at < this.points.length; at++) {
      if (end > this.start && areNear(points[at], points[end - 1], near)) continue;
      store<u64>(points.address(end++), load<u64>(points.address(at)));
    }
    while (end > this.start + 1 && areNear(points[this.start], points[end - 1], near)) end--;
    // One that only touches the box is flat by now, and must not pass for a line.
    this.points.length = isLine || end > this.start + 2 ? end : this.start;
  }

  /** Makes a tree of some of them, and returns its root. */
  plant(first: i32, count: i32, forest: Forest): i32 {
    forest.begin();
    for (let index = first; index < first + count; index++) forest.add(this.all[index].box);
    return forest.plant();
  }

  /** Of two polygons with a common edge, a point on that edge is in exactly one. */
  contains(polygon: Polygon, x: f32, y: f32): bool {
    if (polygon.count < 3) return false;
    const points = this.pointsOf(polygon);
    let isInside = false;
    for (let at = 0, before = polygon.count - 1; at < polygon.count; before = at++) {
      const from = points[before];
      const to = points[at];
      if (from.y > y == to.y > y) continue;
      const upper = from.y < to.y ? from : to;
      const lower = from.y < to.y ? to : from;
      if ((lower.x - upper.x) * (y - upper.y) > (lower.y - upper.y) * (x - upper.x)) isInside = !isInside;
    }
    return isInside;
  }

  private openBox(): Box {
    let box = emptyBox();
    for (let at = this.start; at < this.points.length; at++) {
      box = union(box, boxAt(this.points[at].x, this.points[at].y));
    }
    return box;
  }

  /** Keeps what lies on one side of a line across an axis. */
  private cut(axis: i32, limit: f32, side: f32): void {
    const points = this.points;
    const end = points.length;
    points.reserve(end + 2 * (end - this.start));
    for (let at = this.start, before = end - 1; at < end; before = at++) {
      const from = points[before];
      const to = points[at];
      const fromRoom = side * (from.along(axis) - limit);
      const toRoom = side * (to.along(axis) - limit);
      if (fromRoom * toRoom < 0) {
        const share = fromRoom / (fromRoom - toRoom);
        this.addPoint(axis ? from.x + share * (to.x - from.x) : limit, axis ? limit : from.y + share * (to.y - from.y));
      }
      if (toRoom >= 0) this.addPoint(to.x, to.y);
    }
    const count = points.length - end;
    memory.copy(points.items.address(this.start), points.items.address(end), usize(count) * points.stride);
    points.length = this.start + count;
  }
}

/** @inline */
function areNear(a: Point, b: Point, near: f32): bool {
  return abs(a.x - b.x) <= near && abs(a.y - b.y) <= near;
}
