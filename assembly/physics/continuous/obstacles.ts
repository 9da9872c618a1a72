// What lies along the path that a body took in this step.

import { Hull } from "../../collision/hull";
import { isBehindLink } from "../../collision/manifold";
import { Motion, Sweep } from "../../collision/sweep";
import { Box, grown } from "../../math/box";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { pathBoxOf } from "../broadphase/proxies";
import { collectShapes, sortSlots } from "../broadphase/trees";
import { mayMeet } from "../contacts/graph";
import { Group, Shape } from "../shape";
import { SAFE_TRAVEL } from "../solver/motion";
import { World } from "../world";

export const enum Obstacles {
  Moving = 1 << 0,
  Resting = 1 << 1,
  All = Moving | Resting,
}

/** The earliest hit that a search has found so far. */
@unmanaged
export class Blow {
  /** The obstacle's body, or NONE. */
  body!: i32;
  time!: f32;
  /** Out of the obstacle, in the world. */
  normalX!: f32;
  normalY!: f32;
  /** How far along the normal the body must be put back. */
  excess!: f32;

  forget(): Blow {
    this.body = NONE;
    this.time = 1;
    return this;
  }
}

export function motionOf(motion: Motion, body: Body): Motion {
  const dx = body.x - body.previousX;
  const dy = body.y - body.previousY;
  motion.set(body.previousX, body.previousY, body.previousAngle, dx, dy, body.angle - body.previousAngle);
  return motion.about(body.centreX, body.centreY);
}

/** Fills `broadphase.found`. */
export function collectInBox(world: World, body: Body, box: Box, obstacles: Obstacles): void {
  world.broadphase.found.clear();
  if (obstacles & Obstacles.Moving) {
    collectShapes(world, Group.Kinematic, box);
    if (body.has(BodyFlag.Bullet)) collectShapes(world, Group.Dynamic, box);
  }
  if (obstacles & Obstacles.Resting) {
    collectShapes(world, Group.Static, box);
    collectShapes(world, Group.Asleep, box);
  }
  sortSlots(world.broadphase.found);
}

/** Fills `broadphase.found` with what a shape may meet on its way, which is the sweep's `motionB`. */
export function collectAlongPath(world: World, shape: Shape, obstacles: Obstacles): void {
  const body = world.bodies[shape.body];
  const motion = world.workspace.sweep.motionB;
  const path = pathBoxOf(world, shape, body, motion.poseAt(0), body.pose, motion.turn);
  collectInBox(world, body, grown(path, shape.radius), obstacles);
}

/** Whether a shape must not pass through another. If so, the other's motion becomes the sweep's `motionA`. */
export function takeObstacle(world: World, obstacle: Shape, shape: Shape): bool {
  const other = world.bodies[obstacle.body];
  const isIgnored = other.has(BodyFlag.Dynamic) && !world.bodies[shape.body].has(BodyFlag.Bullet);
  if (isIgnored || !mayMeet(world, obstacle, shape)) return false;
  motionOf(world.workspace.sweep.motionA, other);
  return true;
}

/** After `takeObstacle`: whether the two went too far for a contact to be sure of catching them. */
export function isAtRisk(world: World, obstacle: Shape, shape: Shape): bool {
  const body = world.bodies[shape.body];
  const a = world.workspace.sweep.motionA;
  const b = world.workspace.sweep.motionB;
  const swing = abs(a.turn) * world.bodies[obstacle.body].reach + abs(b.turn) * body.reach;
  return lengthOf(b.dx - a.dx, b.dy - a.dy) + swing > SAFE_TRAVEL * body.innerRadius;
}

/** After `gapAt`. @inline */
export function startsBehindLink(sweep: Sweep, obstacle: Hull): bool {
  return obstacle.isLink && isBehindLink(obstacle, sweep.placed.middleX, sweep.placed.middleY);
}
