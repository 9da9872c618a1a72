// A contact is only as stiff as its lighter body's mass allows, so a safe would sink through a plank. While a body bears
// a far heavier one, it is solved with a small share of that one's mass, though with no more weight.

import { turnX, turnY, xOf, yOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { sub } from "../../math/wide";
import { List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Contact, ContactFlag } from "../contacts/contact";
import { World } from "../world";
import { extentOf } from "./motion";
import { addBallast } from "./movers";
import { CONTACT_STIFFNESS } from "./solver";

/** A braced body stays at least this many times lighter than its load, whose motion it therefore hardly changes. */
export const LOPSIDED: f32 = 16;
/** More are a heap, through which a load takes another way in every step. Ballast that came and went would shake it. */
const MOST_BEARERS = 8;

/** The mass that a body needs for a contact to give by only the slop, if that is no more than `most`. */
function massFor(world: World, contact: Contact, most: f32): f32 {
  if (contact.color == NONE) return 0;
  // A contact that is still deep after a step has been overpowered, and its force says nothing of the load.
  if (contact.has(ContactFlag.Touching) && contact.depth > world.settings.margin) return most;
  return min(contact.force / (CONTACT_STIFFNESS * world.settings.slop), most);
}

function includes(slots: List<i32>, slot: i32): bool {
  for (let i = 0; i < slots.length; i++) if (slots[i] == slot) return true;
  return false;
}

/** Fills `bearers` with a load and all that are too light to bear it, or leaves it empty if they are a heap. */
function gatherBearers(world: World, load: i32, mass: f32): void {
  const bearers = world.solver.bearers;
  bearers.clear();
  bearers.push(load);
  for (let i = 0; i < bearers.length; i++) {
    const body = world.bodies[bearers[i]];
    for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
      const slot = world.contacts[edge >> 1].otherBody(edge);
      const isTooLight = massFor(world, world.contacts[edge >> 1], mass) * world.bodies[slot].inverseMass > 1;
      if (!isTooLight || includes(bearers, slot)) continue;
      if (bearers.length > MOST_BEARERS) return bearers.clear();
      bearers.push(slot);
    }
  }
}

function braceUnder(world: World, slot: i32, mass: f32): void {
  const solver = world.solver;
  const slop = world.settings.slop;
  const load = world.bodies[slot];
  gatherBearers(world, slot, mass);
  for (let i = 1; i < solver.bearers.length; i++) {
    const body = world.bodies[solver.bearers[i]];
    // The energy that ballast adds, as the load sees it, must stay below what its dent holds.
    const speed = greaterOf(extentOf(body, sub(body.motion, load.motion)), solver.restSpeed);
    const gain = mass * body.inverseMass * min<f32>((2 * CONTACT_STIFFNESS * slop * slop) / (speed * speed), 1);
    addBallast(world, solver.moverOf[solver.bearers[i]], gain, gain);
  }
}

/** Follows the gathering of the movers. */
export function braceBodies(world: World): void {
  const gravity = world.solver.gravity;
  const verdicts = world.verdicts.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = verdicts[i];
    if (!(verdict.isLopsided & i32(verdict.bucket >= 0))) continue;
    const contact = world.contacts[verdict.slot];
    const a = world.bodies[verdict.bodyA];
    const b = world.bodies[verdict.bodyB];
    const isAHeavy = a.inverseMass < b.inverseMass;
    const load = isAHeavy ? a : b;
    // Only a weight lasts, and only under gravity does the ground take up the momentum that this mislays.
    const normalX = turnX(a.pose, contact.normalX, contact.normalY);
    const normalY = turnY(a.pose, contact.normalX, contact.normalY);
    const fall = (normalX * xOf(gravity) + normalY * yOf(gravity)) * load.gravityScale;
    const share = (isAHeavy ? fall : -fall) / (CONTACT_STIFFNESS * world.settings.slop);
    const most = min(share, 1 / LOPSIDED) / load.inverseMass;
    const mass = massFor(world, contact, most);
    if (mass * max(a.inverseMass, b.inverseMass) > 1) braceUnder(world, isAHeavy ? verdict.bodyA : verdict.bodyB, mass);
  }
}
