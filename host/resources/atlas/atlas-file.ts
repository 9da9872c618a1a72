import type { Vec2 } from "../../common/geometry.js";
import { resolvePath } from "../../platform/files.js";
import type { AssetLoader } from "../asset.js";
import { parseJson } from "../data/json.js";
import { checkShape } from "../data/shape.js";
import { Image } from "../images/image.js";
import { checkFrameCount, checkRegion, loadPage } from "../images/pages.js";
import type { Texture } from "../images/texture.js";
import { invalidFile } from "../load-error.js";
import { compareNames } from "./atlas.js";
import type { AtlasOptions } from "./options.js";
import { type AtlasJson, type FrameJson, SCHEMAS } from "./schema.js";

/** One JSON file with its images. A multi-pack is several. */
export interface AtlasFile {
  json: AtlasJson;
  frames: { image: Image; milliseconds: number | undefined }[];
  /** The absolute URLs of the other files of its multi-pack. */
  related: string[];
}

export async function readAtlasFile(loader: AssetLoader, options: AtlasOptions): Promise<AtlasFile> {
  const text = await loader.text();
  const json = checkShape(SCHEMAS.file, parseJson(text));
  const related = json.meta.related_multi_packs.map((path) => resolvePath(path, loader.url));
  const pages = json.textures ?? [{ ...json.meta, frames: json.frames }];
  const isOnlyPage = pages.length === 1 && related.length === 0;
  const lists = pages.map((page, index) =>
    listFrames(page.frames, json.textures ? `textures.${index}.frames` : "frames", text),
  );
  checkFrameCount(lists.flat().length, "frames");

  const loads = pages.map(async (page, index) => {
    const { image, filter } = options;
    const texture = await loadPage(loader, page.image, { caller: "atlas", image, filter, isOnlyPage });
    const scale = options.scale ?? page.scale ?? json.meta.scale;
    const frames = lists[index].map((frame) => ({
      image: toImage(frame, texture, scale, options.pivot),
      milliseconds: frame.duration,
    }));
    const { w = texture.width, h = texture.height } = page.size ?? {};
    if (w !== texture.width || h !== texture.height) {
      loader.warn(`It is for an image of ${w} by ${h}, but ${texture.name} is ${texture.width} by ${texture.height}.`);
    }
    return frames;
  });
  return { json, frames: (await Promise.all(loads)).flat(), related };
}

function listFrames(frames: unknown, path: string, text: string): FrameJson[] {
  if (typeof frames !== "object" || frames === null) {
    throw invalidFile(`It has no list of ${path}, so it is not the JSON that TexturePacker or Aseprite exports.`);
  }
  const keys = Array.isArray(frames) ? Object.keys(frames) : keysInOrder(frames, text);
  checkFrameCount(keys.length, "frames");
  return keys.map((key) => {
    const frame = checkShape(SCHEMAS.frame, frames[key as keyof object], `${path}.${key}`);
    return { ...frame, filename: Array.isArray(frames) ? (frame.filename ?? key) : key };
  });
}

/** Tags count frames by position, which the keys of an object do not keep. */
function keysInOrder(frames: object, text: string): string[] {
  const keys = Object.keys(frames);
  // Names that differ only by a number are in its order, even after a formatter has sorted them as text.
  if (new Set(keys.map((key) => key.replace(/\d+(?=\D*$)/, ""))).size === 1 && text.includes('"frameTags"'))
    return keys.sort(compareNames);
  // Otherwise the file's order holds, and JavaScript has moved any key such as "10" to the front.
  if (!/^\d+$/.test(keys[0])) return keys;
  const positions = new Map<string, number>();
  for (const match of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:\s*\{)?/g)) {
    const key: string = match[2] && JSON.parse(match[1]);
    if (!positions.has(key)) positions.set(key, match.index);
  }
  return keys.sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0));
}

/** Aseprite's Inner Padding is a margin all round a frame, which its size on the sheet counts and its own does not. */
function withoutPadding({ frame, spriteSourceSize }: FrameJson): FrameJson["frame"] {
  const { w = frame.w, h = frame.h } = spriteSourceSize ?? {};
  const padding = (frame.w - w) / 2;
  const isPadded = padding > 0 && w * h > 0 && Number.isInteger(padding) && frame.h - h === 2 * padding;
  return isPadded ? { x: frame.x + padding, y: frame.y + padding, w, h } : frame;
}

function toImage(json: FrameJson, texture: Texture, scale: number | undefined, pivot: Vec2 | undefined): Image {
  const frame = withoutPadding(json);
  const { rotated, spriteSourceSize: kept = { x: 0, y: 0 }, sourceSize: whole = frame, scale9Borders: middle } = json;
  // `w` and `h` are those of the upright picture, even where it is stored on its side.
  const region = { x: frame.x, y: frame.y, width: rotated ? frame.h : frame.w, height: rotated ? frame.w : frame.h };
  checkRegion(`The frame "${json.filename}"`, region, texture);
  return new Image(json.filename!, texture, {
    region,
    rotated,
    untrimmed: { x: kept.x, y: kept.y, width: whole.w, height: whole.h },
    pivot: pivot ?? json.pivot ?? json.anchor,
    scale,
    borders: middle
      ? { left: middle.x, top: middle.y, right: whole.w - middle.x - middle.w, bottom: whole.h - middle.y - middle.h }
      : json.borders,
  });
}
