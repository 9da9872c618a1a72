// The solver's own compact copies of the bodies that have constraints.

import { add, addProduct, div, greater, lesser, mul, neg, splat, sub } from "../../math/wide";
import { Body, BodyFlag } from "../body";
import { fetchBodies, FETCHED_AT_ONCE } from "../contacts/fetch";
import { Workspace } from "../workspace";
import { World } from "../world";
import { massOf } from "./batch";
import { agilityOf } from "./burden";
import { Solver } from "./solver";

/** How a mover's velocity changes in a substep, constraints aside. */
@unmanaged
export class Drive {
  kick!: v128;
  drag!: v128;
  /** The velocity that this substep would have had with no constraints. */
  unconstrained!: v128;
}

/** vx, vy, spin, 0. @inline */
export function withoutFourth(vector: v128): v128 {
  return v128.shuffle<f32>(vector, splat(0), 0, 1, 2, 7);
}

/** The change of velocity that gravity and forces make in a substep. @inline */
export function kickOf(body: Body, solver: Solver): v128 {
  if (!body.has(BodyFlag.Dynamic)) return splat(0);
  const load = body.load;
  const fromForces = mul(withoutFourth(load), v128.shuffle<f32>(body.massData, body.massData, 0, 0, 1, 1));
  return mul(addProduct(fromForces, solver.gravity, v128.shuffle<f32>(load, load, 3, 3, 3, 3)), splat(solver.substep));
}

/** The share of velocity that damping leaves after a substep. @inline */
export function dragOf(body: Body, solver: Solver): v128 {
  if (body.linearDamping + body.angularDamping <= 0) return splat(1);
  if (!body.has(BodyFlag.Dynamic)) return splat(1);
  return div(
    splat(1),
    addProduct(splat(1), v128.shuffle<f32>(body.traits, body.traits, 0, 0, 1, 1), splat(solver.substep)),
  );
}

/** A mover's inverse mass twice, and its inverse inertia. @inline */
export function mobilityOf(solver: Solver, mover: i32): v128 {
  return v128.shuffle<f32>(solver.masses[mover], solver.masses[mover], 0, 0, 1, 1);
}

/** In this order the comparisons also turn a NaN, from an overflow, into a number. @inline */
export function limited(vector: v128, limit: v128): v128 {
  return lesser(limit, greater(neg(limit), vector));
}

/** A job: copies bodies in. */
export function gatherMovers(world: World, workspace: Workspace, begin: i32, end: i32): void {
  const solver = world.solver;
  for (let i = begin; i < end; i++) {
    if ((i - begin) % FETCHED_AT_ONCE == 0) {
      workspace.fetched = fetchBodies(world, solver.moverBodies.items, i, min(i + FETCHED_AT_ONCE, end));
    }
    const body = world.bodies[solver.moverBodies[i]];
    const drive = solver.drives[i];
    const velocity = limited(body.motion, solver.maxVelocity);
    const agility = agilityOf(body, solver.burdens[i], world.settings);
    solver.masses[i] = mul(body.massData, f32x4(1, agility, 1, 1));
    drive.kick = mul(kickOf(body, solver), f32x4(1, 1, agility, 1));
    drive.drag = dragOf(body, solver);
    drive.unconstrained = velocity;
    solver.velocities[i] = velocity;
    solver.shifts[i] = splat(0);
  }
}

/** Has a mover solved with at least some times its own mass and inertia, under the same forces. */
export function addBallast(world: World, mover: i32, massGain: f32, inertiaGain: f32): void {
  const solver = world.solver;
  const before = mobilityOf(solver, mover);
  const most = div(world.bodyOfMover(mover).massData, f32x4(massGain, inertiaGain, 1, 1));
  solver.masses[mover] = lesser(solver.masses[mover], most);
  const shares = mul(mobilityOf(solver, mover), massOf(before));
  const drive = solver.drives[mover];
  drive.kick = mul(drive.kick, shares);
  drive.drag = div(drive.drag, addProduct(drive.drag, sub(splat(1), drive.drag), shares));
}

/** A job: follows the warm start, and makes it seem that of a substep before the first. */
export function rewindMovers(solver: Solver, begin: i32, end: i32): void {
  const velocities = solver.velocities.items;
  const drives = solver.drives.items;
  for (let i = begin; i < end; i++) {
    const velocity = drives[i].unconstrained;
    drives[i].unconstrained = sub(velocity, sub(velocities[i], velocity));
    velocities[i] = velocity;
  }
}

/**
 * A job: starts a substep. A warm start would apply every constraint's impulse again, and the sum of those on a body is
 * what they changed its velocity by in the last substep. So it needs no pass over them.
 */
export function accelerateMovers(solver: Solver, begin: i32, end: i32): void {
  const velocities = solver.velocities.items;
  const drives = solver.drives.items;
  const limit = solver.maxVelocity;
  for (let i = begin; i < end; i++) {
    const drive = drives[i];
    const velocity = velocities[i];
    const warmStart = sub(velocity, drive.unconstrained);
    const unconstrained = limited(addProduct(drive.kick, velocity, drive.drag), limit);
    drive.unconstrained = unconstrained;
    velocities[i] = add(unconstrained, warmStart);
  }
}

/** A job. */
export function shiftMovers(solver: Solver, begin: i32, end: i32): void {
  const velocities = solver.velocities.items;
  const shifts = solver.shifts.items;
  const substep = splat(solver.substep);
  const limit = solver.maxVelocity;
  for (let i = begin; i < end; i++) shifts[i] = addProduct(shifts[i], limited(velocities[i], limit), substep);
}
