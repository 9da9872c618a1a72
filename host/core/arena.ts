import { SprocketError } from "../common/errors.js";
import { declareState } from "../common/state.js";
import type { Core } from "./core.js";
import { ArenaField, Keep, RawListField } from "./generated/memory.js";
import { collectWrites, type Page, PAGE_SIZE, PagedList } from "./paged-list.js";

/** An arena's lists at one moment. */
export interface ArenaCopy {
  /** Without the pages that it shares with earlier copies. */
  readonly byteLength: number;
  restore(): void;
  /** Call it once, and do not restore afterwards. */
  dispose(): void;
}

interface KeptList {
  readonly address: number;
  readonly isHashed: boolean;
  /** Only for a list of `Tracked` records. */
  readonly pages: PagedList | undefined;
}

interface ListCopy {
  readonly length: number;
  readonly pages: readonly Page[];
}

const NO_PAGES: readonly Page[] = [];

/** Copies to and from shared memory go a word at a time only when both ends are aligned. */
const aligned = (bytes: number): number => (bytes + 15) & ~15;
const MAX_SPARE_BUFFERS = 4;

/** Lists in wasm memory that live and die together. They are state to whatever has the arena among its own. */
export class Arena {
  readonly address: number;
  isDestroyed = false;
  private readonly kept: KeptList[] = [];
  /** The newest list that has been sorted into `kept`, or left out. */
  private lastSeen = 0;
  private readonly cleanups: (() => void)[] = [];
  private readonly spareBuffers: Uint8Array[] = [];

  /** The one that it has branched from, at whatever remove, or itself. */
  readonly trunk: Arena;

  constructor(
    readonly core: Core,
    trunk?: Arena,
  ) {
    this.trunk = trunk ?? this;
    this.address = core.heap.createArena();
  }

  /** Another arena, which is destroyed with this one. */
  branch(): Arena {
    const branch = new Arena(this.core, this.trunk);
    this.onDestroy(() => branch.destroy());
    return branch;
  }

  /** Calls back before the lists are freed, last first. Drop every view and export, or the memory stays alive. */
  onDestroy(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  /** `Core.watch` for as long as the arena lives. */
  watch(refresh: () => void): void {
    this.onDestroy(this.core.watch(refresh));
  }

  hash(): number {
    const { core } = this;
    let hash = 0;
    for (const list of this.keptLists()) {
      if (!list.isHashed || core.lengthOf(list.address) === 0) continue;
      const { start, size } = this.restOf(list);
      hash = core.heap.hashBytes(list.pages?.hash(hash) ?? hash, start, size);
    }
    return hash >>> 0;
  }

  copy(): ArenaCopy {
    const { core } = this;
    const lists = this.keptLists();
    const rests = lists.map((list) => this.restOf(list));
    const restLength = rests.reduce((total, { size }) => total + aligned(size), 0);
    const bytes = this.takeBuffer(restLength);
    let at = 0;
    const copies = lists.map(({ address, pages }, index): ListCopy => {
      const { start, size } = rests[index];
      if (size > 0) bytes.set(core.u8.subarray(start, start + size), at);
      at += aligned(size);
      return { length: core.lengthOf(address), pages: pages?.copy() ?? NO_PAGES };
    });
    // The list holds each page too, so one with no third holder is new.
    const countNew = (pages: readonly Page[]): number =>
      pages.reduce((count, page) => count + Number(page.holders === 2), 0);
    return {
      byteLength: copies.reduce((total, { pages }) => total + PAGE_SIZE * countNew(pages), restLength),
      restore: () => this.restore(copies, bytes),
      dispose: () => {
        copies.forEach(({ pages }, index) => lists[index].pages?.release(pages));
        if (this.spareBuffers.length < MAX_SPARE_BUFFERS) this.spareBuffers.push(bytes);
      },
    };
  }

  destroy(): void {
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
    for (const { pages } of this.kept) pages?.destroy();
    this.isDestroyed = true;
    this.spareBuffers.length = 0;
    this.core.heap.destroyArena(this.address);
  }

  /** Lists never give up capacity, so what they once held fits. */
  private restore(copies: readonly ListCopy[], bytes: Uint8Array): void {
    if (this.isDestroyed) throw new SprocketError("DESTROYED", "A world in this snapshot has been destroyed.");
    const { core } = this;
    let at = 0;
    this.keptLists().forEach((list, index) => {
      core.i32[(list.address >> 2) + RawListField.length] = copies[index]?.length ?? 0;
      list.pages?.restore(copies[index]?.pages ?? NO_PAGES);
      const { start, size } = this.restOf(list);
      if (size > 0) core.u8.set(bytes.subarray(at, at + size), start);
      at += aligned(size);
    });
  }

  /** Oldest first, with their pages up to date. */
  private keptLists(): readonly KeptList[] {
    const { core, kept } = this;
    const { u32 } = core;
    const next = (list: number): number =>
      u32[list ? (list >> 2) + RawListField.next : (this.address >> 2) + ArenaField.first];
    for (let address; (address = next(this.lastSeen)); this.lastSeen = address) {
      const keep = u32[(address >> 2) + RawListField.keep];
      if (keep > Keep.Cosmetic) continue;
      const pages = u32[(address >> 2) + RawListField.isTracked] ? new PagedList(core, address) : undefined;
      kept.push({ address, isHashed: keep === Keep.State, pages });
    }
    if (kept.some(({ pages }) => pages)) collectWrites(core);
    return kept;
  }

  /** The bytes of a list that are in no whole page. */
  private restOf({ address, pages }: KeptList): { start: number; size: number } {
    const { core } = this;
    const paged = PAGE_SIZE * (pages?.count ?? 0);
    const size = core.lengthOf(address) * core.u32[(address >> 2) + RawListField.stride];
    return { start: 4 * core.itemsOf(address) + paged, size: size - paged };
  }

  private takeBuffer(byteLength: number): Uint8Array {
    const spare = this.spareBuffers.pop();
    // The extra eighth lets a slowly growing world reuse its buffers.
    return spare && spare.length >= byteLength ? spare : new Uint8Array(byteLength + (byteLength >> 3));
  }
}

declareState(Arena, { name: "Arena", state: [], hash: (arena) => arena.hash() });

/** The addresses of an arena's lists, oldest first. */
export function listsIn({ core: { u32 }, address }: Arena): number[] {
  const lists: number[] = [];
  for (let list = u32[(address >> 2) + ArenaField.first]; list; list = u32[(list >> 2) + RawListField.next]) {
    lists.push(list);
  }
  return lists;
}
