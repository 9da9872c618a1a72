// Writes the script that carries a wasm module.

import zopfli from "@gfx/zopfli";
import { tsImport } from "tsx/esm/api";

const { walkStreams } = await tsImport("../../host/core/wasm-streams.ts", import.meta.url);

/** The reverse of `joinStreams`: gives the `streams` end to end, and their `starts`. */
export function splitStreams(binary) {
  const parts = [];
  let read = 0;
  walkStreams(binary.length, (stream) => {
    while (parts.length <= stream) parts.push([]);
    parts[stream].push(binary[read]);
    return binary[read++];
  });
  const starts = parts.map((_, index) => parts.slice(0, index).reduce((total, part) => total + part.length, 0));
  return { streams: Uint8Array.from(parts.flat()), starts };
}

/** Compressed before base64, so that the encoding costs nothing once a server has compressed the page. */
export async function embed(binary) {
  const { streams, starts } = splitStreams(binary);
  // Zopfli writes ordinary gzip, 5% smaller than zlib's best.
  const gzipped = await zopfli.gzipAsync(streams, { numiterations: 5 });
  return `import { embeddedModule } from "../wasm-module.js";

const base64: string = "${Buffer.from(gzipped).toString("base64")}";

export default /* @__PURE__ */ embeddedModule(base64, [${starts.join(", ")}]);
`;
}
