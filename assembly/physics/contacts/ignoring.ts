// Pairs of bodies that pass through each other.

import { NONE } from "../../memory/pool";
import { BodyFlag } from "../body";
import { refileBody } from "../broadphase/trees";
import { wake } from "../sleep";
import { World } from "../world";
import { destroyContactsOf } from "./graph";

/** One body's half of such a pair, in that body's list. @host */
@unmanaged
export class Ignored {
  other!: i32;
  /** The other body's half. */
  twin!: i32;
  next!: i32;
  previous!: i32;
}

export function firstIgnored(world: World, body: i32): i32 {
  return world.bodies[body].has(BodyFlag.Ignoring) ? world.firstIgnored[body] : NONE;
}

/** It walks both lists at once, so that a shooter's thousand shots cost no more than a shot's one shooter. */
export function areIgnoring(world: World, first: i32, second: i32): bool {
  const ignored = world.ignored;
  let a = firstIgnored(world, first);
  let b = firstIgnored(world, second);
  for (; a != NONE && b != NONE; a = ignored[a].next, b = ignored[b].next) {
    if (ignored[a].other == second || ignored[b].other == first) return true;
  }
  return false;
}

/** After this, that many calls of `ignore` cannot fail, even if one more body is made first. */
export function reserveIgnoring(world: World, pairs: i32): void {
  world.ignored.reserveMore(2 * pairs);
  world.firstIgnored.reserve(world.bodies.capacity);
}

function link(world: World, half: i32, body: i32, other: i32, twin: i32): void {
  const record = world.ignored[half];
  record.other = other;
  record.twin = twin;
  record.next = firstIgnored(world, body);
  record.previous = NONE;
  if (record.next != NONE) world.ignored[record.next].previous = half;
  while (world.firstIgnored.length <= body) world.firstIgnored.push(NONE);
  world.firstIgnored[body] = half;
  world.bodies[body].flags |= BodyFlag.Ignoring;
}

function unlink(world: World, half: i32, body: i32): void {
  const record = world.ignored[half];
  if (record.next != NONE) world.ignored[record.next].previous = record.previous;
  if (record.previous != NONE) world.ignored[record.previous].next = record.next;
  else world.firstIgnored[body] = record.next;
  world.ignored.give(half);
}

export function ignore(world: World, first: i32, second: i32): void {
  if (areIgnoring(world, first, second)) return;
  const a = world.ignored.take();
  const b = world.ignored.take();
  link(world, a, first, second, b);
  link(world, b, second, first, a);
  wake(world, first);
  wake(world, second);
  const isFirstShorter = world.bodies[first].contactCount < world.bodies[second].contactCount;
  destroyContactsOf(world, isFirstShorter ? first : second, isFirstShorter ? second : first);
}

/** Ends all the pairs that a body is in. Never allocates. */
export function ignoreNothing(world: World, body: i32): void {
  if (firstIgnored(world, body) == NONE) return;
  for (let half = firstIgnored(world, body); half != NONE; half = firstIgnored(world, body)) {
    const record = world.ignored[half];
    unlink(world, record.twin, record.other);
    unlink(world, half, body);
  }
  wake(world, body);
  refileBody(world, body);
}
