// A joint's part in an impact. A spring has no time to act, and so has none.

import { Joint, JointFlag } from "../joints/joint";
import { slackOf } from "../joints/position";
import { measure } from "../solver/measure";
import { Coordinate, Law } from "../solver/row";
import { World } from "../world";
import { ImpactRow, Party } from "./party";

function addRow(world: World, party: Party, joint: Joint, coordinate: Coordinate, law: Law): ImpactRow {
  const solver = world.solver;
  const row = party.addRow(solver.moverOf[joint.bodyA], solver.moverOf[joint.bodyB], coordinate, law);
  row.joint = joint;
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  party.weigh(row);
  return row;
}

/** That of its `position`. @inline */
function coordinateOf(joint: Joint): Coordinate {
  return joint.has(JointFlag.Pinned) ? Coordinate.Turn : Coordinate.Along;
}

/** @inline */
function isFixed(joint: Joint): bool {
  return joint.isLocked || joint.min == joint.max;
}

/** A line of no length has no direction, and is a pin. */
function isPoint(world: World, joint: Joint): bool {
  return joint.has(JointFlag.Radial) && (joint.isLocked ? joint.rest : joint.max) <= world.settings.slop;
}

export function hasLocks(world: World, joint: Joint): bool {
  return joint.has(JointFlag.Pinned | JointFlag.OnAxis) || isFixed(joint) || isPoint(world, joint);
}

export function addLocks(world: World, party: Party, joint: Joint): void {
  const isCollapsed = isPoint(world, joint);
  if (joint.has(JointFlag.Pinned) || isCollapsed) {
    addRow(world, party, joint, Coordinate.X, Law.Locked);
    addRow(world, party, joint, Coordinate.Y, Law.Locked);
  }
  if (joint.has(JointFlag.OnAxis)) addRow(world, party, joint, Coordinate.Across, Law.Locked);
  if (joint.has(JointFlag.Parallel)) addRow(world, party, joint, Coordinate.Turn, Law.Locked);
  if (isFixed(joint) && !isCollapsed) addRow(world, party, joint, coordinateOf(joint), Law.Locked);
}

/** Adds rows for a motor, which holds its present speed, and for a limit that the joint is at. */
export function addPlay(world: World, party: Party, joint: Joint): void {
  if (!joint.hasPlay || isPoint(world, joint)) return;
  if (joint.maxForce > 0) {
    const coordinate = joint.has(JointFlag.Wheeled) ? Coordinate.Turn : coordinateOf(joint);
    const motor = addRow(world, party, joint, coordinate, Law.Grip);
    motor.strength = joint.maxForce;
    motor.offset = -motor.speedIn(world.solver.velocities.items);
  }
  if (isFixed(joint)) return;
  const count = party.rows.length;
  const limit = addRow(world, party, joint, coordinateOf(joint), Law.AtMost);
  const slack = slackOf(world, joint);
  if (limit.error < joint.min + slack) limit.law = Law.AtLeast;
  else if (limit.error <= joint.max - slack) party.rows.length = count;
}
