// Stopping a body at a blow costs it the rest of its step. Where that would happen step after step, it slides along the
// surface instead: when it follows a curve of many pieces, and when it is pressed into what it already touches.

import { Hull } from "../../collision/hull";
import { Sweep } from "../../collision/sweep";
import { turnX, turnY, unturnX, unturnY } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { Body } from "../body";
import { World } from "../world";
import { Blow } from "./obstacles";
import { payForHeight } from "./put-back";

/** The sine of the steepest angle at which a body may meet a face, and be taken to follow it. */
const GLANCING: f32 = 0.5;

/** The edge whose normal is nearest to that of the sweep's gap. A corner's own would throw the body off the curve. */
function faceNear(sweep: Sweep, wall: Hull): i32 {
  let best = 0;
  let toBeat: f32 = -1;
  for (let edge = 0; edge < i32(wall.count); edge++) {
    const alignment = wall.normalX[edge] * sweep.gap.normalX + wall.normalY[edge] * sweep.gap.normalY;
    if (alignment <= toBeat) continue;
    best = edge;
    toBeat = alignment;
  }
  return best;
}

/** Makes a slide of a blow, along a surface whose normal is given in the wall's frame, to end `gap` from it. */
function makeSlide(sweep: Sweep, wall: Hull, hull: Hull, normalX: f32, normalY: f32, gap: f32, blow: Blow): void {
  sweep.gapAt(wall, hull, 1);
  const distance = sweep.placed.lowestAlong(normalX, normalY) + wall.lowestAlong(-normalX, -normalY);
  blow.isSlide = 1;
  blow.normalX = turnX(sweep.frame, normalX, normalY);
  blow.normalY = turnY(sweep.frame, normalX, normalY);
  blow.excess = max<f32>(gap - (distance - wall.radius - hull.radius), 0);
}

/** After a blow at a glancing angle, by a body that began on the ground. */
export function tryFollowing(sweep: Sweep, wall: Hull, hull: Hull, sink: f32, restitution: f32, blow: Blow): void {
  if (wall.count == 1) return;
  const face = faceNear(sweep, wall);
  const dx = unturnX(sweep.frame, sweep.motionB.dx, sweep.motionB.dy);
  const dy = unturnY(sweep.frame, sweep.motionB.dx, sweep.motionB.dy);
  const approach = -(dx * wall.normalX[face] + dy * wall.normalY[face]);
  if (approach <= 0 || approach > GLANCING * lengthOf(dx, dy)) return;
  blow.deflection = 1 + restitution;
  makeSlide(sweep, wall, hull, wall.normalX[face], wall.normalY[face], -0.5 * sink, blow);
}

/**
 * After a blow between hulls that began touching, `gap` apart. If the one sank steadily from the start, its contact has
 * had its chance, and is overpowered or sees no surface there.
 */
export function tryPressing(sweep: Sweep, wall: Hull, hull: Hull, sink: f32, gap: f32, blow: Blow): void {
  const normalX = sweep.gap.normalX;
  const normalY = sweep.gap.normalY;
  if (sweep.gapAt(wall, hull, 0.5 * blow.time) > gap - 0.25 * sink) return;
  blow.deflection = 0;
  makeSlide(sweep, wall, hull, normalX, normalY, min(gap, -0.5 * sink), blow);
}

/** Leaves a body's motion along the surface as it was, and lifts it out. */
export function slideAlong(world: World, body: Body, blow: Blow): void {
  const push = blow.deflection * max<f32>(-(body.vx * blow.normalX + body.vy * blow.normalY), 0);
  body.vx += push * blow.normalX;
  body.vy += push * blow.normalY;
  body.x += blow.excess * blow.normalX;
  body.y += blow.excess * blow.normalY;
  payForHeight(world, body, blow.excess * blow.normalX, blow.excess * blow.normalY);
}
