// The second phase of a step: the manifold of every awake contact.

import { cosOf, Pose, relativePose, sinOf, xOf, yOf } from "../../math/pose";
import { lesserOf, scramble } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag, GROUND } from "../body";
import { proxiesTouch } from "../broadphase/proxies";
import { forRange, Job } from "../jobs";
import { wake } from "../sleep";
import { LOPSIDED } from "../solver/bracing";
import { contactBucketOf, releaseColor, takeColor } from "../solver/colors";
import { Workspace } from "../workspace";
import { World } from "../world";
import { isPlainPair, renewBalls } from "./balls";
import { writeBrief } from "./brief";
import { Contact, ContactFlag } from "./contact";
import { fetchAt, fetchContacts, FETCHED_AT_ONCE } from "./fetch";
import { collideCircles, collideShapes } from "./manifolds";

/** In slops: how far a pair may shift before its manifold is made again. Less than the margin, so none is missed. */
const RECYCLING_DISTANCE: f32 = 2;
/** The share of the thinner body's inner radius. */
const BURIED: f32 = 0.75;
/** The cosine of the angle by which a buried limb's normal may turn in a step, and keep its force. */
const STEADY: f32 = 0.9;
/** With this many contacts, even a limb is in a heap. */
const HEAPED = 24;
/** Buckets that are not the solver's: nothing to do, and something to do that touches more than the contact. */
const IDLE = -1;
const UNSETTLED = -2;

/** All that the rest of the step needs of a constraint, so that it need not fetch the record. */
@unmanaged
export class Verdict {
  bucket!: i32;
  slot!: i32;
  /** GROUND in place of any static body. */
  bodyA!: i32;
  bodyB!: i32;
  /** The force that a contact of two points bore in the last step, and else 0. */
  burden!: f32;
  /** A contact's `closingSpeed`. */
  closing!: f32;
  /** Whether one of two dynamic bodies is far the heavier: see `solver/bracing.ts`. */
  isLopsided!: i32;
  /** Its place in its bucket, once it has been dealt. */
  seat!: i32;

  /** @inline */
  set(bucket: i32, slot: i32, slotA: i32, slotB: i32, a: Body, b: Body): void {
    this.bucket = bucket;
    this.slot = slot;
    this.bodyA = select<i32>(GROUND, slotA, a.isStatic);
    this.bodyB = select<i32>(GROUND, slotB, b.isStatic);
  }

  /** @inline */
  setContact(bucket: i32, slot: i32, contact: Contact, a: Body, b: Body): void {
    const least = lesserOf(a.inverseMass, b.inverseMass);
    this.set(bucket, slot, contact.bodyA, contact.bodyB, a, b);
    this.burden = (contact.point(0).force + contact.point(1).force) * f32(contact.pointCount - 1);
    this.closing = contact.closingSpeed;
    this.isLopsided = i32(least > 0) & i32(a.inverseMass + b.inverseMass > LOPSIDED * least);
  }
}

/**
 * Bodies buried in each other build up huge forces that cancel. Starting the next step from those, once the contacts
 * have changed, would blow the heap apart. But a joint does keep its force, and would drag a limb ever deeper into what
 * had forgotten its own.
 */
function forgetForcesIfBuried(contact: Contact, a: Body, b: Body, oldNormal: v128): void {
  if (contact.depth < BURIED * lesserOf(a.innerRadius, b.innerRadius)) return;
  const isLimb = max(a.firstJoint, b.firstJoint) != NONE && (a.flags & b.flags & BodyFlag.Dynamic) != 0;
  const isSteady = contact.normalX * xOf(oldNormal) + contact.normalY * yOf(oldNormal) > STEADY;
  if (isLimb && isSteady && min(a.contactCount, b.contactCount) < HEAPED) return;
  contact.point(0).force = contact.point(1).force = contact.frictionForce = 0;
}

/** A bound on how far any point of B has moved in A's frame since the manifold was made. @inline */
function driftOf(contact: Contact, pose: Pose): f32 {
  const change = f32x4.abs(f32x4.sub(pose, contact.manifoldPose));
  return xOf(change) + yOf(change) + contact.reach * (cosOf(change) + sinOf(change));
}

/** Returns how many manifolds it made afresh. */
function collideFetched(world: World, workspace: Workspace, begin: i32, end: i32): i32 {
  const contacts = world.contacts.items;
  const bodies = world.bodies.items;
  const shapes = world.shapes.items;
  const slots = world.awakeContacts.items;
  const verdicts = world.verdicts.items;
  const briefs = world.briefs.items;
  const margin = world.settings.margin;
  const recyclingDistance = RECYCLING_DISTANCE * world.settings.slop;
  let remade = 0;

  for (let i = begin; i < end; i++) {
    const contact = contacts[slots[i]];
    const bodyA = bodies[contact.bodyA];
    const bodyB = bodies[contact.bodyB];
    const verdict = verdicts[i];
    if (isPlainPair(contact, bodyA, bodyB) && renewBalls(briefs[i], contact, bodyA, bodyB, margin)) {
      verdict.setContact(contactBucketOf(contact.color, 1), slots[i], contact, bodyA, bodyB);
      continue;
    }

    const pose = relativePose(bodyA.pose, bodyB.pose);
    const oldNormal = contact.heading;
    if (contact.has(ContactFlag.Circles) || !(driftOf(contact, pose) <= recyclingDistance)) {
      const a = shapes[contact.shapeA];
      const b = shapes[contact.shapeB];
      remade++;
      contact.manifoldPose = pose;
      contact.flags &= ~ContactFlag.Parted;
      if (!proxiesTouch(a, b)) {
        contact.flags |= ContactFlag.Parted;
        contact.pointCount = 0;
      } else if (contact.has(ContactFlag.Circles)) {
        collideCircles(world, contact, a, b, pose);
      } else {
        collideShapes(world, workspace, contact, a, b, pose);
      }
    }

    if (contact.pointCount > 0) {
      if (contact.depth > margin) forgetForcesIfBuried(contact, bodyA, bodyB, oldNormal);
      writeBrief(briefs[i], contact, bodyA, bodyB, pose);
    }

    const standing = contact.flags & (ContactFlag.Touching | ContactFlag.Parted);
    if (contact.pointCount == 0) {
      verdict.bucket = standing == 0 && contact.color == NONE ? IDLE : UNSETTLED;
    } else if (standing != ContactFlag.Touching) {
      verdict.bucket = UNSETTLED;
    } else {
      const bucket = contact.color == NONE ? UNSETTLED : contactBucketOf(contact.color, contact.pointCount);
      verdict.setContact(bucket, slots[i], contact, bodyA, bodyB);
    }
  }
  return remade;
}

/** Follows `fetchContacts`, where manifolds will be made. */
function fetchShapes(world: World, begin: i32, end: i32): i32 {
  const contacts = world.contacts.items;
  const shapes = world.shapes.items;
  const slots = world.awakeContacts.items;
  let sum = 0;
  for (let i = begin; i < end; i++)
    sum += shapes[contacts[slots[i]].shapeA].hull + shapes[contacts[slots[i]].shapeB].hull;
  return sum;
}

/** A job: it changes only its own contacts and verdicts. */
export function collideRange(world: World, workspace: Workspace, begin: i32, end: i32): void {
  // A run is much like the one before it.
  for (let remade = 0; begin < end; begin += FETCHED_AT_ONCE) {
    const stop = min(begin + FETCHED_AT_ONCE, end);
    workspace.fetched = fetchContacts(world, world.awakeContacts.items, begin, stop);
    if (remade > FETCHED_AT_ONCE / 4) workspace.fetched += fetchShapes(world, begin, stop);
    remade = collideFetched(world, workspace, begin, stop);
  }
}

/** Colors, wakes and queues events for a contact whose standing has changed. */
function settle(world: World, slot: i32, verdict: Verdict): void {
  const contact = world.contacts[slot];
  const bodyA = world.bodies[contact.bodyA];
  const bodyB = world.bodies[contact.bodyB];
  verdict.bucket = IDLE;
  if (contact.pointCount == 0) {
    if (contact.color != NONE) releaseColor(bodyA, bodyB, contact.color);
    contact.color = NONE;
    if (contact.has(ContactFlag.Touching | ContactFlag.Parted)) world.leaving.push(slot);
    return;
  }

  if (!contact.has(ContactFlag.Touching)) world.arriving.push(slot);
  if (!bodyA.isAwake) wake(world, contact.bodyA);
  if (!bodyB.isAwake) wake(world, contact.bodyB);
  if (contact.color == NONE) contact.color = takeColor(bodyA, bodyB, scramble(contact.shapeB, contact.shapeA));
  verdict.setContact(contactBucketOf(contact.color, contact.pointCount), slot, contact, bodyA, bodyB);
}

function briefSleeper(world: World, index: i32): void {
  const contact = world.contacts[world.awakeContacts[index]];
  const a = world.bodies[contact.bodyA];
  const b = world.bodies[contact.bodyB];
  if (contact.pointCount > 0) writeBrief(world.briefs[index], contact, a, b, relativePose(a.pose, b.pose));
}

/** Fills `world.unsettled`, and returns how many they are. */
function listUnsettled(world: World): i32 {
  world.unsettled.reserve(world.awakeContacts.length);
  const unsettled = world.unsettled.items;
  const verdicts = world.verdicts.items;
  const slots = world.awakeContacts.items;
  let count = 0;
  for (let i = 0, length = world.awakeContacts.length; i < length; i++) {
    unsettled[count] = slots[i];
    count += i32(verdicts[i].bucket == UNSETTLED);
  }
  return count;
}

export function collide(world: World): void {
  const collided = world.awakeContacts.length;
  world.arriving.clear();
  world.leaving.clear();
  world.verdicts.clear();
  world.verdicts.reserve(world.contacts.count);
  world.briefs.reserve(world.contacts.count);
  forRange(world, Job.Collide, collided);

  const verdicts = world.verdicts.items;
  const count = listUnsettled(world);
  const unsettled = world.unsettled.items;
  for (let i = 0; i < count; i++) {
    fetchAt(world, unsettled, i, count);
    settle(world, unsettled[i], verdicts[world.contacts[unsettled[i]].awakeIndex]);
  }
  // Waking appends the sleepers' contacts, whose manifolds are as good as when they fell asleep.
  for (let i = collided; i < world.awakeContacts.length; i++) {
    briefSleeper(world, i);
    settle(world, world.awakeContacts[i], verdicts[i]);
  }
  world.verdicts.length = world.awakeContacts.length;
}
