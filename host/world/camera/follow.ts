import { finite, nonNegative } from "../../common/check.js";
import type { Vec2 } from "../../common/geometry.js";
import { exp } from "../../math/exponential.js";
import type { Body } from "../physics/body.js";
import type { Sprite } from "../sprites/sprite.js";

/** How a camera follows. */
export interface CameraFollowOptions {
  /** The seconds in which it makes up 63% of its distance. With 0, the default, it keeps up exactly. */
  smoothing?: number;
  /** The size of a box in the middle of the view, in logical pixels, in which the target moves freely. */
  deadZone?: {
    /** The whole width of the zone. */
    width: number;
    /** The whole height of the zone. */
    height: number;
  };
  /** What to look at, from the target, in world units. */
  offset?: Vec2;
}

export interface Following {
  readonly target: Sprite | Body;
  readonly smoothing: number;
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly offsetX: number;
  readonly offsetY: number;
}

export function following(target: Sprite | Body, { smoothing = 0, deadZone, offset }: CameraFollowOptions): Following {
  return {
    target,
    smoothing: nonNegative(smoothing, "smoothing"),
    halfWidth: deadZone ? nonNegative(deadZone.width, "deadZone.width") / 2 : 0,
    halfHeight: deadZone ? nonNegative(deadZone.height, "deadZone.height") / 2 : 0,
    offsetX: offset ? finite(offset.x, "offset.x") : 0,
    offsetY: offset ? finite(offset.y, "offset.y") : 0,
  };
}

/** The share of the way that a step of `dt` covers. Two half steps cover as much as a whole one. */
export function shareOfWay(smoothing: number, dt: number): number {
  return smoothing ? 1 - exp(-dt / smoothing) : 1;
}

/** How far `distance` sticks out of a zone from `-half` to `half`. */
export function beyond(distance: number, half: number): number {
  return distance - Math.min(Math.max(distance, -half), half);
}

/** Keeps a view that reaches `half` either side of `center` within a span, or in its middle if that is too short. */
export function confine(center: number, half: number, start: number, length: number): number {
  return 2 * half >= length ? start + length / 2 : Math.min(Math.max(center, start + half), start + length - half);
}
