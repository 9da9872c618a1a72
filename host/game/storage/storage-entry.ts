import { type ErrorCode, SprocketError } from "../../common/errors.js";
import { isRecord } from "../../common/validate.js";
import { defaultStorage, type StorageBackend } from "../../platform/storage.js";
import { toJson } from "./json.js";

/** Named values, as JSON holds them. */
export type StoredValues = Record<string, unknown>;

export interface EntryOptions {
  name: string;
  version?: number;
  migrations?: Record<number, (old: StoredValues) => object>;
  storage?: StorageBackend;
}

/** So that a setting that something damages at every visit cannot fill the storage. */
const MAX_COPIES = 9;

/** One key of storage, which holds versioned JSON. It knows nothing of ticks or replays. */
export class StorageEntry {
  private readonly version: number;
  private backend?: StorageBackend;

  constructor(private readonly options: EntryOptions) {
    this.version = options.version ?? 1;
  }

  /** The stored data, brought up to this version, or nothing if there is none. */
  read(): StoredValues | undefined {
    const text = this.text();
    if (text === undefined) return undefined;
    const { version, data } = this.parse(text);
    if (version > this.version) {
      this.fail("STORAGE_NEWER", `was saved as version ${version}, but this game knows only up to ${this.version}`);
    }
    let current = data;
    for (let next = version + 1; next <= this.version; next++) current = this.migrate(current, next);
    return current;
  }

  write(data: object): void {
    const text = `{"version":${this.version},"data":${toJson(data, "data")}}`;
    this.access((storage, key) => storage.setItem(key, text));
  }

  remove(): void {
    this.access((storage, key) => storage.removeItem(key));
  }

  /** Copies the stored text to `name.unreadable`, or to `name.unreadable.2` and so on, before it is overwritten. */
  keepCopy(): void {
    const text = this.text();
    if (text === undefined) return;
    this.access((storage, name) => {
      const keyOf = (copy: number): string => `${name}.unreadable${copy > 1 ? `.${copy}` : ""}`;
      let copy = 1;
      while (copy < MAX_COPIES && (storage.getItem(keyOf(copy)) ?? text) !== text) copy++;
      storage.setItem(keyOf(copy), text);
    });
  }

  private text(): string | undefined {
    return this.access((storage, key) => storage.getItem(key)) ?? undefined;
  }

  private parse(text: string): { version: number; data: StoredValues } {
    let saved;
    try {
      saved = JSON.parse(text);
    } catch (cause) {
      this.fail("STORAGE_CORRUPT", "is not valid JSON", cause);
    }
    const isWhole = Number.isInteger(saved?.version) && saved.version > 0 && isRecord(saved.data);
    return isWhole ? saved : this.fail("STORAGE_CORRUPT", "holds something other than a version and its data");
  }

  private migrate(data: StoredValues, version: number): StoredValues {
    const migration = this.options.migrations?.[version];
    if (!migration) this.fail("INVALID_ARGUMENT", `has no migration from version ${version - 1} to ${version}`);
    let migrated;
    try {
      migrated = migration(data);
    } catch (cause) {
      this.fail("STORAGE_CORRUPT", `could not be migrated to version ${version}`, cause);
    }
    if (!isRecord(migrated) || migrated instanceof Promise) {
      this.fail("INVALID_ARGUMENT", `needs migration ${version} to be synchronous, and to return an object`);
    }
    // Through JSON, so that a load gives the same data before the next save as after it.
    return JSON.parse(toJson(migrated, `migrations[${version}](old)`));
  }

  private access<Result>(use: (storage: StorageBackend, key: string) => Result): Result {
    try {
      return use((this.backend ??= this.options.storage ?? defaultStorage()), this.options.name);
    } catch (cause) {
      const isFull = (cause as Error)?.name === "QuotaExceededError";
      if (isFull) this.fail("STORAGE_FULL", "could not be saved, because storage is full", cause);
      this.fail("STORAGE_BLOCKED", "cannot be reached, because the browser blocks storage", cause);
    }
  }

  private fail(code: ErrorCode, problem: string, cause?: unknown): never {
    const message = `The store "${this.options.name}" ${problem}${cause ? ` (${cause})` : ""}. Nothing was changed.`;
    throw new SprocketError(code, message, { cause });
  }
}
