// Joints give, and so do contacts under gravity, and neither returns all that it took. Where every body is perfectly
// elastic, nothing else can have taken energy, so the loss is given back. Numerical integrators call this projection.

import { sub } from "../../math/wide";
import { BodyFlag } from "../body";
import { gatherMechanism } from "../impacts/gather";
import { solveMechanism } from "../impacts/resolve";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Account, accountOf, kineticOf, massesOf } from "./accounts";
import { Funds } from "./clusters";

/** As a share of the speed at which a body rests. */
const TOLERANCE: f32 = 0.01;
/** A share of the energy. A smooth step leaves less than this itself. */
const SLIGHTEST_JERK: f32 = 3e-3;

/** Has the ledger look at elastic bodies that are joined, or that touch under gravity. */
export function suspectElastics(world: World): void {
  if (!world.settings.hasElastics) return;
  const solver = world.solver;
  for (let mover = 1; mover < solver.joints.moverCount; mover++) {
    if (world.bodyOfMover(mover).has(BodyFlag.Elastic)) solver.ledger.suspect(solver, mover);
  }
  for (let i = 0; i < world.verdicts.length && v128.any_true(solver.gravity); i++) {
    const verdict = world.verdicts[i];
    if (verdict.bucket < 0) continue;
    const slot = max(verdict.bodyA, verdict.bodyB);
    const body = world.bodies[slot];
    if (!body.has(BodyFlag.Elastic)) continue;
    if (verdict.closing > solver.impacts.speeds.slowestLoaded) body.flags |= BodyFlag.HasBounced;
    // What was put in the ground is lifted out, and what was stacked settles, with no change to its motion.
    if (body.has(BodyFlag.HasBounced)) solver.ledger.suspect(solver, solver.moverOf[slot]);
  }
}

/**
 * A game may give joined bodies velocities that disagree, and the joints rightly take the difference. So that is done at
 * once, and is not given back. But a rough step leaves such velocities too.
 */
function takeJerk(world: World, account: Account): void {
  const solver = world.solver;
  const party = solver.impacts.party;
  gatherMechanism(world, party, account.firstMover);
  solveMechanism(world, party, TOLERANCE * solver.restSpeed);
  let loss: f32 = 0;
  let kinetic: f32 = 0;
  let flags = 0;
  for (let i = 0; i < party.members.length; i++) {
    const member = party.members[i];
    const body = world.bodyOfMover(member.mover);
    const masses = massesOf(solver, member.mover, body);
    const change = sub(solver.velocities[member.mover], member.before);
    solver.drives[member.mover].unconstrained = solver.velocities[member.mover];
    loss += kineticOf(masses, change);
    kinetic += kineticOf(masses, member.before);
    flags |= body.flags;
    body.flags &= ~BodyFlag.Shaken;
  }
  if (loss > SLIGHTEST_JERK * kinetic && !(flags & BodyFlag.Shaken)) account.balance -= loss;
  party.disband();
}

/** Follows the gathering of the movers. */
export function takeJerks(world: World): void {
  if (!world.settings.hasElastics) return;
  const awake = world.solver.joints.awake;
  const accounts = world.solver.ledger.accounts;
  for (let i = 0; i < awake.length; i++) {
    const joint = world.joints[awake[i].slot];
    if (joint.hasPlay) accountOf(world, joint).isLossy = 1;
  }
  for (let i = 0; i < accounts.length; i++) {
    accounts[i].isLossy |= accounts[i].mayBreak;
    const isElastic = world.bodyOfMover(accounts[i].firstMover).has(BodyFlag.Elastic);
    if (isElastic && !accounts[i].isLossy) takeJerk(world, accounts[i]);
  }
}

/** Whether a cluster that is not lossy is to get back its loss. What only trembles must be let come to rest. */
export function isRefunded(solver: Solver, funds: Funds): bool {
  const slowest = solver.impacts.speeds.slowestPinch;
  return funds.freeEnergy > 0.5 * funds.mass * slowest * slowest;
}

/** For a joined group in a cluster that has been settled in full. */
export function closeAccount(world: World, account: Account): void {
  const isRough = abs(account.balance) > SLIGHTEST_JERK * account.kinetic;
  if (isRough) world.bodyOfMover(account.firstMover).flags |= BodyFlag.Shaken;
  account.balance = 0;
}
