// One side of a polygon, and what the other polygons leave of it.

import { Box, grown, overlaps, union } from "../../math/box";
import { lengthOf } from "../../math/scalar";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Edges } from "./edges";
import { Point, Polygon, Polygons } from "./polygons";
import { boxAt } from "./terrain";

/** Distances along a side. */
@unmanaged
export class Stretch {
  from!: f32;
  to!: f32;
}

@unmanaged
export class Side {
  private box!: Box;
  x!: f32;
  y!: f32;
  /** A unit vector. */
  alongX!: f32;
  alongY!: f32;
  length!: f32;
  /** What nothing has hidden so far, in order. */
  exposed!: List<Stretch>;

  private polygons!: Polygons;
  private near!: f32;
  /** The polygon that it belongs to. */
  private owner!: i32;
  /** Those that the earlier polygons have in the outline. */
  private edges!: Edges;
  /** Tells it from the sides before it. */
  private serial!: i32;
  /** For each polygon, the last side that it was tried on. */
  private tried!: List<i32>;
  private cuts!: List<f32>;

  static create(arena: Arena, edges: Edges): Side {
    const side = arena.record<Side>(Keep.Scratch);
    side.edges = edges;
    side.exposed = arena.list<Stretch>(Keep.Scratch);
    side.tried = arena.list<i32>(Keep.Scratch);
    side.cuts = arena.list<f32>(Keep.Scratch);
    return side;
  }

  reset(polygons: Polygons, near: f32): void {
    this.polygons = polygons;
    this.near = near;
    this.serial = 0;
    this.tried.resize(polygons.all.length);
    memory.fill(this.tried.data, u8(NONE), this.tried.byteLength);
  }

  begin(owner: i32, from: Point, to: Point): void {
    this.box = grown(union(boxAt(from.x, from.y), boxAt(to.x, to.y)), this.near);
    this.x = from.x;
    this.y = from.y;
    this.length = lengthOf(to.x - from.x, to.y - from.y);
    this.alongX = (to.x - from.x) / this.length;
    this.alongY = (to.y - from.y) / this.length;
    this.owner = owner;
    this.tried[owner] = ++this.serial;
    this.exposed.clear();
    this.exposed.add().to = this.length;
  }

  isExposedBetween(from: f32, to: f32): bool {
    const at = this.firstEndingAfter(from);
    return at < this.exposed.length && this.exposed[at].from < to;
  }

  /** Hides the stretches that have a polygon just outside them. Returns false if it is sure that there were none. */
  hideBy(index: i32): bool {
    const other = this.polygons.all[index];
    if (this.tried[index] == this.serial || !overlaps(other.box, this.box)) return false;
    this.tried[index] = this.serial;
    const near = this.near;
    const outX = near * this.alongY;
    const outY = -near * this.alongX;
    const cuts = this.cutsBy(other);
    let start: f32 = 0;
    for (let at = 0; at < cuts.length; at++) {
      const end = cuts[at];
      if (end - start <= near) continue;
      const x: f32 = this.x + 0.5 * (start + end) * this.alongX;
      const y: f32 = this.y + 0.5 * (start + end) * this.alongY;
      if (this.polygons.contains(other, x + outX, y + outY)) this.hide(start, end);
      else if (index < this.owner && this.polygons.contains(other, x - outX, y - outY)) this.yieldTo(index, start, end);
      start = end;
    }
    return true;
  }

  /**
   * Of two sides that lie on each other and face the same way, the earlier polygon's stays. But a side yields only to
   * what is in the outline, or three that are each a hair outside the last would all hide one another.
   */
  private yieldTo(index: i32, start: f32, end: f32): void {
    const edges = this.edges;
    for (let at = edges.firstOf[index]; at < edges.firstOf[index + 1]; at++) {
      const edge = edges.all[at];
      const from = max(start, this.distanceOf(edge.fromX, edge.fromY));
      const to = min(end, this.distanceOf(edge.toX, edge.toY));
      const x: f32 = this.x + 0.5 * (from + to) * this.alongX;
      const y: f32 = this.y + 0.5 * (from + to) * this.alongY;
      if (from < to && abs(edge.heightOf(x, y)) <= 2 * this.near) this.hide(from, to);
    }
  }

  /** Where a polygon's outline meets it, in order, and then its end. */
  private cutsBy(other: Polygon): List<f32> {
    const points = this.polygons.pointsOf(other);
    const cuts = this.cuts;
    cuts.clear();
    cuts.push(this.length);
    for (let at = 0, before = other.count - 1; at < other.count; before = at++) {
      const start = this.heightOf(points[before]);
      const end = this.heightOf(points[at]);
      let cut = this.distanceOf(points[before].x, points[before].y);
      if (abs(start) > this.near) {
        if (start * end >= 0 || abs(end) <= this.near) continue;
        cut += ((this.distanceOf(points[at].x, points[at].y) - cut) * start) / (start - end);
      }
      if (cut <= this.near || cut >= this.length - this.near) continue;
      let place = cuts.length;
      for (cuts.push(cut); place > 0 && cuts[place - 1] > cut; place--) cuts[place] = cuts[place - 1];
      cuts[place] = cut;
    }
    return cuts;
  }

  /** @inline */
  private heightOf(point: Point): f32 {
    return (point.x - this.x) * this.alongY - (point.y - this.y) * this.alongX;
  }

  /** @inline */
  private distanceOf(x: f32, y: f32): f32 {
    return (x - this.x) * this.alongX + (y - this.y) * this.alongY;
  }

  /** Takes a stretch out of `exposed`, with any sliver that it would leave. */
  hide(from: f32, to: f32): void {
    const exposed = this.exposed;
    const first = this.firstEndingAfter(from);
    let last = first;
    while (last < exposed.length && exposed[last].from < to) last++;
    if (last == first) return;
    const start = exposed[first].from;
    const end = exposed[last - 1].to;
    const hasHead = from - start > this.near;
    const hasTail = end - to > this.near;
    const next = first + i32(hasHead) + i32(hasTail);
    const rest = exposed.length - last;
    exposed.resize(next + rest);
    if (rest > 0) memory.copy(exposed.items.address(next), exposed.items.address(last), usize(rest) * exposed.stride);
    if (hasHead) exposed[first].to = from;
    if (!hasTail) return;
    exposed[next - 1].from = to;
    exposed[next - 1].to = end;
  }

  private firstEndingAfter(distance: f32): i32 {
    let low = 0;
    for (let high = this.exposed.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.exposed[middle].to > distance) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
