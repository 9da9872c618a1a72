// The library is large. A file of its own, imported only when it is needed, lets a bundler put it in a separate chunk.

export { parseBuffer } from "music-metadata";
