// The ends of a step. Between them the host calls findPairs, collide, prepare, solve, move and sweep.

import { freeRetiredBodies } from "./bodies";
import { reportContacts, startEvents } from "./contacts/events";
import { preventTunnelling } from "./continuous";
import { weighJoints } from "./joints/joints";
import { reviewOverlaps } from "./sensors/overlaps";
import { putIslandsToSleep } from "./sleep";
import { beginSharing, endSharing } from "./threads/share";
import { World } from "./world";

export function beginStep(world: World, dt: f32): void {
  startEvents(world);
  reviewOverlaps(world);
  freeRetiredBodies(world);
  world.broken.clear();
  world.dt = dt;
  beginSharing(world);
}

/** In place of the phases, for a step of no length. */
export function standStill(world: World): void {
  endSharing(world);
  for (let i = 0; i < world.awakeBodies.length; i++) world.bodies[world.awakeBodies[i]].forgetPast();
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
  weighJoints(world);
  putIslandsToSleep(world);
}
