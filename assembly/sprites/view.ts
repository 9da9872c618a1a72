import { greater, splat, sub } from "../math/wide";

/** An upright box. @host */
@unmanaged
export class Box {
  left!: f32;
  top!: f32;
  right!: f32;
  bottom!: f32;
}

/**
 * What a camera sees: the box around its view, in world coordinates, and how it is drawn.
 * @host
 */
@unmanaged
export class View {
  left!: f32;
  top!: f32;
  right!: f32;
  bottom!: f32;

  /** How far the camera is from where it started, for parallax. */
  scrollX!: f32;
  scrollY!: f32;
  /** Device pixels per world unit. */
  pixelScale!: f32;
  /** Whether sprites stand on whole device pixels. */
  snaps!: i32;
  /** How far drawing is from the previous tick to the latest. */
  alpha!: f32;

  /** Whether it meets the parallelogram from `x, y` along two axes. @inline */
  sees(x: f32, y: f32, axes: v128): bool {
    const zero = f32x4.splat(0);
    const a = v128.shuffle<f32>(axes, axes, 0, 1, 0, 1);
    const b = v128.shuffle<f32>(axes, axes, 2, 3, 2, 3);
    // With the far sides negated, one comparison tests all four.
    const signs = f32x4(1, 1, -1, -1);
    const reach = f32x4.add(f32x4.pmax(f32x4.mul(a, signs), zero), f32x4.pmax(f32x4.mul(b, signs), zero));
    const sides = f32x4.add(f32x4.mul(f32x4(x, y, x, y), signs), reach);
    return i32x4.all_true(f32x4.ge(sides, f32x4.mul(v128.load(changetype<usize>(this)), signs)));
  }

  /** The nearest world coordinate that lies on a device pixel. @inline */
  snap(value: f32): f32 {
    return floor(value * this.pixelScale + 0.5) / this.pixelScale;
  }
}

/** A view, and what else packing needs, in every lane. It is kept in memory because V8 would work locals out again in each turn of a loop. */
@unmanaged
export class WideView {
  left!: v128;
  top!: v128;
  right!: v128;
  bottom!: v128;
  /** How far drawing is behind the latest tick. */
  lag!: v128;
  firstRegion!: v128;
  fullByte!: v128;
  rounder!: v128;

  set(view: View, firstRegion: i32): void {
    // Snapping may move an edge by this much.
    const slack: f32 = 2 / view.pixelScale;
    this.left = splat(view.left - slack);
    this.top = splat(view.top - slack);
    this.right = splat(view.right + slack);
    this.bottom = splat(view.bottom + slack);
    this.lag = splat(1 - view.alpha);
    this.firstRegion = i32x4.splat(firstRegion);
    this.fullByte = splat(255);
    this.rounder = splat(8388608);
  }

  /** How far outside each point is, along the axis on which that is farthest. @inline */
  distanceTo(x: v128, y: v128): v128 {
    return greater(greater(sub(this.left, x), sub(x, this.right)), greater(sub(this.top, y), sub(y, this.bottom)));
  }
}
