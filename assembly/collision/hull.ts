import { between, Box } from "../math/box";
import { cosOf, placeX, placeY, Pose, sinOf, xOf, yOf } from "../math/pose";
import { lengthOf, lesserOf } from "../math/scalar";
import { add, column0, column1, column2, column3, greater, lesser, neg, rotatedX, rotatedY, splat } from "../math/wide";
import { Span } from "../memory/span";
import { SelfTracked } from "../memory/tracked";

/** Two vectors' worth. @host */
export const MAX_VERTICES = 8;
/** A link keeps the normals of the edges before and after it in the vector that its two points leave unused. */
export const BEFORE = 4;
export const AFTER = 5;

/**
 * The one kind of geometry: a convex core of 1 to 8 points, grown by a radius. One point is a circle,
 * two are a capsule or a segment. Edge i runs from point i to the next. Unused lanes repeat the first.
 */
@unmanaged
export class Hull extends SelfTracked {
  count!: u8;
  /** A link of a chain is solid only on the side of its first normal. */
  isLink!: u8;
  /** How many shapes share it, if it is one of a world's. */
  users!: u16;
  radius!: f32;
  /** The mean of the points. */
  middleX!: f32;
  middleY!: f32;

  private x0!: v128;
  private x4!: v128;
  private y0!: v128;
  private y4!: v128;
  private normalX0!: v128;
  private normalX4!: v128;
  private normalY0!: v128;
  private normalY4!: v128;
  private length0!: v128;
  private length4!: v128;

  /** @inline */
  get x(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Hull>("x0"));
  }

  /** @inline */
  get y(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Hull>("y0"));
  }

  /** Outwards. An edge's direction is (-normalY, normalX). @inline */
  get normalX(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Hull>("normalX0"));
  }

  /** @inline */
  get normalY(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Hull>("normalY0"));
  }

  /** @inline */
  get length(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<Hull>("length0"));
  }

  /** @inline */
  next(index: i32): i32 {
    return index + 1 < i32(this.count) ? index + 1 : 0;
  }

  /** Where its last four points start, which may be its first. Going over those twice is cheaper than a branch. @inline */
  get lastFour(): i32 {
    return (i32(this.count) - 1) & 4;
  }

  /** Both must have come from `build`. */
  equals(other: Hull): bool {
    for (let at = offsetof<Hull>("radius"); at < offsetof<Hull>(); at += sizeof<i32>()) {
      if (load<i32>(changetype<usize>(this) + at) != load<i32>(changetype<usize>(other) + at)) return false;
    }
    return this.count == other.count && this.isLink == other.isLink;
  }

  /** For a link, the points before and after it follow its own two. */
  build(xs: Span<f32>, ys: Span<f32>, count: i32, radius: f32, isLink: bool): void {
    this.count = u8(count);
    this.isLink = u8(isLink);
    this.radius = radius;
    this.middleX = this.middleY = 0;
    for (let lane = 0; lane < MAX_VERTICES; lane++) {
      const from = lane < count ? lane : 0;
      const to = this.next(from);
      this.x[lane] = xs[from];
      this.y[lane] = ys[from];
      this.setEdge(lane, xs[to] - xs[from], ys[to] - ys[from]);
      if (lane >= count) continue;
      this.middleX += xs[lane] / f32(count);
      this.middleY += ys[lane] / f32(count);
    }
    if (!isLink) return;
    this.setEdge(BEFORE, xs[0] - xs[2], ys[0] - ys[2]);
    this.setEdge(AFTER, xs[3] - xs[1], ys[3] - ys[1]);
  }

  setCircle(x: f32, y: f32, radius: f32): Hull {
    this.count = 1;
    this.isLink = 0;
    this.radius = radius;
    this.middleX = x;
    this.middleY = y;
    this.x0 = splat(x);
    this.y0 = splat(y);
    this.normalX0 = splat(1);
    this.normalY0 = this.length0 = splat(0);
    return this;
  }

  /** Becomes `source`, moved out of the frame `pose`. `source` may be itself. */
  place(source: Hull, pose: Pose): Hull {
    const middleX = placeX(pose, source.middleX, source.middleY);
    this.middleY = placeY(pose, source.middleX, source.middleY);
    this.middleX = middleX;
    this.count = source.count;
    this.isLink = source.isLink;
    this.radius = source.radius;
    const cos = splat(cosOf(pose));
    const sin = splat(sinOf(pose));
    for (let i = 0; i < i32(source.count); i += 4) {
      const x = source.x.load4(i);
      const y = source.y.load4(i);
      const normalX = source.normalX.load4(i);
      const normalY = source.normalY.load4(i);
      this.x.store4(i, add(rotatedX(x, y, cos, sin), splat(xOf(pose))));
      this.y.store4(i, add(rotatedY(x, y, cos, sin), splat(yOf(pose))));
      this.normalX.store4(i, rotatedX(normalX, normalY, cos, sin));
      this.normalY.store4(i, rotatedY(normalX, normalY, cos, sin));
      this.length.store4(i, source.length.load4(i));
    }
    return this;
  }

  /** The box around the core, in the frame outside `pose`. */
  coreBox(pose: Pose): Box {
    const cos = splat(cosOf(pose));
    const sin = splat(sinOf(pose));
    const firstX = rotatedX(this.x0, this.y0, cos, sin);
    const firstY = rotatedY(this.x0, this.y0, cos, sin);
    const lastX = rotatedX(this.x.load4(this.lastFour), this.y.load4(this.lastFour), cos, sin);
    const lastY = rotatedY(this.x.load4(this.lastFour), this.y.load4(this.lastFour), cos, sin);
    const lowX = lesser(firstX, lastX);
    const lowY = lesser(firstY, lastY);
    // Negated, the highs are reduced by the same minimum as the lows.
    const highX = neg(greater(firstX, lastX));
    const highY = neg(greater(firstY, lastY));
    const lows = lesser(
      lesser(column0(lowX, lowY, highX, highY), column1(lowX, lowY, highX, highY)),
      lesser(column2(lowX, lowY, highX, highY), column3(lowX, lowY, highX, highY)),
    );
    return add(between(lows, neg(lows)), v128.shuffle<f32>(pose, pose, 0, 1, 0, 1));
  }

  /** How far a point is inside the nearest edge of the core. */
  depthOf(x: f32, y: f32): f32 {
    let depth = f32.MAX_VALUE;
    for (let i = 0; i < i32(this.count); i++) {
      depth = lesserOf(depth, this.normalX[i] * (this.x[i] - x) + this.normalY[i] * (this.y[i] - y));
    }
    return depth;
  }

  /** How far the lowest point of the core lies along a direction. */
  lowestAlong(x: f32, y: f32): f32 {
    let lowest = f32.MAX_VALUE;
    for (let i = 0; i < i32(this.count); i++) lowest = lesserOf(lowest, x * this.x[i] + y * this.y[i]);
    return lowest;
  }

  /** The radius of a disc about the middle that fits inside. */
  innerRadius(): f32 {
    return abs(this.depthOf(this.middleX, this.middleY)) + this.radius;
  }

  /** The distance from a point to the farthest point of the core. */
  reachFrom(x: f32, y: f32): f32 {
    let reach: f32 = 0;
    for (let i = 0; i < i32(this.count); i++) reach = max(reach, lengthOf(this.x[i] - x, this.y[i] - y));
    return reach;
  }

  private setEdge(lane: i32, dx: f32, dy: f32): void {
    const length = lengthOf(dx, dy);
    this.length[lane] = length;
    this.normalX[lane] = length > 0 ? dy / length : 1;
    this.normalY[lane] = length > 0 ? -dx / length : 0;
  }
}
