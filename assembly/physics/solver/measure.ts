// Where a row stands in the middle of a step.

import { cosAndSin } from "../../math/angle";
import { turnX, turnY, xOf, yOf } from "../../math/pose";
import { greaterOf, lengthOf } from "../../math/scalar";
import { splat, sub } from "../../math/wide";
import { Body } from "../body";
import { JointFlag } from "../joints/joint";
import { angleOf } from "../joints/position";
import { World } from "../world";
import { Coordinate, Row } from "./row";

/** @inline */
function rotationOf(body: Body, shift: v128): v128 {
  return v128.shuffle<f32>(splat(0), cosAndSin(body.angle + f32x4.extract_lane(shift, 2)), 0, 1, 4, 5);
}

/** From the center of mass to an anchor, and from the origin as the step began to that anchor, after a shift. */
function anchorOf(body: Body, anchorX: f32, anchorY: f32, shift: v128): v128 {
  const rotation = rotationOf(body, shift);
  const x = turnX(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const y = turnY(rotation, anchorX - body.centerX, anchorY - body.centerY);
  const centerX = turnX(body.pose, body.centerX, body.centerY) + xOf(shift);
  const centerY = turnY(body.pose, body.centerX, body.centerY) + yOf(shift);
  return f32x4(x, y, centerX + x, centerY + y);
}

function measureGap(row: Row, a: Body, b: Body, shiftA: v128, shiftB: v128): void {
  const joint = row.joint;
  const onA = anchorOf(a, joint.anchorAX, joint.anchorAY, shiftA);
  const onB = anchorOf(b, joint.anchorBX, joint.anchorBY, shiftB);
  const gapX = b.x - a.x + f32x4.extract_lane(sub(onB, onA), 2);
  const gapY = b.y - a.y + f32x4.extract_lane(sub(onB, onA), 3);
  let axisX: f32 = 1;
  let axisY: f32 = 0;
  if (joint.has(JointFlag.Radial)) {
    const length = greaterOf(lengthOf(gapX, gapY), 1e-12);
    axisX = gapX / length;
    axisY = gapY / length;
  } else if (joint.has(JointFlag.OnAxis)) {
    const rotation = rotationOf(a, shiftA);
    axisX = turnX(rotation, joint.axisX, joint.axisY);
    axisY = turnY(rotation, joint.axisX, joint.axisY);
  }
  const isAcross = row.coordinate == Coordinate.Y || row.coordinate == Coordinate.Across;
  const x = isAcross ? -axisY : axisX;
  const y = isAcross ? axisX : axisY;
  // An axis turns with A, so A's arm reaches to where B has slid. It reaches across a pin's error too, or the errors in a
  // loop of joints would keep the whole from turning.
  const slid = joint.has(JointFlag.OnAxis | JointFlag.Pinned) ? gapY * x - gapX * y : 0;
  row.error = x * gapX + y * gapY - row.target;
  row.gradientA = f32x4(-x, -y, yOf(onA) * x - xOf(onA) * y + slid, 0);
  row.gradientB = f32x4(x, y, xOf(onB) * y - yOf(onB) * x, 0);
}

/** Finds a row's error, gradients and responses once its bodies have shifted. */
export function measure(world: World, row: Row, shiftA: v128, shiftB: v128): void {
  if (row.isContact) {
    row.error = row.along(shiftA, shiftB) - row.target;
    return;
  }
  const a = world.bodies[row.joint.bodyA];
  const b = world.bodies[row.joint.bodyB];
  if (row.coordinate == Coordinate.Turn) {
    row.error = angleOf(world, row.joint) + f32x4.extract_lane(sub(shiftB, shiftA), 2) - row.target;
    row.gradientA = f32x4(0, 0, -1, 0);
    row.gradientB = f32x4(0, 0, 1, 0);
  } else {
    measureGap(row, a, b, shiftA, shiftB);
  }
  row.aim(world.solver, row.gradientA, row.gradientB);
}
