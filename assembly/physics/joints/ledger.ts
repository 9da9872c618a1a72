// Joints that are solved one by one can lag behind each other and make energy, and a mechanism then runs wild. So each
// group of joined bodies keeps books: it may gain what gravity, forces, motors, springs and contacts gave it, and what
// it lost a moment ago. Anything more is taken out of its motion again, leaving its momentum as it is.

import { xOf, yOf } from "../../math/pose";
import { addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { World } from "../world";
import { Account, enterSprings, enterStep, UNJOINED } from "./accounts";
import { Joint } from "./joint";
import { JointSolver } from "./joint-solver";
import { transferEnergy } from "./transfers";

/** The share of unspent energy that a group forfeits in a second. Strained joints give theirs back sooner. */
const EXPIRY_RATE: f32 = 1;
/** The share of a group's kinetic energy that rounding may add in a step. */
const ROUNDING: f32 = 1e-5;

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
function keeperOf(world: World, group: i32): Joint {
  return world.joints[world.bodies[world.solver.moverBodies[group]].firstJoint >> 1];
}

/** Slows the groups that are in debt, about their mean velocity, by as much as repays it. */
function collectDebts(world: World): void {
  const solver = world.solver;
  const groups = solver.joints.groups.items;
  for (let mover = 1; mover < solver.moverBodies.length; mover++) {
    const account = solver.joints.accounts[groups[mover]];
    if (groups[mover] == UNJOINED || account.balance >= 0) continue;
    const mean = meanVelocityOf(account);
    const spare = spareEnergyOf(account);
    const share: f32 = spare > -account.balance ? sqrt<f32>(1 + account.balance / spare) : 0;
    solver.velocities[mover] = addProduct(mean, sub(solver.velocities[mover], mean), splat(share));
  }
}

/** What a group's motion could not repay may have gone into its springs, and is owed until they give it up. */
function carryDebts(world: World): void {
  const joints = world.solver.joints;
  enterSprings(joints);
  for (let mover = 1; mover < joints.groups.length; mover++) {
    if (joints.groups[mover] != mover) continue;
    const account = joints.accounts[mover];
    const owed = min(-account.balance - spareEnergyOf(account), account.stored);
    if (owed > 0 && isFinite(owed)) keeperOf(world, mover).credit = -owed;
  }
}

/** Writes off debts that rounding may have made, and says whether any is left. */
function reviewDebts(joints: JointSolver): bool {
  let isAnyLeft = false;
  for (let mover = 1, count = joints.groups.length; mover < count; mover++) {
    if (joints.groups[mover] != mover) continue;
    const account = joints.accounts[mover];
    if (account.balance < -ROUNDING * account.kinetic) isAnyLeft = true;
    // This takes a NaN for no debt, too.
    else if (!(account.balance >= 0)) account.balance = 0;
  }
  return isAnyLeft;
}

/** Comes after the batches have been stored, while steadied bodies still have the inertia that they were solved with. */
export function balanceEnergy(world: World): void {
  const joints = world.solver.joints;
  if (joints.awake.length == 0) return;
  enterStep(world);
  if (reviewDebts(joints)) transferEnergy(world);
  if (reviewDebts(joints)) {
    collectDebts(world);
    carryDebts(world);
  }
  const kept: f32 = 1 / (1 + EXPIRY_RATE * world.dt);
  for (let mover = 1, count = joints.groups.length; mover < count; mover++) {
    if (joints.groups[mover] != mover) continue;
    const balance = joints.accounts[mover].balance;
    if (balance > 0 && isFinite(balance)) keeperOf(world, mover).credit = kept * balance;
  }
}
