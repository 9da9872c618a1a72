// Chooses the knots of a step: the small groups under the most strain.

import { greaterOf } from "../../../math/scalar";
import { accountOf } from "../../energy/accounts";
import { Ledger } from "../../energy/ledger";
import { World } from "../../world";
import { Joint, JointFlag } from "../joint";
import { jointPosition } from "../position";
import { STIFFNESS } from "../tuning";
import { RELEASE, stretchOf } from "./chains";
import { MOST_BODIES, planKnot } from "./knots";

/** How far batches would let a joint give before its knot is taken from them, in slops and in radians. */
const KNOT_STRETCH: f32 = 2;
const KNOT_TWIST: f32 = 0.03;
/** In a heap of ragdolls nearly all are under strain. This bounds the cost of a step. */
const MOST_STRAINED_KNOTS = 12;

/** How far it is past a limit, in the same units. A far anchor makes that more than its load would suggest. @inline */
function overshootOf(world: World, slot: i32, joint: Joint): f32 {
  const isPinned = joint.has(JointFlag.Pinned);
  if (!isPinned && joint.alongForce == 0) return 0;
  const position = isPinned ? joint.turned : jointPosition(world, slot);
  const overshoot = greaterOf(position - joint.max, joint.min - position);
  return overshoot / (isPinned ? KNOT_TWIST : KNOT_STRETCH * world.settings.slop);
}

/** Over 1 if it calls for a knot. Takes its mark off, too. @inline */
function takeStrain(world: World, slot: i32, joint: Joint): f32 {
  const turning = world.bodies[joint.bodyA].inverseInertia + world.bodies[joint.bodyB].inverseInertia;
  const twist = abs(joint.torque) * turning * (1 / (STIFFNESS * KNOT_TWIST));
  const strain = greaterOf(
    greaterOf(twist, stretchOf(world, joint) * (1 / KNOT_STRETCH)),
    overshootOf(world, slot, joint),
  );
  if (!joint.has(JointFlag.Knotted)) return strain;
  joint.mark(JointFlag.Knotted, false);
  return strain / RELEASE;
}

function hasSmallGroup(ledger: Ledger): bool {
  for (let i = 0; i < ledger.accounts.length; i++) if (ledger.accounts[i].bodyCount <= MOST_BODIES) return true;
  return false;
}

/** Gives each small group the strain of its worst joint, and lists one joint of each in which that calls for a knot. */
function listStrained(world: World): void {
  const joints = world.solver.joints;
  joints.strained.clear();
  for (let i = 0, count = joints.awake.length; i < count; i++) {
    const slot = joints.awake[i].slot;
    const account = accountOf(world, world.joints[slot]);
    if (account.bodyCount > MOST_BODIES) continue;
    const strain = takeStrain(world, slot, world.joints[slot]);
    if (!(strain > greaterOf(account.strain, 1))) continue;
    if (account.strain == 0) joints.strained.push(slot);
    account.strain = strain;
  }
}

function planStrainedKnots(world: World): void {
  const strained = world.solver.joints.strained;
  for (let count = 0; count < MOST_STRAINED_KNOTS && strained.length > 0; count++) {
    let worst = 0;
    let most: f32 = 0;
    for (let i = 0; i < strained.length; i++) {
      const strain = accountOf(world, world.joints[strained[i]]).strain;
      if (strain <= most) continue;
      worst = i;
      most = strain;
    }
    const slot = strained[worst];
    strained[worst] = strained[--strained.length];
    planKnot(world, slot);
  }
}

/** Comes after the groups have been formed, and before chains are planned, which leave knots alone. */
export function planKnots(world: World): void {
  if (!hasSmallGroup(world.solver.ledger)) return;
  listStrained(world);
  planStrainedKnots(world);
}
