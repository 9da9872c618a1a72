// Finds the shortest move that takes a party of bodies clear of the ground.
//
// The moves around it are divided into ever smaller squares. A square is dropped if it is no nearer than the best move
// so far, or if the party, moved to its middle, is deeper in the ground than the square is wide. So the work follows the
// lie of the ground, and not the number of its links.

import { grown, overlaps } from "../../math/box";
import { lengthOf } from "../../math/scalar";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { Body } from "../../physics/body";
import { isBuried, isSunk, isSunkInStatics, Touch } from "./fit";
import { Land } from "./land";
import { boxAt, unplaceBox } from "./terrain";

/** In cells: how far a body whose middle is in the open may be moved, besides its own size. Past that it is stuck. */
const SQUEEZE_LIMIT: f32 = 3;
/** In cells: how much longer a way counts if it leads off the map, where a body would fall for ever. */
const OFF_THE_MAP: f32 = 16;
/** In cells: how much farther than the nearest gap a place with room enough is looked for. */
const SEARCH_LIMIT: f32 = 32;
/** In slops: a way that would be shorter by less than this is not looked for. */
const PRECISION: f32 = 2;
/**
 * Passages that are a hair too narrow take very many squares to rule out. After this many, one that is smaller than
 * `HASTY_HALF_WIDTH`, in cells, is dropped unless its very middle is clear.
 */
const THOROUGH_SQUARES = 8192;
const HASTY_HALF_WIDTH: f32 = 0.2;
/** The share of its length to which a coordinate can be trusted, far from the origin. */
const ROUNDING: f32 = 1e-6;
/** The sine of the angle within which two surfaces make no corner. */
const PARALLEL: f32 = 0.01;
export const NOWHERE = f32.MAX_VALUE;

/** A move, in the world. */
@unmanaged
export class Way {
  x!: f32;
  y!: f32;
  /** Its length, or what it counts as; NOWHERE for none. */
  cost!: f32;

  /** @inline */
  offer(x: f32, y: f32, cost: f32): void {
    if (cost >= this.cost) return;
    this.x = x;
    this.y = y;
    this.cost = cost;
  }
}

/** The working state of a search. */
@unmanaged
export class Exit {
  /** The bodies that are to move. The first is the one that was found in the ground. */
  party!: List<i32>;
  /** To where the party is clear. */
  best!: Way;
  /** To where at least its middles are. */
  cramped!: Way;
  /** What the best way leaves it against. */
  touches!: List<Touch>;
  /** The last that a body was found to be in. */
  terrain!: i32;
  /** Of the terrain that it starts in. */
  cellSize!: f32;
  /** No way that costs more is looked at in this round. */
  horizon!: f32;
  squareCount!: i32;

  static create(arena: Arena): Exit {
    const exit = arena.record<Exit>(Keep.Scratch);
    exit.party = arena.list<i32>(Keep.Scratch);
    exit.best = arena.record<Way>(Keep.Scratch);
    exit.cramped = arena.record<Way>(Keep.Scratch);
    exit.touches = arena.list<Touch>(Keep.Scratch);
    return exit;
  }
}

/** Finds the party's `best` and `cramped` ways. One that is only squeezed has a best way of no length if it is stuck. */
export function findExit(land: Land, body: Body, isSqueezed: bool): void {
  const exit = land.exit;
  const best = exit.best;
  const cell = exit.cellSize;
  best.cost = isSqueezed ? 2 * body.reach + SQUEEZE_LIMIT * cell : NOWHERE;
  best.x = best.y = 0;
  exit.cramped.cost = NOWHERE;
  exit.squareCount = 0;
  for (let searched: f32 = 0; searched < min(best.cost, exit.cramped.cost + SEARCH_LIMIT * cell);) {
    searched = exit.horizon = max<f32>(searched * 2, cell);
    searchQuarters(land, body, 0, 0, searched);
  }
  if (best.x != 0 || best.y != 0) straighten(land, body);
}

/** Searches a square about `x, y`, nearest quarter first. */
function searchQuarters(land: Land, body: Body, x: f32, y: f32, halfWidth: f32): void {
  const half: f32 = 0.5 * halfWidth;
  const inX = x < 0 ? half : -half;
  const inY = y < 0 ? half : -half;
  const turn: f32 = abs(x) > abs(y) ? 1 : -1;
  searchSquare(land, body, x + inX, y + inY, half);
  searchSquare(land, body, x + turn * inX, y - turn * inY, half);
  searchSquare(land, body, x - turn * inX, y + turn * inY, half);
  searchSquare(land, body, x - inX, y - inY, half);
}

function searchSquare(land: Land, body: Body, x: f32, y: f32, halfWidth: f32): void {
  const exit = land.exit;
  const slop = land.world.settings.slop;
  if (leastCostOf(land, body, x, y, halfWidth) >= min(exit.best.cost - PRECISION * slop, exit.horizon)) return;
  const radius = f32(Math.SQRT2) * halfWidth;
  const isOpen = !isPartyBuried(land, x, y, 0);
  if (isOpen) exit.cramped.offer(x, y, leastCostOf(land, body, x, y, 0));
  else if (isPartyBuried(land, x, y, radius)) return;
  const isHasty = ++exit.squareCount > THOROUGH_SQUARES && halfWidth < HASTY_HALF_WIDTH * exit.cellSize;
  if ((isHasty && !isOpen) || isPartySunk(land, x, y, isHasty ? 0.5 * slop : radius + 0.5 * slop)) return;
  if (radius > max<f32>(0.5 * slop, ROUNDING * (abs(x) + abs(y)))) searchQuarters(land, body, x, y, halfWidth);
  else if (isOpen) exit.best.offer(x, y, leastCostOf(land, body, x, y, 0));
}

/** Makes the best way exact: straight out of the surface that it ends at, or as near to that as the others allow. */
function straighten(land: Land, body: Body): void {
  const settings = land.world.settings;
  const best = land.exit.best;
  const touches = land.exit.touches;
  touches.clear();
  isPartySunk(land, best.x, best.y, -settings.margin);
  if (touches.length == 0) return;
  let main = touches[0];
  for (let index = 1; index < touches.length; index++) if (touches[index].way > main.way) main = touches[index];

  let least = -NOWHERE;
  let most = NOWHERE;
  for (let index = 0; index < touches.length; index++) {
    const touch = touches[index];
    const lack = touch.way - main.way * (touch.normalX * main.normalX + touch.normalY * main.normalY);
    const gain = touch.normalY * main.normalX - touch.normalX * main.normalY;
    if (gain > PARALLEL) least = max(least, lack / gain);
    if (gain < -PARALLEL) most = min(most, lack / gain);
  }
  const aside = min(max<f32>(least, 0), most);
  const x = main.way * main.normalX - aside * main.normalY;
  const y = main.way * main.normalY + aside * main.normalX;
  if (leastCostOf(land, body, x, y, 0) > best.cost + settings.margin) return;
  if (isPartyBuried(land, x, y, 0) || isPartySunk(land, x, y, settings.slop)) return;
  best.x = x;
  best.y = y;
}

function isPartySunk(land: Land, dx: f32, dy: f32, depth: f32): bool {
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    const body = land.world.bodies[party[index]];
    if (isSunk(land, body, dx, dy, depth) || isSunkInStatics(land, body, dx, dy, depth)) return true;
  }
  return false;
}

function isPartyBuried(land: Land, dx: f32, dy: f32, depth: f32): bool {
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    if (isBuried(land, land.world.bodies[party[index]], dx, dy, depth)) return true;
  }
  return false;
}

/** No move in a square about `dx, dy` costs less. */
function leastCostOf(land: Land, body: Body, dx: f32, dy: f32, halfWidth: f32): f32 {
  const settings = land.world.settings;
  const length = lengthOf(max<f32>(abs(dx) - halfWidth, 0), max<f32>(abs(dy) - halfWidth, 0));
  if (isOnAMap(land, body.x + dx, body.y + dy, halfWidth) || !isOnAMap(land, body.x, body.y, 0)) return length;
  // What comes out above a map falls back on it.
  const gravity = lengthOf(settings.gravityX, settings.gravityY);
  const downX: f32 = gravity > 0 ? settings.gravityX / gravity : 0;
  const downY: f32 = gravity > 0 ? settings.gravityY / gravity : 0;
  const rise = max<f32>(-dx * downX - dy * downY, 0);
  const fallsBack = isOnAMap(land, body.x + dx + rise * downX, body.y + dy + rise * downY, halfWidth * f32(Math.SQRT2));
  return fallsBack ? length : length + OFF_THE_MAP * land.exit.cellSize;
}

function isOnAMap(land: Land, x: f32, y: f32, halfWidth: f32): bool {
  const square = grown(boxAt(x, y), halfWidth);
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (terrain.isSolid && overlaps(terrain.area, unplaceBox(terrain.pose, square))) return true;
  }
  return false;
}
