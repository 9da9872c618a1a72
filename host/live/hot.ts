// Connects the session to webpack's hot module replacement and its dev server.

import { relayFileChanges, watchFileChanges } from "../platform/file-changes.js";
import { followFile, reportEditError } from "./session.js";

/** One run of a module, as webpack has it. */
interface HotModule {
  readonly id: string | number;
  /** A promise, if the module awaits anything. */
  readonly exports: unknown;
  readonly hot: {
    accept(onError: (error: unknown) => void): void;
    addStatusHandler(handler: () => void): void;
  };
}

/** By id, the latest run of each module that makes a game. */
const accepted = new Map<HotModule["id"], HotModule>();

/** Has a module run again at each edit, also after a run that an import has stopped before its first line. */
export function acceptEdits(latestRun: () => HotModule | undefined): void {
  const first = latestRun()!;
  if (accepted.has(first.id)) return;
  if (accepted.size === 0) {
    relayFileChanges();
    watchFileChanges((url) => void followFile(url));
  }
  accepted.set(first.id, first);
  first.hot.accept(reportEditError);
  first.hot.addStatusHandler(() => {
    const run = latestRun();
    if (!run || run === accepted.get(run.id)) return;
    accepted.set(run.id, run);
    run.hot.accept(reportEditError);
    Promise.resolve(run.exports).catch(reportEditError);
  });
}
