// Moves bodies to given poses by velocity, so that they push and carry what they meet on the way.

import { wrapAngle } from "../math/angle";
import { poseAt, turnX, turnY } from "../math/pose";
import { add, addProduct, choose, div, mul, splat, sub } from "../math/wide";
import { teleport } from "./bodies";
import { Body, BodyFlag } from "./body";
import { wake } from "./sleep";
import { dragOf, kickOf } from "./solver/movers";
import { World } from "./world";

/** Each is a lane of a pose or a velocity. @host */
export const enum Axis {
  X = 1 << 0,
  Y = 1 << 1,
  Angle = 1 << 2,
}

/** A body's way to a pose. While it has one, it is `Steered` and its `next` is this record's index. */
@unmanaged
export class Move {
  /** x, y and angle. */
  target!: v128;
  /** The velocity that it goes on with once it is there. */
  onward!: v128;
  body!: i32;
  /** The axes to steer in the next step. */
  aimed!: i32;
  /** The axes that the last step steered. Their speeds stand until the next, for the game to read. */
  steered!: i32;
  private padding!: i32;
}

/** @inline */
function lanesOfAxes(axes: i32): v128 {
  return i32x4.ne(v128.and(i32x4.splat(axes), i32x4(Axis.X, Axis.Y, Axis.Angle, 0)), i32x4.splat(0));
}

/** @inline */
function placeOf(body: Body): v128 {
  return f32x4(body.x, body.y, body.angle, 0);
}

/** No step moves a disabled body, and nothing is in its way. */
function placeAtOnce(world: World, slot: i32, axes: i32, target: v128): void {
  const place = choose(lanesOfAxes(axes), target, placeOf(world.bodies[slot]));
  teleport(world, slot, f32x4.extract_lane(place, 0), f32x4.extract_lane(place, 1), f32x4.extract_lane(place, 2));
}

/** Has the next step take a body to a pose, on the given axes only. */
export function aimBody(world: World, slot: i32, axes: i32, x: f32, y: f32, angle: f32): void {
  const body = world.bodies[slot];
  if (body.has(BodyFlag.Disabled)) return placeAtOnce(world, slot, axes, f32x4(x, y, angle, 0));
  wake(world, slot);
  if (!body.has(BodyFlag.Steered)) {
    world.moves.add().body = slot;
    body.next = world.moves.length - 1;
    body.flags |= BodyFlag.Steered;
  }
  const move = world.moves[body.next];
  move.target = choose(lanesOfAxes(axes), f32x4(x, y, angle, 0), move.target);
  move.onward = v128.andnot(move.onward, lanesOfAxes(axes));
  move.aimed |= axes;
}

/** For a steered body whose speed the game sets: it goes on at that speed once it has arrived. */
export function setOnwardSpeed(world: World, slot: i32, axis: Axis, speed: f32): void {
  const move = world.moves[world.bodies[slot].next];
  move.onward = choose(lanesOfAxes(axis), splat(speed), move.onward);
}

/** A teleport overrules a move on the axes that it changes. */
export function overruleMove(world: World, body: Body, x: f32, y: f32, angle: f32): void {
  if (!body.has(BodyFlag.Steered)) return;
  const move = world.moves[body.next];
  const changed = move.aimed & i32x4.bitmask(f32x4.ne(placeOf(body), f32x4(x, y, angle, 0)));
  move.aimed &= ~changed;
  move.steered |= changed;
}

/** Ends a move at once, for a body that is about to stop being what it was. */
export function abandonMove(body: Body): void {
  body.flags &= ~BodyFlag.Steered;
}

/** The velocity with which a body that meets nothing has its origin at `target` after the step. */
function velocityTo(world: World, body: Body, target: v128): v128 {
  const angle = f32x4.extract_lane(target, 2);
  const turned = poseAt(0, 0, angle);
  const swingX = turnX(turned, body.centerX, body.centerY) - turnX(body.pose, body.centerX, body.centerY);
  const swingY = turnY(turned, body.centerX, body.centerY) - turnY(body.pose, body.centerX, body.centerY);
  const shift = f32x4.replace_lane(
    add(sub(target, placeOf(body)), f32x4(swingX, swingY, 0, 0)),
    2,
    wrapAngle(angle - body.angle),
  );

  // Over the substeps, its velocities sum to `kept` times the first, plus `gained`.
  const solver = world.solver;
  const kick = kickOf(body, solver);
  const drag = dragOf(body, solver);
  let kept = splat(0);
  let gained = splat(0);
  for (let n = solver.substepCount; n > 0; n--) {
    gained = addProduct(gained, kick, add(kept, splat(1)));
    kept = mul(drag, add(kept, splat(1)));
  }
  return div(sub(div(shift, splat(solver.substep)), gained), kept);
}

/** Starts a step: bodies that have arrived stop, and those that are aimed set off. */
export function steerBodies(world: World): void {
  const moves = world.moves;
  let kept = 0;
  for (let i = 0; i < moves.length; i++) {
    const move = moves[i];
    const body = world.bodies[move.body];
    if (!body.has(BodyFlag.Steered) || body.next != i) continue;
    body.motion = choose(lanesOfAxes(move.steered), move.onward, body.motion);
    move.steered = move.aimed & ~(body.has(BodyFlag.FixedRotation) ? Axis.Angle : 0);
    move.aimed = 0;
    if (move.steered == 0) {
      abandonMove(body);
      continue;
    }
    const lanes = lanesOfAxes(move.steered);
    body.motion = choose(lanes, velocityTo(world, body, choose(lanes, move.target, placeOf(body))), body.motion);
    body.next = kept;
    if (kept != i) memory.copy(moves.items.address(kept), moves.items.address(i), offsetof<Move>());
    kept++;
  }
  moves.length = kept;
}

/** Ends a step. A kinematic body is put exactly where it was sent, and a dynamic one stops wherever it has got to. */
export function landBodies(world: World): void {
  for (let i = 0; i < world.moves.length; i++) {
    const move = world.moves[i];
    const body = world.bodies[move.body];
    if (body.has(BodyFlag.Dynamic)) {
      body.motion = choose(lanesOfAxes(move.steered), move.onward, body.motion);
      move.steered = 0;
      continue;
    }
    const place = choose(lanesOfAxes(move.steered), move.target, placeOf(body));
    const angle = f32x4.extract_lane(place, 2);
    body.previousAngle += angle - body.angle;
    body.angle = angle;
    body.pose = poseAt(f32x4.extract_lane(place, 0), f32x4.extract_lane(place, 1), angle);
  }
}
