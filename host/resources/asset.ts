import { refuse } from "../common/check.js";
import { markOutside } from "../common/state.js";
import type { Core } from "../core/core.js";

/** A description of something to load. It holds nothing itself, so games and scenes can share one. */
export interface Asset<T> {
  /** What messages call it, such as "image". Descriptions alike in kind, file and variant give the same value. */
  readonly kind: string;
  /** The file. A description with none is told from others by `identity`. */
  readonly url?: string | URL;
  /** The options that change the value, as JSON data. */
  readonly variant?: unknown;
  /** For a description with no file: the object that it stands for. By default, the description itself. */
  readonly identity?: object;
  /** Makes the value. Whatever it throws rejects the load, with the file's URL added. */
  load(loader: AssetLoader): T | Promise<T>;
  /** Frees a value that nobody holds any longer. What it loaded through the loader is released for it. */
  dispose?(value: T): void;
  /** Takes a changed file into the value in use, under the dev server. `fresh` is not disposed. */
  update?(value: T, fresh: T): void;
}

/** What a description's `load` works with. */
export interface AssetLoader {
  /** The file's absolute URL. */
  readonly url: string;
  /** Aborted when the load is cancelled or has timed out. */
  readonly signal: AbortSignal;
  /** The file's bytes, which others may be reading too: copy them before changing them. */
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
  /** The file as UTF-8 text. */
  text(): Promise<string>;
  /** Loads what the file refers to, relative to the file, and holds it for as long as the value lives. */
  load<T>(asset: Asset<T>): Promise<T>;
  /** Logs a problem that does not stop the load, with the file's URL. */
  warn(message: string): void;
  /** @internal What the game's own URLs are relative to. */
  readonly baseUrl: string;
  /** @internal For an optional wasm module: `await loader.core.load(module)`. */
  readonly core: Core;
  /** @internal The game's mixer, which only the audio layer knows the type of. */
  readonly mixer: object | undefined;
}

/** The value that a description loads. */
export type LoadedAsset<A> = A extends Asset<infer T> ? T : never;

/** Descriptions by name, as a scene lists them. */
export type AssetList = Readonly<Record<string, Asset<unknown>>>;

/** The values of an {@link AssetList}, under the same names. */
export type LoadedAssets<List> = { readonly [Name in keyof List]: LoadedAsset<List[Name]> };

/** Describes an asset of the game's own kind. */
export function defineAsset<T>(asset: Asset<T>): Asset<T> {
  const { url, kind } = asset;
  if ("url" in asset && !(url instanceof URL || (typeof url === "string" && url))) {
    refuse(`The URL of ${kind}()`, "a URL or a path", url);
  }
  return markOutside({ ...asset });
}
