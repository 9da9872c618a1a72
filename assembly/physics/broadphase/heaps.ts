// Bodies heaped on one point would need a contact for every two of them. Once a world has far more contacts than
// any packing allows, dynamic bodies that are deeply buried, and have plenty already, get no more until they spread.

import { Body, BodyFlag } from "../body";
import { Shape } from "../shape";
import { World } from "../world";

const CROWDED_BASE = 32768;
const CROWDED_PER_SHAPE = 8;
/** Twice the neighbors that a packed disc has. */
const PLENTY = 12;
/** The share of the thinner body's inner radius. No honest load presses two bodies in this far. */
const DEEP: f32 = 0.5;

/** Opens a search for pairs. */
export function forgetBurials(world: World): void {
  world.broadphase.burials.clear();
  world.settings.droppedPairs = 0;
}

/** @inline */
function havePlenty(a: Body, b: Body): bool {
  return min(a.contactCount, b.contactCount) >= PLENTY && (a.flags & b.flags & BodyFlag.Dynamic) != 0;
}

/** Whether two shapes are deep in each other, or their bodies are each deep in plenty of others. */
function areBuried(world: World, a: Shape, b: Shape): bool {
  const burials = world.broadphase.burials;
  if (burials.length == 0) {
    burials.resize(world.bodies.length);
    memory.fill(burials.data, 0, burials.byteLength);
  }
  if (min(burials[a.body], burials[b.body]) >= PLENTY) return true;
  const depth = -world.gapBetween(a, b);
  if (depth < DEEP * min(world.bodies[a.body].innerRadius, world.bodies[b.body].innerRadius)) return false;
  burials[a.body]++;
  burials[b.body]++;
  return true;
}

/** Whether two solid shapes must go without a contact in this step. @inline */
export function mustDrop(world: World, a: Shape, b: Shape): bool {
  if (!havePlenty(world.bodies[a.body], world.bodies[b.body])) return false;
  return world.contacts.count > CROWDED_BASE + CROWDED_PER_SHAPE * world.shapes.count && areBuried(world, a, b);
}
