// Now and then the awake contacts are put in the order of their places, in their list and in memory. Neighbors then
// find their bodies in the cache, and each thread's share of the list is one region, whose bodies it has to itself.

import { emptyBox, pointBox, sizeOf, union } from "../../math/box";
import { xOf, yOf } from "../../math/pose";
import { clamp, mul, splat, sub } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { World } from "../world";
import { Contact } from "./contact";

const STEPS_BETWEEN_SORTS: u32 = 64;
/** Fewer fit in the cache in any order. */
const FEWEST_SORTED = 2048;
/** Places are told apart by a grid of this many columns and rows. */
const SIDE = 64;

@unmanaged
export class ContactOrder {
  /** For each awake contact, its cell and then its rank. */
  ranks!: List<i32>;
  starts!: List<i32>;
  /** For each slot, the one that its contact goes to. */
  destinations!: List<i32>;
}

export function createContactOrder(arena: Arena): ContactOrder {
  const order = arena.record<ContactOrder>(Keep.Scratch);
  order.ranks = arena.list<i32>(Keep.Scratch);
  order.starts = arena.list<i32>(Keep.Scratch);
  order.destinations = arena.list<i32>(Keep.Scratch);
  return order;
}

/** Puts a 0 between each two bits, of eight. @inline */
function spread(bits: i32): i32 {
  bits = (bits | (bits << 4)) & 0x0f0f;
  bits = (bits | (bits << 2)) & 0x3333;
  return (bits | (bits << 1)) & 0x5555;
}

/** Ranks the awake contacts along Morton's curve, by counting. A contact is where its body B is, as that is the smaller. */
function rankContacts(world: World, ranks: Span<i32>, starts: Span<i32>): void {
  let bounds = emptyBox();
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const body = world.bodies[world.awakeBodies[i]];
    if (body.contactCount > 0) bounds = union(bounds, pointBox(body.pose));
  }
  const scale = splat(f32(SIDE) / max(max(xOf(sizeOf(bounds)), yOf(sizeOf(bounds))), world.settings.meter));
  const count = world.awakeContacts.length;
  memory.fill(changetype<usize>(starts), 0, SIDE * SIDE * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const contact = world.contacts[world.awakeContacts[i]];
    const body = world.bodies[world.bodies[contact.bodyB].isAwake ? contact.bodyB : contact.bodyA];
    const cell = i32x4.trunc_sat_f32x4_s(clamp(mul(sub(body.pose, bounds), scale), splat(0), splat(f32(SIDE - 1))));
    ranks[i] = spread(i32x4.extract_lane(cell, 0)) | (spread(i32x4.extract_lane(cell, 1)) << 1);
    starts[ranks[i]]++;
  }
  for (let cell = 0, total = 0; cell < SIDE * SIDE; cell++) {
    total += starts[cell];
    starts[cell] = total;
  }
  for (let i = count - 1; i >= 0; i--) {
    const cell = ranks[i];
    starts[cell] -= 1;
    ranks[i] = starts[cell];
  }
}

/** Gives the awake contacts their own slots anew, the lowest to the first, and lists them so. */
function dealSlots(world: World, ranks: Span<i32>, destinations: Span<i32>): void {
  const awake = world.awakeContacts.items;
  for (let slot = 0; slot < world.contacts.length; slot++) destinations[slot] = slot;
  for (let i = 0; i < world.awakeContacts.length; i++) destinations[awake[i]] = ~ranks[i];
  for (let slot = 0, next = 0; slot < world.contacts.length; slot++) if (destinations[slot] < 0) awake[next++] = slot;
  for (let slot = 0; slot < world.contacts.length; slot++) {
    if (destinations[slot] >= 0) continue;
    world.contacts[slot].awakeIndex = ~destinations[slot];
    destinations[slot] = awake[~destinations[slot]];
  }
}

/** @inline */
function movedEdge(edge: i32, destinations: Span<i32>): i32 {
  return edge == NONE ? NONE : 2 * destinations[edge >> 1] + (edge & 1);
}

function relink(world: World, destinations: Span<i32>): void {
  for (let edge = 0; edge < 2 * world.contacts.length; edge++) {
    const contact = world.contacts[edge >> 1];
    const previous = contact.previousEdge(edge);
    contact.setNextEdge(edge, movedEdge(contact.nextEdge(edge), destinations));
    contact.setPreviousEdge(edge, movedEdge(previous, destinations));
    if (previous != NONE || contact.awakeIndex == NONE) continue;
    world.bodies[contact.otherBody(edge ^ 1)].firstContact = movedEdge(edge, destinations);
  }
}

/** @inline */
function swap(a: usize, b: usize): void {
  for (let at: usize = 0; at < offsetof<Contact>(); at += sizeof<v128>()) {
    const held = v128.load(a + at);
    v128.store(a + at, v128.load(b + at));
    v128.store(b + at, held);
  }
}

/** At the start of a step, when nothing else names a contact's slot. */
export function sortContacts(world: World): void {
  if (world.awakeContacts.length < FEWEST_SORTED || world.settings.stepCount % STEPS_BETWEEN_SORTS != 1) return;
  const order = world.broadphase.contactOrder;
  order.ranks.resize(world.awakeContacts.length);
  order.starts.resize(SIDE * SIDE);
  order.destinations.resize(world.contacts.length);
  const destinations = order.destinations.items;
  rankContacts(world, order.ranks.items, order.starts.items);
  dealSlots(world, order.ranks.items, destinations);
  relink(world, destinations);

  const contacts = world.contacts.items;
  for (let slot = 0; slot < world.contacts.length; slot++) {
    for (let to = destinations[slot]; to != slot;) {
      swap(contacts.address(slot), contacts.address(to));
      const next = destinations[to];
      destinations[to] = to;
      to = next;
    }
  }
}
