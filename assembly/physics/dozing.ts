// Bodies that are made asleep. A sleeper needs its contacts and its island, or taking one box from a tower would not wake
// the rest. So they doze, counted among the awake, until the next step has found those, and fall asleep before they move.

import { findPairs } from "./broadphase/pairs";
import { reportContacts } from "./contacts/events";
import { collide } from "./contacts/narrowphase";
import { listAwakeJoints } from "./joints/joint-solver";
import { putDrowsyIslandsToSleep } from "./sleep";
import { Outcome } from "./solver/motion";
import { World } from "./world";

/** A dozing body's `restTime`, so that whatever would wake a sleeper ends the doze. */
const FOREVER = f32.POSITIVE_INFINITY;

export function doze(world: World, slot: i32): void {
  if (!world.bodies[slot].isAwake) return;
  world.bodies[slot].restTime = FOREVER;
  world.settings.hasDozers = 1;
}

/** Those that touch an awake body, or are joined to one, stay awake. */
export function putDozersToSleep(world: World): void {
  if (!world.settings.hasDozers) return;
  findPairs(world);
  collide(world);
  listAwakeJoints(world);
  reportContacts(world);
  world.outcomes.resize(world.awakeBodies.length);
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const body = world.bodies[world.awakeBodies[i]];
    world.outcomes[i] = u8(body.restTime == FOREVER ? Outcome.Drowsy : 0);
    if (body.restTime == FOREVER) body.restTime = 0;
  }
  world.settings.hasDozers = 0;
  putDrowsyIslandsToSleep(world);
}
