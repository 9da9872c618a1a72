import { checkOptionNames } from "../common/option-names.js";
import tilesModule from "../core/generated/tiles.binary.js";
import { resolveUrl } from "../platform/files.js";
import { type Asset, type AssetLoader, defineAsset } from "../resources/asset.js";
import { loadPart } from "./files.js";
import { isLdtk, readLdtk } from "./ldtk/project.js";
import type { Tilemap } from "./model/tilemap.js";
import { checkDocument, parseDocument, type TiledFile } from "./tiled/files.js";
import { loadProject, readMap } from "./tiled/map.js";
import { isWorld, readWorld } from "./tiled/world.js";

/** How a map is loaded. */
export interface TilemapOptions {
  /** Tiled's `.tiled-project` file. Maps leave out the default values of classes, which only it has. */
  project?: string | URL;
  /** Gives the absolute URL to fetch in place of each file's own, for files that a bundler renamed or a user dropped. */
  locate?: (url: string) => string;
}

/** Describes a Tiled map or world, or an LDtk project, with all the files that it refers to. */
export function tilemap(url: string | URL, options: TilemapOptions = {}): Asset<Tilemap> {
  checkOptionNames(options, ["project", "locate"], "tilemap()");
  const { project, locate } = options;
  const open = async (loader: AssetLoader, at: string): Promise<TiledFile> => {
    const source = { loader, url: at, locate };
    return { ...source, project: project ? await loadProject(source, resolveUrl(project, loader.baseUrl)) : undefined };
  };
  if (!locate) {
    const load = async (loader: AssetLoader): Promise<Tilemap> => read(await open(loader, loader.url));
    return defineAsset({ kind: "tilemap", url, variant: project, load });
  }
  // With no URL of its own, it is never taken for the same map from other files.
  return defineAsset({
    kind: "tilemap",
    async load(loader) {
      const source = await open(loader, resolveUrl(url, loader.baseUrl));
      return loadPart(source, { kind: "map", path: source.url, variant: source.project?.url }, read);
    },
  });
}

/** Goes by what is in the file: exporters give all kinds of extension. */
async function read(source: TiledFile): Promise<Tilemap> {
  const [text] = await Promise.all([source.loader.text(), tilesModule()]);
  const document = parseDocument(text);
  if (isLdtk(document)) return readLdtk(document, source);
  if (isWorld(document)) return readWorld(checkDocument(document, "world"), source);
  return readMap(checkDocument(document, "map"), source);
}
