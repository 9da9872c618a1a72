// Makes shapes of the patches that are near a moving body, and drops those that no longer are. Which are live follows
// from the simulation alone, never from a query or a camera, so it is the same on every machine.

import { ALIGNED } from "../../collision/gap";
import { Manifold } from "../../collision/manifold";
import { Box, grown, overlaps, pointBox, swept, union } from "../../math/box";
import { mul, splat } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { reserveBodies } from "../../physics/bodies";
import { Body } from "../../physics/body";
import { proxiesTouch } from "../../physics/broadphase/proxies";
import { unfileShape } from "../../physics/broadphase/trees";
import { ContactFlag } from "../../physics/contacts/contact";
import { endTouch } from "../../physics/contacts/events";
import { destroyContact, contactBetween } from "../../physics/contacts/graph";
import { giveHull } from "../../physics/hulls";
import { addPiece as addToBody } from "../../physics/pieces";
import { wake } from "../../physics/sleep";
import { World } from "../../physics/world";
import { Land } from "./land";
import { hullOfPiece, Patch, patchAt, walkPieces } from "./patches";
import { boxAt, firstX, firstY, isInRange, lastX, lastY, Range, Terrain, unplaceBox } from "./terrain";

/** In margins: more than a proxy ever reaches past its shape's path. */
const LEEWAY: f32 = 8;

/** @inline */
function keyOf(x: i32, y: i32): u32 {
  return (u32(x) << 16) | u16(y);
}

/** All that a body has passed in the last step, or may in the next. @inline */
export function surroundingsOf(world: World, body: Body): Box {
  const path = union(pointBox(body.past), swept(pointBox(body.pose), mul(body.motion, splat(world.dt))));
  return grown(path, body.reach + LEEWAY * world.settings.margin);
}

/** Whether a body has stayed within the `surroundingsOf` that it began the step with. @inline */
export function hasStayed(world: World, body: Body): bool {
  const travel = abs(body.x - body.previousX) + abs(body.y - body.previousY);
  return travel < 0.5 * LEEWAY * world.settings.margin;
}

/** The patches in a box of the world. @inline */
function patchesNear(terrain: Terrain, box: Box): Range {
  return terrain.patchesIn(unplaceBox(terrain.pose, box));
}

/** Makes the patches in a box of the world live. */
export function cover(land: Land, box: Box): void {
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (!terrain.isEnabled || !overlaps(terrain.core, box)) continue;
    const range = patchesNear(terrain, box);
    for (let y = firstY(range); y <= lastY(range); y++) {
      for (let x = firstX(range); x <= lastX(range); x++)
        if (land.live.find(slot, x, y) == NONE) enliven(land, slot, x, y);
    }
  }
}

function enliven(land: Land, slot: i32, x: i32, y: i32): void {
  const patch = patchAt(land, slot, x, y);
  reserveFor(land, patch);
  land.live.add(slot, x, y);
  for (let index = 0; index < patch.pieceCount; index++) addPiece(land, slot, patch.firstPiece + index, keyOf(x, y));
}

function reserveFor(land: Land, patch: Patch): void {
  reserveBodies(land.world, 0, patch.pieceCount, patch.pieceCount);
  land.patchOfShape.reserve(land.world.shapes.capacity);
}

function addPiece(land: Land, slot: i32, piece: i32, key: u32): void {
  const world = land.world;
  const terrain = land.terrains[slot];
  hullOfPiece(land, terrain, land.pieces.all[piece], world.draft);
  addToBody(world, terrain.body, 0, land.materials[slot]);
  const body = world.bodies[terrain.body];
  body.outerRadius = max(body.outerRadius, world.draft.reachFrom(0, 0));
  while (land.patchOfShape.length <= body.firstShape) land.patchOfShape.push(0);
  land.patchOfShape[body.firstShape] = key;
}

/** Takes out the shape that follows `previous` on its body. */
function removePiece(world: World, slot: i32, previous: i32): void {
  const shape = world.shapes[slot];
  const body = world.bodies[shape.body];
  for (let edge = body.firstContact; edge != NONE;) {
    const contactSlot = edge >> 1;
    const contact = world.contacts[contactSlot];
    const other = contact.otherBody(edge);
    edge = contact.nextEdge(edge);
    if (contact.shapeA != slot && contact.shapeB != slot) continue;
    wake(world, other);
    endTouch(world, contact, world.ending);
    destroyContact(world, contactSlot);
  }

  if (previous == NONE) body.firstShape = shape.next;
  else world.shapes[previous].next = shape.next;
  unfileShape(world, slot);
  shape.flags = 0;
  giveHull(world, shape.hull);
  world.shapes.give(slot);
}

/** Brings the live patches in a range up to date. A piece that is as it was keeps its shape, and so its contacts. */
export function refresh(land: Land, slot: i32, range: Range): void {
  for (let index = 0; index < land.live.all.length; index++) {
    const place = land.live.all[index];
    if (place.owner == slot && isInRange(range, place.x, place.y)) refreshPatch(land, slot, place.x, place.y);
  }
}

function refreshPatch(land: Land, slot: i32, x: i32, y: i32): void {
  const world = land.world;
  const terrain = land.terrains[slot];
  const patch = patchAt(land, slot, x, y);
  const key = keyOf(x, y);
  reserveFor(land, patch);
  const isKept = land.marks;
  isKept.resize(patch.pieceCount);
  memory.fill(isKept.data, 0, patch.pieceCount);

  const body = world.bodies[terrain.body];
  const outdated = land.outdated;
  outdated.clear();
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    if (land.patchOfShape[at] == key && !keepIfAmong(land, terrain, patch, at)) outdated.push(at);
  }
  const firstOld = body.firstShape;
  for (let index = 0; index < patch.pieceCount; index++) {
    if (!isKept[index]) addPiece(land, slot, patch.firstPiece + index, key);
  }
  for (let index = 0; index < outdated.length; index++) handOver(world, outdated[index], firstOld);
  for (let at = body.firstShape, previous = NONE, index = 0; index < outdated.length;) {
    const next = world.shapes[at].next;
    if (at == outdated[index]) removePiece(world, outdated[index++], previous);
    else previous = at;
    at = next;
  }
}

/** Lets what touches an old link go on touching the new ones, before `firstOld` on its body, that lie along it. */
function handOver(world: World, old: i32, firstOld: i32): void {
  const body = world.bodies[world.shapes[old].body];
  const link = world.hulls[world.shapes[old].hull];
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const slot = edge >> 1;
    if (world.contacts[slot].shapeA != old || !world.contacts[slot].has(ContactFlag.Touching)) continue;
    const other = world.contacts[slot].shapeB;
    wake(world, world.shapes[other].body);
    for (let at = body.firstShape; at != firstOld; at = world.shapes[at].next) {
      const fresh = world.hulls[world.shapes[at].hull];
      const isAlong = fresh.normalX[0] * link.normalX[0] + fresh.normalY[0] * link.normalY[0] > ALIGNED;
      const heir =
        isAlong && proxiesTouch(world.shapes[at], world.shapes[other]) ? contactBetween(world, at, other) : NONE;
      if (heir == NONE || world.contacts[heir].has(ContactFlag.Touching)) continue;
      memory.copy(world.contacts.items.address(heir), world.contacts.items.address(slot), offsetof<Manifold>());
      world.contacts[heir].flags |= ContactFlag.Touching;
    }
  }
}

/** Marks the piece of a patch that equals a shape, if there is one. */
function keepIfAmong(land: Land, terrain: Terrain, patch: Patch, shape: i32): bool {
  const old = land.world.hulls[land.world.shapes[shape].hull];
  const corner = boxAt(old.x[0], old.y[0]);
  for (let index = walkPieces(land, patch, corner); index != NONE; index = land.walk.next()) {
    const piece = land.pieces.all[patch.firstPiece + index];
    const start = land.pieces.points[piece.first];
    if (land.marks[index] || start.x != old.x[0] || start.y != old.y[0]) continue;
    if (!old.equals(hullOfPiece(land, terrain, piece, land.hull))) continue;
    land.marks[index] = 1;
    return true;
  }
  return false;
}

/** Drops the live patches that no body is near, awake or not. */
export function retire(land: Land): void {
  const world = land.world;
  const live = land.live;
  const isNeeded = land.marks;
  isNeeded.resize(live.all.length);
  memory.fill(isNeeded.data, 0, isNeeded.length);
  for (let slot = 0; slot < world.bodies.length; slot++) {
    const body = world.bodies[slot];
    if (!body.isStatic) markNeeded(land, surroundingsOf(world, body));
  }

  const count = live.all.length;
  for (let index = count - 1; index >= 0; index--) if (!isNeeded[index]) live.remove(index);
  if (live.all.length == count) return;
  live.refile();
  for (let slot = 0; slot < land.terrains.length; slot++) if (land.terrains[slot].isAlive) removeStrays(land, slot);
}

function markNeeded(land: Land, box: Box): void {
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    // The extra cell spares a body that lingers at a border from making and dropping the same patch.
    const wider = grown(box, terrain.cellSize);
    if (!terrain.isAlive || !overlaps(terrain.core, wider)) continue;
    const range = patchesNear(terrain, wider);
    for (let y = firstY(range); y <= lastY(range); y++) {
      for (let x = firstX(range); x <= lastX(range); x++) {
        const index = land.live.find(slot, x, y);
        if (index != NONE) land.marks[index] = 1;
      }
    }
  }
}

/** Removes a terrain's shapes whose patches are not live. */
function removeStrays(land: Land, slot: i32): void {
  const world = land.world;
  for (let at = world.bodies[land.terrains[slot].body].firstShape, previous = NONE; at != NONE;) {
    const next = world.shapes[at].next;
    const key = land.patchOfShape[at];
    if (land.live.find(slot, i32(key) >> 16, i16(key)) != NONE) previous = at;
    else removePiece(world, at, previous);
    at = next;
  }
}

/** For a terrain whose shapes have gone with its body. */
export function forgetLive(land: Land, slot: i32): void {
  const live = land.live;
  for (let index = live.all.length - 1; index >= 0; index--) if (live.all[index].owner == slot) live.remove(index);
  live.refile();
}
