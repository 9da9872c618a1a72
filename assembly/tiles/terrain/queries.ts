// The terrains' share of a query. The physics finds the live patches, and these find the rest, and the insides.

import { Box, grown, union } from "../../math/box";
import { placeX, placeY, relativePose, unturnX, unturnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { BodyFlag } from "../../physics/body";
import { addHit, makeWayFor, nearestFraction } from "../../physics/queries/hits";
import { hitShape } from "../../physics/queries/rays";
import { aimDraft, castAtShape, overlapShape } from "../../physics/queries/shapes";
import { CHUNK_BITS, CHUNK_SIZE } from "../chunks";
import { Land } from "./land";
import { checkPatches, hullOfPiece, isInside, patchAt, walkPieces } from "./patches";
import { boxAt, firstX, firstY, isInRange, lastX, lastY, spanIn, Terrain, unplaceBox } from "./terrain";

/** A piece that is no shape has no slot, and loses every tie. */
const LAST = i32.MAX_VALUE;

const enum Search {
  NearestOnRay,
  AllOnRay,
  Cast,
  Overlap,
}

/** @inline */
function isFindable(land: Land, terrain: Terrain): bool {
  return (
    terrain.isAlive && !land.world.bodies[terrain.body].has(BodyFlag.Disabled) && land.world.filter.admits(terrain)
  );
}

/** Walks along a line of the world, a patch's length at a time, until nothing farther can matter. */
function search(land: Land, slot: i32, kind: Search, x: f32, y: f32, dx: f32, dy: f32, reach: f32): void {
  const world = land.world;
  const terrain = land.terrains[slot];
  const frame = world.bodies[terrain.body].pose;
  const start = relativePose(frame, boxAt(x, y));
  const line = f32x4(xOf(start), yOf(start), unturnX(frame, dx, dy), unturnY(frame, dx, dy));
  reach += terrain.near;
  const span = spanIn(line, grown(terrain.bounds, reach));
  if (xOf(span) > yOf(span)) return;
  const stride = (f32(CHUNK_SIZE) * terrain.cellSize) / lengthOf(dx, dy);
  const count = max(i32(ceil((yOf(span) - xOf(span)) / stride)), 1);
  const isNearestWanted = kind == Search.NearestOnRay || kind == Search.Cast;

  const passage = grown(union(pointOn(line, xOf(span)), pointOn(line, yOf(span))), reach);
  let searched = i32x4(0, 0, -1, -1);
  for (let n = 0; n < count; n++) {
    const from = xOf(span) + ((yOf(span) - xOf(span)) * f32(n)) / f32(count);
    const to = xOf(span) + ((yOf(span) - xOf(span)) * f32(n + 1)) / f32(count);
    if (isNearestWanted && from > nearestFraction(world)) return;
    const range = terrain.patchesIn(grown(union(pointOn(line, from), pointOn(line, to)), reach));
    for (let row = firstY(range); row <= lastY(range); row++) {
      for (let column = firstX(range); column <= lastX(range); column++) {
        if (isInRange(searched, column, row) || land.live.find(slot, column, row) != NONE) continue;
        const patch = patchAt(land, slot, column, row);
        for (let index = walkPieces(land, patch, passage); index != NONE; index = land.walk.next()) {
          const piece = land.pieces.all[patch.firstPiece + index];
          const met = spanIn(line, grown(piece.box, reach));
          if (xOf(met) > yOf(met) || (isNearestWanted && xOf(met) > nearestFraction(world))) continue;
          const hull = hullOfPiece(land, terrain, piece, land.hull);
          if (kind == Search.Overlap) overlapShape(world, terrain, LAST, hull);
          else if (kind == Search.Cast) castAtShape(world, terrain, LAST, hull);
          else hitShape(world, terrain, LAST, hull, x, y, dx, dy, kind == Search.AllOnRay);
        }
      }
    }
    searched = range;
  }
}

/** A line is x, y, dx, dy. @inline */
function pointOn(line: v128, fraction: f32): Box {
  return boxAt(xOf(line) + fraction * f32x4.extract_lane(line, 2), yOf(line) + fraction * f32x4.extract_lane(line, 3));
}

export function castRayAtLand(land: Land, x: f32, y: f32, dx: f32, dy: f32, findsAll: bool): void {
  checkPatches(land);
  for (let slot = 0; slot < land.terrains.length; slot++) {
    if (!isFindable(land, land.terrains[slot])) continue;
    search(land, slot, findsAll ? Search.AllOnRay : Search.NearestOnRay, x, y, dx, dy, 0);
  }
}

/** As the physics' `castRays`. */
export function castRaysAtLand(land: Land, count: i32): void {
  const world = land.world;
  for (let i = 0; i < count; i++) {
    const ray = world.rays[i];
    world.hits.clear();
    castRayAtLand(land, xOf(ray), yOf(ray), f32x4.extract_lane(ray, 2), f32x4.extract_lane(ray, 3), false);
    world.rays.items.from<f32>(i)[0] = world.hits.length > 0 ? world.hits[0].fraction : -1;
  }
}

function searchWithDraft(land: Land, kind: Search, x: f32, y: f32, angle: f32, dx: f32, dy: f32): void {
  const world = land.world;
  const draft = world.draft;
  const pose = aimDraft(world, x, y, angle, dx, dy);
  const middleX = placeX(pose, draft.middleX, draft.middleY);
  const middleY = placeY(pose, draft.middleX, draft.middleY);
  const reach = draft.reachFrom(draft.middleX, draft.middleY) + draft.radius;
  checkPatches(land);
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (!isFindable(land, terrain)) continue;
    const middle = relativePose(world.bodies[terrain.body].pose, boxAt(middleX, middleY));
    const length = lengthOf(dx, dy);
    if (!terrain.isSolid || !isInside(land, slot, xOf(middle), yOf(middle))) {
      search(land, slot, kind, middleX, middleY, dx, dy, reach);
    } else if (kind == Search.Overlap) {
      addHit(world, terrain, LAST, 0);
    } else if (length > 0 && makeWayFor(world, LAST, 0)) {
      addHit(world, terrain, LAST, 0).locate(middleX, middleY, -dx / length, -dy / length);
    }
  }
}

/** A shape that starts with its middle in the ground meets it at once. */
export function castDraftAtLand(land: Land, x: f32, y: f32, angle: f32, dx: f32, dy: f32): void {
  searchWithDraft(land, Search.Cast, x, y, angle, dx, dy);
}

export function overlapDraftWithLand(land: Land, x: f32, y: f32, angle: f32): void {
  searchWithDraft(land, Search.Overlap, x, y, angle, 0, 0);
}

/** Fills `land.edges` with the sides of a terrain's pieces, in its frame, that may be in a box of the world. */
export function listEdges(land: Land, slot: i32, left: f32, top: f32, right: f32, bottom: f32): void {
  const terrain = land.terrains[slot];
  const box = unplaceBox(land.world.bodies[terrain.body].pose, f32x4(left, top, right, bottom));
  const range = terrain.patchesIn(box);
  land.edges.clear();
  for (let y = firstY(range); y <= lastY(range); y++) {
    for (let x = firstX(range); x <= lastX(range); x++) {
      checkPatches(land);
      const patch = patchAt(land, slot, x, y);
      for (let index = walkPieces(land, patch, box); index != NONE; index = land.walk.next()) {
        const piece = land.pieces.all[patch.firstPiece + index];
        const points = land.pieces.pointsOf(piece);
        for (
          let at = piece.count == 2 ? 1 : 0, before = (at + piece.count - 1) % piece.count;
          at < piece.count;
          before = at++
        ) {
          land.edges.push(f32x4(points[before].x, points[before].y, points[at].x, points[at].y));
        }
      }
    }
  }
}

/** Whether any of a terrain's parts may reach into one of its map's cells. */
export function reachesCell(land: Land, slot: i32, column: i32, row: i32): bool {
  checkPatches(land);
  const patch = patchAt(land, slot, column >> CHUNK_BITS, row >> CHUNK_BITS);
  return ((patch.rows[row & (CHUNK_SIZE - 1)] >> u16(column & (CHUNK_SIZE - 1))) & 1) != 0;
}
