// Where two hulls touch: a normal and up to two points, in the frame that both are given in.

import { clampTo, greaterOf, lengthOf, lesserOf, pick, signOf } from "../math/scalar";
import { dot, lanesOf, least, lesser, splat } from "../math/wide";
import { Span } from "../memory/span";
import { ALIGNED, findBestEdge, Gap, refineGap } from "./gap";
import { AFTER, BEFORE, Hull } from "./hull";

/** Read as one vector by the solver. */
@unmanaged
export class ManifoldPoint {
  /** Midway between the surfaces. */
  x!: f32;
  y!: f32;
  separation!: f32;
  /** Along the normal, kept for the next step to start from. */
  force!: f32;

  /** @inline */
  set(x: f32, y: f32, separation: f32): void {
    this.x = x;
    this.y = y;
    this.separation = separation;
  }
}

@unmanaged
export class Manifold {
  /** From A towards B. */
  normalX!: f32;
  normalY!: f32;
  frictionForce!: f32;
  pointCount!: i32;
  /** Ordered along the tangent, so that each is the same point from step to step. */
  private points0!: v128;
  private points1!: v128;

  /** Of the deepest point, negative for a gap. There must be a point. @inline */
  get depth(): f32 {
    return -lesserOf(this.point(0).separation, this.point(this.pointCount - 1).separation);
  }

  /** @inline */
  point(index: i32): ManifoldPoint {
    return changetype<ManifoldPoint>(changetype<usize>(this) + offsetof<Manifold>("points0") + (usize(index) << 4));
  }
}

/** The sine of the angle by which a normal may pass a neighboring link's and still be this link's. */
const CORNER_OVERLAP: f32 = 0.01;
/** In tolerances: an overlap of two corners that is not worth a contact. */
const GRAZE: f32 = 10;

/** Of a hull's points, or of its normals, the first that is lowest along a direction. @inline */
function lowestOf(hull: Hull, xs: Span<f32>, ys: Span<f32>, x: f32, y: f32): i32 {
  const first = dot(xs.load4(0), ys.load4(0), splat(x), splat(y));
  const last = dot(xs.load4(hull.lastFour), ys.load4(hull.lastFour), splat(x), splat(y));
  const lowest = splat(least(lesser(first, last)));
  return ctz(lanesOf(f32x4.eq(first, lowest)) | (lanesOf(f32x4.eq(last, lowest)) << 4)) & 7;
}

/** The part of the other hull's facing edge that lies over `edge`. */
export function clipToEdge(
  out: Manifold,
  owner: Hull,
  edge: i32,
  other: Hull,
  isOfB: bool,
  margin: f32,
  tolerance: f32,
): void {
  const normalX = owner.normalX[edge];
  const normalY = owner.normalY[edge];
  const length = owner.length[edge];
  // The facing edge runs the opposite way, so its end comes first.
  const last = lowestOf(other, other.normalX, other.normalY, normalX, normalY);
  const first = other.next(last);
  const firstX = other.x[first] - owner.x[edge];
  const firstY = other.y[first] - owner.y[edge];
  const lastX = other.x[last] - owner.x[edge];
  const lastY = other.y[last] - owner.y[edge];
  const firstAlong = firstY * normalX - firstX * normalY;
  const lastAlong = lastY * normalX - lastX * normalY;
  if (lastAlong < -tolerance || firstAlong > length + tolerance) return;

  const firstHeight = firstX * normalX + firstY * normalY;
  const lastHeight = lastX * normalX + lastY * normalY;
  const span = lastAlong - firstAlong;
  const low = greaterOf(0, firstAlong);
  const high = lesserOf(lastAlong, length);
  // Two sharp corners that barely overlap slip past each other, or a box would trip on the joins of a tiled floor.
  const graze = GRAZE * tolerance;
  if (high - low < graze && min(span, length) > 4 * graze && owner.radius + other.radius == 0) return;
  const isEndOn = span <= tolerance;
  const slope: f32 = isEndOn ? 0 : (lastHeight - firstHeight) / span;
  const baseHeight = isEndOn ? min(firstHeight, lastHeight) : firstHeight;

  out.normalX = signOf(!isOfB) * normalX;
  out.normalY = signOf(!isOfB) * normalY;
  for (let end = 0; end < (high - low > tolerance ? 2 : 1); end++) {
    const along = pick(end == i32(isOfB), low, high);
    const height = baseHeight + slope * (along - firstAlong);
    const separation = height - owner.radius - other.radius;
    if (separation > margin) continue;
    const midway = owner.radius + 0.5 * separation;
    const x = owner.x[edge] - normalY * along + normalX * midway;
    const y = owner.y[edge] + normalX * along + normalY * midway;
    out.point(out.pointCount++).set(x, y, separation);
  }
}

function touchAtCorner(out: Manifold, gap: Gap, a: Hull, b: Hull, margin: f32): void {
  const separation = gap.distance - a.radius - b.radius;
  if (separation > margin) return;
  const midway = a.radius + 0.5 * separation;
  out.normalX = gap.normalX;
  out.normalY = gap.normalY;
  out.pointCount = 1;
  out.point(0).set(gap.x + gap.normalX * midway, gap.y + gap.normalY * midway, separation);
}

/** @inline */
export function isBehindLink(link: Hull, x: f32, y: f32): bool {
  return link.normalX[0] * (x - link.x[0]) + link.normalY[0] * (y - link.y[0]) < 0;
}

/**
 * A link may push only along normals that the whole chain has: its own, and those that sweep round a
 * convex corner. Any other would be a ghost collision with a join. Returns whether a contact remains.
 */
function smoothJoin(gap: Gap, link: Hull): bool {
  const faceX = link.normalX[0];
  const faceY = link.normalY[0];
  if (gap.normalX * faceX + gap.normalY * faceY <= ALIGNED) {
    const isAtEnd = faceX * gap.normalY - faceY * gap.normalX > 0;
    const side: f32 = isAtEnd ? 1 : -1;
    const nextX = link.normalX[isAtEnd ? AFTER : BEFORE];
    const nextY = link.normalY[isAtEnd ? AFTER : BEFORE];
    const isConvex =
      side * (faceX * nextY - faceY * nextX) > CORNER_OVERLAP || faceX * nextX + faceY * nextY < -ALIGNED;
    if (isConvex) return side * (gap.normalX * nextY - gap.normalY * nextX) >= -CORNER_OVERLAP;
    gap.edge = gap.isEdgeOfB = 0;
    gap.isFace = 1;
  }
  return true;
}

/** After `findBestEdge`: whether the other's nearest point lies over the edge, so that the edge's gap is the true one. */
function liesOverEdge(owner: Hull, edge: i32, other: Hull): bool {
  const normalX = owner.normalX[edge];
  const normalY = owner.normalY[edge];
  const nearest = lowestOf(other, other.x, other.y, normalX, normalY);
  const along = (other.y[nearest] - owner.y[edge]) * normalX - (other.x[nearest] - owner.x[edge]) * normalY;
  return along >= 0 && along <= owner.length[edge];
}

/** After `findBestEdge`, for a circle: the nearest point of the hull is on that edge. @inline */
function refineForCircle(gap: Gap, hull: Hull, x: f32, y: f32, tolerance: f32): void {
  const edge = gap.edge;
  const foot = (y - hull.y[edge]) * gap.normalX - (x - hull.x[edge]) * gap.normalY;
  const along = clampTo(foot, 0, hull.length[edge]);
  gap.x = hull.x[edge] - gap.normalY * along;
  gap.y = hull.y[edge] + gap.normalX * along;
  if (along == foot || gap.distance < -tolerance) return;
  const distance = lengthOf(x - gap.x, y - gap.y);
  if (distance < 2 * tolerance) return;
  gap.isFace = 0;
  gap.distance = distance;
  gap.normalX = (x - gap.x) / distance;
  gap.normalY = (y - gap.y) / distance;
}

/** Only `a` may be a link, and only `b` a circle. Points up to `margin` apart count. */
export function collideHulls(out: Manifold, gap: Gap, a: Hull, b: Hull, margin: f32, tolerance: f32): void {
  out.pointCount = 0;
  if (a.isLink && isBehindLink(a, b.middleX, b.middleY)) return;
  findBestEdge(gap, a, b, tolerance);
  const radii = a.radius + b.radius;
  if (gap.distance - radii > margin) return;
  if (b.count == 1 && a.count > 1 && !a.isLink) {
    refineForCircle(gap, a, b.middleX, b.middleY, tolerance);
    return touchAtCorner(out, gap, a, b, margin);
  }
  let isRefined = radii > 0 && gap.distance >= -tolerance;
  if (isRefined && a.count > 1) isRefined = !liesOverEdge(gap.isEdgeOfB ? b : a, gap.edge, gap.isEdgeOfB ? a : b);
  if (isRefined) refineGap(gap, a, b, tolerance);
  if (a.isLink && !smoothJoin(gap, a)) return;

  if (!gap.isFace) return touchAtCorner(out, gap, a, b, margin);
  const isOfB = gap.isEdgeOfB != 0;
  clipToEdge(out, isOfB ? b : a, gap.edge, isOfB ? a : b, isOfB, margin, tolerance);
  // A round end just past the edge, at an angle too slight to have counted as a corner.
  const isBesideEdge = out.pointCount == 0 && isRefined && gap.distance >= 2 * tolerance;
  const isTrueNormal = !a.isLink || gap.normalX * a.normalX[0] + gap.normalY * a.normalY[0] > ALIGNED;
  if (isBesideEdge && isTrueNormal) touchAtCorner(out, gap, a, b, margin);
}
