import { declareState, isQuiet, noteQuietChange } from "../common/state.js";
import { NONE } from "./generated/memory.js";

/** An object that stands for a slot in wasm memory. Its slot is `NONE` while it stands for nothing. */
export interface Handle {
  slot: number;
  /** Its setter must call its table's `noteData`. */
  data?: unknown;
}

const PAGE_BITS = 9;

/** A stretch of a table at one moment. It never changes, so snapshots share it until a handle there comes or goes. */
export class HandlePage<T extends Handle> {
  /** Undefined if there is none, as it is for those below. */
  readonly data: readonly unknown[] | undefined;
  /** Those with state of their own, which a walk must visit. */
  readonly loud: readonly T[] | undefined;

  constructor(
    readonly firstSlot: number,
    readonly handles: readonly (T | undefined)[],
  ) {
    const loud = handles.filter((handle): handle is T => handle !== undefined && !isQuiet(handle));
    this.loud = loud.length > 0 ? loud : undefined;
    this.data = handles.some((handle) => handle?.data !== undefined)
      ? handles.map((handle) => handle?.data)
      : undefined;
  }
}

declareState(HandlePage, { name: "HandlePage", state: ["loud"], attached: ["data"] });

/**
 * The one object for each live slot. The object itself is the slot's generation: a snapshot keeps
 * the objects, so restoring revives those destroyed since and strands those made since.
 */
export class HandleTable<T extends Handle> {
  /** Grows whenever a handle may have died. */
  revision = 0;
  private readonly listeners: ((slot: number) => void)[] = [];
  private readonly handles: (T | undefined)[] = [];
  /** Those that are still true. */
  private readonly pages: (HandlePage<T> | undefined)[] = [];
  private saved: readonly HandlePage<T>[] | undefined;

  get(slot: number): T | undefined {
    return this.handles[slot];
  }

  /** Every live handle, by slot. */
  all(): T[] {
    return this.handles.filter((handle) => handle !== undefined);
  }

  add(handle: T): T {
    while (this.handles.length < handle.slot) this.handles.push(undefined);
    this.handles[handle.slot] = handle;
    this.noteData(handle.slot);
    return handle;
  }

  remove(handle: T): void {
    this.revision++;
    for (let index = 0; index < this.listeners.length; index++) this.listeners[index](handle.slot);
    this.handles[handle.slot] = undefined;
    this.noteData(handle.slot);
    handle.slot = NONE;
    noteQuietChange();
  }

  /** Calls back with each slot that `remove` frees. */
  onRemove(listener: (slot: number) => void): void {
    this.listeners.push(listener);
  }

  /** The handle in a slot has been given other `data`. */
  noteData(slot: number): void {
    this.pages[slot >> PAGE_BITS] = this.saved = undefined;
  }

  save(): readonly HandlePage<T>[] {
    const { handles, pages } = this;
    const pageAt = (_: unknown, index: number): HandlePage<T> =>
      (pages[index] ??= new HandlePage(
        index << PAGE_BITS,
        handles.slice(index << PAGE_BITS, (index + 1) << PAGE_BITS),
      ));
    return (this.saved ??= Array.from({ length: Math.ceil(handles.length / (1 << PAGE_BITS)) }, pageAt));
  }

  restore(saved: readonly HandlePage<T>[], withData: boolean): void {
    if (saved === this.saved) return;
    const { handles, pages } = this;
    const last = saved.at(-1);
    const length = !last ? 0 : last.firstSlot + last.handles.length;
    this.place(length, new Array<undefined>(Math.max(handles.length - length, 0)));
    saved.forEach((page, index) => {
      if (page === pages[index]) return;
      this.place(page.firstSlot, page.handles);
      if (withData)
        page.handles.forEach(
          (handle, at) => handle && handle.data !== page.data?.[at] && (handle.data = page.data?.[at]),
        );
      pages[index] = withData ? page : undefined;
    });
    handles.length = length;
    pages.length = saved.length;
    this.saved = withData ? saved : undefined;
  }

  /** By slot, as a saved game has them. */
  list(): readonly (T | undefined)[] {
    return this.handles;
  }

  /** For a table that is empty. */
  load(handles: readonly (T | undefined)[]): void {
    this.place(0, handles);
    this.pages.length = 0;
    this.saved = undefined;
  }

  destroy(): void {
    this.restore([], false);
  }

  private place(first: number, wanted: readonly (T | undefined)[]): void {
    const { handles } = this;
    for (let slot = first; slot < first + wanted.length; slot++) {
      const now = handles[slot];
      const then = (handles[slot] = wanted[slot - first]);
      if (now === then) continue;
      if (now) now.slot = NONE;
      if (then) then.slot = slot;
      this.revision++;
      noteQuietChange();
    }
  }
}

declareState(HandleTable, {
  name: "HandleTable",
  state: [],
  save: (table) => table.save(),
  restore: (table, saved, isWholeGame) => table.restore(saved, isWholeGame),
  toFile: (table) => table.list(),
  fromFile: (table, handles) => table.load(handles as []),
});
