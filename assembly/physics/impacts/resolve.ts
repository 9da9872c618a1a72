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
import { ImpactRow, Party } from "./party";
import { sweepRows } from "./sweeps";

/** As a share of the hit's speed. */
const TOLERANCE: f32 = 3e-4;

/** That of the hits, each weighed by the energy that it has taken up. */
function restitutionOf(party: Party): f32 {
  let energy: f32 = 0;
  let returned: f32 = 0;
  for (let i = 0; i < party.rows.length; i++) {
    const row = party.rows[i];
    energy += row.impulse * row.closing;
    returned += row.impulse * row.closing * row.restitution;
  }
  return energy > 0 ? returned / energy : 0;
}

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
function moveMembers(solver: Solver, party: Party, restitution: f32): void {
  // What bounces turns back early, so as to retrace its way. What is stopped must go on to the surface.
  const advance = splat(solver.substep * greaterOf(1 - restitution, 0));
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

/** Tells contacts' events, breakable joints and the ledger what the impact did. */
function report(world: World, party: Party): void {
  const rows = party.rows;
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

/** Returns whether the sweeps found the impulses. If not, the party is jammed, and only a bounce goes ahead. */
export function resolveParty(world: World, party: Party, hit: ImpactRow): bool {
  const solver = world.solver;
  const rows = party.rows;
  let hasGrips = false;
  for (let i = 0; i < rows.length; i++) {
    rows[i].baseSpeed = rows[i].excessIn(solver.velocities.items);
    if (rows[i].law == Law.Grip) hasGrips = true;
  }
  const tolerance = TOLERANCE * hit.closing;
  let isSolved = sweepRows(solver, party, tolerance);
  closeGaps(solver, party);
  if (isSolved || hit.restitution > 0) isSolved = sweepRows(solver, party, tolerance);
  if (!isSolved && hit.restitution == 0) {
    for (let i = 0; i < party.members.length; i++) solver.velocities[party.members[i].mover] = party.members[i].before;
    return false;
  }
  const restitution = restitutionOf(party);
  endStage(solver, party, 1 + restitution);
  // Friction gives nothing back, so its share of the rebound is taken off again.
  if (restitution > 0 && hasGrips) {
    sweepRows(solver, party, tolerance);
    endStage(solver, party, 1);
  }
  moveMembers(solver, party, restitution);
  report(world, party);
  return isSolved;
}
