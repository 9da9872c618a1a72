// Bodies that are welded together take an impact as one lump. So a structure of any size costs no more to solve than
// the rows by which it touches the rest. While those are swept, its first member's velocity stands for the whole.

import { quarterTurned, xOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { add, addProduct, div, mul, splat, sub, sumOfThree } from "../../math/wide";
import { placeOf } from "../continuous/put-back";
import { mobilityOf } from "../solver/movers";
import { World } from "../world";
import { ImpactRow, Member, Party } from "./party";

/** How a lump's velocity shows in one of its members. */
function spreadTo(member: Member, velocity: v128): v128 {
  return addProduct(velocity, member.swing, v128.shuffle<f32>(velocity, velocity, 2, 2, 2, 2));
}

/** What a member's momentum, or a push on it, is to its lump. */
function gatherFrom(member: Member, push: v128): v128 {
  return add(push, f32x4(0, 0, sumOfThree(mul(push, member.swing)), 0));
}

/** Finds the swings, the mobility and the velocity of the members from `first` to `end`. */
function weighLump(world: World, party: Party, first: i32, end: i32): void {
  const solver = world.solver;
  const leader = party.members[first];
  const origin = placeOf(world.bodyOfMover(leader.mover));
  let moment = splat(0);
  let mass: f32 = 0;
  for (let i = first; i < end; i++) {
    const member = party.members[i];
    const place = add(sub(placeOf(world.bodyOfMover(member.mover)), origin), solver.shifts[member.mover]);
    member.swing = mul(quarterTurned(place), f32x4(1, 1, 0, 0));
    member.mobility = mobilityOf(solver, member.mover);
    moment = add(moment, div(member.swing, member.mobility));
    mass += 1 / xOf(member.mobility);
  }
  let momentum = splat(0);
  let inertia: f32 = 0;
  for (let i = first; i < end; i++) {
    const member = party.members[i];
    member.swing = sub(member.swing, div(moment, splat(mass)));
    momentum = add(momentum, gatherFrom(member, div(solver.velocities[member.mover], member.mobility)));
    const turning = spreadTo(member, f32x4(0, 0, 1, 0));
    inertia += sumOfThree(div(mul(turning, turning), member.mobility));
  }
  leader.mobility = f32x4(1 / mass, 1 / mass, 1 / inertia, 0);
  solver.velocities[leader.mover] = mul(momentum, leader.mobility);
}

function aimAtLumps(party: Party, row: ImpactRow): void {
  if (party.has(row.moverA)) {
    const member = party.memberOf(row.moverA);
    row.gradientA = gatherFrom(member, row.gradientA);
    row.responseA = mul(row.gradientA, party.members[member.lump].mobility);
    row.moverA = party.members[member.lump].mover;
  }
  if (party.has(row.moverB)) {
    const member = party.memberOf(row.moverB);
    row.gradientB = gatherFrom(member, row.gradientB);
    row.responseB = mul(row.gradientB, party.members[member.lump].mobility);
    row.moverB = party.members[member.lump].mover;
  }
  row.mass = 1 / row.along(row.responseA, row.responseB);
}

/** Follows the adding of a party's last row. */
export function fuseLumps(world: World, party: Party): void {
  if (!party.needsFusing) return;
  const members = party.members;
  for (let end = members.length; end > 0; end = members[end - 1].lump) {
    const first = members[end - 1].lump;
    if (end - first > 1) weighLump(world, party, first, end);
    else members[first].mobility = mobilityOf(world.solver, members[first].mover);
    const gain = greaterOf(party.leastMass * xOf(members[first].mobility), 1);
    members[first].mobility = div(members[first].mobility, splat(gain));
  }
  for (let i = party.rows.length - 1; i >= 0; i--) {
    const row = party.rows[i];
    aimAtLumps(party, row);
    if (row.coupling != 0) row.couple(party.rows[i + 1]);
  }
}

/** Gives every member its own velocities again. */
export function splitLumps(world: World, party: Party): void {
  const velocities = world.solver.velocities;
  for (let i = party.members.length - 1; i >= 0 && party.needsFusing; i--) {
    const member = party.members[i];
    const leader = party.members[member.lump];
    member.arriving = spreadTo(member, leader.arriving);
    velocities[member.mover] = spreadTo(member, velocities[leader.mover]);
  }
}
