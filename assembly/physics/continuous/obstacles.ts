// What lies along the path that a body took in this step.

import { Hull } from "../../collision/hull";
import { isBehindLink } from "../../collision/manifold";
import { Motion, Sweep } from "../../collision/sweep";
import { Box, grown, pointBox, squaredGap, union } from "../../math/box";
import { poseAt } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { pathBoxOf } from "../broadphase/proxies";
import { collectShapes, sortSlots, treeOf } from "../broadphase/trees";
import { mayMeet } from "../contacts/graph";
import { Group, Shape } from "../shape";
import { SAFE_TRAVEL } from "../solver/motion";
import { World } from "../world";

export const enum Obstacles {
  Moving = 1 << 0,
  Resting = 1 << 1,
  /** Sensors, of either kind. */
  Sensed = 1 << 2,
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
  /** Whether the core of any shape may have met an obstacle. */
  isDeep!: i32;
  /** A static body that it began touching, or NONE. */
  ground!: i32;
  /** Whether the body goes on along the surface. Its `excess` is then from where it ended, not from the hit. */
  isSlide!: i32;
  /** For a slide: the share of its speed into the surface that is turned back. */
  deflection!: f32;
  /** The kinds of obstacle that were collected anew after slides. */
  kindsSlidTo!: i32;

  forget(): Blow {
    this.body = NONE;
    this.time = 1;
    this.isDeep = 0;
    return this;
  }
}

export function motionOf(motion: Motion, body: Body): Motion {
  const dx = body.x - body.previousX;
  const dy = body.y - body.previousY;
  const turn = body.angle - body.previousAngle;
  const rotation = turn == 0 ? body.pose : poseAt(0, 0, body.previousAngle);
  motion.setTurned(body.previousX, body.previousY, body.previousAngle, dx, dy, turn, rotation);
  return motion.about(body.centerX, body.centerY);
}

/** @inline */
function kindOf(obstacle: Shape): Obstacles {
  return obstacle.isSensor
    ? Obstacles.Sensed
    : obstacle.group >= Group.Kinematic
      ? Obstacles.Moving
      : Obstacles.Resting;
}

/** One look at a tree's root, which spares most fast bodies a search. @inline */
function mayBeNear(world: World, group: Group, box: Box): bool {
  return treeOf(world, group).nodes[0].lanesOverlapping(box) != 0;
}

/** The box around all that a body may have touched in this step. @inline */
export function reachedBy(body: Body): Box {
  return grown(union(pointBox(body.past), pointBox(body.pose)), body.reach);
}

/** Fills `broadphase.found` with what lies roughly along a body's path, and returns the kinds among that. */
export function collectObstacles(world: World, body: Body): i32 {
  const found = world.broadphase.found;
  const box = reachedBy(body);
  found.clear();
  if (mayBeNear(world, Group.Kinematic, box)) collectShapes(world, Group.Kinematic, box);
  if (body.has(BodyFlag.Bullet)) collectShapes(world, Group.Dynamic, box);
  if (mayBeNear(world, Group.Static, box)) collectShapes(world, Group.Static, box);
  if (mayBeNear(world, Group.Asleep, box)) collectShapes(world, Group.Asleep, box);
  if (found.length > 1) sortSlots(found);
  let kinds = 0;
  for (let i = 0; i < found.length; i++) kinds |= kindOf(world.shapes[found[i]]);
  return kinds;
}

/** The box around a shape on its way, which is the sweep's `motionB`. */
export function pathOf(world: World, shape: Shape): Box {
  const body = world.bodies[shape.body];
  const motion = world.workspace.sweep.motionB;
  return grown(pathBoxOf(world, shape, body, motion.poseAt(0), body.pose, motion.turn), shape.radius);
}

/**
 * Whether a shape on its path must reckon with an obstacle that is of one of some kinds. If so, the obstacle's motion
 * becomes the sweep's `motionA`.
 */
export function takeObstacle(world: World, obstacle: Shape, kinds: i32, shape: Shape, path: Box): bool {
  if (!(kindOf(obstacle) & kinds)) return false;
  const reach = obstacle.proxyRadius;
  if (obstacle.group <= Group.Asleep && squaredGap(obstacle.core, path) > reach * reach) return false;
  const other = world.bodies[obstacle.body];
  const areSolid = !shape.isSensor && !obstacle.isSensor;
  const isIgnored = areSolid && other.has(BodyFlag.Dynamic) && !world.bodies[shape.body].has(BodyFlag.Bullet);
  if (isIgnored || !mayMeet(world, obstacle, shape)) return false;
  motionOf(world.workspace.sweep.motionA, other);
  return true;
}

/** After `takeObstacle`: whether the two went too far for a contact to be sure of catching them, at some thickness. */
export function isAtRisk(world: World, obstacle: Shape, shape: Shape, innerRadius: f32): bool {
  const body = world.bodies[shape.body];
  const a = world.workspace.sweep.motionA;
  const b = world.workspace.sweep.motionB;
  const swing = abs(a.turn) * world.bodies[obstacle.body].reach + abs(b.turn) * body.reach;
  return lengthOf(b.dx - a.dx, b.dy - a.dy) + swing > SAFE_TRAVEL * innerRadius;
}

/** After `gapAt`. @inline */
export function startsBehindLink(sweep: Sweep, obstacle: Hull): bool {
  return obstacle.isLink && isBehindLink(obstacle, sweep.placed.middleX, sweep.placed.middleY);
}
