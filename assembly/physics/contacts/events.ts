// Events are about bodies, not their pieces: one begins when a first pair of pieces touches and ends
// when the last parts. Sensors add theirs to the same lists, from ../sensors.

import { placeX, placeY, turnX, turnY } from "../../math/pose";
import { List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { BodyFlag } from "../body";
import { World } from "../world";
import { Contact, ContactFlag } from "./contact";
import { fetchAt } from "./fetch";
import { destroyContact, shorterList } from "./graph";

/** Which shapes of a pair are sensors. */
export const enum SensorSide {
  A = 1 << 0,
  B = 1 << 1,
}

/** @host */
@unmanaged
export class Parting {
  bodyA!: i32;
  bodyB!: i32;
  partA!: i32;
  partB!: i32;
  /** `SensorSide` bits. */
  sensors!: i32;
}

/** @host */
@unmanaged
export class Meeting extends Parting {
  x!: f32;
  y!: f32;
  /** From A towards B. */
  normalX!: f32;
  normalY!: f32;
  speed!: f32;
  impulse!: f32;

  /** x, y, normalX, normalY. @inline */
  get place(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Meeting>("x"));
  }

  /** @inline */
  set place(place: v128) {
    v128.store(changetype<usize>(this), place, offsetof<Meeting>("x"));
  }

  swapSides(): void {
    const body = this.bodyA;
    const part = this.partA;
    this.bodyA = this.bodyB;
    this.partA = this.partB;
    this.bodyB = body;
    this.partB = part;
    this.normalX = -this.normalX;
    this.normalY = -this.normalY;
  }
}

/** Whether another contact keeps the same two in touch. */
function isOtherwiseTouching(world: World, contact: Contact): bool {
  const bodyA = world.bodies[contact.bodyA];
  const bodyB = world.bodies[contact.bodyB];
  if (!((bodyA.flags | bodyB.flags) & BodyFlag.HasManyShapes)) return false;
  const far = bodyA.contactCount <= bodyB.contactCount ? contact.bodyB : contact.bodyA;
  for (let edge = shorterList(bodyA, bodyB); edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const other = world.contacts[edge >> 1];
    if (other == contact || !other.has(ContactFlag.Touching)) continue;
    if (other.otherBody(edge) == far) return true;
  }
  return false;
}

/** @inline */
function describePair(world: World, contact: Contact, event: Parting): void {
  event.bodyA = contact.bodyA;
  event.bodyB = contact.bodyB;
  event.partA = world.bodies[contact.bodyA].has(BodyFlag.HasManyShapes) ? world.shapes[contact.shapeA].part : 0;
  event.partB = world.bodies[contact.bodyB].has(BodyFlag.HasManyShapes) ? world.shapes[contact.shapeB].part : 0;
}

function describeMeeting(world: World, contact: Contact, event: Meeting): void {
  describePair(world, contact, event);
  const frame = world.bodies[contact.bodyA].pose;
  const last = contact.point(max(contact.pointCount - 1, 0));
  const x: f32 = 0.5 * (contact.point(0).x + last.x);
  const y: f32 = 0.5 * (contact.point(0).y + last.y);
  event.x = placeX(frame, x, y);
  event.y = placeY(frame, x, y);
  event.normalX = turnX(frame, contact.normalX, contact.normalY);
  event.normalY = turnY(frame, contact.normalX, contact.normalY);
  event.speed = contact.closingSpeed;
  event.impulse = contact.impulse;
}

export function beginTouch(world: World, contact: Contact): void {
  if (contact.has(ContactFlag.Touching)) return;
  if (!isOtherwiseTouching(world, contact)) describeMeeting(world, contact, world.begun.add());
  contact.flags |= ContactFlag.Touching;
  world.bodies[contact.bodyA].flags |= BodyFlag.Reported;
  world.bodies[contact.bodyB].flags |= BodyFlag.Reported;
}

export function endTouch(world: World, contact: Contact, events: List<Parting>): void {
  if (!contact.has(ContactFlag.Touching)) return;
  if (!isOtherwiseTouching(world, contact)) describePair(world, contact, events.add());
  contact.flags &= ~ContactFlag.Touching;
}

/** Drops the last step's events, and takes up the ends that the game has caused since. */
export function startEvents(world: World): void {
  const ending = world.ending;
  world.begun.clear();
  world.ended.resize(ending.length);
  if (ending.length > 0) memory.copy(world.ended.data, ending.data, ending.byteLength);
  ending.clear();
}

/** Whether two bodies still touch by another contact than the one that the game took away. If so, it takes over. */
function isResumed(world: World, parting: Parting): bool {
  const bodyA = world.bodies[parting.bodyA];
  const bodyB = world.bodies[parting.bodyB];
  if (parting.sensors || !(bodyA.flags & bodyB.flags & BodyFlag.Alive)) return false;
  const far = bodyA.contactCount <= bodyB.contactCount ? parting.bodyB : parting.bodyA;
  for (let edge = shorterList(bodyA, bodyB); edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.otherBody(edge) != far || contact.pointCount == 0) continue;
    contact.flags |= ContactFlag.Touching;
    return true;
  }
  return false;
}

/** A change of shape or type takes contacts away, but a touch that outlasts it has neither ended nor begun. */
function resumeTouches(world: World): void {
  const ended = world.ended;
  const count = ended.length;
  ended.clear();
  for (let i = 0; i < count; i++) if (!isResumed(world, ended[i])) ended.append(ended[i]);
}

/** After the solver, which knows what really hit. Beginnings go first, so that a handover is no event. */
export function reportContacts(world: World): void {
  const slop = world.settings.slop;
  resumeTouches(world);
  for (let i = 0; i < world.arriving.length; i++) {
    fetchAt(world, world.arriving.items, i, world.arriving.length);
    const contact = world.contacts[world.arriving[i]];
    if (contact.impulse > 0 || contact.depth >= -slop) beginTouch(world, contact);
  }
  for (let i = 0; i < world.leaving.length; i++) {
    fetchAt(world, world.leaving.items, i, world.leaving.length);
    const slot = world.leaving[i];
    endTouch(world, world.contacts[slot], world.ended);
    if (world.contacts[slot].has(ContactFlag.Parted)) destroyContact(world, slot);
  }
}

/** Fills `world.touching` for one body, or for all if that is NONE. */
export function listContacts(world: World, body: i32): void {
  world.touching.clear();
  const end = body == NONE ? world.bodies.length : body + 1;
  for (let slot = max(body, 0); slot < end; slot++) {
    for (let edge = world.bodies[slot].firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
      const contact = world.contacts[edge >> 1];
      const isB = (edge & 1) != 0;
      if (!contact.has(ContactFlag.Touching) || (isB && body == NONE)) continue;
      const event = world.touching.add();
      describeMeeting(world, contact, event);
      if (isB) event.swapSides();
    }
  }
}
