// Constraints that are solved one by one can lag behind each other and make energy, and a mechanism then runs wild. So
// each group of joined bodies keeps books: it may gain what gravity, forces, motors, springs and contacts gave it, and
// some of what it lost a moment ago. Anything more is taken out of the motion again, leaving the momentum as it is.

import { addProduct, splat } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { BodyFlag } from "../body";
import { MOST_BODIES } from "../joints/exact/knots";
import { Joint } from "../joints/joint";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Account, enterSprings, enterStep } from "./accounts";
import { Funds, fundsOf, gatherClusters } from "./clusters";
import { closeAccount, isRefunded } from "./elastics";

/** The most that a small group may regain, as a share of its kinetic energy. With none, noise would brake it. */
const MOST_CREDIT: f32 = 0.05;
/** A large group stretches, and stores much more for a while. It forfeits this share of its credit in a second. */
const EXPIRY_RATE: f32 = 1;
/** The share of a group's kinetic energy that rounding may add in a step. */
const ROUNDING: f32 = 1e-5;
/** With any less restitution, bounces lose more than overlaps gain. */
const LIVELY: f32 = 0.9;

@unmanaged
export class Ledger {
  /** By mover: the index of its account, or NONE. Loose movers are listed only in a step with something to settle. */
  groups!: List<i32>;
  accounts!: List<Account>;
  /** The slots of the joints that have `credit`. */
  keepers!: List<i32>;
  /** Movers that may have made energy: those in debt, and those that overlap. */
  suspects!: List<i32>;
  /** By mover. Only the mover that a cluster is named for has funds. */
  clusters!: List<i32>;
  funds!: List<Funds>;

  /** For a step that may have suspects. */
  reserve(movers: i32): void {
    this.groups.reserve(movers);
    this.accounts.reserve(movers);
    this.suspects.reserve(movers);
    this.clusters.resize(movers);
    this.funds.resize(movers);
  }

  /** Before the solver runs. */
  suspect(solver: Solver, mover: i32): void {
    this.reserve(solver.moverBodies.length);
    this.suspects.reserve(this.suspects.length + 1 + this.accounts.length);
    this.suspects.push(mover);
  }
}

export function createLedger(arena: Arena): Ledger {
  const ledger = arena.record<Ledger>(Keep.Scratch);
  ledger.groups = arena.list<i32>(Keep.Scratch);
  ledger.accounts = arena.list<Account>(Keep.Scratch);
  ledger.keepers = arena.list<i32>(Keep.Scratch);
  ledger.suspects = arena.list<i32>(Keep.Scratch);
  ledger.clusters = arena.list<i32>(Keep.Scratch);
  ledger.funds = arena.list<Funds>(Keep.Scratch);
  return ledger;
}

/** Any of a group's joints can keep its balance until the next step. @inline */
function keeperOf(world: World, account: Account): Joint {
  return world.joints[world.bodyOfMover(account.firstMover).firstJoint >> 1];
}

/**
 * Overlaps are pushed out for nothing. That shows where a concave body has hooked into another and is wedged out, and
 * where it lifts bodies that lose nothing in their bounces. Follows the planning of a step's batches.
 */
export function suspectOverlaps(world: World): void {
  const solver = world.solver;
  const hasGravity = v128.any_true(solver.gravity);
  for (let i = 0; i < world.arriving.length; i++) {
    const contact = world.contacts[world.arriving[i]];
    if (contact.depth <= world.settings.slop) continue;
    const a = world.bodies[contact.bodyA].flags;
    const b = world.bodies[contact.bodyB].flags;
    const areDynamic = (a & b & BodyFlag.Dynamic) != 0;
    const isHooked = areDynamic && ((a | b) & BodyFlag.HasManyShapes) != 0 && contact.depth > world.settings.margin;
    // What was put in the ground is lifted out at no cost to its motion.
    const hasFallen = areDynamic || contact.closingSpeed > solver.impacts.speeds.slowestPinch;
    if (!isHooked && !(hasGravity && hasFallen && contact.restitution > LIVELY)) continue;
    solver.ledger.suspect(solver, solver.moverOf[a & BodyFlag.Dynamic ? contact.bodyA : contact.bodyB]);
  }
}

/** Suspects the groups that have more debt than rounding may have made. */
function reviewDebts(ledger: Ledger): void {
  for (let group = 0; group < ledger.accounts.length; group++) {
    const account = ledger.accounts[group];
    if (account.balance < -ROUNDING * account.kinetic) ledger.suspects.push(account.firstMover);
  }
}

/** Whether a cluster is to repay its debt, or to get back its loss. */
function mustSettle(solver: Solver, funds: Funds): bool {
  if (!funds.isElastic) return funds.debt > ROUNDING * funds.kinetic;
  return funds.debt > 0 || isRefunded(solver, funds);
}

/** Scales the motion of clusters, about their mean velocity, by as much as settles their debts. */
function collectDebts(solver: Solver): void {
  const ledger = solver.ledger;
  for (let mover = 1; mover < ledger.groups.length; mover++) {
    const funds = fundsOf(ledger, mover);
    if (!mustSettle(solver, funds)) continue;
    // A cluster is named for its lowest mover, which therefore comes first.
    if (ledger.clusters[mover] == mover) funds.planRepayment(funds.debt);
    solver.velocities[mover] = addProduct(funds.drift, solver.velocities[mover], splat(funds.kept));
  }
}

/** Leaves each joined group its share of what its cluster has left, or still owes. */
function shareOut(world: World, groupCount: i32): void {
  const ledger = world.solver.ledger;
  for (let group = 0; group < groupCount; group++) {
    const account = ledger.accounts[group];
    const funds = fundsOf(ledger, account.firstMover);
    if (funds.isElastic) closeAccount(world, account);
    else if (account.balance < 0) account.balance *= max<f32>(1 - (funds.spare + funds.freeEnergy) / funds.owed, 0);
    else if (funds.owed > 0) account.balance *= funds.spare > funds.owed ? 1 - funds.owed / funds.spare : 0;
  }
}

/** @inline */
function creditOf(account: Account, dt: f32): f32 {
  // What motion could not repay may have gone into springs, and is owed until they give it up.
  if (account.balance < 0) return max(account.balance, -account.stored);
  if (account.bodyCount > MOST_BODIES) return account.balance / (1 + EXPIRY_RATE * dt);
  return min(account.balance, MOST_CREDIT * account.kinetic);
}

/** Comes after the batches have been stored. */
export function balanceEnergy(world: World): void {
  const ledger = world.solver.ledger;
  const joinedGroups = ledger.accounts.length;
  enterStep(world);
  reviewDebts(ledger);
  if (ledger.suspects.length > 0) {
    if (gatherClusters(world)) {
      collectDebts(world.solver);
      enterSprings(world.solver);
    }
    shareOut(world, joinedGroups);
  }
  for (let group = 0; group < joinedGroups; group++) {
    const account = ledger.accounts[group];
    const credit = creditOf(account, world.dt);
    if (credit != 0 && isFinite(credit)) keeperOf(world, account).credit = credit;
  }
}
