// Continuous collision. A body that went fast in this step is swept along its path and left where it first
// hit something, with its velocity, for the next step's contact to stop or bounce.

import { Hull } from "../collision/hull";
import { isBehindLink } from "../collision/manifold";
import { Motion, NEVER, Sweep } from "../collision/sweep";
import { Box, grown, pointBox, union } from "../math/box";
import { placeX, placeY, poseAt, relativePose, turnX, turnY, xOf, yOf } from "../math/pose";
import { lengthOf } from "../math/scalar";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "./body";
import { pathBoxOf } from "./broadphase/proxies";
import { collectShapes, loosenMovingTrees, sortSlots } from "./broadphase/trees";
import { mayMeet } from "./contacts/graph";
import { facesUp } from "./contacts/one-way";
import { senseCrossing } from "./sensors/sensing";
import { Group, Shape, ShapeFlag } from "./shape";
import { wake } from "./sleep";
import { Outcome, SAFE_TRAVEL } from "./solver/motion";
import { World } from "./world";

/** The share of a shape's inner radius that it may sink in by, and that is kept clear around its middle. */
const CORE: f32 = 0.25;

const enum Obstacles {
  Moving,
  Resting,
  /** Of either kind: pairs in which a shape is a sensor. */
  Sensed,
}

function motionOf(motion: Motion, body: Body): Motion {
  const turn = body.angle - body.previousAngle;
  return motion.set(
    body.previousX,
    body.previousY,
    body.previousAngle,
    body.x - body.previousX,
    body.y - body.previousY,
    turn,
  );
}

function collectObstacles(world: World, body: Body, box: Box, obstacles: Obstacles): void {
  world.broadphase.found.clear();
  if (obstacles != Obstacles.Resting) {
    collectShapes(world, Group.Kinematic, box);
    if (body.has(BodyFlag.Bullet)) collectShapes(world, Group.Dynamic, box);
  }
  if (obstacles != Obstacles.Moving) {
    collectShapes(world, Group.Static, box);
    collectShapes(world, Group.Asleep, box);
  }
  sortSlots(world.broadphase.found);
}

/** Sets the obstacle's motion, and says whether the pair needs sweeping. */
function isAtRisk(world: World, obstacle: Shape, shape: Shape): bool {
  const other = world.bodies[obstacle.body];
  const body = world.bodies[shape.body];
  if ((other.has(BodyFlag.Dynamic) && !body.has(BodyFlag.Bullet)) || !mayMeet(world, obstacle, shape)) return false;
  const a = motionOf(world.workspace.sweep.motionA, other);
  const b = world.workspace.sweep.motionB;
  const travel = lengthOf(b.dx - a.dx, b.dy - a.dy) + abs(a.turn) * other.reach + abs(b.turn) * body.reach;
  return travel > SAFE_TRAVEL * body.innerRadius;
}

function timeOfHit(world: World, sweep: Sweep, obstacle: Hull, hull: Hull, latest: f32): f32 {
  if (hull.isLink && obstacle.isLink) return NEVER;
  const startingGap = sweep.gapAt(obstacle, hull, 0);
  if (obstacle.isLink && isBehindLink(obstacle, sweep.placed.middleX, sweep.placed.middleY)) return NEVER;
  const core = CORE * hull.innerRadius();
  // Sinking in a little lets a body skim over the joins of a floor, and makes sure of a contact in the next step.
  if (startingGap > world.settings.slop)
    return sweep.timeOfImpact(obstacle, hull, -min(core, world.settings.margin), latest);

  // The solver already knew of this pair. It remains to keep the middle from crossing, as a body spins off a corner.
  const middle = world.workspace.hullB.setCircle(hull.middleX, hull.middleY, 0);
  const clearance = sweep.gapAt(obstacle, middle, 0);
  return clearance > 0 ? sweep.timeOfImpact(obstacle, middle, min(core, 0.5 * clearance), latest) : NEVER;
}

/** After `timeOfHit`: whether a one-way shape was hit from the wrong side, or by something already part way through. */
function isLetThrough(world: World, obstacle: Shape, shape: Shape, time: f32): bool {
  if (!obstacle.has(ShapeFlag.OneWay) && !shape.has(ShapeFlag.OneWay)) return false;
  const workspace = world.workspace;
  const sweep = workspace.sweep;
  const frame = sweep.motionA.poseAt(time);
  const normalX = turnX(frame, sweep.gap.normalX, sweep.gap.normalY);
  const normalY = turnY(frame, sweep.gap.normalX, sweep.gap.normalY);
  if (obstacle.has(ShapeFlag.OneWay) && !facesUp(frame, normalX, normalY)) return true;
  if (shape.has(ShapeFlag.OneWay) && !facesUp(sweep.motionB.poseAt(time), -normalX, -normalY)) return true;
  const startingGap = sweep.gapAt(world.hullOf(obstacle, workspace.hullA), world.hullOf(shape, workspace.hullB), 0);
  return startingGap < -2 * world.settings.margin;
}

/** Puts a body where it was at `time`, carried on by whatever the obstacle did afterwards. */
function stopAt(world: World, body: Body, obstacle: Body, time: f32): void {
  const sweep = world.workspace.sweep;
  const carrier = motionOf(sweep.motionA, obstacle);
  const held = relativePose(carrier.poseAt(time), sweep.motionB.poseAt(time));
  const carried: f32 = body.has(BodyFlag.FixedRotation) ? 0 : (1 - time) * carrier.turn;
  const angle = body.previousAngle + time * sweep.motionB.turn + carried;
  if (obstacle.isAwake) {
    body.pose = poseAt(placeX(obstacle.pose, xOf(held), yOf(held)), placeY(obstacle.pose, xOf(held), yOf(held)), angle);
  } else {
    body.pose = sweep.motionB.poseAt(time);
  }
  body.angle = angle;
}

function sweepBody(world: World, body: Body, obstacles: Obstacles): void {
  const workspace = world.workspace;
  const motion = motionOf(workspace.sweep.motionB, body);
  const start = motion.poseAt(0);
  const found = world.broadphase.found;
  let earliest: f32 = 1;
  let blocker = NONE;
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.isSensor && obstacles != Obstacles.Sensed) continue;
    collectObstacles(
      world,
      body,
      grown(pathBoxOf(world, shape, body, start, body.pose, motion.turn), shape.radius),
      obstacles,
    );
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      const isSensed = shape.isSensor || obstacle.isSensor;
      if (isSensed != (obstacles == Obstacles.Sensed) || !isAtRisk(world, obstacle, shape)) continue;
      if (isSensed) {
        senseCrossing(world, obstacle, shape);
        continue;
      }
      const obstacleHull = world.hullOf(obstacle, workspace.hullA);
      const time = timeOfHit(world, workspace.sweep, obstacleHull, world.hullOf(shape, workspace.hullB), earliest);
      if (time >= earliest || isLetThrough(world, obstacle, shape, time)) continue;
      earliest = time;
      blocker = obstacle.body;
    }
  }
  if (blocker != NONE) stopAt(world, body, world.bodies[blocker], earliest);
}

/** Most fast bodies are near nothing that they could pass through, and one rough look shows it. */
function isInTheOpen(world: World, body: Body): bool {
  collectObstacles(world, body, grown(union(pointBox(body.past), pointBox(body.pose)), body.reach), Obstacles.Sensed);
  return world.broadphase.found.length == 0;
}

/** A fast kinematic body is never stopped. What lies in its way is swept instead, as if that were the fast one. */
function alarmNeighbours(world: World, body: Body): void {
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const slot = world.contacts[edge >> 1].otherBody(edge);
    const other = world.bodies[slot];
    if (!other.has(BodyFlag.Dynamic)) continue;
    wake(world, slot);
    while (world.outcomes.length < world.awakeBodies.length) world.outcomes.push(0);
    world.outcomes[other.awakeIndex] = u8(Outcome.Fast);
  }
}

/** The first awake index from `index` on whose body went fast, or the number of awake bodies. @inline */
function nextFast(world: World, index: i32): i32 {
  const outcomes = world.outcomes;
  for (; index < outcomes.length; index += 16) {
    const fast = v128.and(v128.load(outcomes.items.address(index)), i8x16.splat(i8(Outcome.Fast)));
    if (v128.any_true(fast)) return min(index + ctz(i8x16.bitmask(i8x16.ne(fast, i8x16.splat(0)))), outcomes.length);
  }
  return outcomes.length;
}

/** Sweeps the fast bodies whose type and bullet flags are exactly `kind`. */
function sweepAll(world: World, kind: i32): void {
  loosenMovingTrees(world);
  for (let i = nextFast(world, 0); i < world.outcomes.length; i = nextFast(world, i + 1)) {
    const body = world.bodies[world.awakeBodies[i]];
    if ((body.has(BodyFlag.Kinematic) ? BodyFlag.Kinematic : body.flags & (BodyFlag.Dynamic | BodyFlag.Bullet)) != kind)
      continue;
    if (kind == BodyFlag.Kinematic) alarmNeighbours(world, body);
    if (isInTheOpen(world, body)) continue;
    if (kind != BodyFlag.Kinematic) {
      // Walls come second, so that nothing is carried through one.
      sweepBody(world, body, Obstacles.Moving);
      sweepBody(world, body, Obstacles.Resting);
    }
    sweepBody(world, body, Obstacles.Sensed);
  }
}

export function preventTunnelling(world: World): void {
  sweepAll(world, BodyFlag.Kinematic);
  sweepAll(world, BodyFlag.Dynamic);
  // Bullets go last, when what they may hit has stopped moving.
  sweepAll(world, BodyFlag.Dynamic | BodyFlag.Bullet);
  loosenMovingTrees(world);
}
