// Contacts pass energy on and make none. So a group in debt may have had its gain from what touches it, directly or
// through others, as far as those have lost as much.

import { GROUND } from "../body";
import { ContactFlag } from "../contacts/contact";
import { join } from "../sleep";
import { World } from "../world";
import { lossOf, UNJOINED } from "./accounts";

/** Of a cluster: the movers that joints and contacts connect. */
@unmanaged
export class Funds {
  /** What its groups in debt need. */
  owed!: f32;
  /** What the rest of it has lost. */
  spare!: f32;
  /** Something immovable holds or pushes it, so it has no momentum of its own to keep. */
  isAnchored!: i32;
}

/** Leaves each mover's cluster in `clusters`, as that of its lowest mover, and empties their funds. */
function formClusters(world: World): void {
  const joints = world.solver.joints;
  const clusters = joints.clusters.items;
  const moverOf = world.solver.moverOf.items;
  const verdicts = world.verdicts.items;
  for (let mover = 0; mover < joints.clusters.length; mover++) clusters[mover] = joints.groups[mover] || mover;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    if (verdicts[i].bucket >= 0) join(clusters, moverOf[verdicts[i].bodyA], moverOf[verdicts[i].bodyB]);
  }
  for (let mover = 0; mover < joints.clusters.length; mover++) clusters[mover] = clusters[clusters[mover]];
  memory.fill(joints.funds.data, 0, joints.funds.byteLength);
}

function gatherFunds(world: World): void {
  const solver = world.solver;
  const joints = solver.joints;
  for (let i = 0; i < joints.awake.length; i++) {
    const joint = joints.awake[i];
    if (min(joint.bodyA, joint.bodyB) != GROUND) continue;
    joints.funds[joints.clusters[solver.moverOf[max(joint.bodyA, joint.bodyB)]]].isAnchored = 1;
  }
  for (let mover = 1; mover < joints.groups.length; mover++) {
    if (joints.groups[mover] != mover) continue;
    const funds = joints.funds[joints.clusters[mover]];
    const balance = joints.accounts[mover].balance;
    funds.isAnchored |= joints.accounts[mover].isAnchored;
    if (balance < 0) funds.owed -= balance;
    else funds.spare += balance;
  }
  for (let mover = 1; mover < joints.groups.length; mover++) {
    const funds = joints.funds[joints.clusters[mover]];
    if (joints.groups[mover] != UNJOINED || funds.owed == 0) continue;
    funds.spare += lossOf(solver, mover, world.bodies[solver.moverBodies[mover]]);
  }
}

/** In the clusters that are still short, finds the conveyors and bumpers, which do make energy, and the ground. */
function reviewContacts(world: World): void {
  const joints = world.solver.joints;
  const moverOf = world.solver.moverOf.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = world.verdicts[i];
    if (verdict.bucket < 0) continue;
    const a = moverOf[verdict.bodyA];
    const b = moverOf[verdict.bodyB];
    const funds = joints.funds[joints.clusters[max(a, b)]];
    if (funds.owed <= max<f32>(funds.spare, 0)) continue;
    const contact = world.contacts[verdict.slot];
    if (contact.restitution > 1 || contact.has(ContactFlag.Textured)) funds.spare = f32.POSITIVE_INFINITY;
    if (min(a, b) == UNJOINED && contact.impulse > 0) funds.isAnchored = 1;
  }
}

/** Pays the groups' debts out of their clusters' funds, each in the same proportion. */
export function transferEnergy(world: World): void {
  const joints = world.solver.joints;
  formClusters(world);
  gatherFunds(world);
  reviewContacts(world);
  for (let mover = 1; mover < joints.groups.length; mover++) {
    if (joints.groups[mover] != mover) continue;
    const funds = joints.funds[joints.clusters[mover]];
    const account = joints.accounts[mover];
    account.isAnchored = funds.isAnchored;
    const paid = min(funds.owed, funds.spare);
    if (paid > 0) account.balance *= 1 - paid / (account.balance < 0 ? funds.owed : funds.spare);
  }
}
