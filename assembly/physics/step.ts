// The ends of a step. Between them the host calls findPairs, collide, prepare, solve, move and sweep.

import { freeRetiredBodies } from "./bodies";
import { reportContacts, startEvents } from "./contacts/events";
import { preventTunnelling } from "./continuous/continuous";
import { putDozersToSleep } from "./dozing";
import { listBrokenJoints } from "./joints/breaking";
import { reviewOverlaps } from "./sensors/overlaps";
import { putIslandsToSleep } from "./sleep";
import { tune } from "./solver/solver";
import { landBodies, steerBodies } from "./steering";
import { beginSharing, endSharing } from "./threads/share";
import { World } from "./world";

/** Seconds. A shorter step moves nothing. */
const SHORTEST_STEP: f32 = 1e-6;

/** Returns whether the phases must follow. */
export function beginStep(world: World, dt: f32): bool {
  startEvents(world);
  reviewOverlaps(world);
  freeRetiredBodies(world);
  world.broken.clear();
  world.dt = dt;
  if (dt < SHORTEST_STEP) {
    standStill(world);
    return false;
  }
  tune(world);
  putDozersToSleep(world);
  steerBodies(world);
  beginSharing(world);
  return true;
}

/** In place of the phases, for a step of no length. Forces act for all of it, and so do nothing. */
function standStill(world: World): void {
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const body = world.bodies[world.awakeBodies[i]];
    body.forgetPast();
    body.forceX = body.forceY = body.torque = 0;
  }
}

/** Follows `move`: what began and ended touching, and what went too fast for its contacts. */
export function sweep(world: World): void {
  endSharing(world);
  if (world.awakeBodies.length == 0) return;
  reportContacts(world);
  preventTunnelling(world);
}

/** The last phase. */
export function finish(world: World): void {
  endSharing(world);
  world.settings.stepCount++;
  if (world.awakeBodies.length == 0) return;
  landBodies(world);
  listBrokenJoints(world);
  putIslandsToSleep(world);
}
