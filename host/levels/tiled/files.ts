// The files that a map refers to, and the context in which each is read.

import { SprocketError } from "../../common/errors.js";
import { withoutColor } from "../../platform/color-key.js";
import { describeUrl, resolvePath } from "../../platform/files.js";
import { defineAsset, type AssetLoader } from "../../resources/asset.js";
import { parseJson } from "../../resources/data/json.js";
import { checkShape } from "../../resources/data/shape.js";
import { parseXml } from "../../resources/data/xml.js";
import { texture } from "../../resources/images/load-image.js";
import { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { upgradeJson } from "./from-old-json.js";
import { fromXml } from "./from-xml.js";
import { type Doc, SCHEMAS } from "./schema.js";

type Kind = "map" | "tileset" | "template" | "project";

/** A file that is being read. */
export interface MapFile {
  readonly loader: AssetLoader;
  /** What the paths in it are relative to. */
  readonly url: string;
  readonly locate?: (url: string) => string;
  /** The project's URL, and the members of its classes. */
  readonly project?: { readonly url: string; readonly classes: ReadonlyMap<string, Doc<"property">[]> };
}

/** Reads the loader's own file, as XML or JSON by what is in it: exporters give both all kinds of extension. */
export async function readDocument<K extends Kind>(loader: AssetLoader, kind: K): Promise<Doc<K>> {
  const text = await loader.text();
  const document = (/^\s*</.test(text) ? fromXml(parseXml(text)) : parseJson(text)) as Record<string, unknown> | null;
  if (document?.jsonVersion) throw new SprocketError("UNSUPPORTED_FORMAT", "It is an LDtk project, not a Tiled map.");
  const { type = kind } = document ?? {};
  if (type !== kind) throw invalidFile(`It is not a Tiled ${kind}: its type is ${JSON.stringify(type)}.`);
  upgradeJson(document);
  return checkShape(SCHEMAS[kind], document) as Doc<K>;
}

/** Loads a file as an asset of its own, so that an error names it, and the way to it. */
export function loadFile<K extends Kind, T>(
  from: MapFile,
  kind: K,
  path: string,
  read: (document: Doc<K>, source: MapFile) => T | Promise<T>,
): Promise<T> {
  const url = resolvePath(path, from.url);
  return from.loader.load(
    defineAsset<T>({
      kind: `Tiled ${kind}`,
      url: new URL(from.locate?.(url) ?? url),
      variant: [url, from.project?.url],
      load: async (loader) => read(await readDocument(loader, kind), { ...from, loader, url }),
    }),
  );
}

/** The texture of a tileset, a tile or an image layer, if it has one. */
export async function loadPicture(
  { loader, url, locate }: MapFile,
  { image, transparentcolor, embeddedimage }: Pick<Doc<"layer">, "image" | "transparentcolor" | "embeddedimage">,
): Promise<Texture | undefined> {
  if (embeddedimage)
    throw new SprocketError("UNSUPPORTED_FORMAT", "It has an embedded image. Save the image as a file.");
  if (!image) return undefined;
  const named = resolvePath(image, url);
  const file = new URL(locate?.(named) ?? named);
  if (!transparentcolor) return loader.load(texture(file));
  const color = parseInt(transparentcolor.slice(-6), 16);
  return loader.load(
    defineAsset<Texture>({
      kind: "keyed texture",
      url: file,
      variant: color,
      async load(inner) {
        const { width, height, source } = await inner.load(texture(file));
        return new Texture(describeUrl(named), {
          width,
          height,
          source: source && withoutColor(source as ImageBitmap, color),
        });
      },
      dispose: (keyed) => keyed.dispose(),
    }),
  );
}
