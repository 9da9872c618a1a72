// The time at which two moving hulls first come within a given distance, by conservative advancement (Brian Mirtich).
// The direction in which they are nearest separates them until some corner crosses it, and no corner can do that
// sooner than its speed and a bound on its acceleration allow.

import { placeX, placeY, Pose, poseAt, relativePose, turnX, turnY, unturnX, unturnY } from "../math/pose";
import { lengthOf } from "../math/scalar";
import { add, addProduct, cross, div, dot, greater, least, lesser, mul, splat, sub } from "../math/wide";
import { Gap, measureGap } from "./gap";
import { Hull } from "./hull";

/** Later than any time within the motion, which runs from 0 to 1. */
export const NEVER: f32 = 2;
/** Only many turns beside a surface need this many. Stopping then is early, never late. */
const MAX_ADVANCES = 48;

/** A steady motion of a frame: its pivot goes in a straight line, and it turns about that. */
@unmanaged
export class Motion {
  /** The first angle's cosine and sine, as a pose has them. */
  private rotation!: Pose;
  /** Where the pivot starts. */
  x!: f32;
  y!: f32;
  angle!: f32;
  dx!: f32;
  dy!: f32;
  turn!: f32;
  /** In the frame. */
  pivotX!: f32;
  pivotY!: f32;

  set(x: f32, y: f32, angle: f32, dx: f32, dy: f32, turn: f32): Motion {
    return this.setTurned(x, y, angle, dx, dy, turn, poseAt(0, 0, angle));
  }

  /** The same, given any pose that has that angle. @inline */
  setTurned(x: f32, y: f32, angle: f32, dx: f32, dy: f32, turn: f32, rotation: Pose): Motion {
    this.rotation = rotation;
    this.x = x;
    this.y = y;
    this.angle = angle;
    this.dx = dx;
    this.dy = dy;
    this.turn = turn;
    this.pivotX = this.pivotY = 0;
    return this;
  }

  /** Moves the pivot away from the origin, keeping the first and last poses. */
  about(x: f32, y: f32): Motion {
    if (x == 0 && y == 0) return this;
    const start = this.poseAt(0);
    const end = this.poseAt(1);
    this.x = placeX(start, x, y);
    this.y = placeY(start, x, y);
    this.dx += turnX(end, x, y) - turnX(start, x, y);
    this.dy += turnY(end, x, y) - turnY(start, x, y);
    this.pivotX = x;
    this.pivotY = y;
    return this;
  }

  poseAt(time: f32): Pose {
    const turn = time * this.turn;
    const rotation = turn == 0 ? this.rotation : poseAt(0, 0, this.angle + turn);
    const pivot = v128.shuffle<f32>(
      f32x4(this.x + time * this.dx, this.y + time * this.dy, 0, 0),
      rotation,
      0,
      1,
      6,
      7,
    );
    return sub(pivot, f32x4(turnX(pivot, this.pivotX, this.pivotY), turnY(pivot, this.pivotX, this.pivotY), 0, 0));
  }
}

/** @inline */
function distancesFrom(xs: v128, ys: v128, x: f32, y: f32): v128 {
  const dx = sub(xs, splat(x));
  const dy = sub(ys, splat(y));
  return f32x4.sqrt(dot(dx, dy, dx, dy));
}

/** Fill in the motions, then ask. `gap` is left as it was at the time returned, in A's frame. */
@unmanaged
export class Sweep {
  /** At the time last asked about: A, and B as A sees it. */
  frame!: Pose;
  relative!: Pose;
  motionA!: Motion;
  motionB!: Motion;
  gap!: Gap;
  placed!: Hull;
  tolerance!: f32;

  gapAt(a: Hull, b: Hull, time: f32): f32 {
    this.frame = this.motionA.poseAt(time);
    this.relative = relativePose(this.frame, this.motionB.poseAt(time));
    return measureGap(this.gap, a, this.placed.place(b, this.relative), this.tolerance);
  }

  /** When the gap first falls to `target` while closing, or NEVER if that is after `latest`. */
  timeOfImpact(a: Hull, b: Hull, target: f32, latest: f32): f32 {
    return this.advanceFrom(a, b, this.gapAt(a, b, 0), target, latest);
  }

  /** The same, for a caller that has just asked for the gap at time 0. */
  advanceFrom(a: Hull, b: Hull, gap: f32, target: f32, latest: f32): f32 {
    let time: f32 = 0;
    for (let advance = 0; advance < MAX_ADVANCES; advance++) {
      const safe = this.safeTime(a, gap - target);
      if (safe == 0) break;
      time += safe;
      if (!(time <= latest)) return NEVER;
      gap = this.gapAt(a, b, time);
    }
    return time;
  }

  /** After `gapAt`: for how long the gap cannot shrink by `room`. 0 if none is left and it is shrinking. */
  private safeTime(a: Hull, room: f32): f32 {
    const motionA = this.motionA;
    const motionB = this.motionB;
    const pivotBX = placeX(this.relative, motionB.pivotX, motionB.pivotY);
    const pivotBY = placeY(this.relative, motionB.pivotX, motionB.pivotY);
    const dx = unturnX(this.frame, motionB.dx - motionA.dx, motionB.dy - motionA.dy);
    const dy = unturnY(this.frame, motionB.dx - motionA.dx, motionB.dy - motionA.dy);
    const normalX = splat(this.gap.normalX);
    const normalY = splat(this.gap.normalY);
    const linear = splat(dx * this.gap.normalX + dy * this.gap.normalY);

    // The direction turns with the hull whose face it is, and the other's corners approach it.
    const isOfB = this.gap.isFace && this.gap.isEdgeOfB;
    const corners = isOfB ? a : this.placed;
    const sign = splat(isOfB ? -1 : 1);
    const faceTurn = splat(abs(isOfB ? motionB.turn : motionA.turn));
    const cornerTurn = splat(abs(isOfB ? motionA.turn : motionB.turn));
    let lowest = splat(f32.MAX_VALUE);
    for (let i = 0; i < i32(corners.count); i += 4) {
      lowest = lesser(lowest, mul(sign, dot(normalX, normalY, corners.x.load4(i), corners.y.load4(i))));
    }
    const level = splat(least(lowest) - room);

    const tolerance = splat(this.tolerance);
    let safe = splat(NEVER);
    for (let i = 0; i < i32(corners.count); i += 4) {
      const x = corners.x.load4(i);
      const y = corners.y.load4(i);
      const height = sub(mul(sign, dot(normalX, normalY, x, y)), level);
      const armA = cross(sub(x, splat(motionA.pivotX)), sub(y, splat(motionA.pivotY)), normalX, normalY);
      const armB = cross(sub(x, splat(pivotBX)), sub(y, splat(pivotBY)), normalX, normalY);
      const rise = add(linear, cross(armB, armA, splat(motionA.turn), splat(motionB.turn)));
      if (v128.any_true(v128.and(f32x4.le(height, tolerance), f32x4.lt(add(rise, tolerance), splat(0))))) return 0;

      const fromA = distancesFrom(x, y, motionA.pivotX, motionA.pivotY);
      const fromB = distancesFrom(x, y, pivotBX, pivotBY);
      const swing = mul(cornerTurn, isOfB ? fromA : fromB);
      const speed = add(splat(lengthOf(dx, dy)), swing);
      const whirl = addProduct(add(speed, speed), faceTurn, add(isOfB ? fromB : fromA, speed));
      const acceleration = dot(cornerTurn, faceTurn, swing, whirl);
      // The root of height + rise t - acceleration t² / 2, in the form that holds with no acceleration.
      const twice = mul(greater(height, tolerance), splat(2));
      const root = f32x4.sqrt(dot(rise, twice, rise, acceleration));
      safe = lesser(safe, div(twice, greater(sub(root, rise), splat(1e-20))));
    }
    return least(safe);
  }
}
