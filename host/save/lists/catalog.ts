// Finds an arena's lists by name, by following the addresses in its root record.

import { type Arena, listsIn } from "../../core/arena.js";
import { Keep, RawListField } from "../../core/generated/memory.js";
import type { Layout, RecordLayout } from "../../core/layout.js";

/** A list that snapshots keep, or one record. */
export interface NamedList {
  /** The fields that lead to it, such as "bodies" or "edits.keys". */
  readonly path: string;
  readonly address: number;
  readonly isRecord: boolean;
  /** A list of plain numbers has one field, named "". */
  readonly record: RecordLayout;
  /** For a pool, the address of its list of free slots. */
  readonly free?: number;
}

const COLLECTION = /^(List|Pool)<(.*)>$/;

export const headerOf = ({ core }: Arena, list: number, field: RawListField): number => core.u32[(list >> 2) + field];

export const isKept = (arena: Arena, list: number): boolean =>
  headerOf(arena, list, RawListField.keep) <= Keep.Cosmetic;

/** The root record is the first thing that a module makes in its arena. */
export function listsByName(arena: Arena, { root, records }: Layout): NamedList[] {
  const lists = listsIn(arena);
  const header = (list: number, field: RawListField): number => headerOf(arena, list, field);
  // A field holds a list's header, but a record's own address. Whatever is not here is another arena's, or no address.
  const unvisited = new Map(
    lists.map((list) => [header(list, RawListField.isRecord) ? header(list, RawListField.data) : list, list]),
  );
  const found: NamedList[] = [];

  function visit(path: string, pointer: number, type: string): void {
    const [, collection, item = type] = COLLECTION.exec(type) ?? [];
    const address = unvisited.get(pointer);
    if (address === undefined || !(collection || type in records)) return;
    unvisited.delete(pointer);
    const { u32 } = arena.core;
    const record = records[item] ?? { size: header(address, RawListField.stride), fields: { "": [0, item] } };
    // A pool's own field follows those of a list.
    const free = collection === "Pool" ? u32[(address >> 2) + RawListField.STRIDE] : undefined;
    if (isKept(arena, address)) found.push({ path, address, isRecord: !collection, record, free });
    if (free) visit(`${path}.free`, free, "List<i32>");
    if (collection) return;
    for (const [name, [offset, fieldType]] of Object.entries(record.fields)) {
      visit(path ? `${path}.${name}` : name, u32[(pointer + offset) >> 2], fieldType);
    }
  }

  visit("", header(lists[0], RawListField.data), root);
  for (const list of unvisited.values()) {
    if (header(list, RawListField.keep) === Keep.State)
      throw new Error(`A list of state cannot be reached from ${root}.`);
  }
  return found;
}

/** For an arena whose records are a game's own: each list is numbered, and is so many bytes an item. */
export function listsByNumber(arena: Arena): NamedList[] {
  return listsIn(arena)
    .filter((address) => isKept(arena, address))
    .map((address, index) => {
      const size = headerOf(arena, address, RawListField.stride);
      const isRecord = headerOf(arena, address, RawListField.isRecord) !== 0;
      const bytes = isRecord ? headerOf(arena, address, RawListField.length) : size;
      return { path: String(index), address, isRecord, record: { size: bytes, fields: { "": [0, `${bytes} bytes`] } } };
    });
}
