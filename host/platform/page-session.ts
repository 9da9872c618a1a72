// What a page leaves for the one that a reload puts in its place.

const isPage = (): boolean => typeof document === "object";

/**
 * Stores `kept` as the page goes, and no sooner: a tab that is duplicated must not get a copy. Unless the Back button
 * may yet bring the page back, it then calls `onGone`. Returns the way to stop.
 */
export function keepAcrossReload(key: string, kept: object, onGone: () => void): () => void {
  if (!isPage()) return () => {};
  const store = ({ persisted }: PageTransitionEvent): void => {
    try {
      sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {
      // Storage is blocked, so the next page starts as a stranger.
    }
    if (!persisted) onGone();
  };
  const listening = new AbortController();
  const { signal } = listening;
  // In the capturing phase, so that it comes before the game's own `close`.
  window.addEventListener("pagehide", store, { capture: true, signal });
  window.addEventListener("pageshow", () => takeKept(key), { signal });
  return () => listening.abort();
}

/** What the page before left, once. */
export function takeKept<Kept>(key: string): Kept | undefined {
  if (!isPage()) return undefined;
  try {
    const text = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** This page's address with a room's code in its fragment, which browsers do not send to servers. */
export function pageLink(room: string): string | undefined {
  return isPage() ? new URL(`#room=${room}`, location.href).href : undefined;
}
