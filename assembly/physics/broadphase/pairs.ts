// The first phase of a step: a contact for every two solid shapes whose proxies have come to touch, and what sensors
// overlap.

import { Grid, MOVED } from "../../collision/grid";
import { Overlaps, searchGrid } from "../../collision/grid-search";
import { lanesOf } from "../../math/wide";
import { List } from "../../memory/list";
import { contactBetween, mayMeet, shorterList } from "../contacts/graph";
import { endUnseenOverlaps } from "../sensors/overlaps";
import { sense } from "../sensors/sensing";
import { Group, ShapeFlag } from "../shape";
import { World } from "../world";
import { forgetBurials, mustDrop } from "./heaps";
import { gatherProxies } from "./proxies";
import { sortSlots, treeOf, wakeAroundNewStatics } from "./trees";

/** More shapes than this around four proxies means that those are far apart. */
const SHARED_SEARCH_LIMIT = 12;

/** `first` is awake. */
function pair(world: World, first: i32, second: i32): void {
  const a = world.shapes[first];
  const b = world.shapes[second];
  if (!mayMeet(world, a, b)) return;
  if (a.isSensor || b.isSensor) {
    sense(world, a, b);
  } else if (mustDrop(world, a, b)) {
    world.settings.droppedPairs++;
  } else {
    contactBetween(world, first, second);
    return;
  }
  a.mark(ShapeFlag.Searching, true);
  if (b.group != Group.Static) b.mark(ShapeFlag.Searching, true);
}

function fetchAhead(world: World, grid: Grid, found: List<Overlaps>): i32 {
  const bodies = world.bodies.items;
  const shapes = world.shapes.items;
  const contacts = world.contacts.items;
  const ids = grid.id;
  let sum = 0;
  for (let i = 0; i < found.length; i++) {
    const a = bodies[shapes[ids[found[i].index] & ~MOVED].body];
    const b = bodies[shapes[ids[found[i].first + ctz(found[i].lanes)] & ~MOVED].body];
    // Slow neighbors mostly have their contact already, and the search for it starts here.
    sum += a.flags + b.flags + contacts[max(shorterList(a, b), 0) >> 1].shapeA;
  }
  return sum;
}

function pairAwakeShapes(world: World, grid: Grid): void {
  const found = world.broadphase.overlaps;
  for (let index = 0; index < grid.proxies.length;) {
    index = searchGrid(grid, index, found);
    world.workspace.fetched = fetchAhead(world, grid, found);
    for (let i = 0; i < found.length; i++) {
      const overlaps = found[i];
      const shape = grid.id[overlaps.index] & ~MOVED;
      for (let lanes = overlaps.lanes; lanes; lanes &= lanes - 1) {
        pair(world, shape, grid.id[overlaps.first + ctz(lanes)] & ~MOVED);
      }
    }
  }
}

/** Proposes each shape that the trees found to those of four proxies, from `first` on, that it touches. */
function pairFound(world: World, grid: Grid, first: i32, wanted: i32): void {
  const found = world.broadphase.found;
  sortSlots(found);
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    for (let lanes = wanted & grid.lanesTouching(first, shape.core, shape.proxyRadius); lanes; lanes &= lanes - 1) {
      pair(world, grid.id[first + ctz(lanes)] & ~MOVED, found[i]);
    }
  }
}

function pairWithResting(world: World, grid: Grid, group: Group, isFullSearch: bool): void {
  const tree = treeOf(world, group);
  if (tree.isEmpty) return;
  const found = world.broadphase.found;
  const stack = world.workspace.stack;
  const count = grid.proxies.length;

  for (let first = 0; first < count; first += 4) {
    let lanes = (isFullSearch ? 15 : lanesOf(grid.id.load4(first))) & ((1 << min(count - first, 4)) - 1);
    if (lanes == 0) continue;
    // Neighbors in the grid are mostly neighbors in space, so one search often serves all four.
    found.clear();
    if (tree.collectUpTo(grid.boxAroundFour(first), found, stack, SHARED_SEARCH_LIMIT)) {
      if (found.length > 0) pairFound(world, grid, first, lanes);
      continue;
    }
    for (; lanes; lanes &= lanes - 1) {
      found.clear();
      tree.collect(grid.boxAt(first + ctz(lanes)), found, stack);
      pairFound(world, grid, first, lanes & -lanes);
    }
  }
}

export function findPairs(world: World): void {
  const settings = world.settings;
  const hasNewStatics = settings.hasNewStatics != 0;
  if (hasNewStatics) wakeAroundNewStatics(world);

  forgetBurials(world);
  const isFullSearch = settings.isPairingUnfinished != 0;
  settings.isPairingUnfinished = 1;
  if (world.awakeBodies.length > 0) {
    const grid = world.broadphase.grid;
    const isAnyNew = gatherProxies(world, isFullSearch);
    if (isAnyNew || hasNewStatics) {
      grid.sort();
      if (isAnyNew) pairAwakeShapes(world, grid);
      pairWithResting(world, grid, Group.Static, hasNewStatics);
      pairWithResting(world, grid, Group.Asleep, false);
    }
    endUnseenOverlaps(world);
  }
  settings.hasNewStatics = settings.isPairingUnfinished = 0;
}
