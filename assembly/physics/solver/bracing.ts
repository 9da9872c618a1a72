// A contact is only as stiff as its lighter body's mass allows, so a safe would sink through a plank. While a body bears
// a far heavier one, it is solved with a small share of that one's mass, though with no more weight.

import { turned, xOf, yOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { mul, sub, sumOfThree } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Contact, ContactFlag } from "../contacts/contact";
import { World } from "../world";
import { extentOf } from "./motion";
import { addBallast } from "./movers";
import { CONTACT_STIFFNESS } from "./solver";

/** A braced body stays at least this many times lighter than its load, whose motion it therefore hardly changes. */
export const LOPSIDED: f32 = 16;
/** How many bodies deep a load is followed. */
const MOST_LAYERS = 8;

/** Gives the body at an end of a contact the mass that its force calls for, up to `most`, and then what bears that. */
function brace(world: World, contact: Contact, slot: i32, load: Body, most: f32, layers: i32): void {
  const solver = world.solver;
  const body = world.bodies[slot];
  if (!body.has(BodyFlag.Dynamic) || contact.color == NONE) return;
  const dent = world.settings.slop;
  // A contact that is still deep after a step has been overpowered, and its force says nothing of the load.
  const isSunk = contact.has(ContactFlag.Touching) && contact.depth > world.settings.margin;
  const force = isSunk ? most * CONTACT_STIFFNESS * dent : contact.force;
  // The energy that this adds, as the load sees it, must stay below what the dent holds.
  const speed = greaterOf(extentOf(body, sub(body.motion, load.motion)), solver.restSpeed);
  const mass = min(min(force / (CONTACT_STIFFNESS * dent), most), (2 * force * dent) / (speed * speed));
  const mover = solver.moverOf[slot];
  if (!(mass * xOf(solver.masses[mover]) > 1)) return;
  addBallast(world, mover, mass * body.inverseMass, mass * body.inverseMass);
  for (let edge = body.firstContact; edge != NONE && layers > 1; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const next = world.contacts[edge >> 1];
    brace(world, next, next.otherBody(edge), load, mass, layers - 1);
  }
}

/** Follows the gathering of the movers. */
export function braceBodies(world: World): void {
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
    const heading = turned(contact.heading, a.pose);
    const fall = sumOfThree(mul(f32x4(xOf(heading), yOf(heading), 0, 0), world.solver.gravity)) * load.gravityScale;
    const share = min((isAHeavy ? fall : -fall) / (CONTACT_STIFFNESS * world.settings.slop), 1 / LOPSIDED);
    brace(world, contact, isAHeavy ? verdict.bodyB : verdict.bodyA, load, share / load.inverseMass, MOST_LAYERS);
  }
}
