// What a page leaves for the one that a reload puts in its place.

const isPage = (): boolean => typeof document === "object";

/**
 * Stores what `keep` gives as the page goes, and no sooner: a tab that is duplicated must not get a copy.
 * Returns the way to stop.
 */
export function keepAcrossReload(key: string, keep: () => object): () => void {
  if (!isPage()) return () => {};
  const store = (): void => {
    const text = JSON.stringify(keep());
    try {
      sessionStorage.setItem(key, text);
    } catch {
      // Storage is blocked, so the next page starts as a stranger.
    }
  };
  // In the capturing phase, so that it comes before the game's own `close`.
  window.addEventListener("pagehide", store, true);
  return () => window.removeEventListener("pagehide", store, true);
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
