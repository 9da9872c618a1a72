// Keeps each shape in the tree of its group.

import { Tree, VACANT } from "../../collision/tree";
import { buildTree } from "../../collision/tree-build";
import { Box, grown } from "../../math/box";
import { poseAt } from "../../math/pose";
import { List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Group, GROUP_COUNT, Shape, ShapeFlag } from "../shape";
import { wake } from "../sleep";
import { World } from "../world";
import { ShapeTree } from "./broadphase";
import { coreBoxOf, fitProxy, pathBoxOf, proxiesTouch } from "./proxies";

/** A tree whose bodies move is built again after this many refits, as its branches drift apart. */
const REFITS_PER_BUILD = 24;

function groupOf(body: Body): Group {
  if (body.isStatic) return Group.Static;
  if (!body.isAwake) return Group.Asleep;
  return body.has(BodyFlag.Kinematic) ? Group.Kinematic : Group.Dynamic;
}

/** A resting shape's proxy; a moving one's path through the last step; or, if it is slow and free, its present place. */
function leafBoxOf(world: World, shape: Shape): Box {
  if (shape.group <= Group.Asleep) return grown(shape.core, shape.proxyRadius);
  const body = world.bodies[shape.body];
  const radius = shape.radius + world.settings.slop;
  const isSlow = abs(body.x - body.previousX) + abs(body.y - body.previousY) < body.innerRadius;
  if (isSlow && shape.group == Group.Dynamic && body.firstJoint == NONE)
    return grown(coreBoxOf(world, shape, body.pose), radius);
  const from = poseAt(body.previousX, body.previousY, body.previousAngle);
  return grown(pathBoxOf(world, shape, body, from, body.pose, body.angle - body.previousAngle), radius);
}

function staticsChanged(world: World): void {
  const broadphase = world.broadphase;
  broadphase.statics.number = broadphase.treeEdition = ++broadphase.lastEdition;
}

export function fileShape(world: World, slot: i32): void {
  const shape = world.shapes[slot];
  const body = world.bodies[shape.body];
  if (body.has(BodyFlag.Disabled)) return;
  shape.group = groupOf(body);
  shape.mark(ShapeFlag.Filed | ShapeFlag.Unpaired, true);
  fitProxy(world, shape);
  const tree = world.broadphase.trees[shape.group];
  if (!tree.isStale) tree.insert(slot, leafBoxOf(world, shape));
  if (shape.group != Group.Static) return;
  staticsChanged(world);
  world.settings.hasNewStatics = 1;
}

export function unfileShape(world: World, slot: i32): void {
  const shape = world.shapes[slot];
  if (!shape.has(ShapeFlag.Filed)) return;
  shape.mark(ShapeFlag.Filed | ShapeFlag.Unpaired, false);
  const group = shape.group;
  const tree = world.broadphase.trees[group];
  if (!tree.isStale) tree.remove(slot);
  if (group == Group.Static) staticsChanged(world);
  world.bodies[shape.body].flags |= BodyFlag.Altered;
  world.settings.hasAlteredBodies = 1;
}

/** After a body has jumped, woken, fallen asleep or changed its type. */
export function refileBody(world: World, body: i32): void {
  for (let slot = world.bodies[body].firstShape; slot != NONE; slot = world.shapes[slot].next) {
    unfileShape(world, slot);
    fileShape(world, slot);
  }
}

/** Sleepers look for no pairs, so a static shape that has come among them must wake them. */
export function wakeAroundNewStatics(world: World): void {
  const found = world.broadphase.found;
  const hasSleepers = world.awakeBodies.length < world.settings.bodyCount;
  for (let slot = 0; slot < world.shapes.length; slot++) {
    const shape = world.shapes[slot];
    if (!shape.has(ShapeFlag.Unpaired) || shape.group != Group.Static) continue;
    found.clear();
    if (hasSleepers) collectShapes(world, Group.Asleep, grown(shape.core, shape.proxyRadius));
    sortSlots(found);
    for (let i = 0; i < found.length; i++) {
      const sleeper = world.shapes[found[i]];
      if (proxiesTouch(shape, sleeper) && shape.accepts(sleeper)) wake(world, sleeper.body);
    }
    shape.mark(ShapeFlag.Unpaired, false);
  }
}

export function loosenMovingTrees(world: World): void {
  world.broadphase.trees[Group.Kinematic].isLoose = world.broadphase.trees[Group.Dynamic].isLoose = 1;
}

/** After a restore. */
export function forgetCaches(world: World): void {
  const broadphase = world.broadphase;
  const keepsStatics = broadphase.statics.number == broadphase.treeEdition;
  for (let group = i32(keepsStatics); group < GROUP_COUNT; group++) broadphase.trees[group].life = 0;
  broadphase.treeEdition = broadphase.statics.number;
  world.overlapIndex.forget();
}

function rebuild(world: World, tree: Tree, group: Group): void {
  const items = world.broadphase.items;
  items.clear();
  for (let slot = 0; slot < world.shapes.length; slot++) {
    const shape = world.shapes[slot];
    if (shape.has(ShapeFlag.Filed) && shape.group == group) items.add().set(slot, leafBoxOf(world, shape));
  }
  buildTree(tree, items);
}

function refit(world: World, tree: Tree): void {
  const nodes = tree.nodes.items;
  for (let index = tree.nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    for (let lane = 0; lane < 4; lane++) {
      const child = node.child(lane);
      if (child != VACANT) node.set(lane, child, child > 0 ? nodes[child].box : leafBoxOf(world, world.shapes[~child]));
    }
  }
}

function refresh(world: World, tree: ShapeTree, group: Group): void {
  if (tree.isLoose && tree.nodes.length > 1) tree.life -= tree.lifespan / REFITS_PER_BUILD;
  if (tree.isStale) rebuild(world, tree, group);
  else if (tree.isLoose) refit(world, tree);
  tree.isLoose = 0;
}

/** A group's tree, up to date. @inline */
export function treeOf(world: World, group: Group): Tree {
  const tree = world.broadphase.trees[group];
  if (tree.isLoose || tree.isStale) refresh(world, tree, group);
  return tree;
}

/** Appends to `broadphase.found` the shapes of a group that may overlap a box. */
export function collectShapes(world: World, group: Group, box: Box): void {
  const tree = treeOf(world, group);
  if (!tree.isEmpty) tree.collect(box, world.broadphase.found, world.workspace.stack);
}

/** Takes the trees' order, which is not state, out of what they found. Shell's sort. */
export function sortSlots(list: List<i32>): void {
  const slots = list.items;
  for (let gap = list.length; gap > 1;) {
    gap = gap / 3 + 1 - i32(gap == 3);
    for (let i = gap; i < list.length; i++) {
      const slot = slots[i];
      let at = i;
      for (; at >= gap && slots[at - gap] > slot; at -= gap) slots[at] = slots[at - gap];
      slots[at] = slot;
    }
  }
}
