// Opens Tiled's files.

import { SprocketError } from "../../common/errors.js";
import { withoutColor } from "../../platform/color-key.js";
import { describeUrl, resolvePath } from "../../platform/files.js";
import { defineAsset } from "../../resources/asset.js";
import { parseJson } from "../../resources/data/json.js";
import { checkShape } from "../../resources/data/shape.js";
import { texture } from "../../resources/images/load-image.js";
import { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { loadPart, locateFrom, type MapFile } from "../files.js";
import { upgradeJson } from "./from-old-json.js";
import { fromXml } from "./from-xml.js";
import { type Doc, SCHEMAS } from "./schema.js";

type Kind = "map" | "tileset" | "template" | "project" | "world";

/** A file's contents, before they are known to be anything. */
export type Document = Record<string, unknown> | null;

export interface TiledFile extends MapFile {
  /** The project's URL, and the members of its classes. */
  readonly project?: { readonly url: string; readonly classes: ReadonlyMap<string, Doc<"property">[]> };
}

/** As XML or JSON, by what is in it. */
export const parseDocument = (text: string): Document =>
  (/^\s*</.test(text) ? fromXml(text) : parseJson(text)) as Document;

export function checkDocument<K extends Kind>(document: Document, kind: K): Doc<K> {
  const { type = kind } = document ?? {};
  if (type !== kind) throw invalidFile(`It is not a Tiled ${kind}: its type is ${JSON.stringify(type)}.`);
  upgradeJson(document);
  return checkShape(SCHEMAS[kind], document) as Doc<K>;
}

export function loadFile<K extends Kind, T>(
  from: TiledFile,
  kind: K,
  path: string,
  read: (document: Doc<K>, source: TiledFile) => T | Promise<T>,
): Promise<T> {
  return loadPart(from, { kind: `Tiled ${kind}`, path, variant: from.project?.url }, async (source) =>
    read(checkDocument(parseDocument(await source.loader.text()), kind), source),
  );
}

/** The texture of a tileset, a tile or an image layer, if it has one. */
export async function loadPicture(
  source: MapFile,
  { image, transparentcolor, embeddedimage }: Pick<Doc<"layer">, "image" | "transparentcolor" | "embeddedimage">,
): Promise<Texture | undefined> {
  if (embeddedimage)
    throw new SprocketError("UNSUPPORTED_FORMAT", "It has an embedded image. Save the image as a file.");
  if (!image) return undefined;
  const { loader, url } = source;
  const file = locateFrom(source, image);
  if (!transparentcolor) return loader.load(texture(file));
  const color = parseInt(transparentcolor.slice(-6), 16);
  return loader.load(
    defineAsset<Texture>({
      kind: "keyed texture",
      url: file,
      variant: color,
      async load(inner) {
        const { width, height, source: pixels } = await inner.load(texture(file));
        return new Texture(describeUrl(resolvePath(image, url)), {
          width,
          height,
          source: pixels && withoutColor(pixels as ImageBitmap, color),
        });
      },
      dispose: (keyed) => keyed.dispose(),
    }),
  );
}
