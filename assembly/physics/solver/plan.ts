// Deals the step's constraints into batches of four of one color and kind, and their bodies into movers.

import { greaterOf } from "../../math/scalar";
import { List, RawList } from "../../memory/list";
import { GROUND } from "../body";
import { Verdict } from "../contacts/narrowphase";
import { listAwakeJoints, planJoints } from "../joints/joint-solver";
import { World } from "../world";
import { Batch } from "./batch";
import { BatchKind, BUCKET_COUNT, bucketOf, KIND_COUNT, OVERFLOW_COLOUR } from "./colours";
import { Solver } from "./solver";

/** The batches of one color and kind. */
@unmanaged
export class Bucket {
  firstBatch!: i32;
  batchCount!: i32;
  /** First the number of constraints, then the lanes dealt so far. */
  lanes!: i32;
  /** 1, or 4 where constraints must not share a batch. */
  laneStep!: i32;
  address!: usize;
  stride!: usize;

  /** @inline */
  batch(index: i32): Batch {
    return changetype<Batch>(this.address + usize(index) * this.stride);
  }
}

/** A body's mover, which it gets the first time that it is asked for. @inline */
export function moverFor(solver: Solver, body: i32): i32 {
  const known = solver.moverOf[body];
  const isNew = i32(known == 0) & i32(body != GROUND);
  const next = solver.moverBodies.length;
  const mover = select<i32>(next, known, isNew);
  solver.moverBodies[next] = body;
  solver.moverBodies.length = next + isNew;
  solver.moverOf[body] = mover;
  return mover;
}

function startMovers(world: World): void {
  const solver = world.solver;
  for (let i = 0; i < solver.moverBodies.length; i++) solver.moverOf[solver.moverBodies[i]] = 0;
  solver.moverBodies.clear();
  while (solver.moverOf.length < world.bodies.length) solver.moverOf.push(0);
  solver.moverBodies.reserve(world.awakeBodies.length + 2);
  solver.moverBodies.push(GROUND);
  solver.burdens.resize(world.awakeBodies.length + 1);
  memory.fill(solver.burdens.data, 0, solver.burdens.byteLength);
}

function count(solver: Solver, verdicts: List<Verdict>): void {
  const buckets = solver.buckets.items;
  const items = verdicts.items;
  for (let i = 0, length = verdicts.length; i < length; i++) {
    if (items[i].bucket >= 0) buckets[items[i].bucket].lanes++;
  }
}

function blank(batch: Batch, source: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    batch.moversA.setAt(lane, 0);
    batch.moversB.setAt(lane, 0);
    batch.sources.setAt(lane, source);
  }
}

function layOut(world: World, kind: BatchKind, batches: RawList, blankSource: usize): void {
  const buckets = world.solver.buckets;
  let total = 0;
  for (let index = kind; index < BUCKET_COUNT; index += KIND_COUNT) {
    const bucket = buckets[index];
    bucket.laneStep = index == bucketOf(OVERFLOW_COLOUR, kind) ? 4 : 1;
    bucket.firstBatch = total;
    bucket.batchCount = (bucket.lanes * bucket.laneStep + 3) >> 2;
    total += bucket.batchCount;
  }
  batches.clear();
  batches.resize(total);
  for (let index = kind; index < BUCKET_COUNT; index += KIND_COUNT) {
    const bucket = buckets[index];
    bucket.stride = batches.stride;
    bucket.address = batches.data + usize(bucket.firstBatch) * batches.stride;
    bucket.lanes = 0;
    const firstWithGaps = bucket.laneStep == 1 ? max(bucket.batchCount - 1, 0) : 0;
    for (let i = firstWithGaps; i < bucket.batchCount; i++) blank(bucket.batch(i), blankSource);
  }
}

function deal(world: World, verdicts: List<Verdict>, sources: RawList): void {
  const solver = world.solver;
  const burdens = solver.burdens.items;
  const buckets = solver.buckets.items;
  const items = verdicts.items;
  for (let i = 0, length = verdicts.length; i < length; i++) {
    const verdict = items[i];
    if (verdict.bucket < 0) continue;
    const bucket = buckets[verdict.bucket];
    const batch = bucket.batch(bucket.lanes >> 2);
    const lane = bucket.lanes & 3;
    bucket.lanes += bucket.laneStep;
    const a = moverFor(solver, verdict.bodyA);
    const b = moverFor(solver, verdict.bodyB);
    burdens[a] = greaterOf(burdens[a], verdict.burden);
    burdens[b] = greaterOf(burdens[b], verdict.burden);
    batch.moversA.setAt(lane, sizeof<v128>() * a);
    batch.moversB.setAt(lane, sizeof<v128>() * b);
    batch.sources.setAt(lane, sources.data + usize(verdict.slot) * sources.stride);
  }
}

export function planBatches(world: World): void {
  const solver = world.solver;
  startMovers(world);
  listAwakeJoints(world);
  for (let index = 0; index < BUCKET_COUNT; index++) solver.buckets[index].lanes = 0;
  count(solver, solver.joints.awake);
  count(solver, world.verdicts);
  for (let kind = BatchKind.Pins; kind <= BatchKind.Slides; kind++) {
    layOut(world, kind, solver.joints.batchesOf(kind), changetype<usize>(solver.joints.blank));
  }
  layOut(world, BatchKind.OnePoint, solver.onePoints, changetype<usize>(solver.blankContact));
  layOut(world, BatchKind.TwoPoints, solver.twoPoints, changetype<usize>(solver.blankContact));
  deal(world, solver.joints.awake, world.joints);
  deal(world, world.verdicts, world.contacts);

  const movers = solver.moverBodies.length;
  solver.velocities.resize(movers);
  solver.shifts.resize(movers);
  solver.masses.resize(movers);
  solver.drives.resize(movers);
  world.outcomes.reserve(world.bodies.length);
  planJoints(world);
}
