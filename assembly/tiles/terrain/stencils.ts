// What terrains are traced from, besides the cells. The host writes it from the maps and their collision rules.

import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Forest } from "./forest";
import { Polygons } from "./polygons";

/** What one tile adds to a terrain. Its parts are flipped and turned about their origin, then scaled and moved. */
@unmanaged
export class Filling {
  firstPart!: i32;
  partCount!: i32;
  scaleX!: f32;
  scaleY!: f32;
  /** From the cell's top left corner. */
  x!: f32;
  y!: f32;
  /** How much farther, both ways, for a tile on its side. */
  lean!: f32;
  /** It is just its cell. */
  isWhole!: i32;
}

/** A tile layer that has a share in a terrain. */
@unmanaged
export class Member {
  sheet!: i32;
  x!: f32;
  y!: f32;
  cellWidth!: f32;
  cellHeight!: f32;
  /** Where its table starts in `fillingOfTile`. */
  firstTile!: i32;
}

@unmanaged
export class Stencil {
  firstObject!: i32;
  objectCount!: i32;
  /** A root in `trees`. NONE until it is needed. */
  objectTree!: i32;
  firstFilling!: i32;
  firstMember!: i32;
  memberCount!: i32;
  /** How far out of its cell a tile's parts may reach. */
  overhang!: f32;
}

/** @host */
@unmanaged
export class Stencils {
  /** By terrain. */
  all!: List<Stencil>;
  parts!: Polygons;
  trees!: Forest;
  fillings!: List<Filling>;
  members!: List<Member>;
  /** Counted from the stencil's first filling; NONE for a tile that adds nothing. */
  fillingOfTile!: List<i32>;
}

export function createStencils(arena: Arena): Stencils {
  const stencils = arena.record<Stencils>(Keep.Scratch);
  stencils.all = arena.list<Stencil>(Keep.Scratch);
  stencils.parts = Polygons.create(arena);
  stencils.trees = Forest.create(arena);
  stencils.fillings = arena.list<Filling>(Keep.Scratch);
  stencils.members = arena.list<Member>(Keep.Scratch);
  stencils.fillingOfTile = arena.list<i32>(Keep.Scratch);
  return stencils;
}

export function clearStencils(stencils: Stencils): void {
  stencils.parts.clear();
  stencils.trees.clear();
  stencils.fillings.length = stencils.members.length = stencils.fillingOfTile.length = 0;
}

export function addPartPoint(stencils: Stencils, x: f32, y: f32): void {
  stencils.parts.addPoint(x, y);
}

export function addPart(stencils: Stencils, isBare: bool): void {
  stencils.parts.close(isBare);
}

/** Its objects are the latest parts. Its fillings and members must come next. */
export function addStencil(stencils: Stencils, terrain: i32, objectCount: i32, overhang: f32): void {
  stencils.all.resize(max(stencils.all.length, terrain + 1));
  const stencil = stencils.all[terrain];
  stencil.firstObject = stencils.parts.all.length - objectCount;
  stencil.objectCount = objectCount;
  stencil.objectTree = NONE;
  stencil.firstFilling = stencils.fillings.length;
  stencil.firstMember = stencils.members.length;
  stencil.memberCount = 0;
  stencil.overhang = overhang;
}

/** Of the latest parts. */
// prettier-ignore
export function addFilling(
  stencils: Stencils, partCount: i32, scaleX: f32, scaleY: f32, x: f32, y: f32, lean: f32, isWhole: bool,
): void {
  const filling = stencils.fillings.add();
  filling.firstPart = stencils.parts.all.length - partCount;
  filling.partCount = partCount;
  filling.scaleX = scaleX;
  filling.scaleY = scaleY;
  filling.x = x;
  filling.y = y;
  filling.lean = lean;
  filling.isWhole = i32(isWhole);
}

/** Makes room in `fillingOfTile` for the host to fill, and returns where that starts. */
export function addTable(stencils: Stencils, tileCount: i32): i32 {
  const first = stencils.fillingOfTile.length;
  stencils.fillingOfTile.resize(first + tileCount);
  return first;
}

// prettier-ignore
export function addMember(
  stencils: Stencils, terrain: i32, sheet: i32, x: f32, y: f32, cellWidth: f32, cellHeight: f32, firstTile: i32,
): void {
  const member = stencils.members.add();
  member.sheet = sheet;
  member.x = x;
  member.y = y;
  member.cellWidth = cellWidth;
  member.cellHeight = cellHeight;
  member.firstTile = firstTile;
  stencils.all[terrain].memberCount++;
}
