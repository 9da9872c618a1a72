import { describeUrl } from "../../platform/files.js";
import type { Entry } from "./entry.js";
import type { EntryTable } from "./store.js";

/** Brings changed files into a running game. */
export class Reloader {
  /** Those still to be read again. An atlas that arrives before its larger image fails, and gets another try. */
  private readonly due = new Set<Entry>();
  /** One change at a time, so that an older version never lands last. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly store: EntryTable) {}

  reload(url: string): Promise<void> {
    const done = this.queue.then(() => this.apply(url));
    this.queue = done.catch(() => {});
    return done;
  }

  private async apply(url: string): Promise<void> {
    const { entries, downloads } = this.store;
    const changed = new Set<Entry>();
    for (const entry of entries) {
      if (pathOf(entry.url) !== pathOf(url) || !(entry.hasReadFile || entry.asset.update)) continue;
      downloads.forget(entry.url);
      this.mark(entry, changed);
    }
    const errors: unknown[] = [];
    for (const entry of new Set([...changed, ...this.due])) {
      this.due.add(entry);
      try {
        if (!entry.signal.aborted) await entry.reload();
        this.due.delete(entry);
      } catch (error) {
        if (changed.has(entry)) errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** A value that cannot change in place passes the change on to those made from it. */
  private mark(entry: Entry, changed: Set<Entry>): void {
    if (entry.asset.update) return void changed.add(entry);
    entry.isOutdated = true;
    const users = [...this.store.entries].filter((other) => other.dependencies.has(entry));
    for (const user of users) this.mark(user, changed);
    if (users.length === 0) this.store.logger.info(`${describeUrl(entry.url)} will change when it is next loaded.`);
  }
}

function pathOf(url: string): string {
  return describeUrl(url.split("?")[0]);
}
