// Jobs over batches. A range counts joints first, then one-point contacts, then two-point ones.

import { splat } from "../../math/wide";
import { prepareJointBatches, solveJointBatches, storeJointBatch } from "../joints/joint-solver";
import { Workspace } from "../workspace";
import { World } from "../world";
import { bucketOf, BatchKind, FIRST_ANCHORED_COLOR, KIND_COUNT, OVERFLOW_COLOR } from "./colors";
import { ContactBatch, prepareContacts, prepareTextures, storeContacts } from "./contact-batch";
import { solveOnePoints, solveTwoPoints } from "./contact-passes";
import { Solver } from "./solver";

function prepareFetched(world: World, begin: i32, end: i32): void {
  const solver = world.solver;
  const ones = solver.joints.batchCount;
  const twos = ones + solver.onePoints.length;
  prepareJointBatches(world, begin, min(end, ones));
  for (let i = max(begin, ones); i < end; i++) {
    if (i < twos) prepareContacts(solver, solver.onePoints[i - ones], solver.onePointSeats[i - ones], 1);
    else prepareContacts(solver, solver.twoPoints[i - twos], solver.twoPointSeats[i - twos], 2);
  }
  if (!world.settings.hasTextures) return;
  for (let i = max(begin, ones); i < end; i++) {
    const batch = changetype<ContactBatch>(
      i < twos ? solver.onePoints.items.address(i - ones) : solver.twoPoints.items.address(i - twos),
    );
    prepareTextures(batch, i < twos ? 1 : 2, world.surfaces.items, splat(solver.substep));
  }
}

/** Batches whose briefs fit in the first-level cache together. */
const FETCHED_AT_ONCE = 16;

export function prepareBatches(world: World, workspace: Workspace, begin: i32, end: i32): void {
  const solver = world.solver;
  const ones = solver.joints.batchCount;
  const twos = ones + solver.onePoints.length;
  for (; begin < end; begin += FETCHED_AT_ONCE) {
    const stop = min(begin + FETCHED_AT_ONCE, end);
    let sum = 0;
    for (let i = max(begin, ones); i < stop; i++) {
      const briefs = (i < twos ? solver.onePointSeats[i - ones] : solver.twoPointSeats[i - twos]).sources;
      sum += load<i32>(briefs.at(0)) + load<i32>(briefs.at(1)) + load<i32>(briefs.at(2)) + load<i32>(briefs.at(3));
    }
    workspace.fetched = sum;
    prepareFetched(world, begin, stop);
  }
}

export function storeBatches(solver: Solver, begin: i32, end: i32): void {
  const inverseSubstep = splat(1 / solver.substep);
  const ones = solver.joints.batchCount;
  const twos = ones + solver.onePoints.length;
  for (let i = begin; i < end; i++) {
    if (i < ones) storeJointBatch(solver, i);
    else if (i < twos) storeContacts(solver.onePoints[i - ones], 1, inverseSubstep);
    else storeContacts(solver.twoPoints[i - twos], 2, inverseSubstep);
  }
}

/** Runs `solver.pass` over a range of the batches of `solver.color`. */
export function solveColor(solver: Solver, begin: i32, end: i32): void {
  const color = solver.color;
  // Stiffer against the immovable, so that a load does not press things into the ground.
  const isAnchored = color >= FIRST_ANCHORED_COLOR && color < OVERFLOW_COLOR;
  const give = isAnchored ? solver.anchoredGive : solver.contactGive;
  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const bucket = solver.buckets[bucketOf(color, kind)];
    const from = bucket.firstBatch + max(begin, 0);
    const to = bucket.firstBatch + min(end, bucket.batchCount);
    begin -= bucket.batchCount;
    end -= bucket.batchCount;
    if (from >= to) continue;
    if (kind < BatchKind.OnePoint) solveJointBatches(solver, kind, from, to);
    else if (kind == BatchKind.OnePoint) solveOnePoints(solver, from, to, give);
    else solveTwoPoints(solver, from, to, give);
  }
}
