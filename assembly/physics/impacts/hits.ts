// Finds the contacts that will hit in the coming substep, four at a time.

import { choose, column0, column1, column2, column3, dot, greater, lanesOf, mul, splat, sub } from "../../math/wide";
import { RawList } from "../../memory/list";
import { Span } from "../../memory/span";
import { batchAt, Lanes, massOf, Seating } from "../solver/batch";
import { ContactBatch, NormalRow } from "../solver/contact-batch";
import { ContactLane } from "../solver/contact-lane";
import { differenceAt, partingAt } from "../solver/contact-passes";
import { Solver } from "../solver/solver";
import { NOTICE } from "./speeds";

/** Returns the lanes in which a point would hit. */
function judgePoint(solver: Solver, batch: ContactBatch, point: NormalRow, parting: v128): i32 {
  const closing = sub(splat(0), parting);
  const isUnloaded = f32x4.eq(point.impulse, splat(0));
  const threshold = greater(batch.slowestHit, v128.andnot(splat(solver.impacts.speeds.slowestLoaded), isUnloaded));
  const isLively = f32x4.gt(closing, threshold);
  const notice = choose(isUnloaded, splat(solver.substep), splat(NOTICE * solver.substep));
  const isDue = f32x4.le(point.separation, mul(closing, notice));
  // The substep must not brake a point that will hit later, nor speed one that is leaving. With no mass it cannot.
  const outpacesPush = f32x4.gt(mul(point.separation, solver.anchoredGive.pushRate), closing);
  const isFree = v128.or(v128.andnot(isLively, isDue), v128.and(f32x4.gt(parting, threshold), outpacesPush));
  point.mass = v128.andnot(massOf(point.responseTo(batch, point)), v128.and(isFree, isUnloaded));
  return lanesOf(v128.and(isLively, isDue));
}

/** Whether a point is fast enough to hit, or was when last looked at. @inline */
function needsJudging(batch: ContactBatch, point: NormalRow, parting: v128): bool {
  const wasFree = v128.and(f32x4.eq(point.mass, splat(0)), f32x4.gt(batch.slowestHit, splat(0)));
  return v128.any_true(v128.or(f32x4.gt(f32x4.abs(parting), batch.slowestHit), wasFree));
}

/** @inline */
function judgeBatch(solver: Solver, batch: ContactBatch, pointCount: i32): void {
  const velocities = solver.velocities.data;
  const row0 = differenceAt(batch, 0, velocities);
  const row1 = differenceAt(batch, 1, velocities);
  const row2 = differenceAt(batch, 2, velocities);
  const row3 = differenceAt(batch, 3, velocities);
  const linear = dot(batch.normalX, batch.normalY, column0(row0, row1, row2, row3), column1(row0, row1, row2, row3));
  const spinB = column2(row0, row1, row2, row3);
  const againstA = column3(row0, row1, row2, row3);
  let lanes = 0;
  for (let index = 0; index < pointCount; index++) {
    const point = batch.point(index);
    const parting = partingAt(point, linear, againstA, spinB);
    if (needsJudging(batch, point, parting)) lanes |= judgePoint(solver, batch, point, parting);
  }
  for (; lanes; lanes &= lanes - 1) {
    solver.impacts.hits.push(changetype<usize>(ContactLane.at(changetype<usize>(batch), ctz(lanes))));
  }
}

/** Whether an impact of the last round has moved any of four movers. @inline */
function wasJolted(jolted: Span<u8>, movers: Lanes): i32 {
  const shift = alignof<v128>();
  const ofTwo = jolted[i32(movers.at(0) >> shift)] | jolted[i32(movers.at(1) >> shift)];
  return ofTwo | jolted[i32(movers.at(2) >> shift)] | jolted[i32(movers.at(3) >> shift)];
}

function judgeRun(solver: Solver, batches: RawList, seats: Span<Seating>, pointCount: i32, isFirstRound: bool): void {
  const jolted = solver.impacts.jolted.items;
  for (let i = 0, count = batches.length; i < count; i++) {
    if (!isFirstRound && !(wasJolted(jolted, seats[i].moversA) | wasJolted(jolted, seats[i].moversB))) continue;
    const batch = batchAt<ContactBatch>(batches, i);
    if (lanesOf(batch.slowestHit) != 15) judgeBatch(solver, batch, pointCount);
  }
}

/** Fills `hits`. After a substep's first round, only what has been jolted is looked at. */
export function findHits(solver: Solver, isFirstRound: bool): void {
  const impacts = solver.impacts;
  impacts.hits.clear();
  if (!impacts.isWatching) return;
  judgeRun(solver, solver.onePoints, solver.onePointSeats.items, 1, isFirstRound);
  judgeRun(solver, solver.twoPoints, solver.twoPointSeats.items, 2, isFirstRound);
  memory.fill(impacts.jolted.data, 0, impacts.jolted.byteLength);
}
