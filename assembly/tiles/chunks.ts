import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Places } from "./places";

/** Cells are kept in squares of 16 by 16. @host */
export const CHUNK_BITS = 4;
/** @host */
export const CHUNK_SIZE = 1 << CHUNK_BITS;
export const CHUNK_BYTES: usize = 4 << (2 * CHUNK_BITS);

/** Where a cell is within its chunk. @inline */
export function indexInChunk(column: i32, row: i32): i32 {
  return ((row & (CHUNK_SIZE - 1)) << CHUNK_BITS) | (column & (CHUNK_SIZE - 1));
}

/** The cells of sheets, by chunk. Only chunks that have tiles take room. */
@unmanaged
export class Chunks {
  private places!: Places;
  private cells!: List<u8>;

  static create(arena: Arena, keep: Keep): Chunks {
    const chunks = arena.record<Chunks>(Keep.Scratch);
    chunks.places = Places.create(arena, keep);
    chunks.cells = arena.list<u8>(keep);
    return chunks;
  }

  /** The address of a chunk's cells, or 0. @inline */
  find(sheet: i32, x: i32, y: i32): usize {
    const index = this.places.find(sheet, x, y);
    return index == NONE ? 0 : this.addressOf(index);
  }

  /** After this, adding `count` chunks moves no cells. */
  reserveMore(count: i32): void {
    this.cells.reserve(this.cells.length + count * i32(CHUNK_BYTES));
  }

  /** Adds a chunk whose cells are undefined. */
  add(sheet: i32, x: i32, y: i32): Span<u32> {
    this.reserveMore(1);
    const index = this.places.add(sheet, x, y);
    this.cells.length += i32(CHUNK_BYTES);
    return changetype<Span<u32>>(this.addressOf(index));
  }

  removeSheet(sheet: i32): void {
    const all = this.places.all;
    const count = all.length;
    for (let index = all.length - 1; index >= 0; index--) {
      if (all[index].owner != sheet) continue;
      this.places.remove(index);
      memory.copy(this.addressOf(index), this.addressOf(all.length), CHUNK_BYTES);
    }
    if (all.length == count) return;
    this.cells.length = all.length * i32(CHUNK_BYTES);
    this.places.refile();
  }

  clear(): void {
    this.places.clear();
    this.cells.clear();
  }

  /** @inline */
  private addressOf(index: i32): usize {
    return this.cells.data + usize(index) * CHUNK_BYTES;
  }
}
