// A joint's force is that of a step's last substep. A hit can be over before then, so a joint also snaps if one instant
// gives it more impulse than its `breakForce` would in the whole step. It then holds nothing for the rest of the step.

import { xOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { dot, lanesOf, mul } from "../../math/wide";
import { Coordinate, Row } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { lanesWith } from "./freedom";
import { Joint, JointFlag, LINKS } from "./joint";
import { jointBatchAt } from "./joint-solver";
import { PinBatch, takeBackPins } from "./pins";
import { SlideBatch, takeBackSlides } from "./slides";

/** Over 1 if a row's impulse snaps its joint. */
export function overloadOf(solver: Solver, row: Row): f32 {
  if (row.isContact || row.coordinate == Coordinate.Turn) return 0;
  return abs(row.impulse) / (row.joint.breakForce * xOf(solver.stepTime) + f32.MIN_NORMAL_VALUE);
}

/** `releaseSnapped` must follow. */
export function snap(solver: Solver, joint: Joint): void {
  if (!joint.has(JointFlag.Snapped)) solver.joints.hasSnapped = true;
  joint.mark(JointFlag.Snapped, true);
}

/** `index` counts as in `jointBatchAt`. */
function releaseLanes(solver: Solver, index: i32): void {
  const joints = solver.joints;
  const batch = jointBatchAt(joints, index);
  const lanes = lanesWith(batch.sources, JointFlag.Snapped);
  if (!v128.any_true(lanes)) return;
  if (index >= joints.firstSlide) takeBackSlides(changetype<SlideBatch>(batch), solver.velocities.data, lanes);
  else takeBackPins(changetype<PinBatch>(batch), index >= joints.pins.length, solver.velocities.data, lanes);
  batch.inverseMassA = v128.andnot(batch.inverseMassA, lanes);
  batch.inverseMassB = v128.andnot(batch.inverseMassB, lanes);
  batch.inverseInertiaA = v128.andnot(batch.inverseInertiaA, lanes);
  batch.inverseInertiaB = v128.andnot(batch.inverseInertiaB, lanes);
}

/**
 * Takes back what the joints that have snapped did in the last substep, which the next would repeat, and leaves them no
 * way to move their bodies.
 */
export function releaseSnapped(solver: Solver): void {
  const joints = solver.joints;
  if (!joints.hasSnapped) return;
  joints.hasSnapped = false;
  for (let index = 0; index < joints.batchCount; index++) releaseLanes(solver, index);
  for (let i = 0; i < joints.exactRows.length; i++) {
    const row = joints.exactRows[i];
    if (!row.isContact && row.joint.has(JointFlag.Snapped)) {
      row.apply(solver.velocities.items, -row.impulse);
      row.impulse = 0;
      row.isWaiting = true;
    }
    joints.bands.factor(i);
  }
}

/** Follows each substep, if any joint can break. */
export function noteJolts(solver: Solver): void {
  const joints = solver.joints;
  const rows = joints.exactRows;
  for (let i = 0; i < rows.length; i++) if (overloadOf(solver, rows[i]) > 1) snap(solver, rows[i].joint);
  for (let index = 0; index < joints.batchCount; index++) {
    const batch = jointBatchAt(joints, index);
    const isSlide = index >= joints.firstSlide;
    const x = isSlide ? changetype<SlideBatch>(batch).along.impulse : changetype<PinBatch>(batch).impulseX;
    const y = isSlide ? changetype<SlideBatch>(batch).across.impulse : changetype<PinBatch>(batch).impulseY;
    const most = mul(batch.sources.fourth(LINKS), solver.stepTime);
    for (let lanes = lanesOf(f32x4.gt(dot(x, y, x, y), mul(most, most))); lanes; lanes &= lanes - 1) {
      snap(solver, changetype<Joint>(batch.sources.at(ctz(lanes))));
    }
  }
  releaseSnapped(solver);
}

/** Lists the joints that have broken, for the host to destroy. */
export function listBrokenJoints(world: World): void {
  const breakable = world.solver.joints.breakable;
  for (let i = 0; i < breakable.length; i++) {
    const joint = world.joints[breakable[i]];
    const isOverloaded = lengthOf(joint.forceX, joint.forceY) > joint.breakForce;
    if (isOverloaded || joint.has(JointFlag.Snapped)) world.broken.push(breakable[i]);
  }
}
