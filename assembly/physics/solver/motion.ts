// The fifth phase of a step: every awake body to its new pose.

import { cosAndSin, wrapAngle } from "../../math/angle";
import { Pose, turned, xOf, yOf } from "../../math/pose";
import { add, addProduct, mul, splat, sub } from "../../math/wide";
import { Body, BodyFlag } from "../body";
import { forRange, Job } from "../jobs";
import { World } from "../world";
import { dragOf, kickOf, limited, withoutFourth } from "./movers";

/** The seconds for which a body must rest to sleep. */
const REST_TIME: f32 = 0.5;
/** A body that goes faster than gravity and forces would make it in this many seconds is not at rest. */
const FREE_FALL_TIME: f32 = 0.02;
/** A share of its speed in a step, and of the rest speed in a second. Less is rounding. */
const LEAST_GAIN: f32 = 1e-3;
/** Moving less than this share of its inner radius in a step, a body cannot get its middle past a surface. */
export const SAFE_TRAVEL: f32 = 0.5;
const SHOT = BodyFlag.Dynamic | BodyFlag.Bullet;

export const enum Outcome {
  Drowsy = 1 << 0,
  /** Its path must be swept. The next two say in which turn. */
  Fast = 1 << 1,
  Kinematic = 1 << 2,
  Bullet = 1 << 3,
  /** The solver has left it deep in something immovable. */
  Pressed = 1 << 4,
}

/** The outcome of a body whose path must be swept. @inline */
export function fastOutcomeOf(body: Body): i32 {
  if (body.has(BodyFlag.Kinematic)) return Outcome.Fast | Outcome.Kinematic;
  return body.has(BodyFlag.Bullet) ? Outcome.Fast | Outcome.Bullet : Outcome.Fast;
}

/** A bound on how far, or how fast, any point of a body goes, given its linear and angular parts. @inline */
export function extentOf(body: Body, vector: v128): f32 {
  const squares = mul(vector, vector);
  return sqrt<f32>(xOf(squares) + yOf(squares)) + abs(f32x4.extract_lane(vector, 2)) * body.outerRadius;
}

/**
 * The seconds for which a body that has hardly moved in this step has now been at rest. Slow is not enough: what is
 * only weakly pushed must be slower still, and the clock stands while it gathers speed.
 */
function restTimeOf(world: World, body: Body, velocity: v128): f32 {
  if (body.has(BodyFlag.Sleepless | BodyFlag.Steered)) return 0;
  const solver = world.solver;
  const speed = extentOf(body, velocity);
  const push = extentOf(body, kickOf(body, solver)) / solver.substep;
  const restSpeed = push > 0 ? min(solver.restSpeed, push * FREE_FALL_TIME) : solver.restSpeed;
  if (speed > (body.has(BodyFlag.Kinematic) ? 0 : restSpeed)) return 0;
  const isGaining = speed > extentOf(body, body.motion) * (1 + LEAST_GAIN) + restSpeed * LEAST_GAIN * world.dt;
  return isGaining ? body.restTime : body.restTime + world.dt;
}

/** A pose with a new angle, turned about a body's center of mass. @inline */
function turnedTo(body: Body, before: Pose, angle: f32): Pose {
  const after = v128.shuffle<f32>(before, cosAndSin(angle), 0, 1, 4, 5);
  const center = v128.shuffle<f32>(body.massData, splat(0), 2, 3, 4, 5);
  return add(after, sub(turned(center, before), turned(center, after)));
}

/** A job. A body with no constraint never entered the solver, and takes its substeps here. */
export function advanceBodies(world: World, begin: i32, end: i32): void {
  const solver = world.solver;
  const bodies = world.bodies.items;
  const awake = world.awakeBodies.items;
  const moverOf = solver.moverOf.items;
  const outcomes = world.outcomes.items;
  const restTravel: f32 = world.settings.maySleep ? solver.restTravel : -1;

  for (let i = begin; i < end; i++) {
    const body = bodies[awake[i]];
    const mover = moverOf[awake[i]];
    const motion = body.motion;
    let velocity = motion;
    let shift = splat(0);
    if (mover) {
      velocity = solver.velocities[mover];
      shift = solver.shifts[mover];
    } else if (body.linearDamping + body.angularDamping <= 0) {
      const kick = kickOf(body, solver);
      velocity = addProduct(motion, kick, solver.kicksPerStep);
      shift = addProduct(mul(motion, solver.stepTime), kick, solver.shiftPerKick);
    } else {
      const kick = kickOf(body, solver);
      const drag = dragOf(body, solver);
      for (let n = solver.substepCount; n > 0; n--) {
        velocity = addProduct(kick, velocity, drag);
        shift = add(shift, velocity);
      }
      shift = mul(shift, splat(solver.substep));
    }
    velocity = limited(velocity, solver.maxVelocity);
    shift = limited(shift, mul(solver.maxVelocity, solver.stepTime));

    const travel = extentOf(body, shift);
    // One that is still being pushed out of an overlap has no speed, so its travel counts too.
    const restTime: f32 = travel <= restTravel ? restTimeOf(world, body, velocity) : 0;

    const turn = f32x4.extract_lane(shift, 2);
    let pose = add(body.pose, v128.shuffle<f32>(shift, splat(0), 0, 1, 6, 7));
    let angle = body.angle;
    if (turn != 0) {
      angle = wrapAngle(angle + turn);
      pose = turnedTo(body, pose, angle);
    }
    body.past = v128.shuffle<f32>(body.pose, f32x4(angle - turn, restTime, 0, 0), 0, 1, 4, 5);
    body.pose = pose;
    body.motion = f32x4.replace_lane(velocity, 3, angle);
    // Most bodies have no force to clear, and their second cache line then need not be written back.
    if (v128.any_true(withoutFourth(body.load))) body.forceX = body.forceY = body.torque = 0;
    const safeTravel = body.has(BodyFlag.HasThinSensors) ? world.settings.slop : SAFE_TRAVEL * body.innerRadius;
    // A slow bullet may be in the way of something fast.
    const isFast = i32(travel > safeTravel) | i32((body.flags & SHOT) == SHOT);
    outcomes[i] = u8(i32(restTime >= REST_TIME) * Outcome.Drowsy + isFast * fastOutcomeOf(body));
  }
}

export function move(world: World): void {
  world.outcomes.length = world.awakeBodies.length;
  forRange(world, Job.AdvanceBodies, world.awakeBodies.length);
}
