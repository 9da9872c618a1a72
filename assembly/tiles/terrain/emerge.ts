// Takes a body that is in solid ground out by the shortest way.
//
// Each link nearby suggests a place: just in front of it. From there the body is nudged off whatever else it overlaps,
// and the nearest place where it comes clear wins. Joined bodies go as one party, or each would take its own way.

import { measureGap } from "../../collision/gap";
import { Hull } from "../../collision/hull";
import { isBehindLink } from "../../collision/manifold";
import { grown, overlaps, pointBox, squaredOverhang } from "../../math/box";
import { placeX, placeY, Pose, relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { clampTo, lengthOf } from "../../math/scalar";
import { add } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { teleport } from "../../physics/bodies";
import { Body, BodyFlag } from "../../physics/body";
import { coreBoxOf } from "../../physics/broadphase/proxies";
import { collectShapes, sortSlots } from "../../physics/broadphase/trees";
import { passFilters } from "../../physics/contacts/graph";
import { Group, Shape, ShapeFlag } from "../../physics/shape";
import { Walk } from "./forest";
import { Land } from "./land";
import { cover, surroundingsOf } from "./live";
import { hullOfPiece, isInside, patchAt, walkPieces } from "./patches";
import { boxAt, firstX, firstY, lastX, lastY, Terrain, unplaceBox } from "./terrain";

const MAX_NUDGES = 6;
/** In cells: how far a body whose middle is in the open may be moved, besides its own size. Past that it is stuck. */
const SQUEEZE_LIMIT: f32 = 3;
/** In cells: how much longer a way counts if it leads off the map, where a body would fall for ever. */
const OFF_THE_MAP: f32 = 16;
/** In cells: how much farther than the nearest gap a place with room enough is looked for. */
const SEARCH_LIMIT: f32 = 32;
/** The most joined bodies that go as one. */
const LARGEST_PARTY = 32;
/** Meters a second. A body that goes without those joined to it comes out gradually, so as not to tear at them. */
const JOINTED_SPEED: f32 = 3;
const NOWHERE = f32.MAX_VALUE;

/** A move, in the world. */
@unmanaged
class Way {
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
  /** To where the body is clear. */
  best!: Way;
  /** To where at least its middle may be. */
  cramped!: Way;
  /** Off one thing that it overlaps. */
  nudge!: Way;
  /** The link that suggests a place. */
  link!: Hull;
  walk!: Walk;
  /** Of a terrain that it is in. */
  cellSize!: f32;

  static create(arena: Arena): Exit {
    const exit = arena.record<Exit>(Keep.Scratch);
    exit.party = arena.list<i32>(Keep.Scratch);
    exit.best = arena.record<Way>(Keep.Scratch);
    exit.cramped = arena.record<Way>(Keep.Scratch);
    exit.nudge = arena.record<Way>(Keep.Scratch);
    exit.link = arena.record<Hull>(Keep.Scratch);
    exit.walk = Walk.create(arena);
    return exit;
  }
}

/** A body that has moved to where it is has contacts to push it out, unless its middle is past them. */
export function emerge(land: Land, slot: i32, wasPut: bool): void {
  const world = land.world;
  const exit = land.exit;
  const body = world.bodies[slot];
  const isBuried = hasMiddleInside(land, body, body.pose);
  if (!isBuried && !(wasPut && findNudge(land, body, body.pose, world.settings.margin))) return;

  exit.party.clear();
  exit.party.push(slot);
  if (body.firstJoint != NONE && gatherParty(land)) {
    search(land, body, isBuried);
    if (exit.best.cost != NOWHERE) return moveParty(land, exit.best.x, exit.best.y);
  }
  exit.party.length = 1;
  search(land, body, isBuried);

  const way = exit.best.cost == NOWHERE ? exit.cramped : exit.best;
  const length = lengthOf(way.x, way.y);
  if (way.cost == NOWHERE || length == 0) return;
  const most = body.firstJoint == NONE ? length : JOINTED_SPEED * world.settings.meter * world.dt;
  const share = min<f32>(most / length, 1);
  moveParty(land, share * way.x, share * way.y);
  if (share == 1) return;
  // Nothing holds it up on the way.
  const sinking = min<f32>(body.vx * way.x + body.vy * way.y, 0) / (length * length);
  body.vx -= sinking * way.x;
  body.vy -= sinking * way.y;
}

/** Adds all that is joined to the party. Returns false if that is anchored, or too much. */
function gatherParty(land: Land): bool {
  const world = land.world;
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    const body = world.bodies[party[index]];
    if (!body.has(BodyFlag.Dynamic) || party.length > LARGEST_PARTY) return false;
    for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
      const other = world.joints[edge >> 1].otherBody(edge);
      let isNew = !world.bodies[other].has(BodyFlag.Disabled);
      for (let known = 0; isNew && known < party.length; known++) isNew = party[known] != other;
      if (isNew) party.push(other);
    }
  }
  return true;
}

function moveParty(land: Land, dx: f32, dy: f32): void {
  if (dx == 0 && dy == 0) return;
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    const body = land.world.bodies[party[index]];
    teleport(land.world, party[index], body.x + dx, body.y + dy, body.angle);
    // Its own turn in this step may be past.
    cover(land, surroundingsOf(land.world, body));
  }
}

/** Finds the party's `best` and `cramped` ways, by the links around its first body. */
function search(land: Land, body: Body, isBuried: bool): void {
  const exit = land.exit;
  const cell = exit.cellSize;
  exit.best.cost = isBuried ? NOWHERE : 2 * body.reach + SQUEEZE_LIMIT * cell;
  exit.best.x = exit.best.y = 0;
  exit.cramped.cost = NOWHERE;
  if (!isBuried) tryPlace(land, body, 0, 0);
  for (let radius = cell, searched: f32 = 0; searched < exit.best.cost; searched = radius, radius *= 2) {
    if (searched > exit.cramped.cost + SEARCH_LIMIT * cell || !tryLinksWithin(land, body, radius)) break;
  }
}

/** @inline */
function isGroundFor(land: Land, terrain: Terrain, shape: Shape): bool {
  return terrain.isSolid && !shape.has(ShapeFlag.Sensor | ShapeFlag.OneWay) && passFilters(land.world, terrain, shape);
}

function hasMiddleInside(land: Land, body: Body, pose: Pose): bool {
  const shapes = land.world.shapes;
  for (let at = body.firstShape; at != NONE; at = shapes[at].next) {
    const shape = shapes[at];
    const middle = boxAt(placeX(pose, shape.x, shape.y), placeY(pose, shape.x, shape.y));
    for (let slot = 0; slot < land.terrains.length; slot++) {
      const terrain = land.terrains[slot];
      if (!overlaps(terrain.core, middle) || !isGroundFor(land, terrain, shape)) continue;
      const local = relativePose(terrain.pose, middle);
      if (!isInside(land, slot, xOf(local), yOf(local))) continue;
      land.exit.cellSize = terrain.cellSize;
      return true;
    }
  }
  return false;
}

/** Whether a body at a pose is more than `depth` into any link. If so, `exit.nudge` is the least move off one. */
function findNudge(land: Land, body: Body, pose: Pose, depth: f32): bool {
  const world = land.world;
  land.exit.nudge.cost = NOWHERE;
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    const shape = world.shapes[at];
    for (let slot = 0; slot < land.terrains.length; slot++) {
      const terrain = land.terrains[slot];
      if (!isGroundFor(land, terrain, shape) || !overlaps(terrain.core, grown(pointBox(pose), body.reach))) continue;
      nudgeOffTerrain(land, slot, shape, relativePose(terrain.pose, pose), depth);
    }
  }
  return land.exit.nudge.cost != NOWHERE;
}

/** `pose` is in the terrain's frame. */
function nudgeOffTerrain(land: Land, slot: i32, shape: Shape, pose: Pose, depth: f32): void {
  const world = land.world;
  const workspace = world.workspace;
  const terrain = land.terrains[slot];
  const box = grown(coreBoxOf(world, shape, pose), shape.radius - depth);
  const range = terrain.patchesIn(box);
  for (let y = firstY(range); y <= lastY(range); y++) {
    for (let x = firstX(range); x <= lastX(range); x++) {
      const patch = patchAt(land, slot, x, y);
      if (!patch.mayHave(terrain, box)) continue;
      for (let index = walkPieces(land.walk, land, patch, box); index != NONE; index = land.walk.next()) {
        const piece = land.pieces.all[patch.firstPiece + index];
        const link = hullOfPiece(land, terrain, piece, land.hull);
        const hull = workspace.hullB.place(world.hullOf(shape, workspace.hullB), pose);
        const overlap = -measureGap(workspace.gap, link, hull, world.settings.tolerance);
        if (overlap <= depth) continue;

        // The shortest way off a link may be along it, or through it, and so farther into the ground.
        const gap = workspace.gap;
        const isOutward = gap.normalX * link.normalX[0] + gap.normalY * link.normalY[0] > 0.1;
        const isTrue = isOutward && !isBehindLink(link, hull.middleX, hull.middleY);
        const length = isTrue ? overlap : depthBehind(link, hull);
        const dx = length * (isTrue ? gap.normalX : link.normalX[0]);
        const dy = length * (isTrue ? gap.normalY : link.normalY[0]);
        land.exit.nudge.offer(turnX(terrain.pose, dx, dy), turnY(terrain.pose, dx, dy), length);
        land.exit.cellSize = terrain.cellSize;
      }
    }
  }
}

/** As `findNudge`, for the static solids that the game has made itself. */
function findNudgeOffStatics(land: Land, body: Body, pose: Pose, depth: f32): bool {
  const world = land.world;
  const workspace = world.workspace;
  const found = world.broadphase.found;
  found.clear();
  collectShapes(world, Group.Static, grown(pointBox(pose), body.reach));
  sortSlots(found);
  land.exit.nudge.cost = NOWHERE;
  for (let index = 0; index < found.length; index++) {
    const other = world.shapes[found[index]];
    const obstacle = world.hullOf(other, workspace.hullA);
    if (obstacle.isLink || other.has(ShapeFlag.Sensor | ShapeFlag.OneWay)) continue;
    const frame = world.bodies[other.body].pose;
    for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
      const shape = world.shapes[at];
      if (shape.isSensor || !passFilters(world, other, shape)) continue;
      const hull = workspace.hullB.place(world.hullOf(shape, workspace.hullB), relativePose(frame, pose));
      const overlap = -measureGap(workspace.gap, obstacle, hull, world.settings.tolerance);
      const dx = overlap * workspace.gap.normalX;
      const dy = overlap * workspace.gap.normalY;
      if (overlap > depth) land.exit.nudge.offer(turnX(frame, dx, dy), turnY(frame, dx, dy), overlap);
    }
  }
  return land.exit.nudge.cost != NOWHERE;
}

/** How far a hull reaches from a point, in a direction. */
function reachAlong(hull: Hull, x: f32, y: f32, alongX: f32, alongY: f32): f32 {
  let reach = -NOWHERE;
  for (let at = 0; at < i32(hull.count); at++)
    reach = max(reach, (hull.x[at] - x) * alongX + (hull.y[at] - y) * alongY);
  return reach + hull.radius;
}

/** @inline */
function depthBehind(link: Hull, hull: Hull): f32 {
  return reachAlong(hull, link.x[0], link.y[0], -link.normalX[0], -link.normalY[0]);
}

/** Tries what each link within a radius suggests. Returns whether there may be more beyond. */
function tryLinksWithin(land: Land, body: Body, radius: f32): bool {
  const around = grown(pointBox(body.pose), radius + body.reach);
  const walk = land.exit.walk;
  let isMoreBeyond = false;
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (!terrain.isSolid) continue;
    if (squaredOverhang(around, terrain.core) > 0) isMoreBeyond = true;
    const box = unplaceBox(terrain.pose, around);
    const range = terrain.patchesIn(box);
    for (let y = firstY(range); y <= lastY(range); y++) {
      for (let x = firstX(range); x <= lastX(range); x++) {
        const patch = patchAt(land, slot, x, y);
        const first = patch.firstPiece;
        for (let index = walkPieces(walk, land, patch, box); index != NONE; index = walk.next())
          tryLink(land, body, terrain, hullOfPiece(land, terrain, land.pieces.all[first + index], land.exit.link));
      }
    }
  }
  return isMoreBeyond;
}

/** Tries the places that put the party's first body in front of a link, then its first two, and so on. */
function tryLink(land: Land, first: Body, terrain: Terrain, link: Hull): void {
  const world = land.world;
  const party = land.exit.party;
  const alongX = -link.normalY[0];
  const alongY = link.normalX[0];
  let depth = -NOWHERE;
  let ahead = -NOWHERE;
  let behind = -NOWHERE;
  for (let index = 0; index < party.length; index++) {
    const body = world.bodies[party[index]];
    const pose = relativePose(terrain.pose, body.pose);
    const tried = max<f32>(depth, 0);
    for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
      const shape = world.shapes[at];
      if (!isGroundFor(land, terrain, shape)) continue;
      const hull = world.workspace.hullB.place(world.hullOf(shape, world.workspace.hullB), pose);
      depth = max(depth, depthBehind(link, hull));
      ahead = max(ahead, reachAlong(hull, link.x[0], link.y[0], alongX, alongY));
      behind = max(behind, reachAlong(hull, link.x[0], link.y[0], -alongX, -alongY));
    }
    if (depth <= tried) continue;

    // Straight out, if that leaves it over the link. Otherwise to the link's nearer end.
    const middle: f32 = 0.5 * (ahead - behind);
    const isOver = ahead > world.settings.margin && link.length[0] + behind > world.settings.margin;
    const shift: f32 = isOver ? 0 : clampTo(middle, 0, link.length[0]) - middle;
    const dx = depth * link.normalX[0] + shift * alongX;
    const dy = depth * link.normalY[0] + shift * alongY;
    if (lengthOf(dx, dy) < land.exit.best.cost)
      tryPlace(land, first, turnX(terrain.pose, dx, dy), turnY(terrain.pose, dx, dy));
  }
}

function tryPlace(land: Land, body: Body, dx: f32, dy: f32): void {
  const exit = land.exit;
  exit.cramped.offer(dx, dy, costOf(land, body, dx, dy));
  for (let nudges = 0; nudges <= MAX_NUDGES; nudges++) {
    const shift = f32x4(dx, dy, 0, 0);
    if (!findPartyNudge(land, shift)) {
      if (!isPartyBuried(land, shift)) exit.best.offer(dx, dy, costOf(land, body, dx, dy));
      return;
    }
    dx += exit.nudge.x;
    dy += exit.nudge.y;
  }
}

function findPartyNudge(land: Land, shift: v128): bool {
  const slop = land.world.settings.slop;
  for (let index = 0; index < land.exit.party.length; index++) {
    const body = land.world.bodies[land.exit.party[index]];
    const pose = add(body.pose, shift);
    if (findNudge(land, body, pose, slop) || findNudgeOffStatics(land, body, pose, slop)) return true;
  }
  return false;
}

function isPartyBuried(land: Land, shift: v128): bool {
  for (let index = 0; index < land.exit.party.length; index++) {
    const body = land.world.bodies[land.exit.party[index]];
    if (hasMiddleInside(land, body, add(body.pose, shift))) return true;
  }
  return false;
}

function costOf(land: Land, body: Body, dx: f32, dy: f32): f32 {
  const settings = land.world.settings;
  const length = lengthOf(dx, dy);
  const isUpward =
    -(dx * settings.gravityX + dy * settings.gravityY) > 0.5 * length * lengthOf(settings.gravityX, settings.gravityY);
  const isLost = !isUpward && isOnAMap(land, body.x, body.y) && !isOnAMap(land, body.x + dx, body.y + dy);
  return isLost ? length + OFF_THE_MAP * land.exit.cellSize : length;
}

function isOnAMap(land: Land, x: f32, y: f32): bool {
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (terrain.isSolid && overlaps(terrain.area, unplaceBox(terrain.pose, boxAt(x, y)))) return true;
  }
  return false;
}
