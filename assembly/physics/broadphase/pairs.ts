// The first phase of a step: a contact for every two solid shapes whose proxies have come to touch, and what sensors
// overlap.

import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { contactBetween, mayMeet, shorterList } from "../contacts/graph";
import { sortContacts } from "../contacts/order";
import { endUnseenOverlaps } from "../sensors/overlaps";
import { sense } from "../sensors/sensing";
import { Group, ShapeFlag } from "../shape";
import { World } from "../world";
import { forgetBurials, mustDrop } from "./heaps";
import { gatherProxies, sortGrid } from "./gather";
import { continueSearch, Pair, shelfOf, startSearches } from "./search";
import { wakeAroundNewStatics } from "./trees";

/** Pairs whose records fit in the first-level cache together. */
const FETCHED_AT_ONCE = 32;
const MOST_FETCHED_LINKS = 12;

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

/** Walks the lists that `contactBetween` will, all at once, so that their cache misses overlap. */
function fetchAhead(world: World, pairs: Span<Pair>, count: i32): i32 {
  const bodies = world.bodies.items;
  const shapes = world.shapes.items;
  const contacts = world.contacts.items;
  const edges = world.workspace.stack;
  let sum = 0;
  let walking = 0;
  for (let i = 0; i < count; i++) {
    const a = bodies[shapes[pairs[i].first].body];
    const b = bodies[shapes[pairs[i].second].body];
    sum += a.flags + b.flags;
    const edge = shorterList(a, b);
    edges[walking] = edge;
    walking += i32(edge != NONE);
  }
  for (let round = 0; round < MOST_FETCHED_LINKS; round++) {
    count = walking;
    walking = 0;
    for (let i = 0; i < count; i++) {
      const edge = contacts[edges[i] >> 1].nextEdge(edges[i]);
      edges[walking] = edge;
      walking += i32(edge != NONE);
    }
  }
  return sum;
}

function pairAll(world: World, pairs: Span<Pair>, count: i32): void {
  for (let begin = 0; begin < count; begin += FETCHED_AT_ONCE) {
    const end = min(begin + FETCHED_AT_ONCE, count);
    world.workspace.fetched = fetchAhead(world, pairs.from<Pair>(begin), end - begin);
    for (let i = begin; i < end; i++) pair(world, pairs[i].first, pairs[i].second);
  }
}

/** The pairs come in the same order however far the searches got side by side. */
function pairSearched(world: World): void {
  const broadphase = world.broadphase;
  startSearches(world);
  for (let index = 0; index < broadphase.searches.length; index++) {
    const search = broadphase.searches[index];
    if (search.count > 0) pairAll(world, shelfOf(broadphase, index), search.count);
    while (!search.isDone) {
      continueSearch(world, search);
      pairAll(world, broadphase.pairs.items, search.count);
    }
  }
}

export function findPairs(world: World): void {
  const settings = world.settings;
  const broadphase = world.broadphase;
  sortContacts(world);
  if (settings.hasNewStatics) wakeAroundNewStatics(world);

  forgetBurials(world);
  broadphase.hasNewStatics = settings.hasNewStatics;
  broadphase.isFullSearch = settings.isPairingUnfinished;
  settings.isPairingUnfinished = 1;
  if (world.awakeBodies.length > 0) {
    const isAnyNew = gatherProxies(world);
    if ((isAnyNew || settings.hasNewStatics) && broadphase.grid.count > 0) {
      sortGrid(world);
      pairSearched(world);
    }
    endUnseenOverlaps(world);
  }
  settings.hasNewStatics = settings.isPairingUnfinished = 0;
}
