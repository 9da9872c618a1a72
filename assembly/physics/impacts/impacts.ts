// Impacts, before each substep. Each hit is resolved together with all that backs its two bodies, and then the hits
// that this has caused, until none is left. No impact can add energy, and a blow runs down a row of balls as in life.

import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { hideFootings, showFootings } from "../joints/exact/footings";
import { ContactLane } from "../solver/contact-lane";
import { World } from "../world";
import { chargeEffort, payOffEffort, worthySpeed } from "./effort";
import { gatherBacking, gatherHit, lockJoints } from "./gather";
import { findHits } from "./hits";
import { createParty, Party } from "./party";
import { resolveParty } from "./resolve";
import { Speeds } from "./speeds";

/** Rounds go on until they have looked at about this many batches. What is left then is for the next substep. */
const PATIENCE = 4096;
const FEWEST_ROUNDS = 4;
const MOST_ROUNDS = 128;

@unmanaged
export class Impacts {
  speeds!: Speeds;
  /** Whether any contact of this step has a `slowestHit`. */
  isWatching!: i32;
  /** The lanes of this round's hits. */
  hits!: List<usize>;
  /** By mover: whether an impact of this round has moved it. */
  jolted!: List<u8>;
  party!: Party;
}

export function createImpacts(arena: Arena): Impacts {
  const impacts = arena.record<Impacts>(Keep.Scratch);
  impacts.speeds = arena.record<Speeds>(Keep.Scratch);
  impacts.hits = arena.list<usize>(Keep.Scratch);
  impacts.jolted = arena.list<u8>(Keep.Scratch);
  impacts.party = createParty(arena);
  return impacts;
}

/** Follows the dealing of a step's constraints, and allocates all that its impacts can need. */
export function planImpacts(world: World): void {
  const solver = world.solver;
  const impacts = solver.impacts;
  const contacts = 4 * (solver.onePoints.length + solver.twoPoints.length);
  impacts.isWatching = 0;
  impacts.hits.reserve(contacts);
  impacts.jolted.resize(solver.moverBodies.length);
  impacts.party.reserve(solver.moverBodies.length, solver.joints.awake.length, contacts);
  payOffEffort(world);
}

/** Returns whether it was followed through. A pinch that cannot be is left to the substeps, but a bounce never is. */
function resolveHit(world: World, party: Party, hit: ContactLane): bool {
  const fastest = gatherHit(world, party, hit);
  if (!fastest) return false;
  const isBounce = fastest.restitution > 0;
  const isCrowded = (party.crowded[hit.moverA] | party.crowded[hit.moverB]) != 0;
  party.isThorough = !isCrowded && fastest.closing > worthySpeed(world);
  if (!party.isThorough && !isBounce) return false;

  gatherBacking(world, party, hit, fastest.closing);
  let isWhole = !party.isCut;
  if (isWhole || isBounce) {
    lockJoints(world, party);
    if (!resolveParty(world, party)) isWhole = false;
  }
  if (party.isThorough) chargeEffort(world, party);
  party.disband(party.isThorough && !isWhole);
  return party.isThorough && isWhole;
}

export function resolveImpacts(world: World): void {
  const solver = world.solver;
  const impacts = solver.impacts;
  const rounds = min(PATIENCE / (solver.onePoints.length + solver.twoPoints.length), MOST_ROUNDS);
  showFootings(solver);
  for (let round = 0, isFruitful = true; round < FEWEST_ROUNDS || (round < rounds && isFruitful); round++) {
    findHits(solver, round == 0);
    if (impacts.hits.length == 0) break;
    isFruitful = false;
    for (let i = 0; i < impacts.hits.length; i++) {
      if (resolveHit(world, impacts.party, changetype<ContactLane>(impacts.hits[i]))) isFruitful = true;
    }
  }
  hideFootings(world);
}
