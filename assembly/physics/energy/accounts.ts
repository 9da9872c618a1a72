// What each group of joined bodies has gained and been given in a step: see `ledger.ts`.

import { xOf, yOf } from "../../math/pose";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { RawList } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag, GROUND } from "../body";
import { Freedom } from "../joints/freedom";
import { Joint } from "../joints/joint";
import { JointBatch } from "../joints/joint-batch";
import { HingeBatch } from "../joints/pins";
import { SlideBatch } from "../joints/slides";
import { join } from "../sleep";
import { batchAt, massOf } from "../solver/batch";
import { mobilityOf } from "../solver/movers";
import { Solver } from "../solver/solver";
import { World } from "../world";

@unmanaged
export class Account {
  /** Its momentum along x and y, nothing, and its mass. */
  momentum!: v128;
  kinetic!: f32;
  /** The energy that it may yet gain. */
  balance!: f32;
  /** Something immovable holds or pushes it, so it has no momentum of its own to keep. */
  isAnchored!: i32;
  /** It has something that is meant to take energy: see `elastics.ts`. */
  isLossy!: i32;
  /** What its springs hold. It is added up only in a step with debts. */
  stored!: f32;
  bodyCount!: i32;
  /** See `joints/exact/strain.ts`. */
  strain!: f32;
  isKnot!: i32;
  mayBreak!: i32;
  firstMover!: i32;
}

/** Opens an account for each group of joined movers, and fills `groups`. */
export function formGroups(world: World): void {
  const joints = world.solver.joints;
  const ledger = world.solver.ledger;
  const count = joints.moverCount;
  ledger.groups.resize(count);
  ledger.accounts.clear();
  ledger.suspects.clear();
  const groups = ledger.groups.items;
  const awake = joints.awake.items;
  const moverOf = world.solver.moverOf.items;
  for (let mover = 0; mover < count; mover += 4) groups.store4(mover, i32x4.add(i32x4.splat(mover), i32x4(0, 1, 2, 3)));
  for (let i = 0, length = joints.awake.length; i < length; i++) {
    const a = moverOf[awake[i].bodyA];
    const b = moverOf[awake[i].bodyB];
    if (groups[a] != groups[b]) join(groups, a, b);
  }
  // A mover's parent is a lower one, whose entry has already been replaced.
  for (let mover = 1; mover < count; mover++) {
    const isFirst = groups[mover] == mover;
    groups[mover] = isFirst ? ledger.accounts.length : groups[groups[mover]];
    if (isFirst) ledger.accounts.add().firstMover = mover;
    ledger.accounts[groups[mover]].bodyCount++;
  }
  for (let i = 0; i < joints.breakable.length; i++) accountOf(world, world.joints[joints.breakable[i]]).mayBreak = 1;
}

/** That of an awake joint's group. @inline */
export function accountOf(world: World, joint: Joint): Account {
  const solver = world.solver;
  return solver.ledger.accounts[solver.ledger.groups[max(solver.moverOf[joint.bodyA], solver.moverOf[joint.bodyB])]];
}

/**
 * A mover's mass twice, and its inertia. Ballast holds energy for a while, which must count, or its return would be
 * taken for a gain. An elastic body is given back all that it loses, so its own energy can be kept.
 * @inline
 */
export function massesOf(solver: Solver, mover: i32, body: Body): v128 {
  const inverses = body.has(BodyFlag.Elastic) ? body.massData : solver.masses[mover];
  return massOf(v128.shuffle<f32>(inverses, inverses, 0, 0, 1, 0));
}

/** @inline */
export function kineticOf(masses: v128, velocity: v128): f32 {
  return 0.5 * sumOfThree(mul(masses, mul(velocity, velocity)));
}

/** The energy that a mover has given its constraints in this step: what forces did for it, less its gain. @inline */
function lossOf(solver: Solver, mover: i32, body: Body): f32 {
  const after = solver.velocities[mover];
  // What a kinematic body supplies as it moves is not known.
  if (!body.has(BodyFlag.Dynamic)) return sumOfThree(mul(after, after)) > 0 ? f32.POSITIVE_INFINITY : 0;
  // A velocity is half a kick behind its pose. With that added, a free fall neither gains nor loses.
  const kick = solver.drives[mover].kick;
  const gain = mul(mul(sub(after, body.motion), add(add(after, body.motion), kick)), splat(0.5));
  const work = mul(mul(kick, solver.joints.tuning.inverseSubstep), solver.shifts[mover]);
  return sumOfThree(sub(mul(massOf(mobilityOf(solver, mover)), work), mul(massesOf(solver, mover, body), gain)));
}

/** Those that have an account, from a mover on. */
export function enterBodies(world: World, first: i32): void {
  const solver = world.solver;
  const groups = solver.ledger.groups.items;
  const accounts = solver.ledger.accounts.items;
  const bodies = world.bodies.items;
  const moverBodies = solver.moverBodies.items;
  for (let mover = first, count = solver.ledger.groups.length; mover < count; mover++) {
    if (groups[mover] == NONE) continue;
    const account = accounts[groups[mover]];
    const body = bodies[moverBodies[mover]];
    const after = solver.velocities[mover];
    account.balance += lossOf(solver, mover, body);
    if (!body.has(BodyFlag.Elastic) || body.linearDamping + body.angularDamping > 0) account.isLossy = 1;
    if (!body.has(BodyFlag.Dynamic)) {
      account.isAnchored = 1;
      continue;
    }
    const masses = massesOf(solver, mover, body);
    account.kinetic += kineticOf(masses, after);
    account.momentum = addProduct(account.momentum, masses, f32x4(xOf(after), yOf(after), 0, 1));
  }
}

/** @inline */
function moverIn(batch: JointBatch, lane: i32): i32 {
  return i32(max(batch.moversA.at(lane), batch.moversB.at(lane)) / sizeof<v128>());
}

/** Enters the work of motors and springs, from batches of one kind. @inline */
function enterWork<T extends JointBatch>(world: World, batches: RawList): void {
  const ledger = world.solver.ledger;
  for (let index = 0; index < batches.length; index++) {
    const batch = batchAt<T>(batches, index);
    const work = batch.work;
    for (let lane = 0; lane < 4; lane++) {
      const mover = moverIn(batch, lane);
      if (mover != GROUND) ledger.accounts[ledger.groups[mover]].balance += work[lane];
    }
  }
}

/** Enters each group's credit, and all that has changed its energy but contacts. */
export function enterStep(world: World): void {
  const joints = world.solver.joints;
  const keepers = world.solver.ledger.keepers;
  for (let i = 0; i < keepers.length; i++) {
    const joint = world.joints[keepers[i]];
    accountOf(world, joint).balance += joint.credit;
    joint.credit = 0;
  }
  enterBodies(world, 1);
  enterWork<HingeBatch>(world, joints.hinges);
  enterWork<SlideBatch>(world, joints.slides);
}

function enterSpringsOf(solver: Solver, batch: JointBatch, sprung: Freedom): void {
  const ledger = solver.ledger;
  let energies = sprung.potential(solver.joints.tuning);
  for (let lane = 0; lane < 4; lane++, energies = v128.shuffle<f32>(energies, energies, 1, 2, 3, 0)) {
    const mover = moverIn(batch, lane);
    if (mover != GROUND) ledger.accounts[ledger.groups[mover]].stored += xOf(energies);
  }
}

/** Fills in each account's `stored`. */
export function enterSprings(solver: Solver): void {
  const joints = solver.joints;
  for (let index = 0; index < joints.hinges.length; index++) {
    const batch = batchAt<HingeBatch>(joints.hinges, index);
    enterSpringsOf(solver, batch, batch.turn);
  }
  for (let index = 0; index < joints.slides.length; index++) {
    const batch = batchAt<SlideBatch>(joints.slides, index);
    enterSpringsOf(solver, batch, batch.along);
  }
}
