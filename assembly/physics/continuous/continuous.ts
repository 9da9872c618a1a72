// Continuous collision: follows the paths of the bodies that contacts alone may have failed, because they went fast or
// were pressed hard into something immovable.

import { grown, pointBox, union } from "../../math/box";
import { lanesOf, lesser, splat } from "../../math/wide";
import { RawList } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { loosenMovingTrees } from "../broadphase/trees";
import { Contact } from "../contacts/contact";
import { senseCrossing } from "../sensors/sensing";
import { wake } from "../sleep";
import { contactBucketOf, FIRST_ANCHORED_COLOUR } from "../solver/colours";
import { ContactBatch } from "../solver/contact-batch";
import { Outcome } from "../solver/motion";
import { World } from "../world";
import { holdCores } from "./hold";
import { collectAlongPath, collectInBox, isAtRisk, motionOf, Obstacles, takeObstacle } from "./obstacles";
import { SINK, stopAtFirstHit } from "./stop";

function senseAlongPath(world: World, body: Body): void {
  const found = world.broadphase.found;
  motionOf(world.workspace.sweep.motionB, body);
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    collectAlongPath(world, shape, Obstacles.All);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (!(shape.isSensor || obstacle.isSensor) || !takeObstacle(world, obstacle, shape)) continue;
      if (isAtRisk(world, obstacle, shape)) senseCrossing(world, obstacle, shape);
    }
  }
}

/** Most fast bodies are near nothing that they could pass through, and one rough look shows it. */
function isInTheOpen(world: World, body: Body): bool {
  collectInBox(world, body, grown(union(pointBox(body.past), pointBox(body.pose)), body.reach), Obstacles.All);
  return world.broadphase.found.length == 0;
}

/** Marks the bodies that the solver has left deep in something immovable. */
function alarmPressed(world: World, batches: RawList, pointCount: i32): void {
  const shallow = splat(-world.settings.tolerance);
  const first = world.solver.buckets[contactBucketOf(FIRST_ANCHORED_COLOUR, pointCount)].firstBatch;
  for (let i = first; i < batches.length; i++) {
    const batch = changetype<ContactBatch>(batches.data + usize(i) * batches.stride);
    const separations = lesser(batch.point(0).separation, batch.point(pointCount - 1).separation);
    for (let lanes = lanesOf(f32x4.lt(separations, shallow)); lanes; lanes &= lanes - 1) {
      const contact = changetype<Contact>(batch.sources.at(ctz(lanes)));
      const a = world.bodies[contact.bodyA];
      const b = world.bodies[contact.bodyB];
      if (a.flags & b.flags & BodyFlag.Dynamic) continue;
      const body = a.has(BodyFlag.Dynamic) ? a : b;
      const isDeep = lanesOf(f32x4.lt(separations, splat(-SINK * body.innerRadius))) & lanes & -lanes;
      if (isDeep) world.outcomes[body.awakeIndex] |= u8(Outcome.Fast);
    }
  }
}

/** A fast kinematic body is never stopped. What lies in its way is swept instead, as if that were the fast one. */
function alarmNeighbours(world: World, body: Body): void {
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const slot = world.contacts[edge >> 1].otherBody(edge);
    const other = world.bodies[slot];
    if (!other.has(BodyFlag.Dynamic)) continue;
    wake(world, slot);
    while (world.outcomes.length < world.awakeBodies.length) world.outcomes.push(0);
    world.outcomes[other.awakeIndex] = u8(Outcome.Fast);
  }
}

/** The first awake index from `index` on whose body went fast, or the number of awake bodies. @inline */
function nextFast(world: World, index: i32): i32 {
  const outcomes = world.outcomes;
  for (; index < outcomes.length; index += 16) {
    const fast = v128.and(v128.load(outcomes.items.address(index)), i8x16.splat(i8(Outcome.Fast)));
    if (v128.any_true(fast)) return min(index + ctz(i8x16.bitmask(i8x16.ne(fast, i8x16.splat(0)))), outcomes.length);
  }
  return outcomes.length;
}

/** Sweeps the fast bodies whose type and bullet flags are exactly `kind`. */
function sweepAll(world: World, kind: i32): void {
  loosenMovingTrees(world);
  for (let i = nextFast(world, 0); i < world.outcomes.length; i = nextFast(world, i + 1)) {
    const body = world.bodies[world.awakeBodies[i]];
    if ((body.has(BodyFlag.Kinematic) ? BodyFlag.Kinematic : body.flags & (BodyFlag.Dynamic | BodyFlag.Bullet)) != kind)
      continue;
    if (kind == BodyFlag.Kinematic) alarmNeighbours(world, body);
    if (isInTheOpen(world, body)) continue;
    if (kind != BodyFlag.Kinematic) {
      // Walls come second, so that nothing is carried through one.
      for (let obstacles = Obstacles.Moving; obstacles <= Obstacles.Resting; obstacles++) {
        stopAtFirstHit(world, body, obstacles);
        holdCores(world, body, obstacles);
      }
    }
    senseAlongPath(world, body);
  }
}

export function preventTunnelling(world: World): void {
  alarmPressed(world, world.solver.onePoints, 1);
  alarmPressed(world, world.solver.twoPoints, 2);
  sweepAll(world, BodyFlag.Kinematic);
  sweepAll(world, BodyFlag.Dynamic);
  // Bullets go last, when what they may hit has stopped moving.
  sweepAll(world, BodyFlag.Dynamic | BodyFlag.Bullet);
  loosenMovingTrees(world);
}
