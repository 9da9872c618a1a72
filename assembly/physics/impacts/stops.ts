// Finds the sliders and ropes that are about to reach a limit, four at a time. That is a pinch like any other: a chassis
// that bottoms out on a light wheel would squash it into the ground.

import { lanesOf, mul, splat, sub } from "../../math/wide";
import { SlideBatch } from "../joints/slides";
import { batchAt } from "../solver/batch";
import { Solver } from "../solver/solver";
import { NOTICE } from "./speeds";

/** Fills `stops`. */
export function findStops(solver: Solver): void {
  const slowest = solver.impacts.speeds.slowestPinch;
  const slides = solver.joints.slides;
  solver.impacts.stops.clear();
  for (let i = 0; i < slides.length; i++) {
    const batch = batchAt<SlideBatch>(slides, i);
    const along = batch.along;
    const speed = along.speedIn(batch, solver.velocities.data);
    const travel = mul(speed, splat(NOTICE * solver.substep));
    const isRising = v128.and(f32x4.gt(speed, splat(slowest)), f32x4.ge(travel, sub(along.max, along.position)));
    const isFalling = v128.and(f32x4.lt(speed, splat(-slowest)), f32x4.le(travel, sub(along.min, along.position)));
    const isStopped = v128.and(v128.or(isRising, isFalling), f32x4.lt(along.min, along.max));
    for (let lanes = lanesOf(isStopped); lanes; lanes &= lanes - 1)
      solver.impacts.stops.push(batch.sources.at(ctz(lanes)));
  }
}
