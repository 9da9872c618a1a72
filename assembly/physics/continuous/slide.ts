// Stopping a body at a blow costs it the rest of its step. Where that would happen step after step, it slides along the
// surface instead: when it follows a curve of many pieces, and when it is pressed into what it already touches.

import { Hull } from "../../collision/hull";
import { Sweep } from "../../collision/sweep";
import { turnX, turnY, unturnX, unturnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { World } from "../world";
import { Blow } from "./obstacles";
import { endAt, payForHeight, velocityNow } from "./put-back";

/** The sine of the steepest angle at which a body may meet a face, and be taken to follow it. */
const GLANCING: f32 = 0.5;
/** And that at which it only goes along one. */
const SKIMMING: f32 = 0.1;

/**
 * Of the wall's edges that face the body, the one whose normal is nearest to the sweep's, or NONE. A corner's own normal
 * would throw the body off the surface.
 */
function faceNear(sweep: Sweep, wall: Hull): i32 {
  let best = NONE;
  let toBeat: f32 = -1;
  for (let edge = 0; wall.count > 1 && edge < i32(wall.count); edge++) {
    const normalX = wall.normalX[edge];
    const normalY = wall.normalY[edge];
    const height = normalX * (sweep.placed.middleX - wall.x[edge]) + normalY * (sweep.placed.middleY - wall.y[edge]);
    const alignment = normalX * sweep.gap.normalX + normalY * sweep.gap.normalY;
    if (height < 0 || alignment <= toBeat) continue;
    best = edge;
    toBeat = alignment;
  }
  return best;
}

/**
 * Makes a slide of a blow, along a face of the wall, to end `gap` from it. A body that
 * turned its way in is not lifted far, or it would vault.
 */
function makeSlide(sweep: Sweep, wall: Hull, hull: Hull, face: i32, gap: f32, blow: Blow): void {
  const normalX = wall.normalX[face];
  const normalY = wall.normalY[face];
  sweep.gapAt(wall, hull, 1);
  const distance = sweep.placed.lowestAlong(normalX, normalY) + wall.lowestAlong(-normalX, -normalY);
  const excess = max<f32>(gap - (distance - wall.radius - hull.radius), 0);
  const outX = turnX(sweep.frame, normalX, normalY);
  const outY = turnY(sweep.frame, normalX, normalY);
  if (excess > hull.innerRadius() - (sweep.motionB.dx * outX + sweep.motionB.dy * outY)) return;
  blow.isSlide = 1;
  blow.normalX = outX;
  blow.normalY = outY;
  blow.excess = excess;
}

/** After a blow at a glancing angle, by a body that began on the ground. */
export function tryFollowing(sweep: Sweep, wall: Hull, hull: Hull, sink: f32, restitution: f32, blow: Blow): void {
  const face = faceNear(sweep, wall);
  if (face == NONE) return;
  const dx = unturnX(sweep.frame, sweep.motionB.dx, sweep.motionB.dy);
  const dy = unturnY(sweep.frame, sweep.motionB.dx, sweep.motionB.dy);
  const approach = -(dx * wall.normalX[face] + dy * wall.normalY[face]);
  if (approach <= 0 || approach > GLANCING * lengthOf(dx, dy)) return;
  blow.deflection = 1 + restitution;
  makeSlide(sweep, wall, hull, face, -0.5 * sink, blow);
}

/**
 * After a blow between hulls that began touching, `gap` apart. If the one sank steadily from the start, its contact has
 * had its chance, and is overpowered or sees no surface there.
 */
export function tryPressing(sweep: Sweep, wall: Hull, hull: Hull, sink: f32, gap: f32, blow: Blow): void {
  const face = faceNear(sweep, wall);
  if (face == NONE || sweep.gapAt(wall, hull, 0.5 * blow.time) > gap - 0.25 * sink) return;
  blow.deflection = 0;
  makeSlide(sweep, wall, hull, face, min(gap, -0.5 * sink), blow);
}

/**
 * Where a joint has turned a body into a wall that it is going along, only the turn is taken back. The joint will do the
 * same in the next step, so the body would otherwise hang there at speed. Returns whether that is the case.
 */
export function skimOn(world: World, body: Body, blow: Blow): bool {
  if (body.firstJoint == NONE || blow.ground == NONE || !world.bodies[blow.body].isStatic) return false;
  const motion = world.workspace.sweep.motionB;
  const rest: f32 = 1 - blow.time;
  const approach = -(motion.dx * blow.normalX + motion.dy * blow.normalY);
  if (abs(approach) > SKIMMING * lengthOf(motion.dx, motion.dy)) return false;
  const lift = max<f32>(rest * approach, 0) + blow.excess;
  const x = lift * blow.normalX;
  const y = lift * blow.normalY;
  endAt(body, motion.x + motion.dx + x, motion.y + motion.dy + y, blow.time * motion.turn);
  payForHeight(world, body, x, y);
  return true;
}

/** Leaves a body's motion along the surface as it was, and lifts it out. */
export function slideAlong(world: World, body: Body, blow: Blow): void {
  const velocity = velocityNow(world, body);
  const push = blow.deflection * max<f32>(-(xOf(velocity) * blow.normalX + yOf(velocity) * blow.normalY), 0);
  body.vx += push * blow.normalX;
  body.vy += push * blow.normalY;
  body.x += blow.excess * blow.normalX;
  body.y += blow.excess * blow.normalY;
  payForHeight(world, body, blow.excess * blow.normalX, blow.excess * blow.normalY);
}
