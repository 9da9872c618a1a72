// Making and destroying contacts, and the lists that link them to their bodies.

import { scramble } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { jointForbidsContact } from "../joints/joints";
import { Shape, ShapeFlag } from "../shape";
import { wake } from "../sleep";
import { releaseColor } from "../solver/colors";
import { World } from "../world";
import { Contact, ContactFlag } from "./contact";
import { endTouch } from "./events";
import { areIgnoring } from "./ignoring";

export function addAwakeContact(world: World, slot: i32): void {
  world.contacts[slot].awakeIndex = world.awakeContacts.length;
  world.awakeContacts.push(slot);
}

export function removeAwakeContact(world: World, slot: i32): void {
  const index = world.contacts[slot].awakeIndex;
  if (index == NONE) return;
  const last = world.awakeContacts.pop();
  world.awakeContacts[index] = last;
  world.contacts[last].awakeIndex = index;
  world.contacts[slot].awakeIndex = NONE;
}

/** @inline */
function link(world: World, body: Body, edge: i32): void {
  const contact = world.contacts[edge >> 1];
  const next = body.firstContact;
  contact.setNextEdge(edge, next);
  contact.setPreviousEdge(edge, NONE);
  if (next != NONE) world.contacts[next >> 1].setPreviousEdge(next, edge);
  body.firstContact = edge;
  body.contactCount++;
}

/** @inline */
function unlink(world: World, body: Body, edge: i32): void {
  const next = world.contacts[edge >> 1].nextEdge(edge);
  const previous = world.contacts[edge >> 1].previousEdge(edge);
  if (next != NONE) world.contacts[next >> 1].setPreviousEdge(next, previous);
  if (previous != NONE) world.contacts[previous >> 1].setNextEdge(previous, next);
  else body.firstContact = next;
  body.contactCount--;
}

/** The first edge of the shorter of two bodies' lists. @inline */
export function shorterList(a: Body, b: Body): i32 {
  return a.contactCount <= b.contactCount ? a.firstContact : b.firstContact;
}

/** Whether the game lets two shapes meet: by their layers and groups, and by what their bodies ignore. @inline */
export function passFilters(world: World, a: Shape, b: Shape): bool {
  if (a.body == b.body || !a.accepts(b)) return false;
  const bothIgnoreSome = world.bodies[a.body].flags & world.bodies[b.body].flags & BodyFlag.Ignoring;
  return !bothIgnoreSome || !areIgnoring(world, a.body, b.body);
}

/** Whether the filters, the bodies' types and the joints let two shapes meet. @inline */
export function mayMeet(world: World, a: Shape, b: Shape): bool {
  const bodyA = world.bodies[a.body];
  const bodyB = world.bodies[b.body];
  if (!passFilters(world, a, b)) return false;
  if (!((bodyA.flags | bodyB.flags) & BodyFlag.Dynamic) && !a.isSensor && !b.isSensor) return false;
  return bodyA.firstJoint == NONE || bodyB.firstJoint == NONE || !jointForbidsContact(world, a.body, b.body);
}

/** A link comes first and a circle last, as the narrowphase needs. @inline */
function rankOf(world: World, shape: Shape): i32 {
  return shape.isCircle ? 2 : 1 - i32(world.hulls[shape.hull].isLink);
}

/** @inline */
function kindOf(a: Shape, b: Shape): i32 {
  const ball = b.isCircle ? ContactFlag.Ball : 0;
  if (a.has(ShapeFlag.OneWay) || b.has(ShapeFlag.OneWay)) return ball | ContactFlag.OneWay;
  return a.isCircle ? ball | ContactFlag.Circles : ball;
}

/** Sets all that a contact takes from its shapes, and has its manifold made afresh. @inline */
function refreshContact(world: World, contact: Contact): void {
  const a = world.shapes[contact.shapeA];
  const b = world.shapes[contact.shapeB];
  contact.friction = sqrt<f32>(a.friction * b.friction);
  contact.restitution = a.restitution > b.restitution ? a.restitution : b.restitution;
  contact.flags = (contact.flags & ContactFlag.Touching) | kindOf(a, b);
  if (
    world.settings.hasTextures &&
    (world.surfaces[contact.shapeA].isTextured || world.surfaces[contact.shapeB].isTextured)
  ) {
    contact.flags |= ContactFlag.Textured;
  }
  // Turning changes nothing for a ball about its body's origin. For any other, a stale point would drive it along.
  contact.reach = !b.isCircle ? world.bodies[b.body].reach : b.isAtOrigin ? 0 : f32.MAX_VALUE;
  contact.forgetManifold();
  if (contact.has(ContactFlag.Circles) && contact.pointCount < 2 && a.isAtOrigin && b.isAtOrigin) {
    contact.flags |= ContactFlag.Centered;
    contact.point(1).set(a.radius, b.radius, 0);
  }
}

function createContact(world: World, first: i32, second: i32): i32 {
  const shapes = world.shapes;
  const rankGap = rankOf(world, shapes[first]) - rankOf(world, shapes[second]);
  // Otherwise B is the smaller, whose turning spoils a manifold least. Equals toss up: the choice decides
  // which point is solved first, and always favoring one side would make stacks lean.
  const sizeGap = world.bodies[shapes[second].body].outerRadius - world.bodies[shapes[first].body].outerRadius;
  const isSwapped = rankGap != 0 ? rankGap > 0 : sizeGap != 0 ? sizeGap > 0 : scramble(first, second) >> 31 != 0;
  const slotA = isSwapped ? second : first;
  const slotB = isSwapped ? first : second;
  const a = shapes[slotA];
  const b = shapes[slotB];
  if (rankOf(world, b) == 0) return NONE;

  world.contacts.reserveMore(1);
  world.awakeContacts.reserve(world.contacts.capacity);
  world.ending.reserve(world.contacts.capacity);
  const slot = world.contacts.take();
  const contact = world.contacts[slot];
  contact.shapeA = slotA;
  contact.shapeB = slotB;
  contact.bodyA = a.body;
  contact.bodyB = b.body;
  contact.color = NONE;
  refreshContact(world, contact);
  link(world, world.bodies[a.body], 2 * slot);
  link(world, world.bodies[b.body], 2 * slot + 1);
  addAwakeContact(world, slot);
  return slot;
}

/** The contact between two solid shapes that may meet, made if need be; NONE for two links. One must be awake. */
export function contactBetween(world: World, first: i32, second: i32): i32 {
  const bodyA = world.bodies[world.shapes[first].body];
  const bodyB = world.bodies[world.shapes[second].body];
  const contacts = world.contacts.items;
  for (let edge = shorterList(bodyA, bodyB); edge != NONE; edge = contacts[edge >> 1].nextEdge(edge)) {
    const contact = contacts[edge >> 1];
    const isSame =
      contact.shapeA == first ? contact.shapeB == second : contact.shapeA == second && contact.shapeB == first;
    if (isSame) return edge >> 1;
  }
  return createContact(world, first, second);
}

/** It must have stopped touching. */
export function destroyContact(world: World, slot: i32): void {
  const contact = world.contacts[slot];
  const bodyA = world.bodies[contact.bodyA];
  const bodyB = world.bodies[contact.bodyB];
  if (contact.color != NONE) releaseColor(bodyA, bodyB, contact.color);
  unlink(world, bodyA, 2 * slot);
  unlink(world, bodyB, 2 * slot + 1);
  removeAwakeContact(world, slot);
  world.contacts.give(slot);
}

/** Destroys a body's contacts with `other`, or with all if that is NONE. The next step reports their ends. */
export function destroyContactsOf(world: World, body: i32, other: i32): void {
  for (let edge = world.bodies[body].firstContact; edge != NONE;) {
    const slot = edge >> 1;
    const isChosen = other == NONE || world.contacts[slot].otherBody(edge) == other;
    edge = world.contacts[slot].nextEdge(edge);
    if (!isChosen) continue;
    endTouch(world, world.contacts[slot], world.ending);
    destroyContact(world, slot);
  }
}

function maySurvive(world: World, a: Shape, b: Shape): bool {
  if (!a.has(ShapeFlag.Filed) || !b.has(ShapeFlag.Filed) || a.isSensor || b.isSensor) return false;
  return rankOf(world, b) >= max(rankOf(world, a), 1) && mayMeet(world, a, b);
}

/** After a body's pieces have changed: brings its contacts up to date, and destroys those that can no longer be. */
export function reviewContactsOf(world: World, body: i32): void {
  for (let edge = world.bodies[body].firstContact; edge != NONE;) {
    const slot = edge >> 1;
    const contact = world.contacts[slot];
    const own = world.shapes[edge & 1 ? contact.shapeB : contact.shapeA];
    const other = contact.otherBody(edge);
    edge = contact.nextEdge(edge);
    // What sleeps on the rest of a large static body may sleep on.
    if (world.bodies[body].isStatic && own.has(ShapeFlag.Filed) && !own.has(ShapeFlag.Unpaired)) continue;
    wake(world, other);
    if (maySurvive(world, world.shapes[contact.shapeA], world.shapes[contact.shapeB])) {
      refreshContact(world, contact);
    } else {
      endTouch(world, contact, world.ending);
      destroyContact(world, slot);
    }
  }
}
