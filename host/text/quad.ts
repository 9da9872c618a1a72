import type { Texture } from "../resources/images/texture.js";
import type { Page } from "./glyph-atlas.js";

/** Which color a quad takes. */
export const enum Ink {
  Fill,
  Outline,
  /** An emoji keeps its own. */
  Own,
  /** An image keeps its own too, unless its span has one. */
  Picture,
}

/** Part of a texture, in texels, and where it goes from a text's anchor. */
export interface Quad {
  texture: Texture;
  u: number;
  v: number;
  uWidth: number;
  vHeight: number;
  x: number;
  y: number;
  width: number;
  height: number;
  ink: Ink;
  /** For a distance field, in texels: the distance that its values span, and how far to move the edge out. */
  range: number;
  grow: number;
  /** The page of the glyph cache that it is on, if any. */
  page: Page | undefined;
  /** Those of its piece. */
  color?: number;
  place?: number;
}

/** What text asks of the sprite batch. Colors are 0xAARRGGBB. */
export interface QuadSink {
  /** Device pixels to a unit. */
  readonly pixelScale: number;
  snapX(x: number): number;
  snapY(y: number): number;
  // prettier-ignore
  image(
    texture: Texture, u: number, v: number, uWidth: number, vHeight: number,
    x: number, y: number, width: number, height: number, color: number, range: number, grow: number,
  ): void;
}
