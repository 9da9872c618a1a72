// Making and destroying joints, and the lists that link them to their bodies.

import { PI } from "../../math/angle";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { refileBody } from "../broadphase/trees";
import { destroyContactsOf } from "../contacts/graph";
import { wake } from "../sleep";
import { releaseColor, takeColor } from "../solver/colors";
import { World } from "../world";
import { JointFlag } from "./joint";

/** The host fills in the settings, and wakes the bodies. */
export function createJoint(world: World, bodyA: i32, bodyB: i32, flags: i32): i32 {
  const slot = world.joints.take();
  const joint = world.joints[slot];
  const a = world.bodies[bodyA];
  const b = world.bodies[bodyB];
  joint.flags = u16(flags | JointFlag.Alive);
  joint.bodyA = bodyA;
  joint.bodyB = bodyB;
  joint.color = u16(takeColor(a, b, 0));
  link(world, a, 2 * slot);
  link(world, b, 2 * slot + 1);
  markLink(world, a);
  markLink(world, b);
  if (!joint.has(JointFlag.Collides)) destroyContactsOf(world, bodyB, bodyA);
  return slot;
}

function link(world: World, body: Body, edge: i32): void {
  const next = body.firstJoint;
  world.joints[edge >> 1].setNextEdge(edge, next);
  world.joints[edge >> 1].setPreviousEdge(edge, NONE);
  if (next != NONE) world.joints[next >> 1].setPreviousEdge(next, edge);
  body.firstJoint = edge;
}

/** After a body has gained or lost a joint: tells its joints whether they are just two. Only the first three can care. */
function markLink(world: World, body: Body): void {
  let count = 0;
  for (let edge = body.firstJoint; edge != NONE && count < 3; edge = world.joints[edge >> 1].nextEdge(edge)) count++;
  for (let edge = body.firstJoint, left = count; left > 0; edge = world.joints[edge >> 1].nextEdge(edge), left--) {
    world.joints[edge >> 1].mark(JointFlag.LinkA << (edge & 1), count == 2);
  }
}

function unlink(world: World, body: Body, edge: i32): void {
  const next = world.joints[edge >> 1].nextEdge(edge);
  const previous = world.joints[edge >> 1].previousEdge(edge);
  if (next != NONE) world.joints[next >> 1].setPreviousEdge(next, previous);
  if (previous != NONE) world.joints[previous >> 1].setNextEdge(previous, next);
  else body.firstJoint = next;
}

export function destroyJoint(world: World, slot: i32): void {
  const joint = world.joints[slot];
  const a = world.bodies[joint.bodyA];
  const b = world.bodies[joint.bodyB];
  wake(world, joint.bodyA);
  wake(world, joint.bodyB);
  releaseColor(a, b, joint.color);
  unlink(world, a, 2 * slot);
  unlink(world, b, 2 * slot + 1);
  markLink(world, a);
  markLink(world, b);
  // The two may now collide, so one of them must look for pairs again.
  if (!joint.has(JointFlag.Collides)) refileBody(world, b.isStatic && !a.isStatic ? joint.bodyA : joint.bodyB);
  joint.flags = 0;
  world.joints.give(slot);
}

export function jointForbidsContact(world: World, first: i32, second: i32): bool {
  // A static body may anchor thousands.
  const body = world.bodies[first].isStatic ? second : first;
  const other = body == first ? second : first;
  for (let edge = world.bodies[body].firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    if (joint.otherBody(edge) == other && !joint.has(JointFlag.Collides)) return true;
  }
  return false;
}

export function wakeJoined(world: World, body: i32): void {
  for (let edge = world.bodies[body].firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    wake(world, world.joints[edge >> 1].otherBody(edge));
  }
}

/** After a body has changed its type, which decides the colors that it may take. It must have no contacts. */
export function recolorJoints(world: World, slot: i32): void {
  const body = world.bodies[slot];
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    releaseColor(body, world.bodies[joint.otherBody(edge)], joint.color);
  }
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    joint.color = u16(takeColor(body, world.bodies[joint.otherBody(edge)], 0));
  }
}

/** After a body has been put at a new angle: its hinges count whole turns so as to be nearest their limits. */
export function rewindJoints(world: World, body: i32): void {
  for (let edge = world.bodies[body].firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    if (joint.has(JointFlag.Pinned) && joint.max - joint.min <= 2 * PI) joint.turned = 0.5 * (joint.min + joint.max);
  }
}
