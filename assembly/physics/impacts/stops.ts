// Finds the sliders and ropes that are about to reach a limit, four at a time. That is a pinch like any other: a chassis
// that bottoms out on a light wheel would squash it into the ground.

import { lanesOf, mul, splat, sub } from "../../math/wide";
import { Freedom, UNBOUNDED } from "../joints/freedom";
import { SlideBatch } from "../joints/slides";
import { batchAt } from "../solver/batch";
import { Solver } from "../solver/solver";
import { NOTICE } from "./speeds";

/** The lanes that have a limit, and are not locked. @inline */
function hasStops(along: Freedom): v128 {
  const range = sub(along.max, along.min);
  return v128.and(f32x4.gt(range, splat(0)), f32x4.lt(range, splat(2 * UNBOUNDED)));
}

/** Fills `stops`. */
export function findStops(solver: Solver): void {
  const slowest = solver.impacts.speeds.slowestPinch;
  const slides = solver.joints.slides;
  solver.impacts.stops.clear();
  for (let i = 0; i < slides.length; i++) {
    const batch = batchAt<SlideBatch>(slides, i);
    const along = batch.along;
    if (!v128.any_true(hasStops(along))) continue;
    const speed = along.speedIn(batch, solver.velocities.data);
    const travel = mul(speed, splat(NOTICE * solver.substep));
    const isRising = v128.and(f32x4.gt(speed, splat(slowest)), f32x4.ge(travel, sub(along.max, along.position)));
    const isFalling = v128.and(f32x4.lt(speed, splat(-slowest)), f32x4.le(travel, sub(along.min, along.position)));
    const isStopped = v128.and(v128.or(isRising, isFalling), hasStops(along));
    for (let lanes = lanesOf(isStopped); lanes; lanes &= lanes - 1)
      solver.impacts.stops.push(batch.sources.at(ctz(lanes)));
  }
}
