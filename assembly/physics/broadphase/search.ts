// Finds the pairs of shapes whose proxies have come to touch. A contact lasts for as long as its proxies touch, so two
// that touched at the last search have theirs already, or may not have one, and are passed over without a look at them.

import { MOVED } from "../../collision/grid";
import { mostOverlaps, searchGrid } from "../../collision/grid-search";
import { lanesOf } from "../../math/wide";
import { Span } from "../../memory/span";
import { forRange, Job } from "../jobs";
import { Group } from "../shape";
import { countWorkspaces, workspaceAt } from "../threads/team";
import { Workspace } from "../workspace";
import { World } from "../world";
import { Broadphase } from "./broadphase";
import { sortSlots, treeOf } from "./trees";

const PROXIES_IN_A_SEARCH = 256;
/** The pairs that a search has room for while others run beside it. */
const SHELF = 512;
/** More shapes than this around four proxies means that those are far apart. */
const SHARED_SEARCH_LIMIT = 12;

/** What a search looks among, in this order. */
const enum Stage {
  Awake,
  Static,
  Asleep,
  Done,
}

/** Two shapes, of which the first is awake. */
@unmanaged
export class Pair {
  first!: i32;
  second!: i32;
}

/** The search for the pairs of a run of sorted proxies. It stops when it runs out of room, and can go on from there. */
@unmanaged
export class Search {
  begin!: i32;
  end!: i32;
  stage!: Stage;
  index!: i32;
  pairs!: Span<Pair>;
  count!: i32;
  room!: i32;
  /** Keeps threads off each other's cache lines. */
  private padding!: v128;
  private morePadding!: v128;

  /** @inline */
  get isDone(): bool {
    return this.stage == Stage.Done;
  }
}

/** Each of these appends what a few proxies find, and returns the index to go on from, or -1 for lack of room. */
function searchAwake(world: World, workspace: Workspace, search: Search): i32 {
  const grid = world.broadphase.grid;
  const next = searchGrid(grid, search.index, search.end, workspace.overlaps);
  const found = workspace.overlaps.items;
  const former = grid.former;
  // Without a branch, as most are known.
  let fresh = 0;
  for (let i = 0, length = workspace.overlaps.length; i < length; i++) {
    const index = found[i].index;
    const first = found[i].first;
    const lanes = found[i].lanes & ~former.lanesTouchingOwn(first, index);
    found[fresh].index = index;
    found[fresh].first = first;
    found[fresh].lanes = lanes;
    fresh += (lanes + 15) >> 4;
  }
  if (search.count + 4 * fresh > search.room) return -1;

  const ids = grid.id;
  let count = search.count;
  for (let i = 0; i < fresh; i++) {
    for (let lanes = found[i].lanes; lanes; lanes &= lanes - 1) {
      const pair = search.pairs[count++];
      pair.first = ids[found[i].index] & ~MOVED;
      pair.second = ids[found[i].first + ctz(lanes)] & ~MOVED;
    }
  }
  search.count = count;
  return next;
}

/** Pairs each shape that a tree found with those of four proxies that it touches. Returns whether there was room. */
function takeFound(world: World, workspace: Workspace, search: Search, wanted: i32): bool {
  const grid = world.broadphase.grid;
  const found = workspace.found;
  if (search.count + popcnt(wanted) * found.length > search.room) return false;
  // Falling asleep changes a proxy with no search, so only static shapes can be known.
  const mayBeKnown = search.stage == Stage.Static && !world.broadphase.hasNewStatics;
  const first = search.index;
  if (found.length > 1) sortSlots(found);
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    let lanes = wanted & grid.present.lanesTouching(first, shape.core, shape.proxyRadius);
    if (mayBeKnown) lanes &= ~grid.former.lanesTouching(first, shape.core, shape.proxyRadius);
    for (; lanes; lanes &= lanes - 1) {
      const pair = search.pairs[search.count++];
      pair.first = grid.id[first + ctz(lanes)] & ~MOVED;
      pair.second = found[i];
    }
  }
  return true;
}

function searchResting(world: World, workspace: Workspace, search: Search): i32 {
  const broadphase = world.broadphase;
  const grid = broadphase.grid;
  const isStatic = search.stage == Stage.Static;
  const tree = broadphase.trees[isStatic ? Group.Static : Group.Asleep];
  if (tree.isEmpty) return search.end;
  const first = search.index;
  const found = workspace.found;
  const moved = isStatic && broadphase.hasNewStatics ? 15 : lanesOf(grid.id.load4(first));
  let lanes = moved & ((1 << min(search.end - first, 4)) - 1);
  if (lanes == 0) return first + 4;

  // Neighbors in the grid are mostly neighbors in space, so one search often serves all four.
  found.clear();
  if (tree.collectUpTo(grid.present.boxAroundFour(first), found, workspace.stack, SHARED_SEARCH_LIMIT)) {
    return found.length == 0 || takeFound(world, workspace, search, lanes) ? first + 4 : -1;
  }
  for (; lanes; lanes &= lanes - 1) {
    found.clear();
    tree.collect(grid.present.boxAt(first + ctz(lanes)), found, workspace.stack);
    if (!takeFound(world, workspace, search, lanes & -lanes)) return -1;
  }
  return first + 4;
}

/** Fills `pairs` with all that is left, or as much as fits. */
function runSearch(world: World, workspace: Workspace, search: Search, pairs: Span<Pair>, room: i32): void {
  search.pairs = pairs;
  search.room = room;
  search.count = 0;
  while (!search.isDone) {
    const count = search.count;
    const isAwake = search.stage == Stage.Awake;
    const next = isAwake ? searchAwake(world, workspace, search) : searchResting(world, workspace, search);
    if (next < 0) {
      search.count = count;
      return;
    }
    search.index = next < search.end ? next : search.begin;
    if (next >= search.end) search.stage++;
  }
}

/** @inline */
export function shelfOf(broadphase: Broadphase, index: i32): Span<Pair> {
  return broadphase.shelved.items.from<Pair>(index * SHELF);
}

/** A job, over searches. */
export function searchRange(world: World, workspace: Workspace, begin: i32, end: i32): void {
  const broadphase = world.broadphase;
  for (let i = begin; i < end; i++) runSearch(world, workspace, broadphase.searches[i], shelfOf(broadphase, i), SHELF);
}

/** Sets the searches up and, if there are threads to share them, runs each as far as its shelf allows. */
export function startSearches(world: World): void {
  const broadphase = world.broadphase;
  const grid = broadphase.grid;
  treeOf(world, Group.Static);
  treeOf(world, Group.Asleep);
  for (let index = countWorkspaces(world) - 1; index >= 0; index--) {
    workspaceAt(world, index).overlaps.reserve(mostOverlaps(grid));
    workspaceAt(world, index).found.reserve(world.shapes.count);
  }

  broadphase.searches.clear();
  for (let begin = 0; begin < grid.count; begin += PROXIES_IN_A_SEARCH) {
    const search = broadphase.searches.add();
    search.begin = search.index = begin;
    search.end = min(begin + PROXIES_IN_A_SEARCH, grid.count);
  }
  if (world.threads == 1) return;
  broadphase.shelved.reserve(broadphase.searches.length * SHELF);
  forRange(world, Job.SearchPairs, broadphase.searches.length);
}

/** On the main thread: leaves a search's next pairs in `broadphase.pairs`. */
export function continueSearch(world: World, search: Search): void {
  const pairs = world.broadphase.pairs;
  for (pairs.reserve(SHELF); ; pairs.reserve(2 * pairs.capacity)) {
    runSearch(world, world.workspace, search, pairs.items, pairs.capacity);
    if (search.count > 0 || search.isDone) return;
  }
}
