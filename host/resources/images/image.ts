import { finite, positive } from "../../common/check.js";
import type { Rect, Vec2 } from "../../common/geometry.js";
import { Resource } from "../resource.js";
import type { Texture } from "./texture.js";

/** The widths of a nine-slice's fixed edges. */
export interface Borders {
  /** The width of the left edge. */
  left: number;
  /** The height of the top edge. */
  top: number;
  /** The width of the right edge. */
  right: number;
  /** The height of the bottom edge. */
  bottom: number;
}

/** Where a picture is in a texture. Everything but the pivot is in the texture's pixels. */
export interface ImageLayout {
  region: Rect;
  rotated?: boolean;
  /** The size before trimming, and where in it the top left corner of the kept part was. */
  untrimmed?: Rect;
  pivot?: Vec2;
  scale?: number;
  borders?: Borders;
}

/** What a sprite shows: a whole texture, or one frame of an atlas. */
export class Image extends Resource {
  /** The pixels that it is a part of. */
  declare readonly texture: Texture;
  /** In logical pixels, as it was before trimming and packing. */
  declare readonly width: number;
  /** In logical pixels, as it was before trimming and packing. */
  declare readonly height: number;
  /** The pixels that it occupies in the texture. When `rotated`, the width here is the picture's height. */
  declare readonly region: Readonly<Rect>;
  /** Whether it is stored a quarter turn clockwise, with its top left corner at the region's top right. */
  declare readonly rotated: boolean;
  /** The part of `width` by `height` that the region fills, upright, in logical pixels. The rest is transparent. */
  declare readonly trim: Readonly<Rect>;
  /** The point that sits at a sprite's position, from (0, 0) at the untrimmed top left to (1, 1). */
  declare readonly pivot: Readonly<Vec2>;
  /** Texture pixels to a logical pixel: 2 for art drawn at double resolution. */
  declare readonly scale: number;
  /** Nine-slice edges in logical pixels, where the file gives them. */
  declare readonly borders: Readonly<Borders> | undefined;

  /** @internal Shows all of the texture unless `layout` has a region. */
  constructor(name: string, texture: Texture, layout: Partial<ImageLayout> = {}) {
    super(name);
    this.place(texture, layout);
  }

  /** The part of this image within `rect`, in logical pixels from its untrimmed top left corner. */
  crop(rect: Rect): Image {
    const { trim, region, scale, rotated } = this;
    const right = finite(rect.x, "crop's x") + positive(rect.width, "crop's width");
    const bottom = finite(rect.y, "crop's y") + positive(rect.height, "crop's height");
    const column = (x: number): number => Math.min(Math.max(x - trim.x, 0), trim.width) * scale;
    const row = (y: number): number => Math.min(Math.max(y - trim.y, 0), trim.height) * scale;
    const [x, y] = [column(rect.x), row(rect.y)];
    const [width, height] = [column(right) - x, row(bottom) - y];
    return new Image(this.name, this.texture, {
      region: rotated
        ? { x: region.x + region.width - y - height, y: region.y + x, width: height, height: width }
        : { x: region.x + x, y: region.y + y, width, height },
      untrimmed: {
        x: Math.max(trim.x - rect.x, 0) * scale,
        y: Math.max(trim.y - rect.y, 0) * scale,
        width: rect.width * scale,
        height: rect.height * scale,
      },
      rotated,
      scale,
    });
  }

  /** @internal After a reload, the texture's watchers are told to read the image again. */
  place(texture: Texture, layout: Partial<ImageLayout>): void {
    const { region = { x: 0, y: 0, width: texture.width, height: texture.height }, rotated = false } = layout;
    const [width, height] = rotated ? [region.height, region.width] : [region.width, region.height];
    const { untrimmed = { x: 0, y: 0, width, height }, pivot = { x: 0.5, y: 0.5 }, scale = 1, borders } = layout;
    Object.assign<Image, Partial<Image>>(this, {
      texture,
      width: untrimmed.width / scale,
      height: untrimmed.height / scale,
      region,
      rotated,
      trim: { x: untrimmed.x / scale, y: untrimmed.y / scale, width: width / scale, height: height / scale },
      pivot,
      scale,
      borders: borders && {
        left: borders.left / scale,
        top: borders.top / scale,
        right: borders.right / scale,
        bottom: borders.bottom / scale,
      },
    });
  }
}
