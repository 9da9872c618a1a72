// How fast two bodies must close for that to be an impact. Anything slower is left to the substeps.

import { lengthOf } from "../../math/scalar";
import { div, greater, mul, splat, sub } from "../../math/wide";
import { Settings } from "../settings";

/** Meters a second. */
const SLOWEST_BOUNCE: f32 = 0.02;
const SLOWEST_PINCH: f32 = 0.1;
const SLOWEST_LOADED: f32 = 0.5;
/** A hit slower than a fall of this many seconds, times the share that a bounce loses, settles instead. */
const SETTLING_TIME: f32 = 0.1;
/**
 * In substeps. A joint, or a point with a load, cannot be left out of a substep, whose end would brake it. So it hits
 * when it is this near.
 */
export const NOTICE: f32 = 2;

@unmanaged
export class Speeds {
  slowestBounce!: f32;
  settling!: f32;
  /** A rebound that would rise by less than the slop is not worth making. */
  faintestRebound!: f32;
  /** See `pinches.ts`. */
  slowestPinch!: f32;
  /** What bears a load takes a real blow, or the solver's noise would keep a pile astir. */
  slowestLoaded!: f32;
  /** The speed that a contact must hold back in a substep, to count as a support. */
  slightestLoad!: f32;

  set(settings: Settings, substep: f32): void {
    const gravity = lengthOf(settings.gravityX, settings.gravityY);
    this.slowestBounce = SLOWEST_BOUNCE * settings.meter;
    this.settling = SETTLING_TIME * gravity;
    this.faintestRebound = sqrt<f32>(2 * settings.slop * gravity);
    this.slowestPinch = max(this.faintestRebound, SLOWEST_PINCH * settings.meter);
    this.slowestLoaded = max(this.settling, SLOWEST_LOADED * settings.meter);
    this.slightestLoad = gravity > 0 ? 0.25 * gravity * substep : f32.POSITIVE_INFINITY;
  }
}

/** For four contacts. It is no number for those with no restitution. */
export function slowestBounceOf(speeds: Speeds, restitution: v128): v128 {
  const faint = div(splat(speeds.faintestRebound), restitution);
  const settling = mul(sub(splat(1), restitution), greater(splat(speeds.settling), faint));
  return v128.or(greater(splat(speeds.slowestBounce), settling), f32x4.eq(restitution, splat(0)));
}
