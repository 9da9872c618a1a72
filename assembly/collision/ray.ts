import { add, div, dot, lanesOf, mul, splat, sub } from "../math/wide";
import { Span } from "../memory/span";
import { Hull } from "./hull";

/** A ray in a shape's own frame, and where it entered that shape. */
@unmanaged
export class LocalRay {
  x!: f32;
  y!: f32;
  dx!: f32;
  dy!: f32;
  /** The farthest fraction wanted, lowered by each hit. */
  fraction!: f32;
  normalX!: f32;
  normalY!: f32;
  private padding!: f32;
  private laneData!: v128;

  /** Room for a vector, whose lanes can then be indexed. @inline */
  get lanes(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + offsetof<LocalRay>("laneData"));
  }

  /** From outside only. */
  hitsCircle(centerX: f32, centerY: f32, radius: f32): bool {
    const fraction = this.entryInto(centerX, centerY, radius);
    if (!(fraction >= 0 && fraction <= this.fraction)) return false;
    this.fraction = fraction;
    this.normalX = (this.x - centerX + fraction * this.dx) / radius;
    this.normalY = (this.y - centerY + fraction * this.dy) / radius;
    return true;
  }

  /** From outside only: a ray that starts inside crosses no surface that faces it. */
  hitsHull(hull: Hull, tolerance: f32): bool {
    let isHit = false;
    for (let i = 0; i < i32(hull.count); i += 4) if (this.hitsEdges(hull, i, tolerance)) isHit = true;
    if (isHit || hull.radius == 0) return isHit;

    for (let i = 0, before = i32(hull.count) - 1; i < i32(hull.count); before = i++) {
      // Of a corner's disc, only the arc between its two edges is on the surface.
      const fraction = this.entryInto(hull.x[i], hull.y[i], hull.radius);
      const x = this.x - hull.x[i] + fraction * this.dx;
      const y = this.y - hull.y[i] + fraction * this.dy;
      const isOnArc =
        y * hull.normalX[i] <= x * hull.normalY[i] && y * hull.normalX[before] >= x * hull.normalY[before];
      if (isOnArc && this.hitsCircle(hull.x[i], hull.y[i], hull.radius)) return true;
    }
    return false;
  }

  /** Negative or NaN for a miss. Measured from the nearest point of the line, which keeps long rays precise. */
  private entryInto(centerX: f32, centerY: f32, radius: f32): f32 {
    const squaredLength = this.dx * this.dx + this.dy * this.dy;
    const nearest = ((centerX - this.x) * this.dx + (centerY - this.y) * this.dy) / squaredLength;
    const offX = this.x - centerX + nearest * this.dx;
    const offY = this.y - centerY + nearest * this.dy;
    return nearest - sqrt<f32>((radius * radius - offX * offX - offY * offY) / squaredLength);
  }

  /** The edges reach `tolerance` past their ends, so that no ray slips between two. @inline */
  private hitsEdges(hull: Hull, first: i32, tolerance: f32): bool {
    const normalX = hull.normalX.load4(first);
    const normalY = hull.normalY.load4(first);
    const startX = sub(splat(this.x), hull.x.load4(first));
    const startY = sub(splat(this.y), hull.y.load4(first));
    const rise = dot(normalX, normalY, splat(this.dx), splat(this.dy));
    const fractions = div(sub(splat(hull.radius), dot(normalX, normalY, startX, startY)), rise);
    const x = add(startX, mul(fractions, splat(this.dx)));
    const y = add(startY, mul(fractions, splat(this.dy)));
    const along = sub(mul(y, normalX), mul(x, normalY));

    const isAhead = v128.and(f32x4.ge(fractions, splat(0)), f32x4.le(fractions, splat(this.fraction)));
    const end = add(hull.length.load4(first), splat(tolerance));
    const isOnEdge = v128.and(f32x4.ge(along, splat(-tolerance)), f32x4.le(along, end));
    const lanes = lanesOf(v128.and(f32x4.lt(rise, splat(0)), v128.and(isAhead, isOnEdge))) & (hull.isLink ? 1 : 15);
    if (lanes == 0) return false;

    this.lanes.store4(0, fractions);
    const lane = ctz(lanes);
    this.fraction = abs(this.lanes[lane]);
    this.normalX = hull.normalX[first + lane];
    this.normalY = hull.normalY[first + lane];
    return true;
  }
}
