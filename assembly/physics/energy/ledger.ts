// Constraints that are solved one by one can lag behind each other and make energy, and a mechanism then runs wild. So
// each group of joined bodies keeps books: it may gain what gravity, forces, motors, springs and contacts gave it, and a
// little that it lost a moment ago. Anything more is taken out of its motion again, leaving its momentum as it is.

import { xOf, yOf } from "../../math/pose";
import { addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Joint } from "../joints/joint";
import { World } from "../world";
import { Account, enterSprings, enterStep } from "./accounts";
import { Funds, transferEnergy } from "./transfers";

/** The most that a group may regain, as a share of its kinetic energy. With none, the solver's noise would brake it. */
const MOST_CREDIT: f32 = 0.05;
/** The share of a group's kinetic energy that rounding may add in a step. */
const ROUNDING: f32 = 1e-5;

@unmanaged
export class Ledger {
  /** By mover: the index of its account, or NONE. Loose movers are listed only in a step with something to settle. */
  groups!: List<i32>;
  accounts!: List<Account>;
  /** The slots of the joints that have `credit`. */
  keepers!: List<i32>;
  /** Movers that a bounce may have given too much: see `rebounds.ts`. */
  suspects!: List<i32>;
  /** By mover. Only the mover that a cluster is named for has funds. */
  clusters!: List<i32>;
  funds!: List<Funds>;

  /** For a step with joints or bounces. */
  reserve(movers: i32): void {
    this.groups.reserve(movers);
    this.accounts.reserve(movers);
    this.suspects.reserve(movers);
    this.clusters.resize(movers);
    this.funds.resize(movers);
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

/** @inline */
function meanVelocityOf(account: Account): v128 {
  const mass = f32x4.extract_lane(account.momentum, 3);
  return account.isAnchored ? splat(0) : f32x4(xOf(account.momentum) / mass, yOf(account.momentum) / mass, 0, 0);
}

/** The energy that a group can give up and keep its momentum. */
function spareEnergyOf(account: Account): f32 {
  return account.kinetic - 0.5 * sumOfThree(mul(meanVelocityOf(account), account.momentum));
}

/** Any of a group's joints can keep its balance until the next step. @inline */
function keeperOf(world: World, account: Account): Joint {
  return world.joints[world.bodies[world.solver.moverBodies[account.firstMover]].firstJoint >> 1];
}

/** Slows the groups that are in debt, about their mean velocity, by as much as repays it. */
function collectDebts(world: World): void {
  const solver = world.solver;
  const ledger = solver.ledger;
  for (let mover = 1; mover < ledger.groups.length; mover++) {
    if (ledger.groups[mover] == NONE) continue;
    const account = ledger.accounts[ledger.groups[mover]];
    if (account.balance >= 0) continue;
    const mean = meanVelocityOf(account);
    const spare = spareEnergyOf(account);
    const share: f32 = spare > -account.balance ? sqrt<f32>(1 + account.balance / spare) : 0;
    solver.velocities[mover] = addProduct(mean, sub(solver.velocities[mover], mean), splat(share));
  }
}

/** Writes off debts that rounding may have made, and says whether any is left. */
function reviewDebts(ledger: Ledger): bool {
  let isAnyLeft = false;
  for (let group = 0; group < ledger.accounts.length; group++) {
    const account = ledger.accounts[group];
    if (account.balance < -ROUNDING * account.kinetic) isAnyLeft = true;
    // This takes a NaN for no debt, too.
    else if (!(account.balance >= 0)) account.balance = 0;
  }
  return isAnyLeft;
}

/** What a group's motion could not repay may have gone into its springs, and is owed until they give it up. @inline */
function creditOf(account: Account): f32 {
  if (account.balance >= 0) return min(account.balance, MOST_CREDIT * account.kinetic);
  return -min(max<f32>(-account.balance - spareEnergyOf(account), 0), account.stored);
}

/** Comes after the batches have been stored, while steadied bodies still have the inertia that they were solved with. */
export function balanceEnergy(world: World): void {
  const ledger = world.solver.ledger;
  const joinedGroups = ledger.accounts.length;
  enterStep(world);
  if (reviewDebts(ledger) || ledger.suspects.length > 0) {
    transferEnergy(world);
    if (reviewDebts(ledger)) {
      collectDebts(world);
      enterSprings(world.solver);
    }
  }
  for (let group = 0; group < joinedGroups; group++) {
    const credit = creditOf(ledger.accounts[group]);
    if (credit != 0 && isFinite(credit)) keeperOf(world, ledger.accounts[group]).credit = credit;
  }
}
