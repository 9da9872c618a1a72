// Putting one body of a mechanism back would tear its joints open. So the others are moved too, each as little as its
// mass allows. That is the problem of an impact, with moves in place of velocities, and it has the same solver.

import { xOf, yOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { add, addProduct, mul, neg, splat, sub } from "../../math/wide";
import { Body, BodyFlag, GROUND } from "../body";
import { kineticOf, massesOf } from "../energy/accounts";
import { isUpTo, tire } from "../impacts/fatigue";
import { gatherMechanism } from "../impacts/gather";
import { Party } from "../impacts/party";
import { solveMechanism } from "../impacts/resolve";
import { extentOf } from "../solver/motion";
import { Coordinate, Law } from "../solver/row";
import { World } from "../world";
import { Blow } from "./obstacles";
import { endAt, placeOf, spendOnHeight } from "./put-back";

/** Radians. The rows are true only for small turns, so a setback is made again in legs of about this. */
const LEG_TURN: f32 = 0.2;
const MOST_LEGS = 8;
/** A linkage that would have to move this many times as far as what was put back is jammed, and is left torn. */
const MOST_LEVERAGE: f32 = 4;
/** As a share of the setback. */
const TOLERANCE: f32 = 3e-3;

/** What a sweep did to a joined body. */
@unmanaged
export class Setback {
  /** The change of its `placeOf`. */
  move!: v128;
  /** Out of what it hit, or nothing if it hit nothing. */
  normal!: v128;
}

/** Notes that a blow has taken a body from `place`, which `placeOf` gave. */
export function noteSetback(world: World, body: Body, place: v128, blow: Blow): void {
  const solver = world.solver;
  const mover = solver.moverOf[world.awakeBodies[body.awakeIndex]];
  if (mover == GROUND || mover >= solver.joints.moverCount) return;
  const move = sub(placeOf(body), place);
  if (extentOf(body, move) <= world.settings.slop) return;
  if (body.has(BodyFlag.Elastic)) body.flags |= BodyFlag.Shaken;
  const setbacks = solver.joints.setbacks;
  while (setbacks.length < solver.joints.moverCount) setbacks.add();
  setbacks[mover].move = add(setbacks[mover].move, move);
  setbacks[mover].normal = f32x4(blow.normalX, blow.normalY, 0, 0);
}

/** Gives the members a share of their setbacks, which must not be undone towards what they hit. Returns the greatest. */
function addSetbacks(world: World, party: Party, share: f32): f32 {
  const solver = world.solver;
  let greatest: f32 = 0;
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    const setback = solver.joints.setbacks[mover];
    solver.velocities[mover] = mul(setback.move, splat(share));
    greatest = greaterOf(greatest, extentOf(world.bodyOfMover(mover), setback.move));
    const row = party.addRow(GROUND, mover, Coordinate.Contact, Law.AtLeast);
    row.aim(solver, splat(0), setback.normal);
    row.offset = -row.speedIn(solver.velocities.items);
    party.weigh(row);
  }
  return greatest;
}

/** Adds a leg of the moves that the sweeps have found to `shifts`, and returns its share of them. */
function takeLeg(world: World, party: Party, legsLeft: i32): f32 {
  const solver = world.solver;
  let turn = LEG_TURN;
  for (let i = 0; i < party.members.length; i++) {
    turn = greaterOf(turn, abs(f32x4.extract_lane(solver.velocities[party.members[i].mover], 2)));
  }
  const share = greaterOf(LEG_TURN / turn, 1 / f32(legsLeft));
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    solver.shifts[mover] = addProduct(solver.shifts[mover], solver.velocities[mover], splat(share));
    solver.velocities[mover] = splat(0);
  }
  return share;
}

/** Slows all the members alike, by some energy. */
function slowMembers(world: World, party: Party, energy: f32): void {
  let kinetic: f32 = 0;
  for (let i = 0; i < party.members.length; i++) {
    const body = world.bodyOfMover(party.members[i].mover);
    kinetic += kineticOf(massesOf(world.solver, party.members[i].mover, body), body.motion);
  }
  const kept: f32 = kinetic > energy ? sqrt<f32>(1 - energy / kinetic) : 0;
  for (let i = 0; i < party.members.length; i++) {
    const body = world.bodyOfMover(party.members[i].mover);
    body.motion = mul(body.motion, f32x4(kept, kept, kept, 1));
  }
}

function moveMembers(world: World, party: Party, farthest: f32): void {
  const solver = world.solver;
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    if (!(extentOf(world.bodyOfMover(mover), solver.shifts[mover]) < farthest)) return;
  }
  let owed: f32 = 0;
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    const body = world.bodyOfMover(mover);
    const move = solver.shifts[mover];
    if (extentOf(body, move) < world.settings.tolerance) continue;
    const place = add(placeOf(body), move);
    owed += spendOnHeight(world, body, xOf(move), yOf(move), false);
    endAt(body, xOf(place), yOf(place), f32x4.extract_lane(place, 2));
    solver.joints.rejoined.push(solver.moverBodies[mover]);
  }
  if (owed > 0) slowMembers(world, party, owed);
}

function rejoinMechanism(world: World, party: Party, mover: i32): void {
  let setback: f32 = 0;
  let left: f32 = 1;
  for (let legsLeft = MOST_LEGS; left > 0; legsLeft--) {
    if (legsLeft < MOST_LEGS) party.disband();
    gatherMechanism(world, party, mover);
    setback = addSetbacks(world, party, left);
    tire(world, party, solveMechanism(world, party, TOLERANCE * setback));
    left *= 1 - takeLeg(world, party, legsLeft);
  }
  moveMembers(world, party, MOST_LEVERAGE * setback);
  for (let i = 0; i < party.members.length; i++) {
    const member = party.members[i].mover;
    world.solver.joints.setbacks[member].move = world.solver.shifts[member] = splat(0);
  }
  party.disband();
}

/** Deals with the setbacks that have been noted, and lists in `rejoined` the bodies that must be swept again. */
export function rejoin(world: World): void {
  const solver = world.solver;
  const setbacks = solver.joints.setbacks;
  const party = solver.impacts.party;
  solver.joints.rejoined.clear();
  // The solver is done with these two. Shifts start from before the setbacks, where the joints were closed.
  for (let mover = 0; mover < setbacks.length; mover++) {
    solver.velocities[mover] = splat(0);
    solver.shifts[mover] = neg(setbacks[mover].move);
  }
  for (let mover = 1; mover < setbacks.length; mover++) {
    const speed = extentOf(world.bodyOfMover(mover), setbacks[mover].move) / world.dt;
    if (isUpTo(world, solver.moverBodies[mover], speed)) rejoinMechanism(world, party, mover);
  }
  setbacks.clear();
}
