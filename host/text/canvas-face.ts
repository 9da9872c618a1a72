import type { GlyphCanvas } from "../platform/glyph-canvas.js";
import { type Face, LINE_HEIGHT } from "./face.js";
import { type Cell, type GlyphAtlas, PAGE_SIZE } from "./glyph-atlas.js";
import type { PlacedPiece } from "./layout.js";
import { Ink, type Quad } from "./quad.js";
import { type Clock, Recent } from "./recent.js";

/** A piece as drawn. Its pen is `left` and `top` pixels into the cell, at `scale` pixels to a unit. */
export interface Raster extends Cell {
  left: number;
  top: number;
  scale: number;
}

const CACHED_WIDTHS = 4096;
/** The alphabets that are kerned end here, and the characters that fill an em start here. */
const FIRST_UNKERNED = "\u0590";
const FIRST_WIDE = "\u2600";
/** Below this many pixels to the em, letters on whole pixels look unevenly spaced, so they go on thirds. */
const SMALL_TEXT = 32;
/** Clear pixels around a raster, for antialiasing. */
const MARGIN = 2;
const NUMERALS = "0123456789.,:-";
const EMOJI = /\p{EPres}(?!\ufe0e)|\ufe0f/u;

/** A font that the browser draws. */
export class CanvasFace implements Face {
  readonly lineHeight: number;
  readonly drop: number;
  private readonly widths: Recent<number>;

  constructor(
    private readonly font: string,
    private readonly size: number,
    private readonly ruler: GlyphCanvas,
    private readonly atlas: GlyphAtlas<Raster>,
    clock: Clock,
  ) {
    this.widths = new Recent(CACHED_WIDTHS, clock);
    const { fontBoundingBoxAscent, fontBoundingBoxDescent } = this.measure("x");
    this.lineHeight = LINE_HEIGHT * size;
    this.drop = (fontBoundingBoxAscent - fontBoundingBoxDescent) / 2;
  }

  advance(piece: string): number {
    return this.widths.get(piece) ?? this.widths.set(piece, this.measure(piece).width);
  }

  kerning(left: string, right: string): number {
    const isKerned = left < FIRST_UNKERNED && right < FIRST_UNKERNED;
    return isKerned ? this.advance(left + right) - this.advance(left) - this.advance(right) : 0;
  }

  stamp({ text, x, y }: PlacedPiece, outline: number, pixelScale: number, quads: Quad[]): void {
    const isEmoji = EMOJI.test(text);
    if (isEmoji && outline) return;
    const phases = this.size * pixelScale < SMALL_TEXT && text < FIRST_WIDE ? 3 : 1;
    const step = Math.round(x * pixelScale * phases);
    const column = Math.floor(step / phases);

    const key = (text: string, phase: number): string => `${this.font} ${outline} ${pixelScale} ${phase} ${text}`;
    const { entries } = this.atlas;
    const find = (text: string, phase: number): Raster => {
      const raster = entries.get(key(text, phase)) ?? this.rasterize(text, outline, pixelScale, phase / phases);
      entries.set(key(text, phase), raster);
      raster.page.lastUsedFrame = this.atlas.frame;
      return raster;
    };
    const phase = step - column * phases;
    if (!entries.has(key(text, phase))) {
      // All that a changing number can come to need: centered text shifts its letters too.
      const family = /^\d$/.test(text) ? NUMERALS : [text];
      for (const member of family) for (let each = 0; each < phases; each++) find(member, each);
    }

    const { page, u, v, width, height, left, top, scale } = find(text, phase);
    quads.push({
      texture: page.texture,
      u,
      v,
      uWidth: width,
      vHeight: height,
      x: column / pixelScale - left / scale,
      y: Math.round(y * pixelScale) / pixelScale - top / scale,
      width: width / scale,
      height: height / scale,
      ink: isEmoji ? Ink.Own : outline ? Ink.Outline : Ink.Fill,
      range: 0,
      grow: 0,
      page,
    });
  }

  /** Draws a piece in white, `shift` of a pixel to the right. */
  private rasterize(text: string, outline: number, pixelScale: number, shift: number): Raster {
    const ink = this.measure(text);
    const before = ink.actualBoundingBoxLeft + outline;
    const after = ink.actualBoundingBoxRight + outline;
    const above = ink.actualBoundingBoxAscent + outline;
    const below = ink.actualBoundingBoxDescent + outline;
    // What would not fit on a page is drawn smaller, and stretched.
    const scale = Math.min(pixelScale, (PAGE_SIZE - 4 * MARGIN) / Math.max(before + after, above + below, 1));
    const reach = (extent: number): number => Math.ceil(extent * scale) + MARGIN;
    const [left, top] = [reach(before), reach(above)];
    const cell = this.atlas.allocate(left + reach(after), top + reach(below));

    const { canvas } = cell.page;
    canvas.save();
    canvas.beginPath();
    canvas.rect(cell.u, cell.v, cell.width, cell.height);
    canvas.clip();
    canvas.setTransform(scale, 0, 0, scale, cell.u + left + shift, cell.v + top);
    canvas.font = this.font;
    canvas.fillText(text, 0, 0);
    canvas.lineWidth = 2 * outline;
    if (outline) canvas.strokeText(text, 0, 0);
    canvas.restore();
    return { ...cell, left, top, scale };
  }

  private measure(text: string): TextMetrics {
    this.ruler.font = this.font;
    return this.ruler.measureText(text);
  }
}
