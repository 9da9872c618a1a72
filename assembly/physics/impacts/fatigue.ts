// An impact can take far more work than a substep, and a churning heap or a jam has them without end. So that work tires
// the bodies that shared in it, and they recover step by step. The more tired a body is, the harder a hit must be to be
// followed through it.

import { World } from "../world";
import { Party } from "./party";

// Work is counted in rows swept.
/** What each body recovers in a substep, which is a few hundredths of its own cost, and what all of them share besides. */
const RECOVERY: f32 = 0.75;
const SHARED_RECOVERY: f32 = 1024;
/** The work of making a row. */
const GATHERING = 16;
/** Enough for two bodies that meet alone. */
const FREE_WORK = 80;
/** How many times over work counts that came to nothing. */
const FUTILITY: f32 = 8;

/** A body that needs this many steps to recover takes a hit of this many meters a second. */
const GREAT_FATIGUE = 240;
const GREAT_SPEED: f32 = 25;
/** `world.rested` counts in these parts of a step. */
const PARTS = 16;
const MOST_PARTS: u32 = 8 * GREAT_FATIGUE * PARTS;

/** In parts. A time that is past wraps round to a great number. @inline */
function fatigueOf(world: World, slot: i32): u32 {
  const parts = world.rested[slot] - PARTS * world.settings.stepCount;
  return parts <= MOST_PARTS ? parts : 0;
}

/** Whether a body would follow a hit of some speed through. */
export function isUpTo(world: World, slot: i32, speed: f32): bool {
  const share = f32(fatigueOf(world, slot)) * (1 / f32(GREAT_FATIGUE * PARTS));
  return speed > GREAT_SPEED * world.settings.meter * (share * share) * (share * share);
}

/** Shares the work that a party has taken among its members. */
export function tire(world: World, party: Party, isSolved: bool): void {
  const joints = party.joints.length + party.members.length - party.lumpCount;
  const work = joints * GATHERING + party.workOfSweep * (GATHERING + party.sweeps) - (isSolved ? FREE_WORK : 0);
  if (work <= 0) return;
  const recovery = f32(world.solver.substepCount) * (RECOVERY + SHARED_RECOVERY / f32(world.awakeBodies.length));
  const parts = u32((f32(work) * (isSolved ? 1 : FUTILITY) * f32(PARTS)) / (recovery * f32(party.members.length)));
  for (let i = 0; i < party.members.length; i++) {
    const slot = world.solver.moverBodies[party.members[i].mover];
    world.rested[slot] = PARTS * world.settings.stepCount + min(fatigueOf(world, slot) + parts, MOST_PARTS);
  }
}
