// Making, changing and destroying bodies between steps.

import { MAX_VERTICES } from "../collision/hull";
import { poseAt } from "../math/pose";
import { NONE } from "../memory/pool";

import { BodyFlag } from "./body";
import { fileShape, refileBody, unfileShape } from "./broadphase/trees";
import { destroyContactsOf } from "./contacts/graph";
import { recolourJoints, rewindJoints, wakeJoined } from "./joints/joints";

import { ShapeFlag } from "./shape";
import { addAwake, removeAwake, wake, wakeNeighbours } from "./sleep";
import { abandonMove, overruleMove } from "./steering";
import { World } from "./world";

/** After this, making that many more of each cannot fail. */
export function reserveBodies(world: World, bodies: i32, shapes: i32, hulls: i32): void {
  world.bodies.reserveMore(bodies);
  world.shapes.reserveMore(shapes);
  world.hulls.reserveMore(hulls);
  world.awakeBodies.reserve(world.bodies.capacity);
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
  if (!body.isStatic) addAwake(world, slot);
  world.settings.bodyCount++;
  return slot;
}

/** Builds `world.draft` from the points that the host has written. */
export function draftHull(world: World, count: i32, radius: f32, isLink: bool): void {
  const xs = world.draftPoints.items;
  world.draft.build(xs, xs.from<f32>(MAX_VERTICES), count, radius, isLink);
}

/** Adds the draft to a body. `updateMass` must follow the last. */
export function addShape(
  world: World,
  bodySlot: i32,
  part: i32,
  density: f32,
  friction: f32,
  restitution: f32,
  flags: i32,
  layer: i32,
  mask: u32,
): void {
  const draft = world.draft;
  const slot = world.shapes.take();
  const shape = world.shapes[slot];
  shape.flags = u8(ShapeFlag.Alive | flags);
  shape.body = bodySlot;
  shape.part = u16(part);
  shape.layer = u8(layer);
  shape.mask = mask;
  shape.density = density;
  shape.friction = friction;
  shape.restitution = restitution;
  shape.x = draft.middleX;
  shape.y = draft.middleY;
  shape.radius = draft.radius;
  shape.hull = draft.count == 1 ? NONE : world.hulls.take();
  if (!shape.isCircle) memory.copy(world.hulls.items.address(shape.hull), changetype<usize>(draft), world.hulls.stride);

  const body = world.bodies[bodySlot];
  if (body.firstShape != NONE) body.flags |= BodyFlag.HasManyShapes;
  shape.next = body.firstShape;
  body.firstShape = slot;
  fileShape(world, slot);
}

/** Its joints must have gone first. Never allocates. */
export function destroyBody(world: World, slot: i32): void {
  const body = world.bodies[slot];
  wake(world, slot);
  wakeNeighbours(world, slot);
  destroyContactsOf(world, slot, NONE);
  if (body.isAwake) removeAwake(world, slot);
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    const shape = world.shapes[at];
    unfileShape(world, at);
    shape.flags = 0;
    if (!shape.isCircle) world.hulls.give(shape.hull);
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
    wakeNeighbours(world, slot);
    wakeJoined(world, slot);
  }
  if (angle != body.angle) rewindJoints(world, slot);
  overruleMove(world, body, x, y, angle);
  body.pose = poseAt(x, y, angle);
  body.angle = angle;
  body.forgetPast();
  refileBody(world, slot);
}

/** `updateMass` must follow. */
export function setBodyType(world: World, slot: i32, type: i32): void {
  const body = world.bodies[slot];
  const types = BodyFlag.Dynamic | BodyFlag.Kinematic;
  if ((body.flags & types) == type) return;
  wake(world, slot);
  wakeNeighbours(world, slot);
  wakeJoined(world, slot);
  destroyContactsOf(world, slot, NONE);
  if (body.isAwake) removeAwake(world, slot);

  abandonMove(body);
  body.flags = (body.flags & ~types) | type;
  if (body.isStatic) {
    body.vx = body.vy = body.spin = body.forceX = body.forceY = body.torque = 0;
    body.forgetPast();
  } else {
    addAwake(world, slot);
  }
  recolourJoints(world, slot);
  refileBody(world, slot);
}
