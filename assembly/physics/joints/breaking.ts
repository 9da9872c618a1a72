// A joint's force is that of a step's last substep. A hit can be over before then, so a joint also breaks if one instant
// gives it more impulse than its `breakForce` would in the whole step.

import { xOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { dot, lanesOf, mul } from "../../math/wide";
import { Coordinate, Row } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Joint, JointFlag, LINKS } from "./joint";
import { jointBatchAt } from "./joint-solver";
import { PinBatch } from "./pins";
import { SlideBatch } from "./slides";

export function noteJolt(solver: Solver, row: Row, impulse: f32): void {
  if (row.isContact || row.coordinate == Coordinate.Turn) return;
  if (abs(impulse) > row.joint.breakForce * xOf(solver.stepTime)) row.joint.mark(JointFlag.Snapped, true);
}

/** Follows each substep, if any joint can break. */
export function noteJolts(solver: Solver): void {
  const joints = solver.joints;
  for (let i = 0; i < joints.exactRows.length; i++) noteJolt(solver, joints.exactRows[i], joints.exactRows[i].impulse);
  for (let index = 0; index < joints.batchCount; index++) {
    const batch = jointBatchAt(joints, index);
    const isSlide = index >= joints.firstSlide;
    const x = isSlide ? changetype<SlideBatch>(batch).along.impulse : changetype<PinBatch>(batch).impulseX;
    const y = isSlide ? changetype<SlideBatch>(batch).across.impulse : changetype<PinBatch>(batch).impulseY;
    const most = mul(batch.sources.fourth(LINKS), solver.stepTime);
    for (let lanes = lanesOf(f32x4.gt(dot(x, y, x, y), mul(most, most))); lanes; lanes &= lanes - 1) {
      changetype<Joint>(batch.sources.at(ctz(lanes))).mark(JointFlag.Snapped, true);
    }
  }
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
