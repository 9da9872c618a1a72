import { positive } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { Logger } from "../../common/logger.js";
import type { Core } from "../../core/core.js";
import { defaultBaseUrl, MAX_FILE_SIZE, resolveUrl } from "../../platform/files.js";
import type { Asset } from "../asset.js";
import { Downloads } from "./downloads.js";
import { Reloader } from "./reloader.js";
import { AssetScope } from "./scope.js";
import { EntryTable } from "./store.js";

/** How a game loads files. */
export interface LoadingOptions {
  /** The most files read at once: 8 by default. */
  concurrency?: number;
  /** The seconds without progress after which a load fails: 30 by default. */
  timeout?: number;
  /** The most bytes in one file: 256 MiB by default. */
  maxFileSize?: number;
}

export interface AssetsOptions extends LoadingOptions {
  /** What the game's URLs are relative to. As with any URL, a folder's ends in a slash. */
  baseUrl?: string | URL;
  core?: Core;
  mixer?: object;
  logger?: Logger;
}

/** A game's resource manager. */
export class Assets {
  private readonly store: EntryTable;
  private readonly reloader: Reloader;
  /** The game's own requests that it has not released, by the key of their asset. */
  private readonly requests = new Map<string, AssetScope[]>();
  /** The requests made since there was last nothing to wait for. */
  private readonly batch: AssetScope[] = [];
  private pending = 0;
  private isDestroyed = false;

  /** @internal */
  constructor(options: AssetsOptions = {}) {
    const { concurrency = 8, timeout = 30, maxFileSize = MAX_FILE_SIZE, logger = new Logger() } = options;
    const downloads = new Downloads(
      positive(concurrency, "concurrency"),
      timeout === Infinity ? timeout : positive(timeout, "timeout"),
      positive(maxFileSize, "maxFileSize"),
    );
    this.store = new EntryTable(
      resolveUrl(options.baseUrl ?? defaultBaseUrl()),
      downloads,
      options.core!,
      options.mixer,
      logger,
    );
    this.reloader = new Reloader(this.store);
  }

  /** What URLs in descriptions are relative to. */
  get baseUrl(): string {
    return this.store.baseUrl;
  }

  /** How many assets are loaded or loading, scenes' too, with those that they refer to. */
  get count(): number {
    return this.store.entries.size;
  }

  /** From 0 to 1, over the calls of {@link load} since none was last pending. */
  get progress(): number {
    return this.pending ? this.batch.reduce((sum, scope) => sum + scope.progress, 0) / this.batch.length : 1;
  }

  /** Loads an asset and holds it until a matching {@link release}, or the end of the game. */
  async load<T>(asset: Asset<T>, { signal }: { signal?: AbortSignal } = {}): Promise<T> {
    const key = this.keyOf(asset);
    const scope = this.scope("game.assets.load()");
    const drop = (): void => this.drop(key, scope);
    this.requests.set(key, [...(this.requests.get(key) ?? []), scope]);
    this.batch.push(scope);
    this.pending++;
    try {
      const value = scope.load(asset);
      if (signal?.aborted) drop();
      signal?.addEventListener("abort", drop);
      return await value;
    } catch (error) {
      drop();
      throw error;
    } finally {
      signal?.removeEventListener("abort", drop);
      if (--this.pending === 0) this.batch.length = 0;
    }
  }

  /** Undoes one {@link load}, cancelling it if it is pending. The asset is freed once nothing else holds it. */
  release(asset: Asset<unknown>): void {
    const key = this.keyOf(asset);
    const scope = this.requests.get(key)?.at(-1);
    if (scope) this.drop(key, scope);
    else if (!this.isDestroyed) {
      throw new SprocketError(
        "INVALID_STATE",
        `${asset.kind}(${asset.url ?? ""}) was released more often than loaded.`,
      );
    }
  }

  /** Reads a changed file again, into the assets made from it. If it is now broken, they stay as they were. */
  reload(url: string | URL): Promise<void> {
    return this.reloader.reload(resolveUrl(url, this.baseUrl));
  }

  /** @internal `owner` is what errors call it, such as "the scene". */
  scope(owner: string): AssetScope {
    if (this.isDestroyed) throw new SprocketError("DESTROYED", "The game has been destroyed, and can load nothing.");
    return new AssetScope(this.store, owner);
  }

  /** @internal Cancels and frees everything, whoever holds it. */
  destroy(): void {
    this.isDestroyed = true;
    this.requests.clear();
    for (const entry of this.store.entries) entry.end();
  }

  private keyOf(asset: Asset<unknown>): string {
    return this.store.keyOf(asset, (url) => resolveUrl(url, this.baseUrl));
  }

  private drop(key: string, scope: AssetScope): void {
    const others = this.requests.get(key)?.filter((other) => other !== scope);
    if (others?.length) this.requests.set(key, others);
    else this.requests.delete(key);
    scope.release();
  }
}
