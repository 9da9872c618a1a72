// A contact's part in an impact.

import { ALIGNED } from "../../collision/gap";
import { xOf, yOf } from "../../math/pose";
import { clampTo, greaterOf } from "../../math/scalar";
import { add, splat, sub } from "../../math/wide";
import { ContactLane } from "../solver/contact-lane";
import { measure } from "../solver/measure";
import { Coordinate, Law, Row } from "../solver/row";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { ImpactRow, Party } from "./party";
import { NOTICE, slowestBounceOf } from "./speeds";

/** Turning back the velocity that is midway through a kick retraces the substeps, so a bounce regains all its height. */
const MIDWAY: f32 = 0.5;

/** How much of gravity and forces reaches a row in a substep, if the constraints hold as they did in the last one. */
function kickAlong(solver: Solver, row: Row): f32 {
  const a = solver.drives[row.moverA];
  const b = solver.drives[row.moverB];
  const ofA = add(a.kick, sub(solver.velocities[row.moverA], a.unconstrained));
  const ofB = add(b.kick, sub(solver.velocities[row.moverB], b.unconstrained));
  const most = abs(row.along(a.kick, splat(0))) + abs(row.along(splat(0), b.kick));
  return clampTo(row.along(ofA, ofB), -most, most);
}

/** Whether two hits are on one plane, or at one instant. Otherwise the first may well spare the body the second. */
function coincide(world: World, row: ImpactRow, closing: f32, hit: ImpactRow): bool {
  const alignment = xOf(row.gradientB) * xOf(hit.gradientB) + yOf(row.gradientB) * yOf(hit.gradientB);
  const gap = row.error - (closing * hit.error) / hit.closing;
  return abs(alignment) > ALIGNED || abs(gap) < world.settings.tolerance;
}

/**
 * Adds a point's row if it hits as `hit` does, bears a load, or is so near that `hit` may close it. One that would
 * bounce is left out until it hits. There is no `hit` yet for the contact that starts a party.
 */
function addPoint(world: World, party: Party, lane: ContactLane, index: i32, hit: ImpactRow | null): void {
  const solver = world.solver;
  const speeds = solver.impacts.speeds;
  const row = party.addRow(lane.moverA, lane.moverB, Coordinate.Contact, Law.AtLeast);
  row.pointIndex = index;
  row.takeLane(solver, lane);
  measure(world, row, solver.shifts[row.moverA], solver.shifts[row.moverB]);
  row.room = greaterOf(row.error, 0) / solver.substep;

  const closing = -row.speedIn(solver.velocities.items);
  const load = xOf(lane.point(index).impulse) * row.along(row.responseA, row.responseB);
  const restitution = lane.contact.restitution;
  const isDue = load == 0 ? closing >= row.room : NOTICE * closing >= row.room && closing > speeds.slowestLoaded;
  const rebound: f32 = closing > xOf(slowestBounceOf(speeds, splat(restitution))) ? restitution : 0;
  const isAlike = !hit || (rebound == hit.restitution && (rebound == 0 || coincide(world, row, closing, hit)));
  // A bounce would turn back whatever closes, so another hit cannot be its support.
  const isOwnHit = hit != null && hit.restitution > 0 && closing > speeds.slowestPinch;
  if (isDue && closing > xOf(lane.slowestHit) && isAlike) {
    row.closing = closing;
    row.restitution = rebound;
  } else if (load > speeds.slightestLoad && !isOwnHit) {
    row.room = 0;
  } else if (restitution > 0 || isOwnHit || (hit && row.room > hit.closing)) {
    party.rows.length--;
    return;
  }
  row.offset = MIDWAY * kickAlong(solver, row);
  party.weigh(row);
}

/** Adds the points that take part, and their friction. */
export function addContactRows(world: World, party: Party, lane: ContactLane, hit: ImpactRow | null): void {
  const contact = lane.contact;
  const rows = party.rows;
  const first = rows.length;
  for (let index = 0; index < contact.pointCount; index++) addPoint(world, party, lane, index, hit);
  if (rows.length == first) return;
  rows[first].isFirstPoint = 1;
  if (rows.length == first + 2) rows[first].couple(rows[first + 1]);
  if (contact.friction == 0) return;
  const grip = party.addRow(lane.moverA, lane.moverB, Coordinate.Contact, Law.Grip);
  grip.pointIndex = contact.pointCount;
  grip.takeLane(world.solver, lane);
  // A contact's points are midway across its gap, but each body rubs at its own surface.
  const halfGap = f32x4(0, 0, 0.5 * greaterOf(-contact.depth, 0), 0);
  grip.aim(world.solver, add(grip.gradientA, halfGap), add(grip.gradientB, halfGap));
  grip.offset = -grip.target;
  grip.strength = contact.friction;
  party.weigh(grip);
}
