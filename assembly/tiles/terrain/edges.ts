// The exposed stretches of an outline, and how they join up into links.

import { grown } from "../../math/box";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Forest, Walk } from "./forest";
import { Polygons } from "./polygons";
import { boxAt } from "./terrain";

/** The sine of the angle within which one edge goes straight on from another. */
const STRAIGHT: f32 = 1e-4;
/** More than any `turnOf`. */
const NO_TURN: f32 = 3;

/** A stretch of the outline. What is solid is on its right. */
@unmanaged
export class Edge {
  fromX!: f32;
  fromY!: f32;
  toX!: f32;
  toY!: f32;
  /** A unit vector. */
  alongX!: f32;
  alongY!: f32;
  /** It is to become a link, and has not yet. The others are only there to be the links' neighbors. */
  isWanted!: i32;

  /** How far out of it a point is. @inline */
  heightOf(x: f32, y: f32): f32 {
    return (x - this.fromX) * this.alongY - (y - this.fromY) * this.alongX;
  }
}

@unmanaged
export class Edges {
  all!: List<Edge>;
  /** By polygon. */
  firstOf!: List<i32>;
  private near!: f32;
  /** One tree, with each edge's start and then its end. */
  private ends!: Forest;
  private root!: i32;
  private walk!: Walk;

  static create(arena: Arena): Edges {
    const edges = arena.record<Edges>(Keep.Scratch);
    edges.all = arena.list<Edge>(Keep.Scratch);
    edges.firstOf = arena.list<i32>(Keep.Scratch);
    edges.ends = Forest.create(arena);
    edges.walk = Walk.create(arena);
    return edges;
  }

  reset(near: f32): void {
    this.near = near;
    this.all.length = this.firstOf.length = 0;
  }

  /** Adds the wanted edges to `links`, moved by `x, y`: each as long as it can be, and each knowing its neighbors. */
  addLinks(links: Polygons, x: f32, y: f32, neighborDistance: f32): void {
    const edges = this.all;
    this.ends.clear();
    this.ends.begin();
    for (let at = 0; at < edges.length; at++) {
      this.ends.add(boxAt(edges[at].fromX, edges[at].fromY));
      this.ends.add(boxAt(edges[at].toX, edges[at].toY));
    }
    this.root = this.ends.plant();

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

  /** Of the edges that go on from one, or lead to it, the one that turns farthest towards the air; or NONE. */
  private adjoining(edge: Edge, isAfter: bool): i32 {
    const around = grown(isAfter ? boxAt(edge.toX, edge.toY) : boxAt(edge.fromX, edge.fromY), 3 * this.near);
    let best = NONE;
    let least = NO_TURN;
    for (let end = this.walk.start(this.ends, this.root, around); end != NONE; end = this.walk.next()) {
      const index = end >> 1;
      const other = this.all[index];
      if ((end & 1) == i32(isAfter) || other == edge) continue;
      const turn = isAfter ? turnOf(edge, other) : turnOf(other, edge);
      if (turn > least || (turn == least && index > best)) continue;
      least = turn;
      best = index;
    }
    return best;
  }

  private takeIfStraight(edge: Edge, index: i32): bool {
    if (index == NONE) return false;
    const other = this.all[index];
    if (!other.isWanted || abs(crossOf(edge, other)) > STRAIGHT || dotOf(edge, other) < 0) return false;
    // The next edge may run beside this one's line, a little off it.
    if (abs(edge.heightOf(other.fromX, other.fromY)) > this.near) return false;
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
