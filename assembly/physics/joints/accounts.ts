// What each group of joined bodies has gained and been given in a step: see `ledger.ts`.

import { xOf, yOf } from "../../math/pose";
import { add, addProduct, mul, splat, sub, sumOfThree } from "../../math/wide";
import { RawList } from "../../memory/list";
import { zero } from "../../memory/span";
import { Body, BodyFlag } from "../body";
import { rootOf } from "../sleep";
import { massOf } from "../solver/batch";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { Freedom } from "./freedom";
import { Joint } from "./joint";
import { batchAt, JointBatch } from "./joint-batch";
import { JointSolver } from "./joint-solver";
import { HingeBatch } from "./pins";
import { SlideBatch } from "./slides";

/** The mover of static bodies, and so the group of a mover that has no joints. */
export const UNJOINED = 0;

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
  bodyCount!: i32;
  /** See `knots.ts`. */
  strain!: f32;
  isKnot!: i32;
  private padding!: i32;
}

/** Leaves each joined mover's group in `groups`, as that of its lowest mover, and opens their accounts. */
export function formGroups(world: World): void {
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
    if (group == UNJOINED) continue;
    if (group == mover) zero<Account>(accounts.address(group));
    accounts[group].bodyCount++;
  }
  joints.smallestGroup = i32.MAX_VALUE;
  for (let mover = 1, count = joints.groups.length; mover < count; mover++) {
    if (groups[mover] == mover) joints.smallestGroup = min(joints.smallestGroup, accounts[mover].bodyCount);
  }
}

/** That of an awake joint's group. @inline */
export function accountOf(world: World, joint: Joint): Account {
  const solver = world.solver;
  return solver.joints.accounts[solver.joints.groups[max(solver.moverOf[joint.bodyA], solver.moverOf[joint.bodyB])]];
}

/** A mover's mass twice, and its inertia. @inline */
function massesOf(body: Body): v128 {
  return massOf(v128.shuffle<f32>(body.massData, body.massData, 0, 0, 1, 0));
}

/** The energy that a mover has given up to its constraints in this step: what forces did for it, less its gain. @inline */
export function lossOf(solver: Solver, mover: i32, body: Body): f32 {
  const after = solver.velocities[mover];
  // What a kinematic body supplies as it moves is not known.
  if (!body.has(BodyFlag.Dynamic)) return sumOfThree(mul(after, after)) > 0 ? f32.POSITIVE_INFINITY : 0;
  const gain = mul(mul(sub(after, body.motion), add(after, body.motion)), splat(0.5));
  const work = mul(mul(solver.drives[mover].kick, solver.joints.tuning.inverseSubstep), solver.shifts[mover]);
  return sumOfThree(mul(massesOf(body), sub(work, gain)));
}

function enterBodies(world: World): void {
  const solver = world.solver;
  const groups = solver.joints.groups.items;
  const accounts = solver.joints.accounts.items;
  const bodies = world.bodies.items;
  const moverBodies = solver.moverBodies.items;
  for (let mover = 1, count = solver.moverBodies.length; mover < count; mover++) {
    if (groups[mover] == UNJOINED) continue;
    const account = accounts[groups[mover]];
    const body = bodies[moverBodies[mover]];
    const after = solver.velocities[mover];
    account.balance += lossOf(solver, mover, body);
    if (!body.has(BodyFlag.Dynamic)) {
      account.isAnchored = 1;
      continue;
    }
    const masses = massesOf(body);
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

/** Enters each group's credit, and all that has changed its energy but contacts. */
export function enterStep(world: World): void {
  const joints = world.solver.joints;
  for (let i = 0; i < joints.keepers.length; i++) {
    const joint = world.joints[joints.keepers[i]];
    accountOf(world, joint).balance += joint.credit;
    joint.credit = 0;
  }
  enterBodies(world);
  enterWork<HingeBatch>(world, joints.hinges);
  enterWork<SlideBatch>(world, joints.slides);
}

function enterSpringsOf(joints: JointSolver, batch: JointBatch, sprung: Freedom): void {
  let energies = sprung.potential(joints.tuning);
  for (let lane = 0; lane < 4; lane++, energies = v128.shuffle<f32>(energies, energies, 1, 2, 3, 0)) {
    const mover = moverIn(batch, lane);
    if (mover != UNJOINED) joints.accounts[joints.groups[mover]].stored += xOf(energies);
  }
}

/** Fills in each account's `stored`. */
export function enterSprings(joints: JointSolver): void {
  for (let index = 0; index < joints.hinges.length; index++) {
    const batch = batchAt<HingeBatch>(joints.hinges, index);
    enterSpringsOf(joints, batch, batch.turn);
  }
  for (let index = 0; index < joints.slides.length; index++) {
    const batch = batchAt<SlideBatch>(joints.slides, index);
    enterSpringsOf(joints, batch, batch.along);
  }
}
