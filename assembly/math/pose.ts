// A position and a rotation in one vector: x, y, cos, sin.

import { cosAndSin } from "./angle";
import { addProduct, mul, neg } from "./wide";

export type Pose = v128;

/** @inline */
export function xOf(pose: Pose): f32 {
  return f32x4.extract_lane(pose, 0);
}

/** @inline */
export function yOf(pose: Pose): f32 {
  return f32x4.extract_lane(pose, 1);
}

/** @inline */
export function cosOf(pose: Pose): f32 {
  return f32x4.extract_lane(pose, 2);
}

/** @inline */
export function sinOf(pose: Pose): f32 {
  return f32x4.extract_lane(pose, 3);
}

export function poseAt(x: f32, y: f32, angle: f32): Pose {
  return v128.shuffle<f32>(f32x4(x, y, 0, 0), cosAndSin(angle), 0, 1, 4, 5);
}

/** A direction of the pose's frame, in the outer one. @inline */
export function turnX(pose: Pose, x: f32, y: f32): f32 {
  return cosOf(pose) * x - sinOf(pose) * y;
}

/** @inline */
export function turnY(pose: Pose, x: f32, y: f32): f32 {
  return sinOf(pose) * x + cosOf(pose) * y;
}

/** A direction of the outer frame, in the pose's. @inline */
export function unturnX(pose: Pose, x: f32, y: f32): f32 {
  return cosOf(pose) * x + sinOf(pose) * y;
}

/** @inline */
export function unturnY(pose: Pose, x: f32, y: f32): f32 {
  return cosOf(pose) * y - sinOf(pose) * x;
}

/** A point of the pose's frame, in the outer one. @inline */
export function placeX(pose: Pose, x: f32, y: f32): f32 {
  return xOf(pose) + turnX(pose, x, y);
}

/** @inline */
export function placeY(pose: Pose, x: f32, y: f32): f32 {
  return yOf(pose) + turnY(pose, x, y);
}

/** Two vectors (x, y), each turned a quarter turn from x towards y. @inline */
export function quarterTurned(vectors: v128): v128 {
  return v128.shuffle<f32>(neg(vectors), vectors, 1, 4, 3, 6);
}

/** Two vectors, turned by a pose. @inline */
export function turned(vectors: v128, pose: Pose): v128 {
  const cos = v128.shuffle<f32>(pose, pose, 2, 2, 2, 2);
  return addProduct(mul(vectors, cos), quarterTurned(vectors), v128.shuffle<f32>(pose, pose, 3, 3, 3, 3));
}

/** `pose` as seen from `frame`. Subtracting first keeps precision far from the origin. @inline */
export function relativePose(frame: Pose, pose: Pose): Pose {
  const offset = f32x4.sub(pose, v128.shuffle<f32>(frame, f32x4.splat(0), 0, 1, 4, 5));
  const swapped = v128.shuffle<f32>(offset, f32x4.neg(offset), 1, 4, 3, 6);
  const cos = v128.shuffle<f32>(frame, frame, 2, 2, 2, 2);
  const sin = v128.shuffle<f32>(frame, frame, 3, 3, 3, 3);
  return f32x4.add(f32x4.mul(cos, offset), f32x4.mul(sin, swapped));
}
