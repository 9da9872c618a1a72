import { refuse } from "../../common/check.js";
import type { Logger } from "../../common/logger.js";
import type { Core } from "../../core/core.js";
import type { Asset } from "../asset.js";
import type { Downloads } from "./downloads.js";
import { Entry } from "./entry.js";

/** Everything that one game has loaded or is loading, each once. */
export class EntryTable {
  readonly entries = new Set<Entry>();

  /** The latest entry under each key. */
  private readonly current = new Map<string, Entry>();

  private readonly serials = new WeakMap<object, number>();
  private nextSerial = 0;

  constructor(
    readonly baseUrl: string,
    readonly downloads: Downloads,
    readonly core: Core,
    readonly mixer: object | undefined,
    readonly logger: Logger,
  ) {}

  /** The entry for `asset`, started if need be. The caller must hold it. */
  entryFor<T>(asset: Asset<T>, resolve: (url: string | URL) => string, depth: number): Entry<T> {
    const key = this.keyOf(asset, resolve);
    const known = this.current.get(key);
    if (known && !known.isOutdated) return known as Entry<T>;
    const entry = new Entry(this, asset, asset.url ? resolve(asset.url) : this.baseUrl, depth);
    this.entries.add(entry);
    this.current.set(key, entry);
    // A failure ends an entry too, so that a retry starts afresh.
    entry.onEnd(() => {
      this.entries.delete(entry);
      if (this.current.get(key) === entry) this.current.delete(key);
    });
    return entry;
  }

  /** The entry for `asset`, if it has loaded. */
  loadedEntryFor<T>(asset: Asset<T>, resolve: (url: string | URL) => string): Entry<T> | undefined {
    const known = this.current.get(this.keyOf(asset, resolve));
    return known?.outcome && !known.isOutdated ? (known as Entry<T>) : undefined;
  }

  /** The same for all descriptions that give the same value. */
  keyOf(asset: Asset<unknown>, resolve: (url: string | URL) => string): string {
    if (typeof asset?.load !== "function") refuse("An asset", 'a description, such as image("hero.png")', asset);
    const { kind, url, variant, identity = asset } = asset;
    if (!url && !this.serials.has(identity)) this.serials.set(identity, this.nextSerial++);
    return JSON.stringify([kind, url ? resolve(url) : this.serials.get(identity), variant]);
  }
}
