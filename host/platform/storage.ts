/** The part of the Web Storage interface that a store needs. */
export interface StorageBackend {
  /** Gives the text stored under a key, or null. */
  getItem(key: string): string | null;
  /** Stores text under a key. It throws if there is no room. */
  setItem(key: string, value: string): void;
  /** Deletes what is under a key. */
  removeItem(key: string): void;
}

/** `localStorage` in a page, where even asking for it may throw. Elsewhere, memory. */
export function defaultStorage(): StorageBackend {
  if (typeof document === "object") return localStorage;
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}
