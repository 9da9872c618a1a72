// A substep stops a hit between two free bodies exactly. But where a heavy body, or the ground, hits a light one that
// has something behind it, the substeps would squash that one and spring back. So such a hit is an impact, though it
// has no restitution. So is any hit that may break a joint, which must not first have stopped it.

import { xOf } from "../../math/pose";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { laneAt, withOwn } from "../solver/contact-lane";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { isUpTo } from "./fatigue";

/** The ratio of masses from which one body is heavy beside another. */
const HEAVY: f32 = 2;

/** Whether a dynamic body is in a group of which some joint can break. @inline */
function mayBreak(solver: Solver, slot: i32): bool {
  const mover = solver.moverOf[slot];
  return mover < solver.joints.moverCount && solver.ledger.accounts[solver.ledger.groups[mover]].mayBreak != 0;
}

/** @inline */
function isPinched(world: World, slot: i32, by: Body): bool {
  const body = world.bodies[slot];
  if (body.inverseMass == 0) return false;
  const isHeavy = HEAVY * by.inverseMass <= body.inverseMass || by.firstJoint != NONE;
  return (isHeavy && (body.firstJoint != NONE || body.contactCount > 1)) || mayBreak(world.solver, slot);
}

/** Follows the preparing of the batches. */
export function watchPinches(world: World): void {
  const impacts = world.solver.impacts;
  const slowest = impacts.speeds.slowestPinch;
  const verdicts = world.verdicts.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = verdicts[i];
    if (!(i32(verdict.closing > slowest) & i32(verdict.bucket >= 0))) continue;
    const lane = laneAt(world.solver, verdict);
    if (xOf(lane.slowestHit) < slowest) continue;
    const a = world.bodies[verdict.bodyA];
    const b = world.bodies[verdict.bodyB];
    if (!isPinched(world, verdict.bodyA, b) && !isPinched(world, verdict.bodyB, a)) continue;
    if (!isUpTo(world, verdict.bodyA, verdict.closing) || !isUpTo(world, verdict.bodyB, verdict.closing)) continue;
    lane.slowestHit = withOwn(lane.slowestHit, slowest);
    impacts.isWatching = 1;
  }
}
