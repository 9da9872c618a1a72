import { SprocketError } from "../../common/errors.js";
import { markOutside } from "../../common/state.js";
import { describeUrl, resolvePath } from "../../platform/files.js";
import type { Asset, AssetLoader } from "../asset.js";
import { MAX_NESTING } from "../limits.js";
import { invalidFile, LoadError } from "../load-error.js";
import type { Download } from "./downloads.js";
import type { EntryTable } from "./store.js";
import { Task } from "./task.js";

/** One asset, from the first request for it until the last holder lets go. */
export class Entry<T = unknown> extends Task<T> {
  readonly dependencies = new Set<Entry>();
  /** Whether it was made from its file's bytes, and not only from other assets. */
  hasReadFile = false;
  /** Its file has changed and its value could not, so new requests pass it by. */
  isOutdated = false;

  private download: Download | undefined;
  /** How many files and other assets the loader is waiting for. Each has a time-out of its own. */
  private waits = 0;
  private furthest = 0;

  constructor(
    private readonly store: EntryTable,
    readonly asset: Asset<T>,
    readonly url: string,
    private readonly depth: number,
  ) {
    super();
  }

  /** From 0 to 1. It never falls, though a file may turn out to need others. */
  get progress(): number {
    if (this.isSettled) return 1;
    let needed = 0;
    for (const dependency of this.dependencies) needed += dependency.progress / this.dependencies.size;
    // Half is its own file, and half what that needs, or the work of decoding it.
    const now = this.download ? (this.download.progress + needed) / 2 : needed;
    return (this.furthest = Math.max(this.furthest, now));
  }

  /** The value, or the failure as `referrer` should hear of it. */
  valueFor(referrer: string): Promise<T> {
    return this.result.catch((error: unknown) => {
      throw LoadError.from(error, this.url).through(referrer);
    });
  }

  /** Reads the file again, into the value that is in use. */
  async reload(): Promise<void> {
    const value = await this.result;
    const asset = { ...this.asset, dispose: undefined };
    const next = new Entry(this.store, asset, this.url, this.depth);
    const fresh = await next.valueFor("a reload");
    if (this.signal.aborted) this.asset.dispose?.(fresh);
    else this.asset.update!(value, fresh);
    for (const dependency of next.dependencies) this.adopt(dependency);
    // Parts of the old value may still be in use, so what either version loaded stays until the end.
    this.onEnd(() => next.end());
  }

  protected async run(): Promise<T> {
    try {
      this.expireIn(this.store.downloads.timeout);
      const value = await this.asset.load(this.loader());
      this.onEnd(() => this.asset.dispose?.(value));
      // Loaded data never changes, and may be large.
      return markOutside(value);
    } catch (error) {
      if (this.download && !this.signal.aborted) this.store.downloads.forget(this.url);
      throw error;
    } finally {
      this.closeFile();
    }
  }

  override end(reason?: unknown): void {
    super.end(reason);
    this.closeFile();
    // After the value's own disposal, which may still use them.
    for (const dependency of this.dependencies) dependency.release();
    this.dependencies.clear();
  }

  private loader(): AssetLoader {
    const { url, signal, store } = this;
    const bytes = (): Promise<Uint8Array<ArrayBuffer>> => this.waitFor(() => this.openFile().result);
    return {
      url,
      signal,
      baseUrl: store.baseUrl,
      core: store.core,
      mixer: store.mixer,
      bytes,
      text: async () => toText(await bytes()),
      load: (asset) => this.waitFor(() => this.depend(asset).valueFor(describeUrl(url))),
      warn: (message) => store.logger.warn(`${describeUrl(url)}: ${message}`),
    };
  }

  private async waitFor<R>(start: () => Promise<R>): Promise<R> {
    this.signal.throwIfAborted();
    this.waits++;
    this.expireIn(Infinity);
    try {
      return await start();
    } finally {
      if (--this.waits === 0) this.expireIn(this.store.downloads.timeout);
    }
  }

  private openFile(): Download {
    this.hasReadFile = true;
    if (!this.download) (this.download = this.store.downloads.open(this.url)).hold();
    return this.download;
  }

  private closeFile(): void {
    this.download?.release();
    this.download = undefined;
  }

  private depend<D>(asset: Asset<D>): Entry<D> {
    if (this.depth >= MAX_NESTING) {
      throw new SprocketError("LIMIT_EXCEEDED", `Files refer to files more than ${MAX_NESTING} deep.`);
    }
    const entry = this.store.entryFor(asset, (path) => resolvePath(String(path), this.url), this.depth + 1);
    const circle = entry.pathTo(this, new Set());
    if (circle) {
      const files = [this, ...circle].map(({ url }) => describeUrl(url)).join(" -> ");
      throw new SprocketError("CIRCULAR_REFERENCE", `It refers back to itself: ${files}.`);
    }
    this.adopt(entry);
    return entry;
  }

  private adopt(dependency: Entry): void {
    if (this.dependencies.has(dependency) || this.signal.aborted) return;
    dependency.hold();
    this.dependencies.add(dependency);
  }

  private pathTo(target: Entry, visited: Set<Entry>): Entry[] | undefined {
    if (this === target) return [this];
    if (visited.has(this)) return undefined;
    visited.add(this);
    for (const dependency of this.dependencies) {
      const path = dependency.pathTo(target, visited);
      if (path) return [this, ...path];
    }
    return undefined;
  }
}

function toText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw invalidFile("It is not UTF-8 text. If it is text, save it as UTF-8.", cause);
  }
}
