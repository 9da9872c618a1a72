// Writes an arena's lists into a save, and reads them back into a build that may lay its records out differently.

import type { Arena } from "../../core/arena.js";
import { RawListField } from "../../core/generated/memory.js";
import { type BinaryPart, type BinaryReader, wordAligned } from "../file/binary-part.js";
import type { SavedList } from "../file/document.js";
import { damaged, quoted, tooNew } from "../file/refusals.js";
import { headerOf, type NamedList } from "./catalog.js";
import { type Column, copyColumns, sizeOf } from "./columns.js";

/** Earlier saves have these, but nothing that a load needs is in them. */
const DROPPED_FIELDS = ["solver.joints.steadied.inverseInertia"];

/** Where each field's column is, from the start of its list's bytes, and how many those are. */
function columnsOf({ fields, length, rows }: Omit<SavedList, "path" | "start">): { columns: Column[]; size: number } {
  if (rows) {
    const columns = fields.map(([, type], at) => ({ type, offset: rows.offsets[at], stride: rows.size }));
    if (!columns.every(({ type, offset }) => offset + sizeOf(type) <= rows.size))
      damaged("a field is outside its record");
    return { columns, size: length * rows.size };
  }
  let size = 0;
  const columns = fields.map(([, type]) => {
    const column = { type, offset: size, stride: sizeOf(type) };
    size += wordAligned(length * column.stride);
    return column;
  });
  return { columns, size };
}

function fieldOf({ record, path }: NamedList, name: string): Column {
  const [offset, type] = Object.hasOwn(record.fields, name)
    ? record.fields[name]
    : tooNew(`the field ${quoted(name)} in ${path}`);
  return { type, offset, stride: record.size };
}

function rowsOf(arena: Arena, { address, record }: NamedList, length: number): Uint8Array {
  const start = headerOf(arena, address, RawListField.data);
  return arena.core.u8.subarray(start, start + length * record.size);
}

/** Columns compress far better, and rows are only a copy. */
export type ListForm = "columns" | "rows";

export function saveList(arena: Arena, list: NamedList, binary: BinaryPart, form: ListForm): SavedList {
  const length = list.isRecord ? 1 : arena.core.lengthOf(list.address);
  // By name, so that builds that differ only in layout write the same columns.
  const names = Object.keys(list.record.fields).sort();
  const fields = names.map((name): [string, string] => [name, list.record.fields[name][1]]);
  if (form === "rows") {
    const rows = { size: list.record.size, offsets: names.map((name) => fieldOf(list, name).offset) };
    const start = binary.add(length * rows.size, (bytes) => bytes.set(rowsOf(arena, list, length)));
    return { path: list.path, length, start, fields, rows };
  }
  const { columns, size } = columnsOf({ fields, length });
  const pairs = columns.map((column, at): [Column, Column] => [fieldOf(list, names[at]), column]);
  const start = binary.add(size, (bytes) => copyColumns(rowsOf(arena, list, length), bytes, pairs, length));
  return { path: list.path, length, start, fields };
}

/** Gives the list's bytes, once it is known that the file has them. */
export function bytesOfList(saved: SavedList, binary: BinaryReader): Uint8Array {
  const { size } = columnsOf(saved);
  return size < saved.length ? damaged(`its ${quoted(saved.path)} have no fields`) : binary.take(saved.start, size);
}

/** A field that the save lacks is 0. */
export function loadList(arena: Arena, list: NamedList, saved: SavedList, bytes: Uint8Array): void {
  const { core } = arena;
  const { length, fields } = saved;
  const isKept = (name: string): boolean => !DROPPED_FIELDS.includes(`${list.path}.${name}`);
  const names = fields.map(([name]) => name);
  const pairs = columnsOf(saved).columns.flatMap((column, at): [Column, Column][] =>
    isKept(names[at]) ? [[column, fieldOf(list, names[at])]] : [],
  );
  if (list.isRecord) {
    if (length !== 1) damaged(`it has ${length} of ${list.path}`);
  } else {
    core.heap.reserveList(list.address, length);
    // Freeing a slot never allocates.
    if (list.free) core.heap.reserveList(list.free, headerOf(arena, list.address, RawListField.capacity));
    core.i32[(list.address >> 2) + RawListField.length] = length;
  }
  const rows = rowsOf(arena, list, length);
  const isWhole = new Set(names.filter(isKept)).size === Object.keys(list.record.fields).length;
  const isAlike = ([from, to]: [Column, Column]): boolean =>
    from.type === to.type && from.offset === to.offset && from.stride === to.stride;
  if (saved.rows && isWhole && pairs.every(isAlike)) return rows.set(bytes);
  if (!isWhole) rows.fill(0);
  copyColumns(bytes, rows, pairs, length);
}
