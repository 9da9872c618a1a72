// A loaded joint swings its bodies into line with the load. A light link under a heavy one, or a small body between
// far anchors, would swing faster than the joints can follow and shake itself apart. While that lasts, it is solved
// with just enough inertia to be followed. This is the geometric stiffness of Tournier and others (2015), kept on the diagonal as by
// Andrews and others (2017).

import { PI } from "../../math/angle";
import { placeX, placeY } from "../../math/pose";
import { clampTo, greaterOf, lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { World } from "../world";
import { Joint, JointFlag } from "./joint";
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
  /** Its own, kept while the solver runs. */
  inverseInertia!: f32;
}

/** From a body's centre of mass to where a joint acts on it. What slides on A's axis acts where it has slid to. @inline */
function armOf(world: World, joint: Joint, edge: i32, body: Body): f32 {
  if (edge & 1) return lengthOf(joint.anchorBX - body.centreX, joint.anchorBY - body.centreY);
  if (joint.has(JointFlag.Pinned | JointFlag.Radial))
    return lengthOf(joint.anchorAX - body.centreX, joint.anchorAY - body.centreY);
  const other = world.bodies[joint.bodyB].pose;
  const x = placeX(other, joint.anchorBX, joint.anchorBY) - placeX(body.pose, body.centreX, body.centreY);
  const y = placeY(other, joint.anchorBX, joint.anchorBY) - placeY(body.pose, body.centreX, body.centreY);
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

/** How hard a joint's spring, if it acts along a line, turns a body back at the end of an arm. @inline */
function springStiffness(world: World, joint: Joint, arm: f32): f32 {
  if (joint.has(JointFlag.Pinned)) return 0;
  const omega = min<f32>(2 * PI * joint.frequency, FASTEST_SPRING / world.solver.substep);
  return (omega * omega * arm * arm) / (world.bodies[joint.bodyA].inverseMass + world.bodies[joint.bodyB].inverseMass);
}

/** Lists a body for `steadyBodies` if one joint's load suggests it. @inline */
export function noteSwing(world: World, joint: Joint, edge: i32, body: Body): void {
  if (body.has(BodyFlag.Steadied)) return;
  const arm = armOf(world, joint, edge, body);
  const substep = world.solver.substep;
  const bare = joint.load * arm * substep * substep * body.inverseInertia;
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

/** Lets go of the bodies that no longer need steadying. Comes before `noteSwing`. */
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
    stiffness += lengthOf(joint.forceX, joint.forceY) * arm;
    springs += springStiffness(world, joint, arm);
    longest = max(longest, arm);
  }
  const substep = world.solver.substep;
  const bare = stiffness * substep * substep * body.inverseInertia;
  const orbit = (longest * longest * body.inverseInertia) / body.inverseMass;
  return sqrt<f32>(neededSquare(bare, orbit)) + springs * substep * substep * body.inverseInertia;
}

/** `releaseBodies` must follow. */
export function steadyBodies(world: World): void {
  const list = world.solver.joints.steadied;
  const easing: f32 = 1 / (1 + EASING_RATE * world.dt);
  for (let i = 0; i < list.length; i++) {
    const steadied = list[i];
    const body = world.bodies[steadied.body];
    const gain = clampTo(neededGain(world, body), max<f32>(steadied.gain * easing, 1), MOST_GAIN);
    // Inertia that came at full spin would bring energy with it.
    if (gain > steadied.gain) body.spin *= steadied.gain / gain;
    steadied.gain = gain;
    steadied.inverseInertia = body.inverseInertia;
    body.inverseInertia /= gain;
  }
}

export function releaseBodies(world: World): void {
  const list = world.solver.joints.steadied;
  for (let i = 0; i < list.length; i++) world.bodies[list[i].body].inverseInertia = list[i].inverseInertia;
}
