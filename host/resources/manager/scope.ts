import { SprocketError } from "../../common/errors.js";
import { resolveUrl } from "../../platform/files.js";
import type { Asset, AssetList, LoadedAssets } from "../asset.js";
import { LoadError } from "../load-error.js";
import type { Entry } from "./entry.js";
import type { EntryTable } from "./store.js";
import { cancellation } from "./task.js";

/** Offers someone to `retry` a failed load. Gives the way to withdraw the offer, or nothing if it made none. */
export type RetryOffer = (error: unknown, retry: () => void) => (() => void) | undefined;

/** Assets that come and go together, such as a scene's. */
export class AssetScope {
  private readonly entries: Entry[] = [];
  private readonly cancellers = new Set<() => void>();
  private holders = 1;

  constructor(
    private readonly store: EntryTable,
    /** What an error says referred to a file. */
    private readonly owner: string,
  ) {}

  /** From 0 to 1, over everything asked for so far. */
  get progress(): number {
    let sum = 0;
    for (const entry of this.entries) sum += entry.progress;
    return this.entries.length ? sum / this.entries.length : 1;
  }

  async load<T>(asset: Asset<T>, referrer: string = this.owner): Promise<T> {
    if (this.holders === 0) throw new SprocketError("DESTROYED", `The assets of ${this.owner} have been released.`);
    const entry = this.store.entryFor(asset, (url) => resolveUrl(url, this.store.baseUrl), 0);
    entry.hold();
    this.entries.push(entry);
    // The entry goes on if others hold it, so this request needs its own way to be cancelled.
    return new Promise((resolve, reject) => {
      this.cancellers.add(() => reject(LoadError.from(cancellation(), entry.url).through(referrer)));
      entry.valueFor(referrer).then(resolve, reject);
    });
  }

  /** Loads a list in parallel. The first failure releases the scope, unless `offerRetry` takes it up. */
  async loadAll<List extends AssetList>(list: List, offerRetry?: RetryOffer): Promise<LoadedAssets<List>> {
    const loads = Object.entries(list).map(async ([name, asset]) => [
      name,
      await this.load(asset, `assets.${name} of ${this.owner}`),
    ]);
    try {
      return Object.fromEntries(await Promise.all(loads));
    } catch (error) {
      if (offerRetry && error instanceof LoadError && (await this.wantsRetry(error, offerRetry))) {
        return this.loadAll(list, offerRetry);
      }
      this.release();
      throw error;
    }
  }

  /** As {@link loadAll}, but at once. It gives and holds nothing unless the whole list is in memory. */
  holdLoaded<List extends AssetList>(list: List): LoadedAssets<List> | undefined {
    const found: [name: string, entry: Entry][] = [];
    for (const [name, asset] of Object.entries(list)) {
      // What is wrong with a description is for the load to say.
      if (typeof asset?.load !== "function") return undefined;
      const entry = this.store.loadedEntryFor(asset, (url) => resolveUrl(url, this.store.baseUrl));
      if (!entry) return undefined;
      found.push([name, entry]);
    }
    for (const [, entry] of found) {
      entry.hold();
      this.entries.push(entry);
    }
    return Object.fromEntries(found.map(([name, { outcome }]) => [name, outcome!.value])) as LoadedAssets<List>;
  }

  /** Keeps the assets until one more `release`, as a snapshot must. */
  retain(): void {
    this.holders++;
  }

  /** The last release cancels what is still loading and lets go of the rest. */
  release(): void {
    if (this.holders > 0 && --this.holders === 0) this.empty();
  }

  private async wantsRetry(error: LoadError, offer: RetryOffer): Promise<boolean> {
    if (this.holders === 0) return false;
    this.empty();
    let withdraw: (() => void) | undefined;
    const isWanted = await new Promise<boolean>((answer) => {
      this.cancellers.add(() => answer(false));
      withdraw = offer(error, () => answer(true));
      if (!withdraw) answer(false);
    });
    withdraw?.();
    return isWanted;
  }

  private empty(): void {
    for (const cancel of this.cancellers) cancel();
    this.cancellers.clear();
    for (const entry of this.entries.splice(0).reverse()) entry.release();
  }
}
