// An impact in stages: the party's bodies close their gaps, are stopped, spring back, and rub.

import { xOf } from "../../math/pose";
import { greaterOf, lesserOf } from "../../math/scalar";
import { add, addProduct, splat, sub } from "../../math/wide";
import { accountOf } from "../energy/accounts";
import { overloadOf, snap } from "../joints/breaking";
import { Joint } from "../joints/joint";
import { withOwn } from "../solver/contact-lane";
import { limited } from "../solver/movers";
import { Law } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { lockJoints } from "./gather";
import { splitLumps } from "./lumps";
import { Party } from "./party";
import { doubtWelds, evenOutMasses } from "./retries";
import { sweepRows } from "./sweeps";

/** As a share of the hit's speed. */
const TOLERANCE: f32 = 3e-4;

/**
 * Ends a stage, with its impulses multiplied by `gain`. Up to twice the impulses that take the most energy add none, so
 * those of sweeps that overshot are cut back to that first.
 */
function endStage(solver: Solver, party: Party, gain: f32): void {
  const rows = party.rows;
  const velocities = solver.velocities.items;
  let taken: f32 = 0;
  let spent: f32 = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    taken -= (row.impulse - row.base) * row.baseSpeed;
    spent += (row.impulse - row.base) * (row.excessIn(velocities) - row.baseSpeed);
  }
  const share: f32 = taken > 0 ? gain * (spent > taken ? taken / spent : 1) : 0;
  for (let i = 0; i < rows.length; i++) rows[i].push(velocities, (share - 1) * (rows[i].impulse - rows[i].base));
  for (let i = 0; i < rows.length; i++) {
    rows[i].base = rows[i].impulse;
    rows[i].baseSpeed = rows[i].excessIn(velocities);
  }
}

/** Notes the velocities that just use up the gaps in this substep, and leaves the rows what room those would. */
function closeGaps(solver: Solver, party: Party): void {
  for (let i = 0; i < party.members.length; i++) {
    party.members[i].arriving = solver.velocities[party.members[i].mover];
  }
  for (let i = 0; i < party.rows.length; i++) {
    const row = party.rows[i];
    if (row.room == 0) continue;
    const left = row.room + row.excessIn(solver.velocities.items);
    row.room = row.restitution > 0 ? 0 : greaterOf(lesserOf(left, row.room), 0);
  }
}

/** The impulses are over at once, and so stay out of the next warm start. */
function moveMembers(solver: Solver, party: Party): void {
  // What bounces turns back early, so as to retrace its way. What is stopped must go on to the surface.
  const advance = splat(solver.substep * greaterOf(1 - party.hit.restitution, 0));
  for (let i = 0; i < party.members.length; i++) {
    const member = party.members[i];
    const velocity = limited(solver.velocities[member.mover], solver.maxVelocity);
    const drive = solver.drives[member.mover];
    const lag = sub(limited(member.arriving, solver.maxVelocity), velocity);
    solver.velocities[member.mover] = velocity;
    solver.shifts[member.mover] = addProduct(solver.shifts[member.mover], lag, advance);
    drive.unconstrained = add(drive.unconstrained, sub(velocity, member.before));
    solver.impacts.jolted[member.mover] = 1;
  }
}

/** Tells contacts' events and the ledger what the impact did. */
function report(world: World, party: Party): void {
  const rows = party.rows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!row.isContact) {
      if (row.law == Law.Grip) accountOf(world, row.joint).balance += abs(row.impulse * row.offset);
    } else if (row.law != Law.Grip && row.impulse > 0) {
      row.lane.impulse = withOwn(row.lane.impulse, xOf(row.lane.impulse) + row.impulse);
      row.lane.contact.closingSpeed = greaterOf(row.lane.contact.closingSpeed, row.closing);
    }
  }
}

/** Snaps the most overloaded joint, if any is. That may spare the rest, as in a taut chain. */
function snapWeakest(solver: Solver, party: Party): bool {
  if (solver.joints.breakable.length == 0) return false;
  let weakest: Joint | null = null;
  let worst: f32 = 1;
  for (let i = 0; i < party.rows.length; i++) {
    const overload = overloadOf(solver, party.rows[i]);
    if (!(overload > worst)) continue;
    weakest = party.rows[i].joint;
    worst = overload;
  }
  if (weakest) snap(solver, weakest);
  return weakest != null;
}

function undo(solver: Solver, party: Party): void {
  for (let i = 0; i < party.members.length; i++) {
    solver.velocities[party.members[i].mover] = party.members[i].before;
    solver.impacts.jolted[party.members[i].mover] = 1;
  }
}

/** Leaves the impulses in the rows, and their effect in the velocities. Returns whether the sweeps found them. */
function findImpulses(solver: Solver, party: Party): bool {
  const rows = party.rows;
  const restitution = party.hit.restitution;
  const tolerance = TOLERANCE * party.hit.closing;
  let hasGrips = false;
  for (let i = 0; i < rows.length; i++) {
    rows[i].baseSpeed = rows[i].excessIn(solver.velocities.items);
    if (rows[i].law == Law.Grip) hasGrips = true;
  }
  let isSolved = sweepRows(solver, party, tolerance);
  closeGaps(solver, party);
  if (isSolved || restitution > 0) isSolved = sweepRows(solver, party, tolerance);
  endStage(solver, party, 1 + restitution);
  // Friction gives nothing back, so its share of the rebound is taken off again.
  if (restitution > 0 && hasGrips) {
    sweepRows(solver, party, tolerance);
    endStage(solver, party, 1);
  }
  return isSolved;
}

/** For a party with no hit: makes its velocities agree with its rows, and returns whether the sweeps could. */
export function solveMechanism(world: World, party: Party, tolerance: f32): bool {
  lockJoints(world, party);
  const isSolved = sweepRows(world.solver, party, tolerance);
  splitLumps(world, party);
  return isSolved;
}

export const enum Result {
  Solved,
  /** The sweeps did not find the impulses, and only a bounce has gone ahead. */
  Jammed,
  /** Nothing has changed, and the party must be gathered again: see `retries.ts`. */
  Doubtful,
}

/** If a joint snaps, nothing else changes, and the next round finds the hit again. */
export function resolveParty(world: World, party: Party): Result {
  const solver = world.solver;
  const isSolved = findImpulses(solver, party);
  splitLumps(world, party);
  const isDoubtful = doubtWelds(solver, party) || (!isSolved && evenOutMasses(solver, party));
  if (isDoubtful || (!isSolved && party.hit.restitution == 0) || snapWeakest(solver, party)) {
    undo(solver, party);
  } else {
    moveMembers(solver, party);
    report(world, party);
  }
  return isDoubtful ? Result.Doubtful : isSolved ? Result.Solved : Result.Jammed;
}
