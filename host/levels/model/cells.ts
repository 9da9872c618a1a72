import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Rect } from "../../common/geometry.js";
import { CHUNK_BITS, CHUNK_SIZE, FLIP_X, FLIP_Y, TILE_MASK, TURN_SHIFT } from "../../core/generated/tiles.js";
import type { Tile } from "./types.js";

/** A tile as it lies in a layer: flipped, and then turned. */
export interface MapCell {
  /** The tile in the cell. */
  tile: Tile;
  /** Whether it is mirrored from left to right. */
  flipX?: boolean;
  /** Whether it is mirrored from top to bottom. */
  flipY?: boolean;
  /** Clockwise, in radians: a multiple of 30 degrees. */
  angle?: number;
}

/** In all of a map's layers together: one layer of 4,096 by 4,096. */
export const MAX_CELLS = 2 ** 24;
/** Columns and rows lie within this of 0, either way. */
export const MAX_COORDINATE = 2 ** 16;
export const MAX_TILES = 2 ** 18;
const MAX_OBJECTS = 2 ** 18;
export const TURN = Math.PI / 6;
const TURNS = 12;

export function overLimit(message: string): never {
  throw new SprocketError("LIMIT_EXCEEDED", message);
}

export function whole(value: number, name: string): number {
  return Number.isInteger(value) ? value : refuse(name, "a whole number", value);
}

export function packCell(index: number, flipX: unknown, flipY: unknown, turns: number): number {
  return (
    (index + 1) | (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0) | ((((turns % TURNS) + TURNS) % TURNS) << TURN_SHIFT)
  );
}

export function unpackCell(cell: number, tiles: readonly Tile[]): Required<MapCell> {
  const tile = tiles[(cell & TILE_MASK) - 1];
  return { tile, flipX: (cell & FLIP_X) !== 0, flipY: (cell & FLIP_Y) !== 0, angle: (cell >> TURN_SHIFT) * TURN };
}

/** One number for a place, counted in cells or in chunks. */
const keyOf = (x: number, y: number): number => y * 4 * MAX_COORDINATE + x;

export interface Chunk {
  /** In chunks. */
  readonly x: number;
  readonly y: number;
  readonly cells: Uint32Array;
}

/** A layer's cells as loaded. Only chunks that have a tile take room. */
export class CellChunks {
  readonly chunks = new Map<number, Chunk>();
  private latest: Chunk | undefined;
  // The outermost chunks.
  private left = Infinity;
  private top = Infinity;
  private right = -Infinity;
  private bottom = -Infinity;

  /** @param budget Shared by a map's layers. */
  constructor(private readonly budget: { chunks: number }) {}

  /** The cells of all its chunks, if it has any. */
  get extent(): Rect | undefined {
    const { left, top, right, bottom } = this;
    if (left > right) return undefined;
    const [width, height] = [(right - left + 1) * CHUNK_SIZE, (bottom - top + 1) * CHUNK_SIZE];
    return { x: left * CHUNK_SIZE, y: top * CHUNK_SIZE, width, height };
  }

  set(column: number, row: number, cell: number): void {
    const x = column >> CHUNK_BITS;
    const y = row >> CHUNK_BITS;
    if (this.latest?.x !== x || this.latest.y !== y) this.latest = this.chunks.get(keyOf(x, y)) ?? this.add(x, y);
    this.latest.cells[(row & (CHUNK_SIZE - 1)) * CHUNK_SIZE + (column & (CHUNK_SIZE - 1))] = cell;
  }

  private add(x: number, y: number): Chunk {
    if (--this.budget.chunks < 0) overLimit(`Its tiles are scattered over more than the limit of ${MAX_CELLS} cells.`);
    const chunk = { x, y, cells: new Uint32Array(CHUNK_SIZE * CHUNK_SIZE) };
    this.chunks.set(keyOf(x, y), chunk);
    [this.left, this.right] = [Math.min(this.left, x), Math.max(this.right, x)];
    [this.top, this.bottom] = [Math.min(this.top, y), Math.max(this.bottom, y)];
    return chunk;
  }
}

/** Counts the cells and objects that a map claims, so that it can be refused before any is read. */
export class CellBudget {
  /** With room for the chunks that a layer's edges cut through. */
  chunks = (2 * MAX_CELLS) / (CHUNK_SIZE * CHUNK_SIZE);
  private claimed = 0;
  private objects = 0;

  claimObjects(count: number): void {
    this.objects += count;
    if (this.objects > MAX_OBJECTS) overLimit(`It has ${this.objects} objects or more; the limit is ${MAX_OBJECTS}.`);
  }

  claim(column: number, row: number, width: number, height: number): void {
    checkExtent(column, row, width, height);
    this.claimed += width * height;
    if (this.claimed > MAX_CELLS)
      overLimit(`Its layers have ${this.claimed} cells or more; the limit is ${MAX_CELLS}.`);
  }
}

export function checkExtent(column: number, row: number, width: number, height: number): void {
  if (Math.min(column, row) >= -MAX_COORDINATE && Math.max(column + width, row + height) <= MAX_COORDINATE) return;
  overLimit(
    `${width} by ${height} cells at (${column}, ${row}) reach past the limit of ${MAX_COORDINATE} from (0, 0).`,
  );
}
