// Flow fields: one search from the goals outwards, which leaves every node knowing its next step.

import { NONE } from "../memory/pool";
import { Navigation } from "./navigation";
import { STRAY } from "./path";
import { beginSearch, costOfMark, FLOOD_BUCKET_BITS, HERE, Search, UNREACHED_BYTE } from "./search";
import { addStretch, removeStretch } from "./stretch";
import { footingOf } from "./footing";

/** @host */
export const MAX_GOALS = 64;
/** The budget of a field that is always built in one go. @host */
export const UNLIMITED = 0x7fffffff;

@unmanaged
export class Goal {
  x!: f32;
  y!: f32;
  node!: i32;
}

@unmanaged
export class Field {
  /** NONE in a free slot. */
  grid!: i32;
  radius!: f32;
  /** The cost beyond which it does not reach. */
  range!: i32;
  /** Nodes for each step. */
  budget!: i32;
  goalCount!: i32;
  /** Where its marks begin. With a budget it has two sets: one that is followed, and a draft of the next. */
  followed!: i32;
  draft!: i32;
  /** The bucket at which the draft goes on, or NONE if none is being built. */
  frontier!: i32;
  /** The goals or the costs have changed since the latest draft began. */
  isStale!: i32;
}

/** @inline */
function markCountOf(navigation: Navigation, grid: i32, budget: i32): i32 {
  return navigation.grids[grid].cellCount * (budget == UNLIMITED ? 1 : 2);
}

export function addField(navigation: Navigation, grid: i32, radius: f32, range: i32, budget: i32): i32 {
  const count = markCountOf(navigation, grid, budget);
  navigation.marks.reserve(navigation.marks.length + count);
  navigation.goals.reserve(navigation.goals.length + MAX_GOALS);
  const slot = navigation.fields.take();
  addStretch(navigation.goals, navigation.fields.length * MAX_GOALS - navigation.goals.length, 0);
  const field = navigation.fields[slot];
  field.grid = grid;
  field.radius = radius;
  field.range = range;
  field.budget = budget;
  field.followed = addStretch(navigation.marks, count, UNREACHED_BYTE);
  field.draft = field.followed + count - navigation.grids[grid].cellCount;
  field.frontier = NONE;
  return slot;
}

export function removeField(navigation: Navigation, slot: i32): void {
  const fields = navigation.fields;
  const first = min(fields[slot].followed, fields[slot].draft);
  const count = markCountOf(navigation, fields[slot].grid, fields[slot].budget);
  removeStretch(navigation.marks, first, count);
  fields[slot].grid = NONE;
  fields.give(slot);
  for (let other = 0; other < fields.length; other++) {
    if (fields[other].followed < first + count) continue;
    fields[other].followed -= count;
    fields[other].draft -= count;
  }
  const followers = navigation.followers;
  for (let body = 0; body < followers.length; body++) if (followers[body].field == slot) followers[body].field = NONE;
}

/** `goalsSet` must follow the last of them. */
export function setGoal(navigation: Navigation, slot: i32, index: i32, x: f32, y: f32): void {
  const field = navigation.fields[slot];
  const footing = footingOf(navigation, field.grid, field.radius);
  const goal = navigation.goals[slot * MAX_GOALS + index];
  const node = footing.nearestNode(footing.localX(x), footing.localY(y), STRAY);
  if (node != goal.node) field.isStale = 1;
  goal.x = x;
  goal.y = y;
  goal.node = node;
}

export function goalsSet(navigation: Navigation, slot: i32, count: i32): void {
  const field = navigation.fields[slot];
  if (count != field.goalCount) field.isStale = 1;
  field.goalCount = count;
  if (field.budget == UNLIMITED) buildField(navigation, slot);
}

export function isFieldReady(navigation: Navigation, slot: i32): bool {
  return !navigation.fields[slot].isStale && navigation.fields[slot].frontier == NONE;
}

function seedGoals(navigation: Navigation, slot: i32, search: Search): void {
  const footing = search.footing;
  memory.fill(search.marks.address(0), UNREACHED_BYTE, usize(footing.width * footing.height) << 2);
  for (let index = 0; index < navigation.fields[slot].goalCount; index++) {
    const goal = navigation.goals[slot * MAX_GOALS + index];
    goal.node = footing.nearestNode(footing.localX(goal.x), footing.localY(goal.y), STRAY);
    if (goal.node == NONE) continue;
    search.marks[goal.node] = HERE;
    search.seed(goal.node);
  }
}

/** The nodes that wait are no part of the state, since the marks say which they are. */
function seedFrontier(search: Search, field: Field): void {
  const marks = search.marks;
  const least = field.frontier << FLOOD_BUCKET_BITS;
  const span = u32(field.range - least);
  search.bucket = field.frontier;
  for (let node = 0, count = search.footing.width * search.footing.height; node < count; node++) {
    if (u32(costOfMark(marks[node]) - least) <= span) search.seed(node);
  }
}

/** Spends a step's budget. A draft is finished before the next begins, or a goal that keeps moving would starve it. */
export function buildField(navigation: Navigation, slot: i32): void {
  if (isFieldReady(navigation, slot)) return;
  const field = navigation.fields[slot];
  const footing = footingOf(navigation, field.grid, field.radius);
  const search = beginSearch(navigation, footing, navigation.marks.items.from<i32>(field.draft), false);
  if (field.frontier != NONE) seedFrontier(search, field);
  else {
    seedGoals(navigation, slot, search);
    field.isStale = 0;
  }
  field.frontier = search.flood(field.budget, field.range) ? NONE : search.bucket;
  if (field.frontier != NONE) return;
  const finished = field.draft;
  field.draft = field.followed;
  field.followed = finished;
}
