// Impacts, before each substep. Each hit is resolved together with all that backs its two bodies, and then the hits
// that this has caused, until none is left. No impact can add energy, and a blow runs down a row of balls as in life.

import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { FETCHED_AT_ONCE } from "../contacts/fetch";
import { hideFootings, showFootings } from "../joints/exact/footings";
import { Joint } from "../joints/joint";
import { ContactLane } from "../solver/contact-lane";
import { World } from "../world";
import { addContactRows } from "./contact-rows";
import { isUpTo, tire } from "./fatigue";
import { gatherBacking, lockJoints } from "./gather";
import { findHits } from "./hits";
import { addStop } from "./joint-rows";
import { createParty, Party } from "./party";
import { resolveParty, Result } from "./resolve";
import { Speeds } from "./speeds";
import { findStops } from "./stops";

/** Rounds go on until they have looked at about this many batches. What is left then is for the next substep. */
const PATIENCE = 4096;
const FEWEST_ROUNDS = 4;
const MOST_ROUNDS = 128;

@unmanaged
export class Impacts {
  speeds!: Speeds;
  /** Whether any contact of this step has a `slowestHit`. */
  isWatching!: i32;
  /** The lanes of this round's hits, and the joints that are about to reach a limit. */
  hits!: List<usize>;
  stops!: List<usize>;
  /** By mover: whether an impact of this round has moved it. */
  jolted!: List<u8>;
  party!: Party;
}

export function createImpacts(arena: Arena): Impacts {
  const impacts = arena.record<Impacts>(Keep.Scratch);
  impacts.speeds = arena.record<Speeds>(Keep.Scratch);
  impacts.hits = arena.list<usize>(Keep.Scratch);
  impacts.stops = arena.list<usize>(Keep.Scratch);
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
  impacts.stops.reserve(4 * solver.joints.slides.length);
  impacts.jolted.resize(solver.moverBodies.length);
  impacts.party.reserve(solver.moverBodies.length, solver.joints.awake.length, contacts);
}

/** As `fetchContacts`, for a run of the hits. */
function fetchHits(world: World, begin: i32): void {
  const hits = world.solver.impacts.hits;
  const moverBodies = world.solver.moverBodies.items;
  let sum = 0;
  for (let i = begin, end = min(begin + FETCHED_AT_ONCE, hits.length); i < end; i++) {
    const lane = changetype<ContactLane>(hits[i]);
    const a = moverBodies[lane.moverA];
    const b = moverBodies[lane.moverB];
    sum += lane.contact.pointCount + lane.contact.flags + i32(world.rested[a] + world.rested[b]);
    sum += world.bodies[a].firstContact + world.bodies[b].firstContact;
  }
  world.workspace.fetched = sum;
}

/**
 * Resolves a round's hit or stop, unless an earlier impact has dealt with it. Returns whether it was followed through. A
 * pinch that cannot be is left to the substeps, but a bounce never is.
 */
function resolveHit(world: World, index: i32): bool {
  const impacts = world.solver.impacts;
  const party = impacts.party;
  if (index < impacts.hits.length) addContactRows(world, party, changetype<ContactLane>(impacts.hits[index]), null);
  else addStop(world, party, changetype<Joint>(impacts.stops[index - impacts.hits.length]));
  if (!party.findHit()) return false;
  const hit = party.hit;
  const isBounce = hit.restitution > 0;
  const bodies = world.solver.moverBodies;
  party.isThorough = isUpTo(world, bodies[hit.moverA], hit.closing) && isUpTo(world, bodies[hit.moverB], hit.closing);
  if (!party.isThorough && !isBounce) return false;

  gatherBacking(world, party);
  const isTried = isBounce || !party.isCut;
  if (isTried) lockJoints(world, party);
  const result = isTried ? resolveParty(world, party) : Result.Jammed;
  party.disband();
  if (result == Result.Doubtful) {
    party.restart();
    return resolveHit(world, index);
  }
  if (party.isThorough) tire(world, party, result == Result.Solved);
  return party.isThorough && result == Result.Solved;
}

export function resolveImpacts(world: World): void {
  const solver = world.solver;
  const impacts = solver.impacts;
  const rounds = min(PATIENCE / solver.batchCount, MOST_ROUNDS);
  showFootings(solver);
  for (let round = 0, isFruitful = true; round < FEWEST_ROUNDS || (round < rounds && isFruitful); round++) {
    findHits(solver, round == 0);
    if (round == 0) findStops(solver);
    else impacts.stops.clear();
    const count = impacts.hits.length + impacts.stops.length;
    if (count == 0) break;
    isFruitful = false;
    for (let i = 0; i < count; i++) {
      if (i % FETCHED_AT_ONCE == 0) fetchHits(world, i);
      impacts.party.start();
      if (resolveHit(world, i)) isFruitful = true;
    }
  }
  hideFootings(world);
}
