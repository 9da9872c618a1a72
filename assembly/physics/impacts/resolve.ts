// An impact in stages: the party's bodies close their gaps, are stopped, spring back, and rub.

import { xOf } from "../../math/pose";
import { greaterOf, lesserOf } from "../../math/scalar";
import { add, addProduct, splat, sub } from "../../math/wide";
import { accountOf } from "../energy/accounts";
import { noteJolt } from "../joints/breaking";
import { withOwn } from "../solver/contact-lane";
import { limited } from "../solver/movers";
import { Law } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Impacts } from "./impacts";
import { sweepRows } from "./sweeps";

/** As a share of the fastest hit's speed. */
const TOLERANCE: f32 = 1e-3;

/** That of the hits, each weighed by the energy that it has taken up. */
function restitutionOf(impacts: Impacts): f32 {
  let energy: f32 = 0;
  let returned: f32 = 0;
  for (let i = 0; i < impacts.rows.length; i++) {
    const row = impacts.rows[i];
    energy += row.impulse * row.closing;
    returned += row.impulse * row.closing * row.restitution;
  }
  return energy > 0 ? returned / energy : 0;
}

/**
 * Ends a stage, with its impulses multiplied by `gain`. Up to twice the impulses that take the most energy add none, so
 * those of sweeps that overshot are cut back to that first.
 */
function endStage(solver: Solver, gain: f32): void {
  const rows = solver.impacts.rows;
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
function closeGaps(solver: Solver, tolerance: f32): void {
  const impacts = solver.impacts;
  sweepRows(solver, tolerance);
  for (let i = 0; i < impacts.members.length; i++) {
    impacts.members[i].arriving = solver.velocities[impacts.members[i].mover];
  }
  for (let i = 0; i < impacts.rows.length; i++) {
    const row = impacts.rows[i];
    if (row.room == 0) continue;
    const left = row.room + row.excessIn(solver.velocities.items);
    row.room = row.restitution > 0 ? 0 : greaterOf(lesserOf(left, row.room), 0);
  }
}

/** The impulses are over at once, and so stay out of the next warm start. */
function moveMembers(solver: Solver, restitution: f32): void {
  const impacts = solver.impacts;
  // What bounces turns back early, so as to retrace its way. What is stopped must go on to the surface.
  const advance = splat(solver.substep * greaterOf(1 - restitution, 0));
  for (let i = 0; i < impacts.members.length; i++) {
    const member = impacts.members[i];
    const velocity = limited(solver.velocities[member.mover], solver.maxVelocity);
    const drive = solver.drives[member.mover];
    const lag = sub(limited(member.arriving, solver.maxVelocity), velocity);
    solver.velocities[member.mover] = velocity;
    solver.shifts[member.mover] = addProduct(solver.shifts[member.mover], lag, advance);
    drive.unconstrained = add(drive.unconstrained, sub(velocity, member.before));
    impacts.jolted[member.mover] = 1;
  }
}

/** Tells contacts' events, breakable joints and the ledger what the impact did. */
function report(world: World): void {
  const rows = world.solver.impacts.rows;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (!row.isContact) {
      noteJolt(world.solver, row, row.impulse);
      if (row.law == Law.Grip) accountOf(world, row.joint).balance += abs(row.impulse * row.offset);
    } else if (row.law != Law.Grip && row.impulse > 0) {
      row.lane.impulse = withOwn(row.lane.impulse, xOf(row.lane.impulse) + row.impulse);
      row.lane.contact.closingSpeed = greaterOf(row.lane.contact.closingSpeed, row.closing);
    }
  }
}

/** Returns whether it changed anything. */
export function resolveParty(world: World): bool {
  const solver = world.solver;
  const rows = solver.impacts.rows;
  let fastest: f32 = 0;
  let hasGrips = false;
  for (let i = 0; i < rows.length; i++) {
    rows[i].baseSpeed = rows[i].excessIn(solver.velocities.items);
    fastest = greaterOf(fastest, rows[i].closing);
    if (rows[i].law == Law.Grip) hasGrips = true;
  }
  const tolerance = TOLERANCE * fastest;
  closeGaps(solver, tolerance);
  const isSolved = sweepRows(solver, tolerance);
  const restitution = restitutionOf(solver.impacts);
  endStage(solver, 1 + restitution);
  // Friction gives nothing back, so its share of the rebound is taken off again.
  if (restitution > 0 && hasGrips) {
    sweepRows(solver, tolerance);
    endStage(solver, 1);
  }
  moveMembers(solver, restitution);
  report(world);
  return isSolved;
}
