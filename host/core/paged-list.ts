// Copies and hashes a long list a page at a time, so that the cost follows what has been written and not its length.

import { mixWord } from "../math/hash.js";
import type { Core } from "./core.js";
import { RawListField, WRITE_CELL_BITS, WRITE_MAP, WRITE_MAP_SIZE } from "./generated/memory.js";

const PAGE_BITS = 13;
export const PAGE_SIZE = 1 << PAGE_BITS;
/** The write map covers this many bytes, and then starts again. */
const WRITE_MAP_REACH = WRITE_MAP_SIZE << WRITE_CELL_BITS;
const MAX_SPARE_PAGES = 1024;

/** Host code calls this when it writes straight into a `Tracked` record. `record` is a word index. */
export function noteWrite({ u8 }: Core, record: number): void {
  u8[WRITE_MAP + ((record >> (WRITE_CELL_BITS - 2)) & (WRITE_MAP_SIZE - 1))] = 1;
}

/** A page's bytes at some moment, which every snapshot that has them shares. */
export class Page {
  readonly bytes = new Uint8Array(PAGE_SIZE);
  holders = 0;
  hash: number | undefined = undefined;
}

/** All of one core's, since they share its write map. */
const listsOfCores = /* @__PURE__ */ new WeakMap<Core, Set<PagedList>>();

/** Hands the notes in the write map to the lists that they concern, and clears it. */
export function collectWrites(core: Core): void {
  const { u8, u32 } = core;
  const lists = listsOfCores.get(core) ?? [];
  for (const list of lists) list.follow();
  const end = WRITE_MAP + Math.min(WRITE_MAP_SIZE, u8.length >> WRITE_CELL_BITS);
  for (let word = WRITE_MAP >> 2; word < end >> 2; word++) {
    if (u32[word] === 0) continue;
    for (let at = 4 * word; at < 4 * word + 4; at++) {
      if (u8[at] !== 0) for (const list of lists) list.forgetCell((at - WRITE_MAP) << WRITE_CELL_BITS);
    }
    u32[word] = 0;
  }
}

/** The whole pages of a list of `Tracked` records. Call `collectWrites` before any use. */
export class PagedList {
  /** For each page, a copy and a hash that the memory is known to match still. */
  private readonly copies: (Page | undefined)[] = [];
  private readonly hashes: (number | undefined)[] = [];
  private readonly spares: Page[] = [];
  private data = 0;
  private capacity = 0;
  private stride = 0;

  constructor(
    private readonly core: Core,
    private readonly address: number,
  ) {
    listsOfCores.set(core, (listsOfCores.get(core) ?? new Set<PagedList>()).add(this));
    this.follow();
  }

  /** How many whole pages it has. */
  get count(): number {
    return this.copies.length;
  }

  /** Takes note of its length, and of a move, which leaves the notes about it at its old place. */
  follow(): void {
    const { u32 } = this.core;
    const header = this.address >> 2;
    if (u32[header + RawListField.capacity] !== this.capacity) this.resize(0);
    this.data = u32[header + RawListField.data];
    this.capacity = u32[header + RawListField.capacity];
    this.stride = u32[header + RawListField.stride];
    this.resize((u32[header + RawListField.length] * this.stride) >> PAGE_BITS);
  }

  /** A write is noted at the start of its record, which may reach past the cell. */
  forgetCell(cell: number): void {
    const reach = (1 << WRITE_CELL_BITS) + this.stride;
    const size = this.count << PAGE_BITS;
    for (let end = (cell + reach - this.data) & (WRITE_MAP_REACH - 1); end - reach < size; end += WRITE_MAP_REACH) {
      const last = Math.min(end - 1, size - 1) >> PAGE_BITS;
      for (let page = Math.max(end - reach, 0) >> PAGE_BITS; page <= last; page++) this.keep(page, undefined);
    }
  }

  hash(seed: number): number {
    const { copies, hashes } = this;
    let hash = seed;
    for (let page = 0; page < hashes.length; page++) {
      if (hashes[page] === undefined) {
        hashes[page] = this.core.heap.hashBytes(0, this.data + (page << PAGE_BITS), PAGE_SIZE) >> 1;
        if (copies[page]) copies[page]!.hash = hashes[page];
      }
      hash = mixWord(hash, hashes[page]!);
    }
    return hash;
  }

  /** Give the pages back to `release`. */
  copy(): Page[] {
    const { copies } = this;
    for (let page = 0; page < copies.length; page++) (copies[page] ?? this.copyPage(page)).holders++;
    return copies.slice() as Page[];
  }

  /** The list must have the length again that it had. */
  restore(pages: readonly Page[]): void {
    this.resize(pages.length);
    for (let page = 0; page < pages.length; page++) {
      if (this.copies[page] === pages[page]) continue;
      this.core.u8.set(pages[page].bytes, this.data + (page << PAGE_BITS));
      this.keep(page, pages[page]);
    }
  }

  release(pages: readonly Page[]): void {
    for (let page = 0; page < pages.length; page++) this.letGo(pages[page]);
  }

  destroy(): void {
    listsOfCores.get(this.core)!.delete(this);
    this.copies.length = this.spares.length = 0;
  }

  private copyPage(index: number): Page {
    const page = this.spares.pop() ?? new Page();
    const start = this.data + (index << PAGE_BITS);
    page.bytes.set(this.core.u8.subarray(start, start + PAGE_SIZE));
    page.hash = this.hashes[index];
    this.keep(index, page);
    return page;
  }

  private keep(index: number, page: Page | undefined): void {
    const former = this.copies[index];
    if (page) page.holders++;
    if (former) this.letGo(former);
    this.copies[index] = page;
    this.hashes[index] = page?.hash;
  }

  private letGo(page: Page): void {
    if (--page.holders === 0 && this.spares.length < MAX_SPARE_PAGES) this.spares.push(page);
  }

  private resize(count: number): void {
    const { copies, hashes } = this;
    while (copies.length > count) {
      this.keep(copies.length - 1, undefined);
      copies.pop();
      hashes.pop();
    }
    while (copies.length < count) {
      copies.push(undefined);
      hashes.push(undefined);
    }
  }
}
