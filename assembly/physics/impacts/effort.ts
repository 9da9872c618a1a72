// An impact can take far more work than a substep, and a churning heap has them without end. So a world runs up a debt
// of effort, which it pays off with each step. The greater that is, the harder a hit must be to be followed through.
// Effort is counted in rows swept.

import { World } from "../world";
import { Party } from "./party";

/** What a step pays off, and what it does for each of its batches: about a twentieth of their own work. */
const INCOME = 2048;
const INCOME_PER_BATCH = 2;
/** At this debt, which is a few milliseconds of work, a hit must be this many meters a second. */
const GREAT_DEBT: f32 = 400000;
const GREAT_SPEED: f32 = 25;
/** Making a row, and what two bodies that meet alone may need. */
const GATHERING = 16;
const FREE_EFFORT = 80;
const FACTORS_A_ROW = 8;

export function payOffEffort(world: World): void {
  const income = INCOME + INCOME_PER_BATCH * world.solver.batchCount;
  world.settings.impactDebt = max(world.settings.impactDebt - income, 0);
}

export function chargeEffort(world: World, party: Party): void {
  const factors = party.sweeps > 0 && party.joints.length > 0 ? party.bands.factors.length : 0;
  const ofSweep = party.rows.length + factors / FACTORS_A_ROW;
  const effort = (ofSweep + party.joints.length) * GATHERING + ofSweep * party.sweeps;
  world.settings.impactDebt += max(effort - FREE_EFFORT, 0);
}

/** The closing speed that makes a hit worth following through. */
export function worthySpeed(world: World): f32 {
  const share = f32(world.settings.impactDebt) / GREAT_DEBT;
  return GREAT_SPEED * world.settings.meter * (share * share) * (share * share);
}

/** The same, for a hit that gives no bounce. */
export function worthyPinch(world: World): f32 {
  return max(world.solver.impacts.speeds.slowestPinch, worthySpeed(world));
}
