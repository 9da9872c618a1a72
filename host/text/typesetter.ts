import { finite } from "../common/check.js";
import { parseColor } from "../common/color.js";
import { createGlyphCanvas, FontWatch, type GlyphCanvas } from "../platform/glyph-canvas.js";
import { CanvasFace, type Raster } from "./canvas-face.js";
import { type Face, headlessFace } from "./face.js";
import { GlyphAtlas } from "./glyph-atlas.js";
import { layOut, type TextLayout, type TextSize } from "./layout.js";
import { checkText } from "./limits.js";
import { Ink, type Quad, type QuadSink } from "./quad.js";
import { Recent, remember } from "./recent.js";
import type { RichText } from "./rich-text.js";
import { cssFont, isBitmapFont, isSameShape, type ResolvedStyle, resolveStyle, type TextStyle } from "./style.js";

/** A text in one style, laid out. */
interface Block {
  style: TextStyle;
  /** So that no string is taken for the rich text that has it as a key. */
  isRich: boolean;
  layout: TextLayout;
  /** Its quads at each of the last few scales. */
  stamps: { scale: number; generation: number; quads: Quad[]; usedAt: number }[];
  usedAt: number;
  /** The scale that it was last drawn at, and the frame from which that counts as steady. */
  scale: number;
  steadyFrom: number;
}

/** How many of each are kept beyond those in use. */
const CACHED_TEXTS = 1024;
const CACHED_FACES = 32;
const STYLES_PER_TEXT = 16;
const SCALES_PER_BLOCK = 6;
/** A scale that holds for this many frames gets glyphs of its own. */
const FRAMES_TO_SETTLE = 8;
const OPAQUE_WHITE = -1;
const OPAQUE_BLACK = 0xff << 24;

/** Asks the value itself, so that a game with no rich text does not download the class. */
export function isRichText(text: unknown): text is RichText {
  return typeof text === "object" && typeof (text as RichText | null)?.dress === "function";
}

/** Measures and draws a game's text. Drawing a text again finds everything cached and allocates nothing. */
export class Typesetter {
  readonly atlas = new GlyphAtlas<Raster>();
  /** Rises when fonts have changed, so that what was measured before is out of date. */
  fontVersion = 0;
  /** How many texts have been drawn from glyphs of a nearby scale. */
  approximations = 0;
  /** Counts frames and ticks, by which the caches know what is in use. */
  now = 0;
  private readonly ruler: GlyphCanvas | undefined;
  private readonly fonts = new FontWatch();
  private readonly faces = new Recent<Face>(CACHED_FACES, this);
  private readonly blocks = new Recent<Block[]>(CACHED_TEXTS, this);

  constructor(isHeadless = false) {
    this.ruler = isHeadless ? undefined : createGlyphCanvas(1);
  }

  beginFrame(): void {
    this.now++;
    this.atlas.frame++;
    this.checkFonts();
  }

  beginTick(): void {
    this.now++;
  }

  measure(text: string | RichText, style: TextStyle): TextSize {
    this.checkFonts();
    return this.blockOf(text, style).layout.size;
  }

  /** Draws with the anchor at `x, y`. */
  draw(batch: QuadSink, text: string | RichText, style: TextStyle, x: number, y: number, reveal = style.reveal): void {
    const block = this.blockOf(text, style);
    if (!(batch.pixelScale > 0)) return;
    const quads = this.quadsOf(block, batch.pixelScale);
    const fill = style.color === undefined ? OPAQUE_WHITE : parseColor(style.color, "color");
    const outline = style.outlineColor === undefined ? OPAQUE_BLACK : parseColor(style.outlineColor, "outlineColor");
    if (reveal !== undefined && reveal !== Infinity) finite(reveal, "reveal");
    const left = batch.snapX(x);
    const top = batch.snapY(y);
    for (let index = 0; index < quads.length; index++) {
      const {
        texture,
        u,
        v,
        uWidth,
        vHeight,
        x,
        y,
        width,
        height,
        ink,
        range,
        grow,
        page,
        place,
        color: own,
      } = quads[index];
      if (page) page.lastUsedFrame = this.atlas.frame;
      if (place! > reveal!) continue;
      const base = own ?? (ink === Ink.Picture ? fill | 0xffffff : fill);
      const color = ink === Ink.Outline ? outline : ink === Ink.Own ? base | 0xffffff : base;
      batch.image(texture, u, v, uWidth, vHeight, left + x, top + y, width, height, color, range, grow);
    }
  }

  destroy(): void {
    this.atlas.destroy();
    this.blocks.clear();
  }

  private checkFonts(): void {
    if (!this.fonts.changed()) return;
    this.faces.clear();
    this.blocks.clear();
    // The pictures stay, since this frame may have drawn them, until their pages are next emptied.
    this.atlas.entries.clear();
    this.fontVersion++;
  }

  private blockOf(text: string | RichText, style: TextStyle): Block {
    const isRich = isRichText(text);
    const key = isRich ? text.key : text;
    const blocks = this.blocks.get(key) ?? this.blocks.set(key, []);
    for (let index = 0; index < blocks.length; index++) {
      if (blocks[index].isRich !== isRich || !isSameShape(blocks[index].style, style)) continue;
      blocks[index].usedAt = this.now;
      return blocks[index];
    }
    return remember(blocks, this.createBlock(text, style), STYLES_PER_TEXT);
  }

  private createBlock(given: string | RichText, style: TextStyle): Block {
    const isRich = isRichText(given);
    const text = isRich ? given.characters : String(given);
    checkText(text, "A text");
    const resolved = resolveStyle(style);
    const face = this.faceOf(resolved);
    const dress = isRich ? given.dress(resolved, face, (own) => this.faceOf(own)) : undefined;
    const layout = layOut(text, face, resolved, dress);
    return { style: { ...style }, isRich, layout, stamps: [], usedAt: this.now, scale: 0, steadyFrom: 0 };
  }

  private faceOf(style: ResolvedStyle): Face {
    if (isBitmapFont(style.font)) return style.font.faceAt(style.size);
    if (!this.ruler) return headlessFace(style.size);
    const font = cssFont(style);
    return this.faces.get(font) ?? this.faces.set(font, new CanvasFace(font, style.size, this.ruler, this.atlas, this));
  }

  private quadsOf(block: Block, pixelScale: number): Quad[] {
    const { frame, generation } = this.atlas;
    if (block.scale !== pixelScale) {
      if (block.scale) block.steadyFrom = frame + FRAMES_TO_SETTLE;
      block.scale = pixelScale;
    }
    // Text that is zooming would fill the cache, so it takes the next scale up in steps of half an octave.
    const isExact = frame >= block.steadyFrom || pixelScale % 0.25 === 0;
    const scale = isExact ? pixelScale : 2 ** (Math.ceil(2 * Math.log2(pixelScale)) / 2);
    if (!isExact) this.approximations++;
    const { stamps } = block;
    for (let index = 0; index < stamps.length; index++) {
      if (stamps[index].scale !== scale || stamps[index].generation !== generation) continue;
      stamps[index].usedAt = this.now;
      return stamps[index].quads;
    }

    const quads: Quad[] = [];
    const { layout, style } = block;
    // Every outline goes first, so that none covers a neighbor's fill.
    for (const outline of style.outline ? [style.outline, 0] : [0]) {
      for (const piece of layout.pieces) {
        const first = quads.length;
        piece.face.stamp(piece, outline, scale, quads);
        for (const quad of quads.slice(first)) Object.assign(quad, { color: piece.color, place: piece.place });
      }
    }
    return remember(stamps, { scale, generation: this.atlas.generation, quads, usedAt: this.now }, SCALES_PER_BLOCK)
      .quads;
  }
}
