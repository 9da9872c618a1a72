import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import { describeUrl } from "../../platform/files.js";
import { blackToTransparent } from "../../platform/images.js";
import { type Asset, defineAsset, type AssetLoader } from "../../resources/asset.js";
import { Image } from "../../resources/images/image.js";
import { checkFrameCount, checkRegion, type ImageOverride, loadPage } from "../../resources/images/pages.js";
import type { Texture, TextureFilter } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { BitmapFont, type DistanceField, type Glyph } from "./font.js";
import { type FontRecord, readFontRecords } from "./font-records.js";

/** What to use in place of what a font's file says. */
export interface BitmapFontOptions {
  /** Where the image is, relative to the game's `baseUrl`. */
  image?: ImageOverride;
  /** By default, the renderer's. A distance field is always `"linear"`. */
  filter?: TextureFilter;
}

/** The values of `chnl` for a glyph that is in just one of blue, green and red. */
const COLOR_CHANNELS = [1, 2, 4];

/** Describes a BMFont file, as text, XML, binary or JSON, with its pages. */
export function bitmapFont(url: string | URL, options: BitmapFontOptions = {}): Asset<BitmapFont> {
  checkOptionNames(options, ["image", "filter"], "bitmapFont()");
  return defineAsset<BitmapFont>({
    kind: "bitmapFont",
    url,
    variant: [options.image, options.filter],
    load: (loader) => loadFont(loader, options),
    update: (value, fresh) => Object.assign(value, fresh),
  });
}

async function loadFont(loader: AssetLoader, { image, filter }: BitmapFontOptions): Promise<BitmapFont> {
  const records = readFontRecords(await loader.bytes());
  const all = (wanted: string): FontRecord[] => records.filter(({ tag }) => tag === wanted);
  const [[info], [common], [field], pageRecords, chars] = ["info", "common", "distanceField", "page", "char"].map(all);
  if (records.length === 0) throw invalidFile("It is empty, is not a BMFont file, or is not in UTF-8.");
  if (!common) throw invalidFile('It has no "common" record, so it is not a BMFont file.');
  if (chars.length === 0) throw invalidFile("It has no characters, or is cut off before them.");
  checkFrameCount(chars.length, "characters");

  const lineHeight = numberOf(common, "lineHeight");
  // A negative size means that the font was sized by its characters and not by its cell.
  const size = Math.abs(info ? numberOf(info, "size", 0) : 0) || lineHeight;
  if (!(size > 0 && lineHeight >= 0)) throw invalidFile(`Its size is ${size} and its lineHeight ${lineHeight}.`);
  const distanceField = field ? toDistanceField(field) : null;
  const base = numberOf(common, "base", lineHeight);

  // BMFont's 8-bit pages have no alpha, and would draw each character in a black box.
  const sampling = distanceField
    ? { filter: "linear" as const, premultiplied: false }
    : { filter, convert: blackToTransparent };
  const options = { caller: "bitmapFont", image, isOnlyPage: pageRecords.length === 1, ...sampling };
  const loads = pageRecords.map(async (page) => {
    const id = numberOf(page, "id", 0);
    return [id, await loadPage(loader, String(page.fields.file ?? ""), options)] as const;
  });
  const pages = new Map(await Promise.all(loads));
  const glyphs = new Map(chars.map((char) => [numberOf(char, "id") | 0, toGlyph(char, pages)]));
  const font = new BitmapFont(describeUrl(loader.url), { size, lineHeight, base, distanceField, glyphs });
  for (const pair of all("kerning")) {
    font.setKerning(numberOf(pair, "first"), numberOf(pair, "second"), numberOf(pair, "amount"));
  }
  return font;
}

function toDistanceField(record: FontRecord): DistanceField | null {
  const { fieldType } = record.fields;
  if (fieldType === "none") return null;
  const range = numberOf(record, "distanceRange");
  if (range <= 0) throw invalidFile(`Its distanceRange is ${range}.`);
  if (fieldType === "msdf" || fieldType === "mtsdf") return { type: "msdf", range };
  if (fieldType === "sdf" || fieldType === "psdf") return { type: "sdf", range };
  throw new SprocketError("UNSUPPORTED_FORMAT", `Its distance field is of the unknown type "${fieldType}".`);
}

function toGlyph(char: FontRecord, pages: Map<number, Texture>): Glyph {
  const [x, y, width, height, offsetX, offsetY, advance] = [
    "x",
    "y",
    "width",
    "height",
    "xoffset",
    "yoffset",
    "xadvance",
  ].map((key) => numberOf(char, key));
  if (width === 0 || height === 0) return { image: null, offsetX, offsetY, advance };
  const name = `The character ${char.fields.id}`;
  const page = pages.get(numberOf(char, "page", 0));
  if (!page) throw invalidFile(`${name} is on page ${char.fields.page ?? 0}, which the font does not list.`);
  if (COLOR_CHANNELS.includes(numberOf(char, "chnl", 0))) {
    throw new SprocketError("UNSUPPORTED_FORMAT", 'Export it without "Pack chars in multiple channels".');
  }
  const region = { x, y, width, height };
  checkRegion(name, region, page);
  return {
    image: new Image(String(char.fields.id), page, { region, pivot: { x: 0, y: 0 } }),
    offsetX,
    offsetY,
    advance,
  };
}

function numberOf({ tag, fields }: FontRecord, key: string, fallback?: number): number {
  const value = fields[key] === "" ? fallback : (fields[key] ?? fallback);
  if (Math.abs(Number(value)) <= 2 ** 32) return Number(value);
  const record = fields.id === undefined ? `"${tag}"` : `"${tag}" ${fields.id}`;
  throw invalidFile(
    value === undefined ? `${record} has no ${key}.` : `The ${key} of ${record} is "${value}", which is not a number.`,
  );
}
