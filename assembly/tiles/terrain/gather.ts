// Collects the parts that a terrain's tiles and objects have in a window.

import { Box, grown } from "../../math/box";
import { add, div, sub } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { sortSlots } from "../../physics/broadphase/trees";
import { CHUNK_BITS, CHUNK_SIZE } from "../chunks";
import { cosOfTurns, FLIP_X, FLIP_Y, TILE_MASK, TURN_SHIFT } from "../sheet";
import { Land } from "./land";
import { Filling, Member, Stencil } from "./stencils";
import { boxAt, firstX, firstY, lastX, lastY, Range, rangeOf, Terrain } from "./terrain";

/** Adds to `land.gathered`. They and `window` count from the point `x, y` of the terrain's frame. */
export function gatherParts(land: Land, slot: i32, x: f32, y: f32, window: Box): void {
  const terrain = land.terrains[slot];
  const stencils = land.stencils;
  const stencil = stencils.all[slot];
  for (let index = 0; index < stencil.memberCount; index++) {
    const member = stencils.members[stencil.firstMember + index];
    const cellSize = f32x4(member.cellWidth, member.cellHeight, member.cellWidth, member.cellHeight);
    const cells = rangeOf(div(sub(grown(window, stencil.overhang), boxAt(member.x - x, member.y - y)), cellSize));
    const chunks = i32x4.shr_s(cells, CHUNK_BITS);
    for (let chunkY = firstY(chunks); chunkY <= lastY(chunks); chunkY++) {
      for (let chunkX = firstX(chunks); chunkX <= lastX(chunks); chunkX++) {
        const corner = i32x4.shl(i32x4(chunkX, chunkY, chunkX, chunkY), CHUNK_BITS);
        const within = i32x4.min_s(i32x4.max_s(i32x4.sub(cells, corner), i32x4.splat(0)), i32x4.splat(CHUNK_SIZE - 1));
        const left = f32(firstX(corner)) * member.cellWidth - x + member.x;
        const top = f32(firstY(corner)) * member.cellHeight - y + member.y;
        const chunk = land.tiles.chunkAt(member.sheet, chunkX, chunkY);
        if (chunk) gatherChunk(land, slot, member, changetype<Span<u32>>(chunk), within, left, top, window);
      }
    }
  }
  gatherObjects(land, terrain, stencil, x, y, window);
}

function gatherObjects(land: Land, terrain: Terrain, stencil: Stencil, x: f32, y: f32, window: Box): void {
  const parts = land.stencils.parts;
  const trees = land.stencils.trees;
  if (stencil.objectTree == NONE) stencil.objectTree = parts.plant(stencil.firstObject, stencil.objectCount, trees);
  const found = land.found;
  const around = add(window, boxAt(x, y));
  found.clear();
  for (let index = land.walk.start(trees, stencil.objectTree, around); index != NONE; index = land.walk.next())
    found.push(index);
  // The tree's order changes with objects far away, which must not change this patch.
  sortSlots(found);
  for (let index = 0; index < found.length; index++) {
    const part = parts.all[stencil.firstObject + found[index]];
    const points = parts.pointsOf(part);
    for (let at = 0; at < part.count; at++) land.gathered.addPoint(points[at].x - x, points[at].y - y);
    closePart(land, terrain, window, part.isBare != 0);
  }
}

function closePart(land: Land, terrain: Terrain, window: Box, isBare: bool): void {
  land.gathered.clip(window, terrain.near);
  land.gathered.close(isBare);
}

// prettier-ignore
function gatherChunk(
  land: Land, slot: i32, member: Member, cells: Span<u32>, range: Range, left: f32, top: f32, window: Box,
): void {
  const terrain = land.terrains[slot];
  const fillings = land.stencils.fillings.items.from<Filling>(land.stencils.all[slot].firstFilling);
  const fillingOfTile = land.stencils.fillingOfTile.items.from<i32>(member.firstTile);
  land.wholeCells.resize(CHUNK_SIZE);
  for (let row = firstY(range); row <= lastY(range); row++) {
    let wholes: u32 = 0;
    for (let column = firstX(range); column <= lastX(range); column++) {
      const cell = cells[(row << CHUNK_BITS) | column];
      const index = cell == 0 ? NONE : fillingOfTile[i32(cell & TILE_MASK) - 1];
      if (index == NONE) continue;
      const filling = fillings[index];
      if (filling.isWhole && (cell >> TURN_SHIFT) % 6 == 0) {
        wholes |= 1 << column;
      } else {
        const x = left + f32(column) * member.cellWidth;
        gatherFilling(land, terrain, filling, cell, x, top + f32(row) * member.cellHeight, window);
      }
    }
    land.wholeCells[row] = wholes;
  }
  gatherWholes(land, terrain, member, range, left, top, window);
}

/** Whole cells, which are most of a map, become a few rectangles, greedily. */
function gatherWholes(land: Land, terrain: Terrain, member: Member, range: Range, x: f32, y: f32, window: Box): void {
  const rows = land.wholeCells;
  for (let row = firstY(range); row <= lastY(range); row++) {
    while (rows[row]) {
      const column = ctz(rows[row]);
      const columns = ctz(~(rows[row] >> column));
      const run = ((1 << columns) - 1) << column;
      let end = row;
      for (; end <= lastY(range) && (rows[end] & run) == run; end++) rows[end] = rows[end] & ~run;

      const left = x + f32(column) * member.cellWidth;
      const right = x + f32(column + columns) * member.cellWidth;
      const top = y + f32(row) * member.cellHeight;
      const bottom = y + f32(end) * member.cellHeight;
      land.gathered.addPoint(left, top);
      land.gathered.addPoint(right, top);
      land.gathered.addPoint(right, bottom);
      land.gathered.addPoint(left, bottom);
      closePart(land, terrain, window, false);
    }
  }
}

function gatherFilling(land: Land, terrain: Terrain, filling: Filling, cell: u32, x: f32, y: f32, window: Box): void {
  const turns = i32(cell >> TURN_SHIFT);
  const cos = cosOfTurns(turns);
  const sin = cosOfTurns(turns + 9);
  const flipX: f32 = cell & FLIP_X ? -1 : 1;
  const flipY: f32 = cell & FLIP_Y ? -1 : 1;
  const lean: f32 = cos == 0 ? filling.lean : 0;
  const parts = land.stencils.parts;
  for (let index = 0; index < filling.partCount; index++) {
    const part = parts.all[filling.firstPart + index];
    for (let at = 0; at < part.count; at++) {
      // A mirror image runs the other way round.
      const point = parts.pointsOf(part)[flipX == flipY ? at : part.count - 1 - at];
      const turnedX = cos * flipX * point.x - sin * flipY * point.y;
      const turnedY = sin * flipX * point.x + cos * flipY * point.y;
      land.gathered.addPoint(
        x + filling.x + lean + filling.scaleX * turnedX,
        y + filling.y + lean + filling.scaleY * turnedY,
      );
    }
    closePart(land, terrain, window, part.isBare != 0);
  }
}
