// Bounces, before each substep. A hit is turned back between its two bodies alone, and then the hits that this has
// caused, until none is left. No such step can add energy, and a blow runs down a row of balls as it does in life.

import { xOf } from "../../math/pose";
import { clampTo, greaterOf, lengthOf } from "../../math/scalar";
import { add, addProduct, choose, dot, greater, lanesOf, mul, neg, splat, sub, subProduct } from "../../math/wide";
import { RawList } from "../../memory/list";
import { Settings } from "../settings";
import { massOf } from "./batch";
import { ContactBatch, ContactRow, DISTINCT, NormalRow } from "./contact-batch";
import { limited } from "./movers";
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
  solver.slowestLoadedBounce = max(solver.settlingSpeed, SLOWEST_LOADED_BOUNCE * settings.meter);
  solver.isBouncy = 0;
}

// A hit is one lane of a batch, seen as a batch that starts at that lane: only the first lane of its fields is its own.

/** @inline */
function moverOf(offset: usize): i32 {
  return i32(offset / sizeof<v128>());
}

/** How fast a hit's bodies part along a row, in the middle of the kick that the substep is about to give. */
function speedAlong(solver: Solver, hit: ContactBatch, row: ContactRow, x: f32, y: f32): f32 {
  const a = moverOf(hit.moversA.at(0));
  const b = moverOf(hit.moversB.at(0));
  // Turning back the velocity of that moment retraces the substeps exactly, so a bounce regains all its height.
  const velocityA = addProduct(solver.velocities[a], solver.drives[a].kick, splat(0.5));
  const velocityB = addProduct(solver.velocities[b], solver.drives[b].kick, splat(0.5));
  const parts = sub(mul(velocityB, f32x4(x, y, xOf(row.armB), 0)), mul(velocityA, f32x4(x, y, xOf(row.armA), 0)));
  return xOf(parts) + f32x4.extract_lane(parts, 1) + f32x4.extract_lane(parts, 2);
}

/** A bounce is over at once, so it must not reach the next warm start. @inline */
function changeVelocity(solver: Solver, offset: usize, change: v128): void {
  const mover = moverOf(offset);
  solver.velocities[mover] = limited(add(solver.velocities[mover], change), solver.maxVelocity);
  solver.drives[mover].unconstrained = limited(add(solver.drives[mover].unconstrained, change), solver.maxVelocity);
}

function pushAlong(solver: Solver, hit: ContactBatch, row: ContactRow, x: f32, y: f32, impulse: f32): void {
  const massA = xOf(hit.inverseMassA);
  const massB = xOf(hit.inverseMassB);
  const responseA = f32x4(massA * x, massA * y, xOf(hit.inverseInertiaA) * xOf(row.armA), 0);
  const responseB = f32x4(massB * x, massB * y, xOf(hit.inverseInertiaB) * xOf(row.armB), 0);
  changeVelocity(solver, hit.moversA.at(0), mul(responseA, splat(-impulse)));
  changeVelocity(solver, hit.moversB.at(0), mul(responseB, splat(impulse)));
}

function strike(solver: Solver, hit: ContactBatch, point: NormalRow, closing: f32, impulse: f32): void {
  if (!(impulse > 0)) return;
  pushAlong(solver, hit, point, xOf(hit.normalX), xOf(hit.normalY), impulse);
  hit.closingSpeed = f32x4.replace_lane(hit.closingSpeed, 0, greaterOf(xOf(hit.closingSpeed), closing));
  hit.peakImpulse = f32x4.replace_lane(hit.peakImpulse, 0, greaterOf(xOf(hit.peakImpulse), impulse));
}

/** Bounces one point, or two that hit together. `first` and `second` may be the same. */
function bounceHit(solver: Solver, hit: ContactBatch, first: NormalRow, second: NormalRow): void {
  const normalX = xOf(hit.normalX);
  const normalY = xOf(hit.normalY);
  const closing1 = -speedAlong(solver, hit, first, normalX, normalY);
  const closing2 = first == second ? closing1 : -speedAlong(solver, hit, second, normalX, normalY);
  const own1 = xOf(first.responseTo(hit, first));
  const own2 = xOf(second.responseTo(hit, second));
  // As shares of the first point's response, so that their products stay in range at any mass.
  const shared = xOf(first.responseTo(hit, second)) / own1;
  const ratio = own2 / own1;
  const determinant = ratio - shared * shared;
  let impulse1 = (ratio * closing1 - shared * closing2) / (determinant * own1);
  let impulse2 = (closing2 - shared * closing1) / (determinant * own1);
  if (!(determinant > DISTINCT * ratio && impulse1 > 0 && impulse2 > 0)) {
    const isFirst = closing1 * abs(closing1) * ratio >= closing2 * abs(closing2);
    impulse1 = isFirst ? closing1 / own1 : 0;
    impulse2 = isFirst ? 0 : closing2 / own2;
  }
  const gain: f32 = 1 + xOf(hit.restitution);
  if (!(impulse1 + impulse2 > 0)) return;
  strike(solver, hit, first, closing1, gain * impulse1);
  strike(solver, hit, second, closing2, gain * impulse2);

  const grip = xOf(hit.friction) * gain * (impulse1 + impulse2);
  if (grip == 0) return;
  const slip = speedAlong(solver, hit, hit.tangent, -normalY, normalX);
  pushAlong(solver, hit, hit.tangent, -normalY, normalX, clampTo(-slip * xOf(hit.tangent.mass), -grip, grip));
}

/** Bounces the contacts of a batch that would hit in this substep, and says whether there were any. @inline */
function bounceBatch(solver: Solver, batch: ContactBatch, pointCount: i32): bool {
  const velocities = solver.velocities.data;
  const a = batch.moversA;
  const b = batch.moversB;
  const relativeX = sub(b.first(velocities), a.first(velocities));
  const relativeY = sub(b.second(velocities), a.second(velocities));
  const linear = dot(batch.normalX, batch.normalY, relativeX, relativeY);
  const spinA = a.third(velocities);
  const spinB = b.third(velocities);
  const isBouncy = f32x4.gt(batch.restitution, splat(0));
  const settling = mul(sub(splat(1), batch.restitution), splat(solver.settlingSpeed));
  const slowest = greater(settling, splat(solver.slowestBounce));

  let hits = 0;
  for (let index = 0; index < pointCount; index++) {
    const point = batch.point(index);
    const closing = neg(point.parting(linear, spinA, spinB));
    const threshold = choose(f32x4.gt(point.impulse, splat(0)), splat(solver.slowestLoadedBounce), slowest);
    const isLively = v128.and(isBouncy, f32x4.gt(closing, threshold));
    const isDue = f32x4.le(subProduct(point.separation, closing, splat(solver.substep)), splat(0));
    hits |= lanesOf(v128.and(isLively, isDue)) << (4 * index);
    // The substep must not brake a point that will bounce later. With no mass, it leaves that point alone.
    const isFlying = v128.and(v128.andnot(isLively, isDue), f32x4.eq(point.impulse, splat(0)));
    point.mass = v128.andnot(massOf(point.responseTo(batch, point)), isFlying);
  }

  for (let lanes = (hits | (hits >> 4)) & 15; lanes; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const hit = changetype<ContactBatch>(changetype<usize>(batch) + usize(lane) * sizeof<f32>());
    bounceHit(solver, hit, hit.point(~(hits >> lane) & 1), hit.point((hits >> (lane + 4)) & 1));
  }
  return hits != 0;
}

/** @inline */
function bounceRun(solver: Solver, batches: RawList, pointCount: i32): bool {
  let isAnyHit = false;
  for (let address = batches.data, end = address + batches.byteLength; address < end; address += batches.stride) {
    const batch = changetype<ContactBatch>(address);
    if (v128.any_true(batch.restitution) && bounceBatch(solver, batch, pointCount)) isAnyHit = true;
  }
  return isAnyHit;
}

export function bounce(solver: Solver): void {
  const affordable = PATIENCE / (solver.onePoints.length + solver.twoPoints.length);
  for (let rounds = min(max(affordable, FEWEST_ROUNDS), MOST_ROUNDS); rounds > 0; rounds--) {
    const hasHitOnce = bounceRun(solver, solver.onePoints, 1);
    if (!bounceRun(solver, solver.twoPoints, 2) && !hasHitOnce) return;
  }
}
