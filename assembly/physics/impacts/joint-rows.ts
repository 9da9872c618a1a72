// A joint's part in an impact. A spring has no time to act, and so has none.

import { greaterOf } from "../../math/scalar";
import { Joint, JointFlag } from "../joints/joint";
import { slackOf } from "../joints/position";
import { measure } from "../solver/measure";
import { Coordinate, Law } from "../solver/row";
import { World } from "../world";
import { ImpactRow, Party } from "./party";
import { NOTICE } from "./speeds";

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

/** Turns the row of a joint's position into that of a limit, whose `error` is then the way left to go. */
function makeLimit(row: ImpactRow, isMax: bool): void {
  row.error = isMax ? row.joint.max - row.error : row.error - row.joint.min;
  if (isMax) row.reverse();
}

/** Adds the row of the limit that a slider or a rope is going towards. It has no `closing` if that is far off, or passed. */
export function addStop(world: World, party: Party, joint: Joint): void {
  if (joint.has(JointFlag.Snapped)) return;
  const solver = world.solver;
  const row = addRow(world, party, joint, Coordinate.Along, Law.AtLeast);
  const speed = row.speedIn(solver.velocities.items);
  makeLimit(row, speed > 0);
  row.room = greaterOf(row.error, 0) / solver.substep;
  const isDue = NOTICE * abs(speed) >= row.room && row.error > -world.settings.margin;
  if (isDue && abs(speed) > solver.impacts.speeds.slowestPinch) row.closing = abs(speed);
}

/** In an impact, only a limit that the joint is at counts. In a move any does, and has the way to it for its room. */
function addLimit(world: World, party: Party, joint: Joint, isMax: bool): void {
  if (!isFinite(isMax ? joint.max : joint.min)) return;
  const count = party.rows.length;
  const row = addRow(world, party, joint, coordinateOf(joint), Law.AtLeast);
  makeLimit(row, isMax);
  if (party.isMove) row.room = greaterOf(row.error, 0);
  else if (row.error > slackOf(world, joint)) party.rows.length = count;
}

/** Adds rows for its limits, and for a motor, which holds its present speed. */
export function addPlay(world: World, party: Party, joint: Joint): void {
  if (isPoint(world, joint)) return;
  if (joint.maxForce > 0 && !party.isMove) {
    const coordinate = joint.has(JointFlag.Wheeled) ? Coordinate.Turn : coordinateOf(joint);
    const motor = addRow(world, party, joint, coordinate, Law.Grip);
    motor.strength = joint.maxForce;
    motor.offset = -motor.speedIn(world.solver.velocities.items);
  }
  if (isFixed(joint)) return;
  addLimit(world, party, joint, false);
  addLimit(world, party, joint, true);
}
