// Bounces, before each substep. A hit is turned back between its two bodies alone, and then the hits that this has
// caused, until none is left. No such step can add energy, and a blow runs down a row of balls as it does in life.

import { xOf } from "../../math/pose";
import { clampTo, lengthOf } from "../../math/scalar";
import { add, column0, column1, column2, column3, div, dot, greater, lanesOf, mul, splat, sub } from "../../math/wide";
import { RawList } from "../../memory/list";
import { Span } from "../../memory/span";
import { Settings } from "../settings";
import { Lanes, massOf, Seating } from "./batch";
import { ContactBatch, DISTINCT, NormalRow } from "./contact-batch";
import { differenceAt, partingAt } from "./contact-passes";
import { Impact } from "./impact";
import { Landing, notePoint } from "./landings";
import { countBounce, MIDWAY, Rebound } from "./rebounds";
import { Solver } from "./solver";

/** Meters a second. */
const SLOWEST_BOUNCE: f32 = 0.02;
/** Meters a second. What bears a load takes a real blow to bounce, or the solver's noise would keep a pile astir. */
const SLOWEST_LOADED_BOUNCE: f32 = 0.5;
/** A hit slower than a fall of this many seconds, times the share that a bounce loses, settles instead. */
const SETTLING_TIME: f32 = 0.1;
/** Rounds go on until they have looked at about this many batches. What is left then is for the next substep. */
const PATIENCE = 4096;
const FEWEST_ROUNDS = 4;
const MOST_ROUNDS = 128;

export function tuneBounces(solver: Solver, settings: Settings): void {
  solver.slowestBounce = SLOWEST_BOUNCE * settings.meter;
  solver.settlingSpeed = SETTLING_TIME * lengthOf(settings.gravityX, settings.gravityY);
  // One that would rise by less than the slop is not worth making.
  solver.faintestRebound = sqrt<f32>(2 * settings.slop * lengthOf(settings.gravityX, settings.gravityY));
  solver.slowestLoadedBounce = max(solver.settlingSpeed, SLOWEST_LOADED_BOUNCE * settings.meter);
  solver.isBouncy = 0;
}

/** For four contacts, of which some have restitution. */
export function slowestBounceOf(solver: Solver, restitution: v128): v128 {
  if (!solver.isBouncy) solver.isBouncy = 1;
  const faint = div(splat(solver.faintestRebound), restitution);
  const settling = mul(sub(splat(1), restitution), greater(splat(solver.settlingSpeed), faint));
  return v128.or(greater(splat(solver.slowestBounce), settling), f32x4.eq(restitution, splat(0)));
}

/** Lets the surfaces rub as far as a bounce's impulse allows, and adds what that does to the record, if there is one. */
function rub(solver: Solver, impact: Impact, impulse: f32, rebound: Rebound | null): void {
  const grip = xOf(impact.friction) * impulse;
  if (grip == 0) return;
  const beforeA = solver.velocities[impact.moverA];
  const beforeB = solver.velocities[impact.moverB];
  const slip = impact.speedAlong(solver, impact.tangent, MIDWAY) - xOf(impact.surfaceSpeed);
  impact.pushAlong(solver, impact.tangent, clampTo(-slip * xOf(impact.tangent.mass), -grip, grip));
  if (!rebound) return;
  rebound.velocityA = add(rebound.velocityA, sub(solver.velocities[impact.moverA], beforeA));
  rebound.velocityB = add(rebound.velocityB, sub(solver.velocities[impact.moverB], beforeB));
}

function bounceLanding(solver: Solver, landing: Landing): void {
  const impact = landing.firstImpact;
  const first = landing.first;
  const last = landing.last;
  const closing1 = -landing.speedAt(solver, false, MIDWAY);
  const own1 = xOf(first.responseTo(impact, first));
  let closing2: f32 = 0;
  let stop1 = closing1 / own1;
  let stop2: f32 = 0;
  if (first != last) {
    closing2 = -landing.speedAt(solver, true, MIDWAY);
    // As shares of the first point's response, so that their products stay in range at any mass.
    const shared = landing.coupling / own1;
    const own2 = xOf(last.responseTo(landing.lastImpact, last)) / own1;
    const determinant = own2 - shared * shared;
    stop1 = (own2 * closing1 - shared * closing2) / (determinant * own1);
    stop2 = (closing2 - shared * closing1) / (determinant * own1);
    if (!(determinant > DISTINCT * own2 && stop1 > 0 && stop2 > 0)) {
      const isFirst = closing1 * abs(closing1) * own2 >= closing2 * abs(closing2);
      stop1 = isFirst ? closing1 / own1 : 0;
      stop2 = isFirst ? 0 : closing2 / (own2 * own1);
    }
  }
  if (!(stop1 + stop2 > 0)) return;

  const gain = min(impact.contact.restitution, landing.lastImpact.contact.restitution) + 1;
  const rebound: Rebound | null = countBounce(solver, impact) ? solver.rebounds.add() : null;
  if (rebound) {
    rebound.firstImpact = impact;
    rebound.first = first;
    rebound.lastImpact = landing.lastImpact;
    rebound.last = last;
    rebound.velocityA = solver.velocities[impact.moverA];
    rebound.velocityB = solver.velocities[impact.moverB];
    rebound.firstImpulse = gain * stop1;
    rebound.lastImpulse = gain * stop2;
    rebound.closing = (stop1 * closing1 + stop2 * closing2) / (stop1 + stop2);
  }
  impact.strike(solver, first, closing1, gain * stop1);
  landing.lastImpact.strike(solver, last, closing2, gain * stop2);
  rub(solver, impact, gain * (stop1 + stop2), rebound);
  if (rebound) rebound.parting = rebound.partingSpeed(solver, MIDWAY);
}

/** Notes the lanes in which a point would hit in this substep. */
function judgePoint(solver: Solver, batch: ContactBatch, index: i32, parting: v128): void {
  const point = batch.point(index);
  const closing = sub(splat(0), parting);
  const isUnloaded = f32x4.eq(point.impulse, splat(0));
  const threshold = greater(batch.slowestBounce, v128.andnot(splat(solver.slowestLoadedBounce), isUnloaded));
  const isLively = f32x4.gt(closing, threshold);
  const isDue = f32x4.le(point.separation, mul(closing, splat(solver.substep)));
  // The substep must not brake a point that will bounce later, nor speed one that is leaving. With no mass it cannot.
  const outpacesPush = f32x4.gt(mul(point.separation, solver.anchoredGive.pushRate), closing);
  const isFree = v128.or(v128.andnot(isLively, isDue), v128.and(f32x4.gt(parting, threshold), outpacesPush));
  point.mass = v128.andnot(massOf(point.responseTo(batch, point)), v128.and(isFree, isUnloaded));
  for (let lanes = lanesOf(v128.and(isLively, isDue)); lanes; lanes &= lanes - 1) {
    const impact = Impact.at(batch, ctz(lanes));
    notePoint(solver, impact, impact.point(index));
  }
}

/** Whether a point is fast enough to bounce, or was when last looked at. @inline */
function needsJudging(batch: ContactBatch, point: NormalRow, parting: v128): bool {
  const wasFree = v128.and(f32x4.eq(point.mass, splat(0)), f32x4.gt(batch.slowestBounce, splat(0)));
  return v128.any_true(v128.or(f32x4.gt(f32x4.abs(parting), batch.slowestBounce), wasFree));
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
  const first = batch.point(0);
  const last = batch.point(pointCount - 1);
  const atFirst = partingAt(first, linear, againstA, spinB);
  const atLast = partingAt(last, linear, againstA, spinB);
  if (needsJudging(batch, first, atFirst)) judgePoint(solver, batch, 0, atFirst);
  if (pointCount == 2 && needsJudging(batch, last, atLast)) judgePoint(solver, batch, 1, atLast);
}

/** Whether a bounce of this substep has moved any of four movers. @inline */
function wasHit(counts: Span<u8>, movers: Lanes): i32 {
  const shift = alignof<v128>();
  const ofTwo = counts[i32(movers.at(0) >> shift)] | counts[i32(movers.at(1) >> shift)];
  return ofTwo | counts[i32(movers.at(2) >> shift)] | counts[i32(movers.at(3) >> shift)];
}

function judgeRun(solver: Solver, batches: RawList, seats: Span<Seating>, pointCount: i32, isFirstRound: bool): void {
  const counts = solver.hitCounts.items;
  for (let i = 0, count = batches.length; i < count; i++) {
    if (!isFirstRound && !(wasHit(counts, seats[i].moversA) | wasHit(counts, seats[i].moversB))) continue;
    const batch = changetype<ContactBatch>(batches.data + usize(i) * batches.stride);
    if (lanesOf(batch.slowestBounce) != 15) judgeBatch(solver, batch, pointCount);
  }
}

/** Allocates all that a step's bounces and its ledger will need. */
export function reserveBounces(solver: Solver): void {
  const movers = solver.moverBodies.length;
  solver.ledger.reserve(movers);
  solver.hitCounts.resize(movers);
  solver.rebounds.reserve(movers);
  solver.landings.reserve(4 * (solver.onePoints.length + solver.twoPoints.length));
  solver.firstLandings.resize(movers);
}

/** Follows the preparing of a step's batches. */
export function prepareBounces(solver: Solver): void {
  reserveBounces(solver);
  memory.fill(solver.firstLandings.data, 0, solver.firstLandings.byteLength);
}

export function bounce(solver: Solver): void {
  const landings = solver.landings;
  memory.fill(solver.hitCounts.data, 0, solver.hitCounts.byteLength);
  solver.rebounds.clear();
  const affordable = PATIENCE / (solver.onePoints.length + solver.twoPoints.length);
  const rounds = min(max(affordable, FEWEST_ROUNDS), MOST_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    landings.clear();
    judgeRun(solver, solver.onePoints, solver.onePointSeats.items, 1, round == 0);
    judgeRun(solver, solver.twoPoints, solver.twoPointSeats.items, 2, round == 0);
    if (landings.length == 0) return;
    for (let i = 0; i < landings.length; i++) {
      solver.firstLandings[landings[i].mover] = 0;
      bounceLanding(solver, landings[i]);
    }
  }
}
