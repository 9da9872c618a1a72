import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Pool } from "../memory/pool";
import { Span } from "../memory/span";
import { CHUNK_BITS, CHUNK_BYTES, Chunks, indexInChunk } from "./chunks";
import { Frame, Look, Sheet } from "./sheet";

/** The tile layers of one world. Only chunks that were edited are state, so a snapshot of a huge map is small. @host */
@unmanaged
export class Tiles {
  sheets!: Pool<Sheet>;
  edits!: Chunks;

  // The host fills these in from the loaded maps.
  originals!: Chunks;
  looks!: List<Look>;
  frames!: List<Frame>;
  /** The batch's numbers for the textures of the map that is being drawn. */
  textureIds!: List<i32>;

  drawing!: u32;

  /** The address of a chunk's cells as they are now, or 0. */
  chunkAt(sheet: i32, x: i32, y: i32): usize {
    const edited = this.edits.find(sheet, x, y);
    return edited ? edited : this.originals.find(sheet, x, y);
  }
}

export function createTiles(arena: Arena): Tiles {
  const tiles = arena.record<Tiles>(Keep.Scratch);
  tiles.sheets = arena.pool<Sheet>(Keep.State);
  tiles.edits = Chunks.create(arena, Keep.State);
  tiles.originals = Chunks.create(arena, Keep.Scratch);
  tiles.looks = arena.list<Look>(Keep.Scratch);
  tiles.frames = arena.list<Frame>(Keep.Scratch);
  tiles.textureIds = arena.list<i32>(Keep.Scratch);
  return tiles;
}

/** The host fills in the record. */
export function addSheet(tiles: Tiles): i32 {
  return tiles.sheets.take();
}

export function removeSheet(tiles: Tiles, sheet: i32): void {
  tiles.edits.removeSheet(sheet);
  tiles.sheets.give(sheet);
}

export function stepSheets(tiles: Tiles, dt: f64): void {
  for (let sheet = 0; sheet < tiles.sheets.length; sheet++) tiles.sheets[sheet].time += dt;
}

export function clearOriginals(tiles: Tiles): void {
  tiles.originals.clear();
  tiles.looks.clear();
  tiles.frames.clear();
}

export function reserveOriginals(tiles: Tiles, count: i32): void {
  tiles.originals.reserveMore(count);
}

/** Where the host is to write a chunk's cells. */
export function addOriginal(tiles: Tiles, sheet: i32, x: i32, y: i32): Span<u32> {
  return tiles.originals.add(sheet, x, y);
}

// prettier-ignore
export function addLook(
  tiles: Tiles, texture: i32, u: f32, v: f32, uWidth: f32, vHeight: f32, x: f32, y: f32, width: f32, height: f32,
  sortOffset: f32, alpha: f32,
): void {
  const look = tiles.looks.add();
  look.texture = texture;
  look.u = u;
  look.v = v;
  look.uWidth = uWidth;
  look.vHeight = vHeight;
  look.x = x;
  look.y = y;
  look.width = width;
  look.height = height;
  look.sortOffset = sortOffset;
  look.color = (u32(nearest<f32>(alpha * 255)) << 24) | 0xffffff;
  look.firstFrame = tiles.frames.length;
}

/** Adds to the animation of the latest look. */
export function addFrame(tiles: Tiles, tile: i32, end: f64): void {
  const frame = tiles.frames.add();
  frame.tile = tile;
  frame.end = end;
  tiles.looks[tiles.looks.length - 1].frameCount++;
}

export function cellAt(tiles: Tiles, sheet: i32, column: i32, row: i32): u32 {
  const chunk = tiles.chunkAt(sheet, column >> CHUNK_BITS, row >> CHUNK_BITS);
  return chunk ? changetype<Span<u32>>(chunk)[indexInChunk(column, row)] : 0;
}

export function setCell(tiles: Tiles, slot: i32, column: i32, row: i32, cell: u32): void {
  const x = column >> CHUNK_BITS;
  const y = row >> CHUNK_BITS;
  let chunk = tiles.edits.find(slot, x, y);
  if (!chunk) {
    chunk = changetype<usize>(tiles.edits.add(slot, x, y));
    const original = tiles.originals.find(slot, x, y);
    if (original) memory.copy(chunk, original, CHUNK_BYTES);
    else memory.fill(chunk, 0, CHUNK_BYTES);
  }
  changetype<Span<u32>>(chunk)[indexInChunk(column, row)] = cell;

  const sheet = tiles.sheets[slot];
  sheet.firstColumn = min(sheet.firstColumn, column);
  sheet.firstRow = min(sheet.firstRow, row);
  sheet.lastColumn = max(sheet.lastColumn, column);
  sheet.lastRow = max(sheet.lastRow, row);
}
