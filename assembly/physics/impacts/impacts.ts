// Impacts, before each substep. Each hit is resolved together with all that backs its two bodies, and then the hits
// that this has caused, until none is left. No impact can add energy, and a blow runs down a row of balls as in life.

import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { hideFootings, showFootings } from "../joints/exact/footings";
import { ContactLane } from "../solver/contact-lane";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { chargeEffort, payOffEffort, worthySpeed } from "./effort";
import { findHits } from "./hits";
import { disband, gatherBacking, markCrowded, startParty, Member, MOST_MEMBERS, MOST_ROWS } from "./party";
import { resolveParty } from "./resolve";
import { Speeds } from "./speeds";
import { ImpactRow } from "./sweeps";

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
  /** By mover: whether a party that it was in has proved too much for this step. */
  crowded!: List<u8>;

  // The party of the impact in hand.
  members!: List<Member>;
  rows!: List<ImpactRow>;
  /** By mover: one more than its index among the members, or 0. */
  places!: List<u8>;
  /** Whether it is to have all that backs the hit, and whether it lacks some of that. */
  isThorough!: bool;
  isCut!: bool;
  sweeps!: i32;
}

export function createImpacts(arena: Arena): Impacts {
  const impacts = arena.record<Impacts>(Keep.Scratch);
  impacts.speeds = arena.record<Speeds>(Keep.Scratch);
  impacts.hits = arena.list<usize>(Keep.Scratch);
  impacts.jolted = arena.list<u8>(Keep.Scratch);
  impacts.crowded = arena.list<u8>(Keep.Scratch);
  impacts.members = arena.list<Member>(Keep.Scratch);
  impacts.rows = arena.list<ImpactRow>(Keep.Scratch);
  impacts.places = arena.list<u8>(Keep.Scratch);
  return impacts;
}

/** Follows the dealing of a step's constraints, and allocates all that its impacts can need. */
export function reserveImpacts(world: World): void {
  const solver = world.solver;
  const impacts = solver.impacts;
  const movers = solver.moverBodies.length;
  impacts.isWatching = 0;
  payOffEffort(world);
  impacts.hits.reserve(4 * (solver.onePoints.length + solver.twoPoints.length));
  impacts.members.reserve(min(movers, MOST_MEMBERS));
  impacts.rows.reserve(min(16 * solver.batchCount + movers, MOST_ROWS));
  impacts.jolted.resize(movers);
  impacts.crowded.resize(movers);
  impacts.places.resize(movers);
  memory.fill(impacts.crowded.data, 0, impacts.crowded.byteLength);
  memory.fill(impacts.places.data, 0, impacts.places.byteLength);
}

/** Returns whether it changed anything. A pinch that cannot be followed through is left to the substeps. */
function resolveHit(world: World, hit: ContactLane): bool {
  const impacts = world.solver.impacts;
  const fastest = startParty(world, hit);
  if (!fastest) return false;
  const isBouncy = fastest.restitution > 0;
  const isCrowded = (impacts.crowded[hit.moverA] | impacts.crowded[hit.moverB]) != 0;
  impacts.isThorough = !isCrowded && fastest.closing > worthySpeed(world);
  if (!impacts.isThorough && !isBouncy) return false;

  gatherBacking(world, hit, fastest.closing);
  const isResolved = isBouncy || !impacts.isCut;
  const isSolved = isResolved && resolveParty(world);
  if (impacts.isThorough) chargeEffort(world, impacts.rows.length, impacts.sweeps);
  if (impacts.isThorough && (impacts.isCut || !isSolved)) markCrowded(impacts);
  disband(impacts);
  return isResolved && impacts.isThorough;
}

export function resolveImpacts(world: World): void {
  const solver = world.solver;
  const impacts = solver.impacts;
  const affordable = PATIENCE / (solver.onePoints.length + solver.twoPoints.length);
  const rounds = min(max(affordable, FEWEST_ROUNDS), MOST_ROUNDS);
  showFootings(solver);
  for (let round = 0; round < rounds; round++) {
    findHits(solver, round == 0);
    if (impacts.hits.length == 0) break;
    let isAnyResolved = false;
    for (let i = 0; i < impacts.hits.length; i++) {
      if (resolveHit(world, changetype<ContactLane>(impacts.hits[i]))) isAnyResolved = true;
    }
    if (!isAnyResolved && round + 1 >= FEWEST_ROUNDS) break;
  }
  hideFootings(world);
}
