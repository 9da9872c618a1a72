// Bodies that touch or are joined form an island, which falls asleep and wakes as one.

import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { GROUND } from "./body";
import { refileBody } from "./broadphase/trees";
import { addAwakeContact, removeAwakeContact } from "./contacts/graph";
import { isDriving } from "./joints/position";
import { Outcome } from "./solver/motion";
import { World } from "./world";

/** Islands are found only this often: falling asleep a few steps late costs less than looking every step. */
const STEPS_BETWEEN_CHECKS: u32 = 8;
/** The parent of an island's root when some body in it is still lively. */
const LIVELY = GROUND;

export function addAwake(world: World, slot: i32): void {
  world.bodies[slot].awakeIndex = world.awakeBodies.length;
  world.awakeBodies.push(slot);
}

export function removeAwake(world: World, slot: i32): void {
  const index = world.bodies[slot].awakeIndex;
  const last = world.awakeBodies.pop();
  world.awakeBodies[index] = last;
  world.bodies[last].awakeIndex = index;
  world.bodies[slot].awakeIndex = NONE;
}

/** Does nothing to a static or disabled body, or a free slot. */
export function wake(world: World, first: i32): void {
  const bodies = world.bodies;
  if (!bodies[first].mayMove) return;
  bodies[first].restTime = 0;
  for (let slot = first; !bodies[slot].isAwake; slot = bodies[slot].next) {
    const body = bodies[slot];
    body.restTime = 0;
    addAwake(world, slot);
    refileBody(world, slot);
    for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
      if (world.contacts[edge >> 1].awakeIndex == NONE) addAwakeContact(world, edge >> 1);
    }
  }
}

/** Wakes whatever has a contact with a body that is about to move or go. */
export function wakeNeighbors(world: World, slot: i32): void {
  for (let edge = world.bodies[slot].firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const other = world.contacts[edge >> 1].otherBody(edge);
    if (!world.bodies[other].isAwake) wake(world, other);
  }
}

/** In a forest where a root is its own parent. It shortens the way as it goes. @inline */
export function rootOf(parents: Span<i32>, slot: i32): i32 {
  while (parents[slot] != slot) {
    const grandparent = parents[parents[slot]];
    parents[slot] = grandparent;
    slot = grandparent;
  }
  return slot;
}

/** The lower root wins, so LIVELY is always a root. @inline */
export function join(parents: Span<i32>, a: i32, b: i32): void {
  if (a == GROUND || b == GROUND) return;
  const rootA = rootOf(parents, a);
  const rootB = rootOf(parents, b);
  parents[max(rootA, rootB)] = min(rootA, rootB);
}

/** Returns whether any body is drowsy. */
function plantIslands(world: World): bool {
  const parents = world.islands.items;
  let isAnyDrowsy = false;
  parents[LIVELY] = LIVELY;
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const slot = world.awakeBodies[i];
    const isDrowsy = (world.outcomes[i] & Outcome.Drowsy) != 0;
    parents[slot] = isDrowsy ? slot : LIVELY;
    if (isDrowsy) isAnyDrowsy = true;
  }
  return isAnyDrowsy;
}

/** What lies on a conveyor stays awake, however slowly that runs. */
function isConveying(world: World, slot: i32): bool {
  const contact = world.contacts[slot];
  return contact.friction > 0 && world.surfaces[contact.shapeA].speed + world.surfaces[contact.shapeB].speed != 0;
}

function putToSleep(world: World, slot: i32, root: i32): void {
  const body = world.bodies[slot];
  // The root's ring is begun by whichever of its bodies comes first.
  if (world.bodies[root].awakeIndex != NONE && slot != root) putToSleep(world, root, root);
  body.next = slot == root ? slot : world.bodies[root].next;
  world.bodies[root].next = slot;

  body.vx = body.vy = body.spin = 0;
  body.forgetPast();
  removeAwake(world, slot);
  refileBody(world, slot);
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    if (!world.bodies[world.contacts[edge >> 1].otherBody(edge)].isAwake) removeAwakeContact(world, edge >> 1);
  }
}

export function putIslandsToSleep(world: World): void {
  if (world.settings.maySleep && world.settings.stepCount % STEPS_BETWEEN_CHECKS == 0) putDrowsyIslandsToSleep(world);
}

/** It goes by `outcomes`, `verdicts` and the solver's list of joints. */
export function putDrowsyIslandsToSleep(world: World): void {
  world.islands.resize(world.bodies.length);
  if (!plantIslands(world)) return;

  const parents = world.islands.items;
  const verdicts = world.verdicts.items;
  const hasTextures = world.settings.hasTextures != 0;
  for (let i = 0, count = world.verdicts.length; i < count; i++) {
    if (verdicts[i].bucket < 0) continue;
    join(parents, verdicts[i].bodyA, verdicts[i].bodyB);
    if (hasTextures && isConveying(world, verdicts[i].slot))
      parents[rootOf(parents, max(verdicts[i].bodyA, verdicts[i].bodyB))] = LIVELY;
  }
  const joints = world.solver.joints.awake;
  for (let i = 0; i < joints.length; i++) {
    join(parents, joints[i].bodyA, joints[i].bodyB);
    if (isDriving(world, joints[i].slot)) parents[rootOf(parents, max(joints[i].bodyA, joints[i].bodyB))] = LIVELY;
  }

  for (let i = 0; i < world.awakeBodies.length; i++) {
    // A sleeper's place is taken by the last body, so look at the same place again.
    while (i < world.awakeBodies.length) {
      const slot = world.awakeBodies[i];
      const root = rootOf(parents, slot);
      if (root == LIVELY) break;
      putToSleep(world, slot, root);
    }
  }
}
