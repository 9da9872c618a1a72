import { SprocketError } from "../common/errors.js";
import { createGlyphCanvas, type GlyphCanvas } from "../platform/glyph-canvas.js";
import { Texture } from "../resources/images/texture.js";

/** In pixels each way, which is 4 MiB. */
export const PAGE_SIZE = 1024;
/** With this many pages, the one unused for longest is emptied rather than another made. */
const USUAL_PAGES = 4;
/** What one frame may need at once. */
const MAX_PAGES = 16;
/** Shelf heights are multiples of this, so that glyphs of nearly one height share a shelf. */
const SHELF_STEP = 8;

/** One texture, filled in shelves from the top. */
export interface Page {
  readonly canvas: GlyphCanvas;
  readonly texture: Texture;
  readonly shelves: { y: number; height: number; used: number }[];
  lastUsedFrame: number;
}

/** A rectangle of a page. */
export interface Cell {
  page: Page;
  u: number;
  v: number;
  width: number;
  height: number;
}

/** Pictures by key, on a bounded number of pages. */
export class GlyphAtlas<Entry extends Cell> {
  readonly entries = new Map<string, Entry>();
  readonly pages: Page[] = [];
  frame = 0;
  /** Rises whenever a cell is given up, so that those who keep cells know to ask again. */
  generation = 0;

  /** An empty cell, no larger than a page. */
  allocate(width: number, height: number): Cell {
    const shelfHeight = Math.ceil(height / SHELF_STEP) * SHELF_STEP;
    for (const page of this.pages) {
      let shelf = page.shelves.find(({ height, used }) => height === shelfHeight && used + width <= PAGE_SIZE);
      if (!shelf) {
        const y = page.shelves.reduce((sum, { height }) => sum + height, 0);
        if (y + shelfHeight > PAGE_SIZE) continue;
        page.shelves.push((shelf = { y, height: shelfHeight, used: 0 }));
      }
      shelf.used += width;
      page.lastUsedFrame = this.frame;
      page.texture.refresh();
      return { page, u: shelf.used - width, v: shelf.y, width, height };
    }
    this.makeRoom();
    return this.allocate(width, height);
  }

  /** Notes that this frame draws from a texture, if it is a page's. */
  keep(texture: Texture): void {
    const { pages } = this;
    for (let index = 0; index < pages.length; index++) {
      if (pages[index].texture === texture) pages[index].lastUsedFrame = this.frame;
    }
  }

  destroy(): void {
    for (const page of this.pages.splice(0)) page.texture.dispose();
    this.entries.clear();
  }

  private makeRoom(): void {
    const [stalest] = this.pages.toSorted((a, b) => a.lastUsedFrame - b.lastUsedFrame);
    // Textures upload at the end of a frame, so what this frame has drawn must stay.
    const isFree = stalest?.lastUsedFrame < this.frame;
    const isIdle = stalest?.lastUsedFrame < this.frame - 1;
    const count = this.pages.length;
    if ((isIdle && count >= USUAL_PAGES) || (isFree && count === MAX_PAGES)) return this.empty(stalest);
    if (count === MAX_PAGES) {
      const message = `One frame's text needs over ${MAX_PAGES} pages of glyphs. Use fewer sizes, or a bitmap font.`;
      throw new SprocketError("LIMIT_EXCEEDED", message);
    }
    const canvas = createGlyphCanvas(PAGE_SIZE)!;
    const pixels = { width: PAGE_SIZE, height: PAGE_SIZE, source: canvas.canvas };
    const texture = new Texture("glyphs", pixels, { filter: "bilinear" });
    this.pages.push({ canvas, texture, shelves: [], lastUsedFrame: this.frame });
  }

  private empty(page: Page): void {
    page.canvas.clearRect(0, 0, PAGE_SIZE, PAGE_SIZE);
    page.shelves.length = 0;
    for (const [key, entry] of this.entries) if (entry.page === page) this.entries.delete(key);
    this.generation++;
  }
}
