// What the platform can tell of where a promise's continuation or a timer's callback came from.

import type { Trail } from "../common/gate.js";
import { builtin } from "./files.js";

/** Follows the code that a replay runs into what it begins. */
export interface AsyncOrigin extends Trail {
  /** Whether the running code was begun by a replay's, or undefined if there is no telling. */
  isWatched(): boolean | undefined;
  /** Resolves once the continuations that could not be told apart have had their turn. */
  settled(): Promise<void>;
}

/** Besides keys, pointers and focus. */
const PLAYERS_EVENTS = ["change", "input", "submit", "visibilitychange", "pagehide", "beforeunload"];

/** A browser follows nothing, but it does say which event is being handled. */
function byEvents(): AsyncOrigin {
  /** A click may play a replay, whose continuations then run within that click. */
  let watchedIn: Event | undefined;
  return {
    run(isWatched, work, a, b) {
      if (isWatched) watchedIn = globalThis.event;
      return work(a, b);
    },
    isWatched() {
      const { event } = globalThis;
      const isPlayers =
        event && event !== watchedIn && (event instanceof UIEvent || PLAYERS_EVENTS.includes(event.type));
      return isPlayers ? false : undefined;
    },
    settled: () => new Promise((resolve) => setTimeout(resolve)),
  };
}

export function followAsyncOrigins(): AsyncOrigin {
  const hooks = builtin("async_hooks");
  if (!hooks) return byEvents();
  const storage = new hooks.AsyncLocalStorage<boolean>();
  return {
    run: (isWatched, work, a, b) => storage.run(isWatched, work, a, b),
    isWatched: () => storage.getStore() === true,
    settled: () => Promise.resolve(),
  };
}
