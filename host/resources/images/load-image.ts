import { finite, oneOf, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { describeUrl } from "../../platform/files.js";
import { type DecodedImage, decodeImage } from "../../platform/images.js";
import { type Asset, defineAsset, type AssetLoader } from "../asset.js";
import { MAX_DECOMPRESSED_SIZE } from "../limits.js";
import { invalidFile } from "../load-error.js";
import { type Borders, Image } from "./image.js";
import { readImageSize } from "./image-size.js";
import { type Pixels, type RawPixels, Texture, type TextureFilter, type TextureOptions } from "./texture.js";

/** An image file, a canvas, or raw pixels such as an `ImageData`. */
export type ImageSource = string | URL | LivePixels;

/** What the game holds itself, and may change. */
type LivePixels = HTMLCanvasElement | OffscreenCanvas | RawPixels;

/** How an image is shown. */
export interface ImageOptions {
  /** The file's pixels to a logical pixel: 2 for art drawn at double resolution. */
  scale?: number;
  /** From (0, 0) at the top left to (1, 1). The center by default. */
  pivot?: Vec2;
  /** Nine-slice edges, in the file's pixels. */
  borders?: Borders;
  /** By default, the renderer's. */
  filter?: TextureFilter;
}

export interface TextureFileOptions extends TextureOptions {
  /** Changes the decoded pixels. */
  convert?: (decoded: DecodedImage) => Promise<DecodedImage>;
}

const BYTES_PER_PIXEL = 4;

/** Describes a whole image: a file in any format that the browser decodes, a canvas, or raw pixels. */
export function image(source: ImageSource, { filter, ...layout }: ImageOptions = {}): Asset<Image> {
  checkLayout(layout, "image()");
  return defineAsset<Image>({
    kind: "image",
    ...locate(source),
    variant: [filter, layout],
    async load(loader) {
      const pixels = await textureOf(source, loader, filter);
      const whole = new Image(pixels.name, pixels, layout);
      // First among the watchers, so that the others see the new size.
      loader.signal.addEventListener(
        "abort",
        pixels.watch(() => whole.place(pixels, layout)),
      );
      return whole;
    },
  });
}

/** Checks the options that images, sheets and atlases share. `others` names the caller's own. */
export function checkLayout(options: ImageOptions, caller: string, others = ["borders"]): void {
  checkOptionNames(options, ["scale", "pivot", "filter", ...others], caller);
  const { scale = 1, pivot, borders } = options;
  positive(scale, "scale");
  if (pivot !== undefined) finite(pivot.x + pivot.y, "A pivot's x and y");
  if (borders) finite(borders.left + borders.top + borders.right + borders.bottom, "Each of the four borders");
}

/** Describes the pixels that images, atlases and fonts share. */
export function texture(
  source: ImageSource,
  { filter, premultiplied = true, convert }: TextureFileOptions = {},
): Asset<Texture> {
  if (filter) oneOf({ nearest: 0, linear: 0, bilinear: 0 }, filter, "filter");
  return defineAsset<Texture>({
    kind: "texture",
    ...locate(source),
    variant: [filter, premultiplied, convert?.name],
    load: async (loader) =>
      isLive(source)
        ? new Texture(
            "data" in source ? "raw pixels" : "a canvas",
            { width: source.width, height: source.height, source },
            { filter },
          )
        : new Texture(describeUrl(loader.url), await readPixels(loader, premultiplied, convert), {
            filter,
            premultiplied,
          }),
    dispose: (value) => value.dispose(),
    update: (value, fresh) => value.replace(fresh),
  });
}

/** The texture of a description whose own file, canvas or pixels are the image. */
export function textureOf(
  source: ImageSource,
  loader: AssetLoader,
  filter: TextureFilter | undefined,
): Promise<Texture> {
  return loader.load(texture(isLive(source) ? source : loader.url, { filter }));
}

function isLive(source: ImageSource): source is LivePixels {
  return typeof source === "object" && source !== null && ("getContext" in source || "data" in source);
}

/** The part of a description that says where its pixels are. */
export function locate(source: ImageSource): Pick<Asset<unknown>, "url" | "identity"> {
  if (!isLive(source)) return { url: source };
  const { width, height, data } = source as RawPixels;
  if (![width, height].every((size) => Number.isInteger(size) && size > 0)) {
    refuse(data ? "The size of raw pixels" : "A canvas", "at least 1 by 1", `${width} by ${height}`);
  }
  const length = width * height * BYTES_PER_PIXEL;
  if (
    "data" in source &&
    !((data instanceof Uint8Array || data instanceof Uint8ClampedArray) && data.length === length)
  ) {
    refuse("The data of raw pixels", `a Uint8Array of ${length} bytes`, `${data?.constructor.name}(${data?.length})`);
  }
  return { identity: source };
}

async function readPixels(
  loader: AssetLoader,
  premultiplied: boolean,
  convert: TextureFileOptions["convert"],
): Promise<Pixels> {
  const bytes = await loader.bytes();
  const size = readImageSize(bytes);
  if (size && size.width * size.height * BYTES_PER_PIXEL > MAX_DECOMPRESSED_SIZE) {
    throw new SprocketError("LIMIT_EXCEEDED", `At ${size.width} by ${size.height}, it is over 1 GiB once decoded.`);
  }
  const vectorSize = size?.isVector ? size : undefined;
  const source = await decodeImage(bytes, { premultiplied, vectorSize }).catch((cause: unknown) => {
    const hint = vectorSize ? " If the page has a content security policy, SVG needs img-src blob:." : "";
    throw invalidFile(`The browser cannot decode it as an image.${hint}`, cause);
  });
  const { width = 0, height = 0 } = source ?? size ?? {};
  if (!(width > 0 && height > 0)) throw invalidFile("It is not a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG image.");
  return { width, height, source: source && convert ? await convert(source) : source };
}
