// Contacts and their bodies lie all over memory. See `Workspace.fetched` for why loops over them go by these runs.

import { Span } from "../../memory/span";
import { World } from "../world";

/** Contacts whose records fit in the first-level cache together. */
export const FETCHED_AT_ONCE = 48;

/** Reads a word from each cache line of a run of contacts, and of their bodies, and returns the sum. */
export function fetchContacts(world: World, slots: Span<i32>, begin: i32, end: i32): i32 {
  const contacts = world.contacts.items;
  const bodies = world.bodies.items;
  let sum = 0;
  for (let i = begin; i < end; i++) sum += contacts[slots[i]].pointCount + contacts[slots[i]].flags;
  for (let i = begin; i < end; i++) {
    const a = bodies[contacts[slots[i]].bodyA];
    const b = bodies[contacts[slots[i]].bodyB];
    sum += a.flags + a.firstContact + b.flags + b.firstContact;
  }
  return sum;
}

/** The same for a run of bodies. */
export function fetchBodies(world: World, slots: Span<i32>, begin: i32, end: i32): i32 {
  const bodies = world.bodies.items;
  let sum = 0;
  for (let i = begin; i < end; i++) sum += bodies[slots[i]].flags + bodies[slots[i]].firstContact;
  return sum;
}

/** For a loop on the main thread, before each index: fetches the next run when the last is used up. @inline */
export function fetchAt(world: World, slots: Span<i32>, index: i32, count: i32): void {
  if (index % FETCHED_AT_ONCE != 0) return;
  world.workspace.fetched = fetchContacts(world, slots, index, min(index + FETCHED_AT_ONCE, count));
}
