// A loaded joint swings its bodies into line with the load. A light link under a heavy one, or a small body between
// far anchors, would swing faster than the joints can follow and shake itself apart. While that lasts, it is solved
// with just enough inertia to be followed. This is the geometric stiffness of Tournier and others (2015), kept on the
// diagonal as by Andrews and others (2017).

import { PI } from "../../math/angle";
import { placeX, placeY } from "../../math/pose";
import { clampTo, greaterOf, lengthOf } from "../../math/scalar";
import { add, div, greater, lanesOf, mul, splat, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag, GROUND } from "../body";
import { addBallast, limited } from "../solver/movers";
import { World } from "../world";
import { ANCHORS, Joint, JointFlag } from "./joint";
import { FASTEST_SPRING } from "./tuning";

/** A body is looked at once a single joint calls for this share of its inertia. */
const NOTABLE_SHARE: f32 = 0.5;
/** The share of its added inertia that a body loses in a second, once it needs less. */
const EASING_RATE: f32 = 4;
/** The `orbit`, over a body's inertia, of anchors at its rim or a little beyond. */
const USUAL_ORBIT: f32 = 5;
const MOST_GAIN: f32 = 1e6;

@unmanaged
export class Steadied {
  body!: i32;
  /** How many times its own inertia it is solved with. */
  gain!: f32;
}

/** From a body's center of mass to where a joint acts on it. What slides on A's axis acts where it has slid to. */
function armOf(world: World, joint: Joint, edge: i32, body: Body): f32 {
  if (edge & 1) return lengthOf(joint.anchorBX - body.centerX, joint.anchorBY - body.centerY);
  if (joint.has(JointFlag.Pinned | JointFlag.Radial))
    return lengthOf(joint.anchorAX - body.centerX, joint.anchorAY - body.centerY);
  const other = world.bodies[joint.bodyB].pose;
  const x = placeX(other, joint.anchorBX, joint.anchorBY) - placeX(body.pose, body.centerX, body.centerY);
  const y = placeY(other, joint.anchorBX, joint.anchorBY) - placeY(body.pose, body.centerX, body.centerY);
  return lengthOf(x, y);
}

/**
 * The square of the inertia that a body needs, all as multiples of its own.
 * With `bare`, it would swing by a radian in a substep. Its joints answer
 * the later, the smaller its inertia is beside its `orbit`, that of its mass at their anchors.
 * @inline
 */
function neededSquare(bare: f32, orbit: f32): f32 {
  return bare * (bare + greaterOf(orbit - USUAL_ORBIT, 0));
}

/** How hard a joint's spring, if it acts along a line, turns a body back at the end of an arm. */
function springStiffness(world: World, joint: Joint, arm: f32): f32 {
  if (joint.has(JointFlag.Pinned)) return 0;
  const omega = min<f32>(2 * PI * joint.frequency, FASTEST_SPRING / world.solver.substep);
  return (omega * omega * arm * arm) / (world.bodies[joint.bodyA].inverseMass + world.bodies[joint.bodyB].inverseMass);
}

/**
 * How hard a joint turns a body back for each radian that it strays. At a far anchor that includes the load that is
 * about to come, from turning the bodies' speed against each other into a swing.
 */
function stiffnessAt(world: World, joint: Joint, body: Body, arm: f32): f32 {
  const stiffness = lengthOf(joint.forceX, joint.forceY) * arm;
  if (arm * arm * body.inverseInertia <= USUAL_ORBIT * body.inverseMass) return stiffness;
  return max(stiffness, whirlOf(world.bodies[joint.bodyA], world.bodies[joint.bodyB]));
}

/** @inline */
function whirlOf(a: Body, b: Body): f32 {
  return ((b.vx - a.vx) * (b.vx - a.vx) + (b.vy - a.vy) * (b.vy - a.vy)) / (a.inverseMass + b.inverseMass);
}

/** Lists a joint's bodies for `steadyBodies` if its load suggests it. @inline */
export function noteSwings(world: World, slot: i32, joint: Joint, a: Body, b: Body, squaredSubstep: v128): void {
  let lanes = 15;
  if (joint.has(JointFlag.Pinned)) {
    // Most pins are plainly calm. A is in the low lanes, and B in the high ones.
    const arms = sub(
      v128.load(changetype<usize>(joint), ANCHORS),
      v128.shuffle<f32>(a.massData, b.massData, 2, 3, 6, 7),
    );
    const squares = mul(arms, arms);
    const square = add(squares, v128.shuffle<f32>(squares, squares, 1, 0, 3, 2));
    const turn = v128.shuffle<f32>(a.massData, b.massData, 1, 1, 5, 5);
    const orbit = div(mul(square, turn), v128.shuffle<f32>(a.massData, b.massData, 0, 0, 4, 4));
    const excess = greater(splat(0), sub(orbit, splat(USUAL_ORBIT)));
    const whirl = v128.and(splat(whirlOf(a, b)), f32x4.gt(excess, splat(0)));
    const bare = mul(greater(mul(splat(joint.load), f32x4.sqrt(square)), whirl), mul(turn, squaredSubstep));
    lanes = lanesOf(f32x4.gt(mul(bare, add(bare, excess)), splat(NOTABLE_SHARE * NOTABLE_SHARE)));
  }
  if (lanes & 1) noteSwing(world, joint, 2 * slot, a);
  if (lanes & 4) noteSwing(world, joint, 2 * slot + 1, b);
}

function noteSwing(world: World, joint: Joint, edge: i32, body: Body): void {
  if (body.has(BodyFlag.Steadied) || body.inverseInertia == 0) return;
  const arm = armOf(world, joint, edge, body);
  const substep = world.solver.substep;
  const bare = stiffnessAt(world, joint, body, arm) * substep * substep * body.inverseInertia;
  const orbit = (arm * arm * body.inverseInertia) / body.inverseMass;
  const sprung = springStiffness(world, joint, arm) * substep * substep * body.inverseInertia;
  if (!(neededSquare(bare, orbit) > NOTABLE_SHARE * NOTABLE_SHARE || sprung > NOTABLE_SHARE)) return;
  // Alone on a body, a pin to something immovable is solved exactly, and needs help only when whirled.
  const isAlone = body.firstJoint == edge && joint.nextEdge(edge) == NONE;
  if (isAlone && bare < 1 && joint.has(JointFlag.Pinned) && !world.bodies[joint.otherBody(edge)].inverseMass) return;
  const steadied = world.solver.joints.steadied.add();
  steadied.body = joint.otherBody(edge ^ 1);
  steadied.gain = 1;
  body.flags |= BodyFlag.Steadied;
}

/** Lets go of the bodies that no longer need steadying. Comes before `noteSwings`. */
export function reviewSteadied(world: World): void {
  const list = world.solver.joints.steadied;
  let kept = 0;
  for (let i = 0; i < list.length; i++) {
    const body = world.bodies[list[i].body];
    if (body.has(BodyFlag.Steadied) && body.isAwake && body.inverseInertia > 0 && list[i].gain > 1) {
      list[kept].body = list[i].body;
      list[kept++].gain = list[i].gain;
    } else {
      body.flags &= ~BodyFlag.Steadied;
    }
  }
  list.length = kept;
}

function neededGain(world: World, body: Body): f32 {
  let stiffness: f32 = 0;
  let springs: f32 = 0;
  let longest: f32 = 0;
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    const arm = armOf(world, joint, edge, body);
    if (world.bodies[joint.otherBody(edge)].has(BodyFlag.Disabled)) continue;
    stiffness += stiffnessAt(world, joint, body, arm);
    springs += springStiffness(world, joint, arm);
    longest = max(longest, arm);
  }
  const substep = world.solver.substep;
  const bare = stiffness * substep * substep * body.inverseInertia;
  const orbit = (longest * longest * body.inverseInertia) / body.inverseMass;
  return sqrt<f32>(neededSquare(bare, orbit)) + springs * substep * substep * body.inverseInertia;
}

/** Follows the gathering of the movers. */
export function steadyBodies(world: World): void {
  const solver = world.solver;
  const list = solver.joints.steadied;
  const easing: f32 = 1 / (1 + EASING_RATE * world.dt);
  for (let i = 0; i < list.length; i++) {
    const steadied = list[i];
    const body = world.bodies[steadied.body];
    const gain = clampTo(neededGain(world, body), max<f32>(steadied.gain * easing, 1), MOST_GAIN);
    // Inertia that came at full spin would bring energy with it.
    const motion = mul(body.motion, f32x4(1, 1, min<f32>(steadied.gain / gain, 1), 1));
    // The ledger counts from here.
    if (!body.has(BodyFlag.Elastic)) body.motion = motion;
    steadied.gain = gain;
    // One that has just lost its joints is still easing off.
    const mover = solver.moverOf[steadied.body];
    if (mover == GROUND) continue;
    solver.velocities[mover] = solver.drives[mover].unconstrained = limited(motion, solver.maxVelocity);
    addBallast(world, mover, 1, gain);
  }
}
