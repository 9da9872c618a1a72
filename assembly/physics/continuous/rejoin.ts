// Putting one body of a mechanism back would tear its joints open. So the others are moved too, each as little as its
// mass allows. That is the problem of an impact, with displacements in place of velocities, and has the same solver.

import { xOf, yOf } from "../../math/pose";
import { add, mul, splat, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body, GROUND } from "../body";
import { chargeEffort, worthySpeed } from "../impacts/effort";
import { gatherMechanism, lockJoints } from "../impacts/gather";
import { Party } from "../impacts/party";
import { sweepRows } from "../impacts/sweeps";
import { extentOf } from "../solver/motion";
import { Coordinate, Law } from "../solver/row";
import { World } from "../world";
import { Blow } from "./obstacles";
import { endAt, payForHeight, placeOf } from "./put-back";

/** A linkage that would have to move this many times as far as what was put back is jammed, and is left torn. */
const MOST_LEVERAGE: f32 = 3;
const TOLERANCE: f32 = 2e-3;

/** Notes that a blow has taken a body from `place`, which `placeOf` gave. */
export function noteSetback(world: World, body: Body, place: v128, blow: Blow): void {
  if (body.firstJoint == NONE) return;
  const solver = world.solver;
  const mover = solver.moverOf[world.awakeBodies[body.awakeIndex]];
  const setback = sub(placeOf(body), place);
  if (mover == GROUND || extentOf(body, setback) <= world.settings.slop) return;
  const normals = solver.joints.normals;
  if (normals.length == 0) {
    normals.length = solver.joints.moverCount;
    for (let i = 0; i < normals.length; i++) normals[i] = solver.velocities[i] = solver.shifts[i] = splat(0);
  }
  normals[mover] = f32x4(blow.normalX, blow.normalY, 0, 0);
  solver.velocities[mover] = add(solver.velocities[mover], setback);
  // Midway, a joint's arms give the most nearly true effect of a large turn.
  solver.shifts[mover] = mul(solver.velocities[mover], splat(-0.5));
}

/** Keeps each member that was put back from going into its obstacle again. */
function addSurfaces(world: World, party: Party): void {
  const solver = world.solver;
  for (let i = 0; i < party.members.length; i++) {
    const mover = party.members[i].mover;
    if (!v128.any_true(solver.joints.normals[mover])) continue;
    const row = party.addRow(GROUND, mover, Coordinate.Contact, Law.AtLeast);
    row.gradientB = solver.joints.normals[mover];
    row.responseB = mul(row.gradientB, splat(xOf(solver.masses[mover])));
    row.offset = -row.speedIn(solver.velocities.items);
    party.weigh(row);
  }
}

function farthestMove(world: World, party: Party): f32 {
  const members = party.members;
  let farthest: f32 = 0;
  for (let i = 0; i < members.length; i++) {
    farthest = max(farthest, extentOf(world.bodyOfMover(members[i].mover), world.solver.velocities[members[i].mover]));
  }
  return farthest;
}

function moveMembers(world: World, party: Party): void {
  const solver = world.solver;
  for (let i = 0; i < party.members.length; i++) {
    const member = party.members[i];
    const body = world.bodyOfMover(member.mover);
    const move = sub(solver.velocities[member.mover], member.before);
    if (extentOf(body, move) < world.settings.tolerance) continue;
    const place = add(placeOf(body), move);
    payForHeight(world, body, xOf(move), yOf(move));
    endAt(body, xOf(place), yOf(place), f32x4.extract_lane(place, 2));
    solver.joints.rejoined.push(solver.moverBodies[member.mover]);
  }
}

function rejoinMechanism(world: World, party: Party, mover: i32): void {
  gatherMechanism(world, party, mover);
  addSurfaces(world, party);
  lockJoints(world, party);
  const setback = farthestMove(world, party);
  if (sweepRows(world.solver, party, TOLERANCE * setback) && farthestMove(world, party) < MOST_LEVERAGE * setback) moveMembers(world, party);
  chargeEffort(world, party);
  party.disband(true);
}

/** Deals with the setbacks that have been noted, and lists in `rejoined` the bodies that must be swept again. */
export function rejoin(world: World): void {
  const solver = world.solver;
  const normals = solver.joints.normals;
  const party = solver.impacts.party;
  party.forgetCrowds();
  solver.joints.rejoined.clear();
  for (let mover = 1; mover < normals.length; mover++) {
    if (!v128.any_true(normals[mover]) || party.crowded[mover]) continue;
    const speed = extentOf(world.bodyOfMover(mover), solver.velocities[mover]) / world.dt;
    if (speed > worthySpeed(world)) rejoinMechanism(world, party, mover);
  }
  normals.clear();
}
