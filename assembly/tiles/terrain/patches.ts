// The patches that have been traced. They follow from the state and are none themselves, so any query may trace more.

import { Hull, MAX_VERTICES } from "../../collision/hull";
import { Box, grown, overlaps } from "../../math/box";
import { xOf, yOf } from "../../math/pose";
import { div, mul, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { CHUNK_SIZE } from "../chunks";
import { gatherParts } from "./gather";
import { Land } from "./land";
import { Polygon, Polygons } from "./polygons";
import { boxAt, firstX, firstY, Form, isInRange, lastX, lastY, Range, rangeOf, Terrain } from "./terrain";

/** How many pieces, areas and patches are kept, besides those that are in use. About 5 MB of them. */
const SPARE = 32768;
/** How many patches queries may be using, however large those are. */
const PATCHES_IN_USE = 16;

/** What a terrain has in a square of 16 by 16 cells. */
@unmanaged
export class Patch {
  /** Its corner, twice. */
  corner!: Box;
  private rows0!: v128;
  private rows8!: v128;
  firstPiece!: i32;
  pieceCount!: i32;
  firstArea!: i32;
  areaCount!: i32;
  /** Roots in `land.trees`. */
  pieceTree!: i32;
  areaTree!: i32;
  isTraced!: i32;

  /** For each row, a bit for each cell that a part may reach into. @inline */
  get rows(): Span<u16> {
    return changetype<Span<u16>>(changetype<usize>(this) + offsetof<Patch>("rows0"));
  }

  /** What it counts for in the cache. @inline */
  get size(): i32 {
    return 1 + this.pieceCount + this.areaCount;
  }

  /** Whether any part may reach into a box. */
  mayHave(terrain: Terrain, box: Box): bool {
    const cells = cellsIn(terrain, sub(box, this.corner));
    let columns: u32 = 0;
    for (let row = firstY(cells); row <= lastY(cells); row++) columns |= this.rows[row];
    return (columns & columnsOf(cells)) != 0;
  }
}

/** The cells of a patch that a box touches, or else the nearest. */
function cellsIn(terrain: Terrain, box: Box): Range {
  const cells = rangeOf(div(box, mul(terrain.patchSize, f32x4.splat(1 / f32(CHUNK_SIZE)))));
  return i32x4.min_s(i32x4.max_s(cells, i32x4.splat(0)), i32x4.splat(CHUNK_SIZE - 1));
}

/** @inline */
function columnsOf(cells: Range): u32 {
  return (2 << lastX(cells)) - (1 << firstX(cells));
}

/** The record is good until another patch is traced. */
export function patchAt(land: Land, slot: i32, x: i32, y: i32): Patch {
  let index = land.traced.find(slot, x, y);
  if (index == NONE) {
    land.patches.reserve(land.patches.length + 1);
    index = land.traced.add(slot, x, y);
    land.patches.add();
  }
  const patch = land.patches[index];
  if (!patch.isTraced) trace(land, patch, slot, x, y);
  return patch;
}

function trace(land: Land, patch: Patch, slot: i32, x: i32, y: i32): void {
  const terrain = land.terrains[slot];
  patch.corner = mul(boxAt(f32(x), f32(y)), terrain.patchSize);
  const left = xOf(patch.corner);
  const top = yOf(patch.corner);
  const box = mul(f32x4(0, 0, 1, 1), terrain.patchSize);
  // A sensor is cut at the border. An outline must see past it.
  const window = terrain.form == Form.Areas ? box : grown(box, terrain.rim);
  const gathered = land.gathered;
  gathered.clear();
  gatherParts(land, slot, left, top, window);
  const ownCount = gathered.all.length;
  markCells(patch, terrain, gathered, box);

  patch.firstArea = land.areas.all.length;
  patch.firstPiece = land.pieces.all.length;
  for (let index = 0; index < ownCount; index++) {
    const part = gathered.all[index];
    if (terrain.form == Form.Areas) addConvex(land.pieces, gathered, part, left, top);
    else if (terrain.form == Form.Outline) addArea(land.areas, gathered, part);
  }
  if (terrain.form != Form.Areas && ownCount > 0) {
    for (let index = 0; index < land.terrains.length; index++) {
      const other = land.terrains[index];
      if (index == slot || !terrain.joins(other)) continue;
      const otherX = left + (xOf(terrain.pose) - xOf(other.pose));
      const otherY = top + (yOf(terrain.pose) - yOf(other.pose));
      if (overlaps(sub(other.bounds, boxAt(otherX, otherY)), window)) gatherParts(land, index, otherX, otherY, window);
    }
    land.outliner.findEdges(terrain, gathered, ownCount, box);
    land.outliner.edges.addLinks(land.pieces, left, top, f32(CHUNK_SIZE) * terrain.cellSize);
  }
  patch.areaCount = land.areas.all.length - patch.firstArea;
  patch.pieceCount = land.pieces.all.length - patch.firstPiece;
  patch.areaTree = land.areas.plant(patch.firstArea, patch.areaCount, land.trees);
  patch.pieceTree = land.pieces.plant(patch.firstPiece, patch.pieceCount, land.trees);
  patch.isTraced = 1;
  land.largestPatch = max(land.largestPatch, patch.size);
}

/** Starts `land.walk` through a patch's pieces, counted from its first, in a box of the terrain's frame. @inline */
export function walkPieces(land: Land, patch: Patch, box: Box): i32 {
  return land.walk.start(land.trees, patch.pieceTree, box);
}

function markCells(patch: Patch, terrain: Terrain, parts: Polygons, box: Box): void {
  for (let row = 0; row < CHUNK_SIZE; row++) patch.rows[row] = 0;
  for (let index = 0; index < parts.all.length; index++) {
    const part = parts.all[index];
    const inner = part.count > 2 ? grown(part.box, -0.25 * terrain.near) : part.box;
    if (!overlaps(inner, box)) continue;
    const cells = cellsIn(terrain, inner);
    for (let row = firstY(cells); row <= lastY(cells); row++) patch.rows[row] = patch.rows[row] | u16(columnsOf(cells));
  }
}

function addArea(areas: Polygons, parts: Polygons, part: Polygon): void {
  const points = parts.pointsOf(part);
  for (let at = 0; at < part.count; at++) areas.addPoint(points[at].x, points[at].y);
  areas.close(false);
}

/** Cutting may have left a convex part with more corners than a hull has. Those make a fan. */
function addConvex(pieces: Polygons, parts: Polygons, part: Polygon, x: f32, y: f32): void {
  const points = parts.pointsOf(part);
  for (let first = 1; first == 1 || first < part.count - 1; first += MAX_VERTICES - 2) {
    pieces.addPoint(x + points[0].x, y + points[0].y);
    const end = min(first + MAX_VERTICES - 1, part.count);
    for (let at = first; at < end; at++) pieces.addPoint(x + points[at].x, y + points[at].y);
    pieces.close(false);
  }
}

/** Spells a piece out in `hull`. */
export function hullOfPiece(land: Land, terrain: Terrain, piece: Polygon, hull: Hull): Hull {
  const xs = land.world.draftPoints.items;
  const ys = xs.from<f32>(MAX_VERTICES);
  const points = land.pieces.pointsOf(piece);
  const isLink = terrain.form != Form.Areas;
  for (let at = 0, count = isLink ? 4 : piece.count; at < count; at++) {
    xs[at] = points[at].x;
    ys[at] = points[at].y;
  }
  hull.build(xs, ys, piece.count, 0, isLink);
  return hull;
}

/** Whether a point of a solid terrain's frame is inside it. */
export function isInside(land: Land, slot: i32, x: f32, y: f32): bool {
  const terrain = land.terrains[slot];
  const point = boxAt(x, y);
  const range = terrain.patchesIn(point);
  if (lastX(range) < firstX(range)) return false;
  const patch = patchAt(land, slot, firstX(range), firstY(range));
  if (!patch.mayHave(terrain, point)) return false;
  const local = sub(point, patch.corner);
  for (let index = land.walk.start(land.trees, patch.areaTree, local); index != NONE; index = land.walk.next()) {
    if (land.areas.contains(land.areas.all[patch.firstArea + index], xOf(local), yOf(local))) return true;
  }
  return false;
}

/** Has the patches in a range traced again when they are next needed. */
export function forgetPatches(land: Land, slot: i32, range: Range): void {
  land.edition.resize(1);
  land.edition[0] = land.tracedEdition = ++land.lastEdition;
  const count = i64(lastX(range) - firstX(range) + 1) * i64(lastY(range) - firstY(range) + 1);
  if (count > i64(land.patches.length)) {
    for (let index = 0; index < land.patches.length; index++) {
      const place = land.traced.all[index];
      if (place.owner == slot && isInRange(range, place.x, place.y)) land.patches[index].isTraced = 0;
    }
    return;
  }
  for (let y = firstY(range); y <= lastY(range); y++) {
    for (let x = firstX(range); x <= lastX(range); x++) {
      const index = land.traced.find(slot, x, y);
      if (index != NONE) land.patches[index].isTraced = 0;
    }
  }
}

export function forgetAllPatches(land: Land): void {
  land.traced.clear();
  land.patches.clear();
  land.pieces.clear();
  land.areas.clear();
  land.trees.clear();
  land.allowance = land.largestPatch = 0;
  land.tracedEdition = land.edition.length > 0 ? land.edition[0] : 0;
}

/** Comes before any use of the patches. Drops them if a restore has changed the land, or if they have piled up. */
export function checkPatches(land: Land): void {
  const edition = land.edition.length > 0 ? land.edition[0] : 0;
  const count = land.patches.length + land.pieces.all.length + land.areas.all.length;
  if (count > SPARE + land.allowance) land.allowance = 2 * sizeOfLive(land) + PATCHES_IN_USE * land.largestPatch;
  if (edition != land.tracedEdition || count > SPARE + land.allowance) forgetAllPatches(land);
}

function sizeOfLive(land: Land): i32 {
  let size = 0;
  for (let at = 0; at < land.live.all.length; at++) {
    const place = land.live.all[at];
    const index = land.traced.find(place.owner, place.x, place.y);
    if (index != NONE) size += land.patches[index].size;
  }
  return size;
}
