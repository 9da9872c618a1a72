// The outline of polygons that touch or overlap, so that no edge is left inside for anything to snag on.

import { Box, grown, maxXOf, maxYOf, minXOf, minYOf, overlaps, union } from "../../math/box";
import { lengthOf } from "../../math/scalar";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Point, Polygon, Polygons } from "./polygons";
import { boxAt } from "./terrain";

/** The sine of the angle within which one edge goes straight on from another. */
const STRAIGHT: f32 = 1e-4;
/** More than any `turnOf`. */
const NO_TURN: f32 = 3;

/** A stretch of the outline. What is solid is on its right. */
@unmanaged
class Edge {
  fromX!: f32;
  fromY!: f32;
  toX!: f32;
  toY!: f32;
  /** A unit vector. */
  alongX!: f32;
  alongY!: f32;
  /** It is to become a link, and has not yet. The others are only there to be the links' neighbors. */
  isWanted!: i32;
}

/** Distances along an edge. */
@unmanaged
class Stretch {
  from!: f32;
  to!: f32;
}

@unmanaged
export class Outliner {
  /** Only what lies in it becomes links. */
  private box!: Box;
  private polygons!: Polygons;
  private near!: f32;
  private edges!: List<Edge>;

  // The side of a polygon that is being looked at.
  private x!: f32;
  private y!: f32;
  private alongX!: f32;
  private alongY!: f32;
  private length!: f32;
  /** What nothing has hidden so far. */
  private exposed!: List<Stretch>;
  private cuts!: List<f32>;

  static create(arena: Arena): Outliner {
    const outliner = arena.record<Outliner>(Keep.Scratch);
    outliner.edges = arena.list<Edge>(Keep.Scratch);
    outliner.exposed = arena.list<Stretch>(Keep.Scratch);
    outliner.cuts = arena.list<f32>(Keep.Scratch);
    return outliner;
  }

  /** Finds the exposed edges. Those in `box` of the first `ownCount` polygons are wanted. */
  findEdges(polygons: Polygons, ownCount: i32, box: Box, near: f32, onlyTops: bool): void {
    this.polygons = polygons;
    this.box = box;
    this.near = near;
    this.edges.clear();
    for (let index = 0; index < polygons.all.length; index++) {
      const polygon = polygons.all[index];
      const points = polygons.pointsOf(polygon);
      for (let at = 0, before = polygon.count - 1; at < polygon.count; before = at++) {
        if (onlyTops && points[at].x - points[before].x <= near) continue;
        this.expose(index, points[before], points[at]);
        for (let n = 0; n < this.exposed.length; n++) this.addStretch(this.exposed[n], index < ownCount);
      }
    }
  }

  /** Adds the wanted edges to `links`, moved by `x, y`: each as long as it can be, and each knowing its neighbors. */
  addLinks(links: Polygons, x: f32, y: f32, neighborDistance: f32): void {
    const edges = this.edges;
    for (let seed = 0; seed < edges.length; seed++) {
      if (!edges[seed].isWanted) continue;
      edges[seed].isWanted = 0;
      let first = edges[seed];
      let before = this.adjoining(first, false);
      for (; this.takeIfStraight(edges[seed], before); before = this.adjoining(first, false)) first = edges[before];
      let last = edges[seed];
      let after = this.adjoining(last, true);
      for (; this.takeIfStraight(edges[seed], after); after = this.adjoining(last, true)) last = edges[after];

      // At an open end the outline turns back on itself, as a chain's does.
      const back = before == NONE ? neighborDistance : -neighborDistance;
      const on = after == NONE ? -neighborDistance : neighborDistance;
      const previous = before == NONE ? first : edges[before];
      const next = after == NONE ? last : edges[after];
      links.addPoint(x + first.fromX, y + first.fromY);
      links.addPoint(x + last.toX, y + last.toY);
      links.closeLink(
        x + first.fromX + back * previous.alongX,
        y + first.fromY + back * previous.alongY,
        x + last.toX + on * next.alongX,
        y + last.toY + on * next.alongY,
      );
    }
  }

  /** Leaves in `exposed` the stretches of a polygon's side that have nothing but air just outside them. */
  private expose(index: i32, from: Point, to: Point): void {
    this.x = from.x;
    this.y = from.y;
    this.length = lengthOf(to.x - from.x, to.y - from.y);
    this.alongX = (to.x - from.x) / this.length;
    this.alongY = (to.y - from.y) / this.length;
    this.exposed.clear();
    this.exposed.add().to = this.length;

    const all = this.polygons.all.items;
    if (all[index].isBare) return;
    const count = this.polygons.all.length;
    const box = grown(union(boxAt(from.x, from.y), boxAt(to.x, to.y)), this.near);
    // In a heap, the first few polygons hide most sides whole.
    for (let n = 1; n < count && this.exposed.length > 0; n++) {
      const other = all[n <= index ? index - n : index - n + count];
      if (overlaps(other.box, box) && !other.isBare && other.count > 2) this.hideBy(other, n <= index);
    }
  }

  /** Of two sides that lie on each other and face the same way, the earlier polygon's stays. */
  private hideBy(other: Polygon, isEarlier: bool): void {
    const near = this.near;
    const cuts = this.cutsBy(other);
    let start: f32 = 0;
    for (let at = 0; at < cuts.length; at++) {
      const end = cuts[at];
      if (end - start <= near) continue;
      const x: f32 = this.x + 0.5 * (start + end) * this.alongX;
      const y: f32 = this.y + 0.5 * (start + end) * this.alongY;
      const outX = near * this.alongY;
      const outY = -near * this.alongX;
      const isCovered = this.polygons.contains(other, x + outX, y + outY);
      if (isCovered || (isEarlier && this.polygons.contains(other, x - outX, y - outY))) this.hide(start, end);
      start = end;
    }
  }

  /** Where a polygon's outline meets the side, in order, and then the side's end. */
  private cutsBy(other: Polygon): List<f32> {
    const points = this.polygons.pointsOf(other);
    const cuts = this.cuts;
    cuts.clear();
    cuts.push(this.length);
    for (let at = 0, before = other.count - 1; at < other.count; before = at++) {
      const start = this.heightOf(points[before]);
      const end = this.heightOf(points[at]);
      let cut = this.distanceOf(points[before]);
      if (abs(start) > this.near) {
        if (start * end >= 0 || abs(end) <= this.near) continue;
        cut += ((this.distanceOf(points[at]) - cut) * start) / (start - end);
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
  private distanceOf(point: Point): f32 {
    return (point.x - this.x) * this.alongX + (point.y - this.y) * this.alongY;
  }

  private hide(from: f32, to: f32): void {
    const exposed = this.exposed;
    for (let at = exposed.length - 1; at >= 0; at--) {
      const start = exposed[at].from;
      const end = exposed[at].to;
      if (to <= start || from >= end) continue;
      store<u64>(exposed.items.address(at), load<u64>(exposed.items.address(--exposed.length)));
      this.keep(start, from);
      this.keep(to, end);
    }
  }

  private keep(from: f32, to: f32): void {
    if (to - from <= this.near) return;
    const stretch = this.exposed.add();
    stretch.from = from;
    stretch.to = to;
  }

  /** Parts a stretch where it enters and leaves the box. One along the box's border goes with its solid side. */
  private addStretch(stretch: Stretch, isOwn: bool): void {
    const near = this.near;
    const middle: f32 = 0.5 * (stretch.from + stretch.to);
    let enter = stretch.from;
    let leave = stretch.to;
    for (let axis = 0; axis < 2; axis++) {
      const origin = axis ? this.y : this.x;
      const along = axis ? this.alongY : this.alongX;
      const low = axis ? minYOf(this.box) : minXOf(this.box);
      const high = axis ? maxYOf(this.box) : maxXOf(this.box);
      if (abs(along) * (stretch.to - stretch.from) <= 0.1 * near) {
        const inward = axis ? this.alongX : -this.alongY;
        const place: f32 = origin + middle * along + 0.3 * near * inward;
        if (place < low || place >= high) isOwn = false;
      } else {
        enter = max(enter, ((along > 0 ? low : high) - origin) / along);
        leave = min(leave, ((along > 0 ? high : low) - origin) / along);
      }
    }
    if (!isOwn || leave - enter <= near) return this.addEdge(stretch.from, stretch.to, false);
    this.addEdge(stretch.from, enter, false);
    this.addEdge(enter, leave, true);
    this.addEdge(leave, stretch.to, false);
  }

  private addEdge(from: f32, to: f32, isWanted: bool): void {
    if (to - from <= this.near) return;
    const edge = this.edges.add();
    edge.fromX = this.snap(this.x + from * this.alongX);
    edge.fromY = this.snap(this.y + from * this.alongY);
    edge.toX = this.snap(this.x + to * this.alongX);
    edge.toY = this.snap(this.y + to * this.alongY);
    edge.alongX = this.alongX;
    edge.alongY = this.alongY;
    edge.isWanted = i32(isWanted);
  }

  /** So that edges that meet end at the very same point. @inline */
  private snap(value: f32): f32 {
    const step: f32 = this.near / 8;
    return nearest(value / step) * step + 0;
  }

  /** Of the edges that go on from one, or lead to it, the one that turns farthest towards the air; or NONE. */
  private adjoining(edge: Edge, isAfter: bool): i32 {
    const edges = this.edges.items;
    const reach: f32 = 3 * this.near;
    const x = isAfter ? edge.toX : edge.fromX;
    const y = isAfter ? edge.toY : edge.fromY;
    let best = NONE;
    let least = NO_TURN;
    for (let at = 0, count = this.edges.length; at < count; at++) {
      const other = edges[at];
      if (abs((isAfter ? other.fromX : other.toX) - x) > reach) continue;
      if (abs((isAfter ? other.fromY : other.toY) - y) > reach || other == edge) continue;
      const turn = isAfter ? turnOf(edge, other) : turnOf(other, edge);
      if (turn >= least) continue;
      least = turn;
      best = at;
    }
    return best;
  }

  private takeIfStraight(edge: Edge, index: i32): bool {
    if (index == NONE) return false;
    const other = this.edges[index];
    if (!other.isWanted || abs(crossOf(edge, other)) > STRAIGHT || dotOf(edge, other) < 0) return false;
    // The next edge may run beside this one's line, a little off it.
    const offset = (other.fromX - edge.fromX) * edge.alongY - (other.fromY - edge.fromY) * edge.alongX;
    if (abs(offset) > this.near) return false;
    other.isWanted = 0;
    return true;
  }
}

/** @inline */
function crossOf(a: Edge, b: Edge): f32 {
  return a.alongX * b.alongY - a.alongY * b.alongX;
}

/** @inline */
function dotOf(a: Edge, b: Edge): f32 {
  return a.alongX * b.alongX + a.alongY * b.alongY;
}

/** Grows with the angle from one edge to the next: below 0 towards the air, and 2 for turning right back. */
function turnOf(from: Edge, to: Edge): f32 {
  const bend: f32 = 1 - dotOf(from, to);
  return crossOf(from, to) < -STRAIGHT ? -bend : bend;
}
