import type { Image } from "../../resources/images/image.js";
import { Resource } from "../../resources/resource.js";
import type { Face } from "../face.js";
import { bitmapFace } from "./bitmap-face.js";

/** One character of a bitmap font. Measures are pixels at the font's own `size`. */
export interface Glyph {
  /** Null for a character with nothing to draw, such as a space. */
  readonly image: Image | null;
  /** From the pen to the image's left edge. */
  readonly offsetX: number;
  /** From the top of the line to the image's top edge. */
  readonly offsetY: number;
  /** How far the pen moves on. */
  readonly advance: number;
}

/** How a font's pages hold distances to the outline, in place of coverage. */
export interface DistanceField {
  /** `"msdf"`: the median of red, green and blue. `"sdf"`: one distance. */
  readonly type: "sdf" | "msdf";
  /** The pixels of a page that the values 0 to 1 span. */
  readonly range: number;
}

/** One more than the highest code point, so that a pair of them makes one number. */
const CODE_POINTS = 0x110000;

/** A font whose characters are images. */
export class BitmapFont extends Resource {
  /** The size in pixels that it was drawn at. */
  readonly size: number;
  /** From one line to the next. */
  readonly lineHeight: number;
  /** From the top of a line to its baseline. */
  readonly base: number;
  /** Null for a font of plain pictures. */
  readonly distanceField: DistanceField | null;
  /** By code point. The key -1, if present, is what the font shows for a character that it lacks. */
  readonly glyphs: ReadonlyMap<number, Glyph>;

  private readonly kernings = new Map<number, number>();

  /** @internal */
  constructor(name: string, metrics: Pick<BitmapFont, "size" | "lineHeight" | "base" | "distanceField" | "glyphs">) {
    super(name);
    this.size = metrics.size;
    this.lineHeight = metrics.lineHeight;
    this.base = metrics.base;
    this.distanceField = metrics.distanceField;
    this.glyphs = metrics.glyphs;
  }

  /** What to add to the advance between two code points. */
  kerning(first: number, second: number): number {
    return this.kernings.get(first * CODE_POINTS + second) ?? 0;
  }

  /** @internal */
  faceAt(size: number): Face {
    return bitmapFace(this, size);
  }

  /** @internal */
  setKerning(first: number, second: number, amount: number): void {
    this.kernings.set(first * CODE_POINTS + second, amount);
  }
}

/** A font file that the browser draws. */
export class WebFont extends Resource {
  /** @internal */
  constructor(
    name: string,
    /** The CSS family that it is registered under. */
    readonly family: string,
  ) {
    super(name);
  }
}
