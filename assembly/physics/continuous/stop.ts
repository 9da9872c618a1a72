// A body that went fast is left where it first hit something, for the next step's contact to stop or bounce.

import { turnX, turnY } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { facesUp, SUNK } from "../contacts/one-way";
import { LIKE_MASSES } from "../joints/exact/chains";
import { Shape, ShapeFlag } from "../shape";
import { SAFE_TRAVEL } from "../solver/motion";
import { World } from "../world";
import { CORE } from "./hold";
import {
  Blow,
  collectObstacles,
  isAtRisk,
  motionOf,
  Obstacles,
  pathOf,
  startsBehindLink,
  takeObstacle,
} from "./obstacles";
import { stopAt } from "./put-back";
import { skimOn, slideAlong, tryFollowing, tryPressing } from "./slide";

/**
 * The share of a shape's inner radius that it may sink in by. That lets it skim over the joins of a floor, and makes
 * sure of a contact in the next step.
 */
export const SINK: f32 = 0.15;
/** A body that still has not slid free is stopped. */
const MOST_SLIDES = 8;

/** Which blows become slides: none, those of a body that is pressed in, or also those of one that follows a curve. */
const enum Mode {
  Stop,
  Press,
  Follow,
}

/** Whether a dynamic body is held firmly enough to sweep a bullet along. A light limb of something that flies is not. */
function canCarry(world: World, body: Body, bullet: Body): bool {
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const holder = world.bodies[world.joints[edge >> 1].otherBody(edge)];
    if (holder.inverseMass == 0 || body.inverseMass < LIKE_MASSES * bullet.inverseMass) return true;
  }
  return false;
}

/** Notes in `blow` where a shape hits an obstacle, if that is earlier. */
function tryObstacle(world: World, obstacle: Shape, shape: Shape, blow: Blow, mode: Mode): void {
  const workspace = world.workspace;
  const sweep = workspace.sweep;
  const wall = world.hullOf(obstacle, workspace.hullA);
  const hull = world.hullOf(shape, workspace.hullB);
  if (hull.isLink && wall.isLink) return;
  const gap = sweep.gapAt(wall, hull, 0);
  const isOneWay = obstacle.has(ShapeFlag.OneWay) || shape.has(ShapeFlag.OneWay);
  if (startsBehindLink(sweep, wall) || (isOneWay && gap < -SUNK * world.settings.slop)) return;

  const inner = hull.innerRadius();
  if (gap < -(1 - CORE - SINK) * inner) blow.isDeep = 1;
  let sink = min(SINK * inner, world.settings.margin);
  const other = world.bodies[obstacle.body];
  if (mode == Mode.Press && other.isStatic && gap < world.settings.slop) blow.ground = obstacle.body;
  if (other.has(BodyFlag.Dynamic)) {
    // A bullet is not swept along by something faster that flies free, as it is by a flipper.
    const isFaster = lengthOf(sweep.motionA.dx, sweep.motionA.dy) > lengthOf(sweep.motionB.dx, sweep.motionB.dy);
    if (isFaster && !canCarry(world, other, world.bodies[shape.body])) return;
    // What it already touches need only not be crossed.
    if (gap < world.settings.slop) sink = SAFE_TRAVEL * inner;
  }
  const time = sweep.advanceFrom(wall, hull, gap, min<f32>(gap, 0) - sink, blow.time);
  if (time >= blow.time) return;
  const normalX = turnX(sweep.frame, sweep.gap.normalX, sweep.gap.normalY);
  const normalY = turnY(sweep.frame, sweep.gap.normalX, sweep.gap.normalY);
  if (obstacle.has(ShapeFlag.OneWay) && !facesUp(sweep.frame, normalX, normalY)) return;
  if (shape.has(ShapeFlag.OneWay) && !facesUp(sweep.motionB.poseAt(time), -normalX, -normalY)) return;
  blow.body = obstacle.body;
  blow.time = time;
  blow.normalX = normalX;
  blow.normalY = normalY;
  // One that was in already must not work its way deeper, stop by stop.
  blow.excess = max<f32>(min(gap, -sink) - (sweep.gap.distance - wall.radius - hull.radius), 0);
  blow.isSlide = 0;
  if (!other.isStatic || mode == Mode.Stop) return;
  // Another body, or a bumper, is hit in earnest, with a contact and its event.
  const restitution = max(obstacle.restitution, shape.restitution);
  const mayFollow = mode == Mode.Follow && obstacle.body == blow.ground && restitution <= 1;
  if (mayFollow) tryFollowing(sweep, wall, hull, sink, restitution, blow);
  if (!blow.isSlide && gap < world.settings.slop) tryPressing(sweep, wall, hull, sink, gap, blow);
}

function findBlow(world: World, body: Body, obstacles: Obstacles, mode: Mode): Blow {
  const found = world.broadphase.found;
  const blow = world.workspace.blow.forget();
  motionOf(world.workspace.sweep.motionB, body);
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.isSensor) continue;
    const path = pathOf(world, shape);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (!takeObstacle(world, obstacle, obstacles, shape, path) || !isAtRisk(world, obstacle, shape, body.innerRadius))
        continue;
      tryObstacle(world, obstacle, shape, blow, mode);
    }
  }
  return blow;
}

export function stopAtFirstHit(world: World, body: Body, obstacles: Obstacles): Blow {
  world.workspace.blow.ground = NONE;
  let blow = findBlow(world, body, obstacles, Mode.Press);
  if (blow.body != NONE && blow.ground != NONE && !blow.isSlide) blow = findBlow(world, body, obstacles, Mode.Follow);
  let kinds = 0;
  for (let slides = 1; blow.body != NONE && blow.isSlide; slides++) {
    slideAlong(world, body, blow);
    kinds |= collectObstacles(world, body);
    blow = findBlow(world, body, obstacles, slides < MOST_SLIDES ? Mode.Follow : Mode.Stop);
  }
  if (blow.body != NONE && skimOn(world, body, blow)) {
    kinds |= collectObstacles(world, body);
    blow = findBlow(world, body, obstacles, Mode.Stop);
  }
  blow.kindsSlidTo = kinds;
  if (blow.body != NONE) stopAt(world, body, blow);
  return blow;
}
