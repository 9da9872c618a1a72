import { nonNegative, positive } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { type Asset, defineAsset } from "../asset.js";
import type { AnimationClip, AnimationClipOptions } from "../images/animation-clip.js";
import { cutGrid } from "../images/grid.js";
import { Image } from "../images/image.js";
import { checkLayout, type ImageOptions, type ImageSource, locate, textureOf } from "../images/load-image.js";
import { checkFrameCount } from "../images/pages.js";
import { Atlas } from "./atlas.js";

/** How an image is cut into equal frames. Measures are in the image's pixels. */
export interface SpriteSheetOptions extends ImageOptions {
  /** The width of one frame, in the file's pixels. */
  frameWidth: number;
  /** The same as `frameWidth` by default. */
  frameHeight?: number;
  /** Before the first row and column. */
  margin?: number;
  /** Between frames. */
  spacing?: number;
  /** How many frames there are, when the last row is not full. */
  count?: number;
  /** Clips by name, each with the indices of its frames. */
  clips?: Readonly<
    Record<
      string,
      AnimationClipOptions & {
        /** The frames' indices, counted row by row from 0. */
        frames: readonly number[];
      }
    >
  >;
}

const SHEET_OPTIONS = ["frameWidth", "frameHeight", "margin", "spacing", "count", "clips", "borders"];

/** Describes an image that is a grid of frames, numbered from 0, row by row. */
export function spriteSheet(source: ImageSource, options: SpriteSheetOptions): Asset<Atlas> {
  const {
    frameWidth: width,
    frameHeight: height = width,
    margin = 0,
    spacing = 0,
    count,
    clips = {},
    filter,
    ...layout
  } = options ?? {};
  checkLayout(layout, "spriteSheet()", SHEET_OPTIONS);
  positive(width, "frameWidth");
  positive(height, "frameHeight");
  nonNegative(margin, "margin");
  nonNegative(spacing, "spacing");
  positive(count ?? 1, "count");
  return defineAsset<Atlas>({
    kind: "spriteSheet",
    ...locate(source),
    variant: options,
    async load(loader) {
      const texture = await textureOf(source, loader, filter);
      const grid = cutGrid(texture, { width, height, margin, spacing });
      if (grid.count < (count ?? 1)) {
        const room = `At ${texture.width} by ${texture.height}, it has room for ${grid.count} frames`;
        throw new SprocketError("INVALID_ARGUMENT", `${room} of ${width} by ${height}.`);
      }
      const length = count ?? grid.count;
      checkFrameCount(length, "frames");
      const frames = Array.from(
        { length },
        (_, at) => new Image(String(at), texture, { ...layout, region: grid.regionOf(at) }),
      );
      const named = new Map<string, AnimationClip>();
      const sheet = new Atlas(texture.name, { frames, clips: named });
      for (const [name, { frames, ...clip }] of Object.entries(clips))
        named.set(name, sheet.sequence(frames, { name, ...clip }));
      return sheet;
    },
  });
}
