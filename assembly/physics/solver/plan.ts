// Deals the step's constraints into batches of four of one color and kind, and their bodies into movers.

import { List, RawList } from "../../memory/list";
import { Span } from "../../memory/span";
import { GROUND } from "../body";
import { Verdict } from "../contacts/narrowphase";
import { formGroups } from "../energy/accounts";
import { suspectElastics } from "../energy/elastics";
import { suspectOverlaps } from "../energy/ledger";
import { planImpacts } from "../impacts/impacts";
import { listAwakeJoints, planJoints } from "../joints/joint-solver";
import { World } from "../world";
import { batchAt, Seating } from "./batch";
import { BatchKind, BUCKET_COUNT, bucketOf, KIND_COUNT, OVERFLOW_COLOR } from "./colors";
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
  batch(index: i32): Seating {
    return changetype<Seating>(this.address + usize(index) * this.stride);
  }
}

/** A body's mover, which is `next` if it has none yet. @inline */
function moverFor(moverOf: Span<i32>, moverBodies: Span<i32>, body: i32, next: i32): i32 {
  const known = moverOf[body];
  const mover = select<i32>(next, known, i32(known == 0) & i32(body != GROUND));
  moverBodies[next] = body;
  moverOf[body] = mover;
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

function blank(batch: Seating, source: usize): void {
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
    bucket.laneStep = index == bucketOf(OVERFLOW_COLOR, kind) ? 4 : 1;
    bucket.firstBatch = total;
    bucket.batchCount = (bucket.lanes * bucket.laneStep + 3) >> 2;
    total += bucket.batchCount;
  }
  batches.clear();
  batches.resize(total);
  for (let index = kind; index < BUCKET_COUNT; index += KIND_COUNT) {
    const bucket = buckets[index];
    bucket.stride = batches.stride;
    bucket.address = batchAt<usize>(batches, bucket.firstBatch);
    bucket.lanes = 0;
    const firstWithGaps = bucket.laneStep == 1 ? max(bucket.batchCount - 1, 0) : 0;
    for (let i = firstWithGaps; i < bucket.batchCount; i++) blank(bucket.batch(i), blankSource);
  }
}

/** A joint's source is its record, and a contact's is its brief. */
function deal(world: World, verdicts: List<Verdict>, sources: RawList, areJoints: bool): void {
  const solver = world.solver;
  const burdens = solver.burdens.items.from<i32>(0);
  const buckets = solver.buckets.items;
  const moverOf = solver.moverOf.items;
  const moverBodies = solver.moverBodies.items;
  const items = verdicts.items;
  const data = sources.data;
  const stride = sources.stride;
  let movers = solver.moverBodies.length;
  for (let i = 0, length = verdicts.length; i < length; i++) {
    const verdict = items[i];
    if (verdict.bucket < 0) continue;
    const bucket = buckets[verdict.bucket];
    const batch = bucket.batch(bucket.lanes >> 2);
    const lane = bucket.lanes & 3;
    verdict.seat = bucket.lanes;
    bucket.lanes += bucket.laneStep;
    batch.sources.setAt(lane, data + usize(areJoints ? verdict.slot : i) * stride);
    // A body gets its mover when it is first met, with no branch, as that is hard to foresee.
    const a = moverFor(moverOf, moverBodies, verdict.bodyA, movers);
    movers += i32(a == movers);
    const b = moverFor(moverOf, moverBodies, verdict.bodyB, movers);
    movers += i32(b == movers);
    batch.moversA.setAt(lane, sizeof<v128>() * a);
    batch.moversB.setAt(lane, sizeof<v128>() * b);
    if (areJoints) continue;
    // Floats that are not negative are in the order of their bits.
    const burden = reinterpret<i32>(verdict.burden);
    burdens[a] = max(burdens[a], burden);
    burdens[b] = max(burdens[b], burden);
  }
  solver.moverBodies.length = movers;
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
  // Contacts are dealt into small records, which stay in the cache, and not into their large batches.
  layOut(world, BatchKind.OnePoint, solver.onePointSeats, changetype<usize>(solver.blankBrief));
  layOut(world, BatchKind.TwoPoints, solver.twoPointSeats, changetype<usize>(solver.blankBrief));
  solver.onePoints.clear();
  solver.onePoints.resize(solver.onePointSeats.length);
  solver.twoPoints.clear();
  solver.twoPoints.resize(solver.twoPointSeats.length);
  deal(world, solver.joints.awake, world.joints, true);
  solver.joints.moverCount = solver.moverBodies.length;
  deal(world, world.verdicts, world.briefs, false);

  const movers = solver.moverBodies.length;
  solver.velocities.resize(movers);
  solver.shifts.resize(movers);
  solver.masses.resize(movers);
  solver.drives.resize(movers);
  world.outcomes.reserve(world.bodies.length);
  if (solver.joints.awake.length > 0) solver.ledger.reserve(movers);
  planImpacts(world);
  formGroups(world);
  suspectOverlaps(world);
  suspectElastics(world);
  planJoints(world);
}
