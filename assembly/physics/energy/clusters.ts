// Contacts pass energy on and make none. So a group in debt may have had its gain from what touches it, directly or
// through others, as far as those have lost as much. There each loose body is a group of its own, and may be in debt too.

import { xOf, yOf } from "../../math/pose";
import { add, mul, splat, sumOfThree } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { GROUND } from "../body";
import { Contact, ContactFlag } from "../contacts/contact";
import { join } from "../sleep";
import { World } from "../world";
import { enterBodies } from "./accounts";
import { Ledger } from "./ledger";

/** Of a cluster: the movers that joints and contacts connect. */
@unmanaged
export class Funds {
  /** Its momentum along x and y, nothing, and its mass. */
  momentum!: v128;
  /** To repay its debt, each velocity is to become `drift` plus the share `kept` of itself. */
  drift!: v128;
  kept!: f32;
  kinetic!: f32;
  /** What its groups in debt need. */
  owed!: f32;
  /** What the rest of it has lost. */
  spare!: f32;
  /** Something immovable holds or pushes it, so it has no momentum of its own to keep. */
  isAnchored!: i32;
  /** It may have made or mislaid energy, so its loose bodies get accounts. */
  isSuspect!: i32;
  /** Any of its accounts is. */
  isLossy!: i32;

  /** @inline */
  get debt(): f32 {
    return this.owed - this.spare;
  }

  /** @inline */
  get mass(): f32 {
    return f32x4.extract_lane(this.momentum, 3);
  }

  /** Whether nothing in it is meant to take energy, or gives it an unknown amount. @inline */
  get isElastic(): bool {
    return this.isSuspect != 0 && !this.isLossy && isFinite(this.spare);
  }

  /** Whether it may have energy to repay, or to get back. @inline */
  get isUnsettled(): bool {
    return this.debt > 0 || this.isElastic;
  }

  /** @inline */
  get meanVelocity(): v128 {
    const mass = this.mass;
    return this.isAnchored ? splat(0) : f32x4(xOf(this.momentum) / mass, yOf(this.momentum) / mass, 0, 0);
  }

  /** The energy that it can give up and keep its momentum. */
  get freeEnergy(): f32 {
    return this.kinetic - 0.5 * sumOfThree(mul(this.meanVelocity, this.momentum));
  }

  /** A debt below zero speeds it up. */
  planRepayment(debt: f32): void {
    const free = this.freeEnergy;
    this.kept = free > debt ? sqrt<f32>(1 - debt / free) : 0;
    this.drift = mul(this.meanVelocity, splat(1 - this.kept));
  }
}

/** @inline */
export function fundsOf(ledger: Ledger, mover: i32): Funds {
  return ledger.funds[ledger.clusters[mover]];
}

/** Leaves each mover's cluster in `clusters`, as that of its lowest mover, and empties their funds. */
function formClusters(world: World): void {
  const ledger = world.solver.ledger;
  const clusters = ledger.clusters.items;
  const count = ledger.clusters.length;
  const moverOf = world.solver.moverOf.items;
  const verdicts = world.verdicts.items;
  for (let mover = 0; mover < count; mover++) clusters[mover] = mover;
  for (let mover = 1; mover < ledger.groups.length; mover++) {
    clusters[mover] = ledger.accounts[ledger.groups[mover]].firstMover;
  }
  for (let i = 0, length = world.verdicts.length; i < length; i++) {
    if (verdicts[i].bucket >= 0) join(clusters, moverOf[verdicts[i].bodyA], moverOf[verdicts[i].bodyB]);
  }
  for (let mover = 0; mover < count; mover++) clusters[mover] = clusters[clusters[mover]];
  memory.fill(ledger.funds.data, 0, ledger.funds.byteLength);
}

function enterLooseBodies(world: World): void {
  const ledger = world.solver.ledger;
  for (let i = 0; i < ledger.suspects.length; i++) fundsOf(ledger, ledger.suspects[i]).isSuspect = 1;
  const first = ledger.groups.length;
  ledger.groups.length = ledger.clusters.length;
  for (let mover = first; mover < ledger.groups.length; mover++) {
    const isSuspect = fundsOf(ledger, mover).isSuspect;
    ledger.groups[mover] = isSuspect ? ledger.accounts.length : NONE;
    if (isSuspect) ledger.accounts.add().firstMover = mover;
  }
  enterBodies(world, first);
}

function gatherFunds(world: World): void {
  const solver = world.solver;
  const ledger = solver.ledger;
  for (let group = 0; group < ledger.accounts.length; group++) {
    const account = ledger.accounts[group];
    const funds = fundsOf(ledger, account.firstMover);
    funds.momentum = add(funds.momentum, account.momentum);
    funds.kinetic += account.kinetic;
    funds.isAnchored |= account.isAnchored;
    funds.isLossy |= account.isLossy;
    if (account.balance < 0) funds.owed -= account.balance;
    else funds.spare += account.balance;
  }
  for (let i = 0; i < solver.joints.awake.length; i++) {
    const joint = solver.joints.awake[i];
    if (min(joint.bodyA, joint.bodyB) != GROUND) continue;
    fundsOf(ledger, solver.moverOf[max(joint.bodyA, joint.bodyB)]).isAnchored = 1;
  }
}

/** @inline */
function isConveyor(world: World, contact: Contact): bool {
  if (!contact.has(ContactFlag.Textured)) return false;
  return world.surfaces[contact.shapeA].speed + world.surfaces[contact.shapeB].speed != 0;
}

/** In the clusters that are unsettled, finds the conveyors and bumpers, which do make energy, and the ground. */
function reviewContacts(world: World): void {
  const moverOf = world.solver.moverOf.items;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    const verdict = world.verdicts[i];
    if (verdict.bucket < 0) continue;
    const a = moverOf[verdict.bodyA];
    const b = moverOf[verdict.bodyB];
    const funds = fundsOf(world.solver.ledger, max(a, b));
    if (!funds.isUnsettled) continue;
    const contact = world.contacts[verdict.slot];
    if (contact.restitution > 1 || isConveyor(world, contact)) funds.spare = f32.POSITIVE_INFINITY;
    if (contact.has(ContactFlag.Textured)) funds.isLossy = 1;
    if (min(a, b) == GROUND && contact.impulse > 0) funds.isAnchored = 1;
  }
}

/** Fills in the clusters' funds, and returns whether any is unsettled. */
export function gatherClusters(world: World): bool {
  const ledger = world.solver.ledger;
  formClusters(world);
  enterLooseBodies(world);
  gatherFunds(world);
  for (let i = 0; i < ledger.suspects.length; i++) {
    if (!fundsOf(ledger, ledger.suspects[i]).isUnsettled) continue;
    reviewContacts(world);
    return true;
  }
  return false;
}
