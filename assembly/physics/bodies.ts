// Making, changing and destroying bodies between steps.

import { poseAt } from "../math/pose";
import { NONE } from "../memory/pool";

import { BodyFlag } from "./body";
import { refileBody } from "./broadphase/trees";
import { destroyContactsOf } from "./contacts/graph";
import { ignoreNothing } from "./contacts/ignoring";
import { recolorJoints, rewindJoints, wakeJoined } from "./joints/joints";

import { emptyPiece } from "./pieces";
import { addAwake, removeAwake, wake, wakeNeighbors } from "./sleep";
import { abandonMove, overruleMove } from "./steering";
import { World } from "./world";

/** After this, making that many more of each cannot fail. */
export function reserveBodies(world: World, bodies: i32, shapes: i32, hulls: i32): void {
  world.bodies.reserveMore(bodies);
  world.shapes.reserveMore(shapes);
  world.surfaces.reserve(world.shapes.capacity);
  world.hulls.reserveMore(hulls);
  world.awakeBodies.reserve(world.bodies.capacity);
  world.rested.reserve(world.bodies.capacity);
  world.broadphase.places.reserve(world.shapes.capacity);
  world.broadphase.places.length = world.broadphase.places.capacity;
}

export function countBodies(world: World): i32 {
  return world.settings.bodyCount;
}

export function createBody(world: World, flags: i32, x: f32, y: f32, angle: f32): i32 {
  const slot = world.bodies.take();
  const body = world.bodies[slot];
  body.flags = flags | BodyFlag.Alive;
  body.pose = poseAt(x, y, angle);
  body.angle = angle;
  body.forgetPast();
  body.firstShape = body.firstContact = body.firstJoint = body.awakeIndex = body.next = NONE;
  world.rested.resize(world.bodies.length);
  world.rested[slot] = 0;
  if (body.mayMove) addAwake(world, slot);
  world.settings.bodyCount++;
  return slot;
}

/** Its joints must have gone first. Never allocates. */
export function destroyBody(world: World, slot: i32): void {
  const body = world.bodies[slot];
  wake(world, slot);
  wakeNeighbors(world, slot);
  destroyContactsOf(world, slot, NONE);
  ignoreNothing(world, slot);
  if (body.isAwake) removeAwake(world, slot);
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    emptyPiece(world, at);
    world.shapes.give(at);
  }

  const settings = world.settings;
  settings.bodyCount--;
  if (body.has(BodyFlag.Reported)) {
    body.next = settings.retiring;
    settings.retiring = slot;
  } else {
    world.bodies.give(slot);
  }
  body.flags = 0;
}

/** Frees the slots that only the last step's events named. */
export function freeRetiredBodies(world: World): void {
  const settings = world.settings;
  for (let slot = settings.retired; slot != NONE; slot = world.bodies[slot].next) world.bodies.give(slot);
  settings.retired = settings.retiring;
  settings.retiring = NONE;
}

export function teleport(world: World, slot: i32, x: f32, y: f32, angle: f32): void {
  const body = world.bodies[slot];
  wake(world, slot);
  if (body.isStatic) {
    wakeNeighbors(world, slot);
    wakeJoined(world, slot);
  }
  if (angle != body.angle) rewindJoints(world, slot);
  body.flags &= ~BodyFlag.HasBounced;
  overruleMove(world, body, x, y, angle);
  body.pose = poseAt(x, y, angle);
  body.angle = angle;
  body.forgetPast();
  refileBody(world, slot);
}

/** Takes a body out of the step and its contacts, and wakes what it held. */
function withdraw(world: World, slot: i32): void {
  wake(world, slot);
  wakeNeighbors(world, slot);
  wakeJoined(world, slot);
  destroyContactsOf(world, slot, NONE);
  if (world.bodies[slot].isAwake) removeAwake(world, slot);
  abandonMove(world.bodies[slot]);
}

/** `updateMass` must follow. */
export function setBodyType(world: World, slot: i32, type: i32): void {
  const body = world.bodies[slot];
  const types = BodyFlag.Dynamic | BodyFlag.Kinematic;
  if ((body.flags & types) == type) return;
  withdraw(world, slot);
  body.flags = (body.flags & ~types) | type;
  if (body.isStatic) {
    body.vx = body.vy = body.spin = body.forceX = body.forceY = body.torque = 0;
    body.forgetPast();
  }
  if (body.mayMove) addAwake(world, slot);
  recolorJoints(world, slot);
  refileBody(world, slot);
}

/** A disabled body keeps its pose, its velocity and its joints for when it is enabled again. */
export function setEnabled(world: World, slot: i32, isEnabled: bool): void {
  const body = world.bodies[slot];
  if (body.has(BodyFlag.Disabled) != isEnabled) return;
  withdraw(world, slot);
  body.flags ^= BodyFlag.Disabled;
  body.forceX = body.forceY = body.torque = 0;
  body.forgetPast();
  if (body.mayMove) addAwake(world, slot);
  refileBody(world, slot);
}
