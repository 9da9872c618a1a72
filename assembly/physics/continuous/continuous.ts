// Continuous collision: follows the paths of the bodies that contacts alone may have failed, because they went fast or
// were pressed hard into something immovable.

import { lanesOf, lesser, splat } from "../../math/wide";
import { RawList } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { loosenMovingTrees } from "../broadphase/trees";
import { Contact } from "../contacts/contact";
import { wake } from "../sleep";
import { batchAt } from "../solver/batch";
import { contactBucketOf, FIRST_ANCHORED_COLOR } from "../solver/colors";
import { ContactBatch } from "../solver/contact-batch";
import { fastOutcomeOf, Outcome } from "../solver/motion";
import { World } from "../world";
import { holdCores } from "./hold";
import { senseAlongPath, senseAmongDynamic } from "./crossings";
import { collectObstacles, Obstacles } from "./obstacles";
import { placeOf } from "./put-back";
import { noteSetback, rejoin } from "./rejoin";
import { SINK, stopAtFirstHit } from "./stop";

/** Bodies that have been moved to follow one that was put back may have to be put back themselves. */
const MOST_REJOININGS = 2;

function sweepBody(world: World, body: Body, isPressed: bool): void {
  // Most fast bodies are near nothing that they could pass through, and one rough look shows it.
  let kinds = collectObstacles(world, body);
  if (kinds == 0) return;
  // Walls come second, so that nothing is carried through one.
  for (let kind = Obstacles.Moving; kind <= Obstacles.Resting && body.has(BodyFlag.Dynamic); kind++) {
    if (!(kinds & kind)) continue;
    const place = placeOf(body);
    const blow = stopAtFirstHit(world, body, kind);
    noteSetback(world, body, place, blow);
    kinds |= blow.kindsSlidTo;
    const isDeep = isPressed || blow.isDeep != 0;
    if (blow.body != NONE && kind == Obstacles.Moving) {
      kinds = collectObstacles(world, body);
      isPressed = true;
    }
    if (isDeep && holdCores(world, body, kind)) {
      kinds = collectObstacles(world, body);
      isPressed = true;
    }
  }
  senseAlongPath(world, body, kinds);
}

/** Marks the bodies that the solver has left deep in something immovable. */
function alarmPressed(world: World, batches: RawList, pointCount: i32): void {
  const shallow = splat(-world.settings.tolerance);
  const first = world.solver.buckets[contactBucketOf(FIRST_ANCHORED_COLOR, pointCount)].firstBatch;
  for (let i = first; i < batches.length; i++) {
    const batch = batchAt<ContactBatch>(batches, i);
    const separations = lesser(batch.point(0).separation, batch.point(pointCount - 1).separation);
    for (let lanes = lanesOf(f32x4.lt(separations, shallow)); lanes; lanes &= lanes - 1) {
      const contact = changetype<Contact>(batch.sources.at(ctz(lanes)));
      const a = world.bodies[contact.bodyA];
      const b = world.bodies[contact.bodyB];
      if (a.flags & b.flags & BodyFlag.Dynamic) continue;
      const body = a.has(BodyFlag.Dynamic) ? a : b;
      const isDeep = lanesOf(f32x4.lt(separations, splat(-SINK * body.innerRadius))) & lanes & -lanes;
      if (isDeep) world.outcomes[body.awakeIndex] |= u8(fastOutcomeOf(body) | Outcome.Pressed);
    }
  }
}

/** A fast kinematic body is never stopped. What lies in its way is swept instead, as if that were the fast one. */
function alarmNeighbors(world: World, body: Body): void {
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const slot = world.contacts[edge >> 1].otherBody(edge);
    const other = world.bodies[slot];
    if (!other.has(BodyFlag.Dynamic)) continue;
    wake(world, slot);
    while (world.outcomes.length < world.awakeBodies.length) world.outcomes.push(0);
    world.outcomes[other.awakeIndex] = u8((world.outcomes[other.awakeIndex] & Outcome.Pressed) | fastOutcomeOf(other));
  }
}

function closeJoints(world: World): void {
  const joints = world.solver.joints;
  for (let round = 0; round < MOST_REJOININGS && joints.setbacks.length > 0; round++) {
    rejoin(world);
    for (let i = 0; i < joints.rejoined.length; i++) sweepBody(world, world.bodies[joints.rejoined[i]], true);
  }
  joints.setbacks.clear();
}

/** Sweeps the fast bodies of one turn, which is `Outcome.Kinematic`, `Outcome.Bullet` or 0 for the rest. */
function sweepAll(world: World, turn: i32): void {
  const outcomes = world.outcomes;
  const telling = i8x16.splat(i8(Outcome.Fast | Outcome.Kinematic | Outcome.Bullet));
  const wanted = i8x16.splat(i8(Outcome.Fast | turn));
  for (let first = 0; first < outcomes.length; first += 16) {
    let lanes = i8x16.bitmask(i8x16.eq(v128.and(v128.load(outcomes.items.address(first)), telling), wanted));
    for (lanes &= (1 << min(outcomes.length - first, 16)) - 1; lanes; lanes &= lanes - 1) {
      const index = first + ctz(lanes);
      const body = world.bodies[world.awakeBodies[index]];
      if (turn == Outcome.Kinematic) alarmNeighbors(world, body);
      sweepBody(world, body, (outcomes[index] & Outcome.Pressed) != 0);
    }
  }
  closeJoints(world);
}

export function preventTunnelling(world: World): void {
  alarmPressed(world, world.solver.onePoints, 1);
  alarmPressed(world, world.solver.twoPoints, 2);
  loosenMovingTrees(world);
  sweepAll(world, Outcome.Kinematic);
  sweepAll(world, 0);
  // Bullets go last, when what they may hit has stopped moving.
  loosenMovingTrees(world);
  sweepAll(world, Outcome.Bullet);
  loosenMovingTrees(world);
  if (world.settings.hasMovingSensors) senseAmongDynamic(world);
}
