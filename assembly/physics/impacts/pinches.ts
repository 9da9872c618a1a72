// A substep stops a hit between two free bodies exactly. But where a heavy body, or the ground, hits a light one that
// has something behind it, the substeps would squash that one and spring back. So such a hit is an impact, though it
// has no restitution. So is any hit that may break a joint, which must not first have stopped it.

import { xOf } from "../../math/pose";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { laneOf, withOwn } from "../solver/contact-lane";
import { World } from "../world";
import { isUpTo } from "./fatigue";

/** The ratio of masses from which one body is heavy beside another. */
const HEAVY: f32 = 2;

/** @inline */
function isPinched(body: Body, by: Body, mayBreak: bool): bool {
  if (mayBreak && body.firstJoint != NONE && body.inverseMass > 0) return true;
  const isHeavy = HEAVY * by.inverseMass <= body.inverseMass || by.firstJoint != NONE;
  return isHeavy && body.inverseMass > 0 && (body.firstJoint != NONE || body.contactCount > 1);
}

/** Follows the preparing of the batches. */
export function watchPinches(world: World): void {
  const impacts = world.solver.impacts;
  const slowest = impacts.speeds.slowestPinch;
  const mayBreak = world.solver.joints.breakable.length > 0;
  const verdicts = world.verdicts.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = verdicts[i];
    if (!(i32(verdict.closing > slowest) & i32(verdict.bucket >= 0))) continue;
    const a = world.bodies[verdict.bodyA];
    const b = world.bodies[verdict.bodyB];
    if (!isPinched(a, b, mayBreak) && !isPinched(b, a, mayBreak)) continue;
    if (!isUpTo(world, verdict.bodyA, verdict.closing) || !isUpTo(world, verdict.bodyB, verdict.closing)) continue;
    const lane = laneOf(world, world.contacts[verdict.slot]);
    if (!(xOf(lane.slowestHit) < slowest)) lane.slowestHit = withOwn(lane.slowestHit, slowest);
    impacts.isWatching = 1;
  }
}
