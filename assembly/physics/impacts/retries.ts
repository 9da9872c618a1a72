// Why an impact may have to be solved again, another way. Each function changes the way, once, and says if it has.

import { xOf, yOf } from "../../math/pose";
import { greaterOf, lengthOf, lesserOf } from "../../math/scalar";
import { sub } from "../../math/wide";
import { Solver } from "../solver/solver";
import { Party } from "./party";

/** How many times the impulses on a lump one of its welds is feared to bear. */
const LEVERAGE: f32 = 3;
/** A ratio of masses at which sweeps settle quickly. */
const EASY_RATIO: f32 = 32;

/** A weld that may have had more than it can bear needs rows, to show whether it has. */
export function doubtWelds(solver: Solver, party: Party): bool {
  if (!isFinite(party.weakestWeld)) return false;
  let impulses: f32 = 0;
  for (let i = 0; i < party.rows.length; i++) impulses += abs(party.rows[i].impulse);
  // The members of a lump may have come with velocities that disagree.
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    const change = sub(solver.velocities[mover], party.members[i].before);
    impulses += lengthOf(xOf(change), yOf(change)) / xOf(solver.masses[mover]);
  }
  party.trustsWelds = !(LEVERAGE * impulses > party.weakestWeld * xOf(solver.stepTime));
  return !party.trustsWelds;
}

function isAnchored(party: Party): bool {
  for (let i = 0; i < party.rows.length; i++) {
    if (!party.has(party.rows[i].moverA) || !party.has(party.rows[i].moverB)) return true;
  }
  return false;
}

/**
 * After sweeps that did not settle. What is far lighter than the rest only passes a blow on to the ground, whatever its
 * mass. With no ground, momentum must be kept.
 */
export function evenOutMasses(solver: Solver, party: Party): bool {
  if (party.leastMass > 0 || party.isCut || !party.isThorough || !isAnchored(party)) return false;
  let least = f32.MAX_VALUE;
  let most: f32 = 0;
  for (let i = 0; i < party.members.length; i++) {
    const mass: f32 = 1 / xOf(solver.masses[party.members[i].mover]);
    least = lesserOf(least, mass);
    most = greaterOf(most, mass);
  }
  party.leastMass = most / EASY_RATIO;
  return party.leastMass > 2 * least;
}
