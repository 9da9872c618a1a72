// Named files that outlive the page or the process: in IndexedDB or, in Node, in a folder.

import { createStore, del, get, keys, set } from "idb-keyval";
import { builtin } from "./files.js";

/** A write happens whole or not at all. */
export interface Shelf {
  names(): Promise<string[]>;
  read(name: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  write(name: string, bytes: Uint8Array): Promise<void>;
  remove(name: string): Promise<void>;
}

const EXTENSION = ".save";

function inDatabase(database: string): Shelf {
  const store = createStore(database, "saves");
  return {
    names: () => keys<string>(store),
    read: (name) => get(name, store),
    write: (name, bytes) => set(name, bytes, store),
    remove: (name) => del(name, store),
  };
}

/** Safe on any file system: some ignore case, and Windows keeps names such as "con" for itself. */
function fileNameOf(name: string): string {
  const escape = (letter: string): string => `%${letter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const escaped = encodeURIComponent(name).replace(
    /(%\w\w)|[^a-z\d_-]/g,
    (letter, done?: string) => done?.toLowerCase() ?? escape(letter),
  );
  return escaped.replace(/^.(?<=^(?=(con|prn|aux|nul|com\d|lpt\d)$).)/, escape);
}

function nameOfFile(file: string): string[] {
  const stem = file.slice(0, -EXTENSION.length);
  const name = new URLSearchParams(`=${stem}`).get("")!;
  return file === fileNameOf(name) + EXTENSION ? [name] : [];
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

function inFolder(folder: string): Shelf {
  const disk = builtin("fs/promises");
  const pathOf = (name: string): string => builtin("path").join(folder, fileNameOf(name) + EXTENSION);
  return {
    names: async () => ((await disk.readdir(folder).catch(unlessMissing)) ?? []).flatMap(nameOfFile),
    read: (name) => disk.readFile(pathOf(name)).then((bytes) => new Uint8Array(bytes), unlessMissing),
    async write(name, bytes) {
      const draft = `${pathOf(name)}.${crypto.randomUUID()}`;
      await disk.mkdir(folder, { recursive: true });
      try {
        await disk.writeFile(draft, bytes, { flush: true });
        await disk.rename(draft, pathOf(name));
      } finally {
        await disk.rm(draft, { force: true });
      }
    },
    remove: (name) => disk.rm(pathOf(name), { force: true }),
  };
}

/** In Node, the folder is `saves/<name>` under the working one unless another is given. */
export function openShelf(name: string, folder?: string): Shelf {
  const hasDisk = typeof document !== "object" && builtin("fs");
  return hasDisk ? inFolder(builtin("path").resolve(folder ?? `saves/${fileNameOf(name)}`)) : inDatabase(name);
}
