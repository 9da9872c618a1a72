// Files by URL, from the network or, in Node, from disk.

import { SprocketError } from "../common/errors.js";

/** The most bytes in one file. Long music aside, real assets are a hundred times smaller. */
export const MAX_FILE_SIZE = 256 * 2 ** 20;

export interface ReadOptions {
  signal?: AbortSignal;
  /** The most bytes to accept. */
  limit?: number;
  /** Asks the server even if the browser has a copy. */
  fresh?: boolean;
  /** Called as bytes arrive, with the part read so far, or 0 when the size is unknown. */
  onProgress?: (fraction: number) => void;
}

/** @internal Node's own modules, asked for in a way that no bundler follows. Undefined in a browser. */
export const builtin: NodeJS.Process["getBuiltinModule"] = (name: string) =>
  globalThis.process?.getBuiltinModule?.(name);

/** The page, or in Node the working folder. */
export function defaultBaseUrl(): string {
  return globalThis.document?.baseURI ?? globalThis.location?.href ?? builtin("url").pathToFileURL("./").href;
}

/** The absolute URL of `reference`, which is a URL or a path. */
export function resolveUrl(reference: string | URL, base: string = defaultBaseUrl()): string {
  const text = String(reference);

  // A file's name may hold what a URL reads as a fragment or a broken escape, and "C:" is a drive, not a scheme.
  const path = text.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent).replace(/^[a-z]:/i, "/$&");
  try {
    return (hasScheme(text) ? new URL(text) : new URL(path, base)).href;
  } catch (cause) {
    throw new SprocketError(
      "INVALID_ARGUMENT",
      `"${text}" is no URL or path that can be reached from ${describeUrl(base)}.`,
      { cause },
    );
  }
}

/** The absolute URL of a path written inside the file at `base`. Tools write plain paths, so `%` is no escape. */
export function resolvePath(path: string, base: string): string {
  return resolveUrl(hasScheme(path) ? path : path.replaceAll("%", "%25"), base);
}

/** A URL as a message shows it: a path for a file on disk, and only the start of a `data:` URL. */
export function describeUrl(url: string): string {
  if (url.startsWith("data:")) return `${url.slice(0, 40)}…`;
  return url
    .replace(/^file:\/\//, "")
    .replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get("")!);
}

/** A file's bytes. A failure's message gives only the cause: the caller knows what the file was for. */
export async function readFile(url: string, options: ReadOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await (url.startsWith("file:") && builtin("fs") ? readFromDisk : download)(url, options);
  } catch (cause) {
    options.signal?.throwIfAborted();
    if (cause instanceof SprocketError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "There is no such file." : `It could not be read (${message}).`;
    throw new SprocketError("LOAD_FAILED", reason, { cause });
  }
}

function hasScheme(reference: string): boolean {
  return /^(https?|file|data|blob):|^[a-z][\w+.-]+:\/\//i.test(reference);
}

async function readFromDisk(url: string, { signal, limit }: ReadOptions): Promise<Uint8Array<ArrayBuffer>> {
  const disk = builtin("fs/promises");
  const status = await disk.stat(new URL(url));
  if (!status.isFile()) throw new SprocketError("LOAD_FAILED", "It is not a file.");
  checkSize(status.size, limit);
  return new Uint8Array(await disk.readFile(new URL(url), { signal }));
}

async function download(url: string, options: ReadOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { signal, limit, fresh, onProgress } = options;
  const response = await fetch(url, { signal, cache: fresh ? "reload" : "default" });
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    // Capacitor on iOS gives media files a body and no status.
    const isGood = response.ok || (response.status === 0 && reader);
    if (!isGood) throw new SprocketError("LOAD_FAILED", `The server answered ${response.status}.`);
    const expected = Number(response.headers.get("content-length"));
    checkSize(expected, limit);
    let size = 0;
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      checkSize((size += chunk.length), limit);
      chunks.push(chunk);
      onProgress?.(expected && Math.min(size / expected, 1));
    }
  } finally {
    // A body left unread would hold its connection.
    reader?.cancel().catch(() => {});
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function checkSize(size: number, limit: number = MAX_FILE_SIZE): void {
  if (size > limit) throw new SprocketError("LIMIT_EXCEEDED", `It is larger than the limit of ${limit} bytes.`);
}
