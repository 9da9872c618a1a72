// Joints that are solved one by one can lag behind each other and make energy, and a mechanism then runs wild. So each
// group of joined bodies keeps books: it may gain what gravity, forces, motors, springs and contacts gave it, and what
// it lost a moment ago. Anything more is taken out of its motion again, leaving its momentum as it is.

import { xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { RawList } from "../../memory/list";
import { Body, BodyFlag, GROUND } from "../body";
import { ContactFlag } from "../contacts/contact";
import { massOf } from "../solver/batch";
import { rootOf } from "../sleep";
import { World } from "../world";
import { Freedom } from "./freedom";
import { Joint } from "./joint";
import { batchAt, JointBatch } from "./joint-batch";
import { JointSolver } from "./joint-solver";
import { HingeBatch } from "./pins";
import { SlideBatch } from "./slides";

/** The mover of static bodies, and so the group of a mover that has no joints. */
const UNJOINED = 0;
/** The share of unspent energy that a group forfeits in a second. Strained joints give theirs back sooner. */
const EXPIRY_RATE: f32 = 1;
/** The share of a group's kinetic energy that rounding may add in a step. */
const ROUNDING: f32 = 1e-5;

@unmanaged
export class Account {
  /** Its momentum along x and y, nothing, and its mass. */
  momentum!: v128;
  kinetic!: f32;
  /** The energy that it may yet gain. */
  balance!: f32;
  /** Something immovable holds or pushes it, so it has no momentum of its own to keep. */
  isAnchored!: i32;
  /** What its springs hold. It is added up only in a step with debts. */
  stored!: f32;
}

/** Leaves each joined mover's group in `groups`, as that of its lowest mover, and opens their accounts. */
function formGroups(world: World): void {
  const joints = world.solver.joints;
  const groups = joints.groups.items;
  const accounts = joints.accounts.items;
  const awake = joints.awake.items;
  const moverOf = world.solver.moverOf.items;
  for (let mover = 0, count = joints.groups.length; mover < count; mover += 4)
    groups.store4(mover, i32x4.splat(UNJOINED));
  for (let i = 0, count = joints.awake.length; i < count; i++) {
    const first = moverOf[awake[i].bodyA];
    const second = moverOf[awake[i].bodyB];
    const a = first || second;
    const b = second || first;
    const rootA = groups[a] ? rootOf(groups, a) : a;
    const rootB = groups[b] ? rootOf(groups, b) : b;
    groups[rootA] = groups[rootB] = min(rootA, rootB);
  }
  for (let mover = 1, count = joints.groups.length; mover < count; mover++) {
    const group = groups[groups[mover]];
    groups[mover] = group;
    if (group != mover) continue;
    const account = accounts[group];
    account.momentum = splat(0);
    account.kinetic = account.balance = account.stored = 0;
    account.isAnchored = 0;
  }
}

/** Enters what each body has gained, less what gravity and forces did for it. */
function enterBodies(world: World): void {
  const solver = world.solver;
  const groups = solver.joints.groups.items;
  const accounts = solver.joints.accounts.items;
  const bodies = world.bodies.items;
  const rate = solver.joints.tuning.inverseSubstep;
  const moverBodies = solver.moverBodies.items;
  const velocities = solver.velocities.items;
  const shifts = solver.shifts.items;
  const drives = solver.drives.items;
  for (let mover = 1, count = solver.moverBodies.length; mover < count; mover++) {
    if (groups[mover] == UNJOINED) continue;
    const account = accounts[groups[mover]];
    const body = bodies[moverBodies[mover]];
    const after = velocities[mover];
    if (!body.has(BodyFlag.Dynamic)) {
      account.isAnchored = 1;
      // What a moving anchor supplies is not known.
      if (sumOfThree(mul(after, after)) > 0) account.balance = f32.POSITIVE_INFINITY;
      continue;
    }
    const masses = massOf(v128.shuffle<f32>(body.massData, body.massData, 0, 0, 1, 0));
    const gain = mul(mul(sub(after, body.motion), add(after, body.motion)), splat(0.5));
    const work = mul(mul(drives[mover].kick, rate), shifts[mover]);
    account.balance += sumOfThree(mul(masses, sub(work, gain)));
    account.kinetic += 0.5 * sumOfThree(mul(masses, mul(after, after)));
    account.momentum = addProduct(account.momentum, masses, f32x4(xOf(after), yOf(after), 0, 1));
  }
}

/** @inline */
function moverIn(batch: JointBatch, lane: i32): i32 {
  return i32(max(batch.moversA.at(lane), batch.moversB.at(lane)) / sizeof<v128>());
}

/** Enters the work of motors and springs, from batches of one kind. @inline */
function enterWork<T extends JointBatch>(world: World, batches: RawList): void {
  const joints = world.solver.joints;
  for (let index = 0; index < batches.length; index++) {
    const batch = batchAt<T>(batches, index);
    const work = batch.work;
    for (let lane = 0; lane < 4; lane++) {
      const mover = moverIn(batch, lane);
      if (mover != UNJOINED) joints.accounts[joints.groups[mover]].balance += work[lane];
    }
  }
}

/** Enters what one batch's springs hold. */
function enterSprings(joints: JointSolver, batch: JointBatch, sprung: Freedom): void {
  let energies = sprung.potential(joints.tuning);
  for (let lane = 0; lane < 4; lane++, energies = v128.shuffle<f32>(energies, energies, 1, 2, 3, 0)) {
    const mover = moverIn(batch, lane);
    if (mover != UNJOINED) joints.accounts[joints.groups[mover]].stored += xOf(energies);
  }
}

/** A bound on how fast any point of a body went in this step. */
function topSpeedOf(body: Body, after: v128): f32 {
  const spin = max(abs(body.spin), abs(f32x4.extract_lane(after, 2)));
  return max(lengthOf(body.vx, body.vy), lengthOf(xOf(after), yOf(after))) + spin * body.outerRadius;
}

/** Enters the most that a contact can have given a group that is in debt. */
function enterContact(world: World, slot: i32, group: i32, other: i32): void {
  const account = world.solver.joints.accounts[group];
  if (group == UNJOINED || account.balance >= 0) return;
  const contact = world.contacts[slot];
  const body = world.bodies[other];
  // A body that passes a blow on is faster in mid-step than at either end.
  const passing = contact.impulse * body.inverseMass;
  const speed = topSpeedOf(body, world.solver.velocities[world.solver.moverOf[other]]) + passing;
  const isPowered = contact.restitution > 1 || contact.has(ContactFlag.Textured);
  account.balance += isPowered ? f32.POSITIVE_INFINITY : contact.impulse * (1 + contact.friction) * speed;
  if (contact.impulse > 0 && speed == 0) account.isAnchored = 1;
}

function enterContacts(world: World): void {
  const groups = world.solver.joints.groups.items;
  const moverOf = world.solver.moverOf.items;
  const verdicts = world.verdicts.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = verdicts[i];
    if (verdict.bucket < 0) continue;
    const groupA = groups[moverOf[verdict.bodyA]];
    const groupB = groups[moverOf[verdict.bodyB]];
    if (groupA == groupB) continue;
    enterContact(world, verdict.slot, groupA, verdict.bodyB);
    enterContact(world, verdict.slot, groupB, verdict.bodyA);
  }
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
function keeperOf(world: World, group: i32): Joint {
  return world.joints[world.bodies[world.solver.moverBodies[group]].firstJoint >> 1];
}

/** Slows the groups that are in debt, about their mean velocity, by as much as repays it. */
function collectDebts(world: World): void {
  const solver = world.solver;
  const groups = solver.joints.groups.items;
  for (let i = 0; i < solver.joints.awake.length; i++) {
    const joint = solver.joints.awake[i];
    if (min(joint.bodyA, joint.bodyB) != GROUND) continue;
    solver.joints.accounts[groups[solver.moverOf[max(joint.bodyA, joint.bodyB)]]].isAnchored = 1;
  }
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
  for (let index = 0; index < joints.hinges.length; index++) {
    const batch = batchAt<HingeBatch>(joints.hinges, index);
    enterSprings(joints, batch, batch.turn);
  }
  for (let index = 0; index < joints.slides.length; index++) {
    const batch = batchAt<SlideBatch>(joints.slides, index);
    enterSprings(joints, batch, batch.along);
  }
  for (let mover = 1; mover < joints.groups.length; mover++) {
    if (joints.groups[mover] != mover) continue;
    const account = joints.accounts[mover];
    const owed = min(-account.balance - spareEnergyOf(account), account.stored);
    if (owed > 0 && isFinite(owed)) keeperOf(world, mover).credit = -owed;
  }
}

/** Comes after the batches have been stored, while steadied bodies still have the inertia that they were solved with. */
export function balanceEnergy(world: World): void {
  const joints = world.solver.joints;
  if (joints.awake.length == 0) return;
  const groups = joints.groups.items;
  const accounts = joints.accounts.items;
  formGroups(world);
  for (let i = 0; i < joints.keepers.length; i++) {
    const joint = world.joints[joints.keepers[i]];
    const mover = max(world.solver.moverOf[joint.bodyA], world.solver.moverOf[joint.bodyB]);
    accounts[groups[mover]].balance += joint.credit;
    joint.credit = 0;
  }
  enterBodies(world);
  enterWork<HingeBatch>(world, joints.hinges);
  enterWork<SlideBatch>(world, joints.slides);

  let isAnyInDebt = false;
  const kept: f32 = 1 / (1 + EXPIRY_RATE * world.dt);
  for (let mover = 1, count = joints.groups.length; mover < count; mover++) {
    if (groups[mover] != mover) continue;
    const account = accounts[mover];
    if (account.balance > 0 && isFinite(account.balance)) keeperOf(world, mover).credit = kept * account.balance;
    account.balance += ROUNDING * account.kinetic;
    if (account.balance < 0) isAnyInDebt = true;
    // A NaN must not be taken for a debt.
    else if (!(account.balance >= 0)) account.balance = 0;
  }
  if (!isAnyInDebt) return;
  enterContacts(world);
  collectDebts(world);
  carryDebts(world);
}
