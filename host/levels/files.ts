// The files that a map refers to, and the context in which each is read.

import { resolvePath } from "../platform/files.js";
import { type AssetLoader, defineAsset } from "../resources/asset.js";

/** A file that is being read. */
export interface MapFile {
  readonly loader: AssetLoader;
  /** What the paths in it are relative to. */
  readonly url: string;
  readonly locate?: (url: string) => string;
}

/** Where to fetch what a path in a file leads to. */
export function locateFrom({ url, locate }: MapFile, path: string): URL {
  const named = resolvePath(path, url);
  return new URL(locate?.(named) ?? named);
}

/** Loads a file as an asset of its own, so that an error names it, and the way to it. */
export function loadPart<Source extends MapFile, T>(
  from: Source,
  { kind, path, variant }: { kind: string; path: string; variant?: unknown },
  read: (source: Source) => Promise<T>,
): Promise<T> {
  const url = resolvePath(path, from.url);
  const load = (loader: AssetLoader): Promise<T> => read({ ...from, loader, url });
  return from.loader.load(defineAsset<T>({ kind, url: locateFrom(from, path), variant: [url, variant], load }));
}
