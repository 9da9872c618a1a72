// node tools/wasm/build.js [module ...]
// Compiles the wasm modules into host/core/generated. WASM_NAMES=1 keeps function names, for a profiler.

import { join } from "node:path";
import { parseArgs } from "node:util";
import zopfli from "@gfx/zopfli";
import asc from "assemblyscript/asc";
import { entryOf, moduleNames, ROOT, writeGenerated } from "./modules.js";

async function compile(name, flags) {
  let binary;
  const { error } = await asc.main(
    [entryOf(name), "--baseDir", ROOT, "--config", join(ROOT, "asconfig.json"), "--outFile", `${name}.wasm`, ...flags],
    { stderr: process.stderr, writeFile: (_, contents) => void (binary = contents) },
  );
  if (error) process.exit(1);
  return binary;
}

// Compressed before base64, so that the encoding costs nothing once a server has compressed the page.
const embed = (gzipped) => `import { embeddedModule } from "../wasm-module.js";

const base64: string = "${Buffer.from(gzipped).toString("base64")}";

export default /* @__PURE__ */ embeddedModule(base64);
`;

const { positionals } = parseArgs({ allowPositionals: true });
for (const name of positionals.length > 0 ? positionals : moduleNames()) {
  const binary = await compile(name, process.env.WASM_NAMES ? ["--debug"] : []);
  writeGenerated(`${name}.wasm`, binary);
  // Zopfli writes ordinary gzip, 5% smaller than zlib's best.
  writeGenerated(`${name}.binary.ts`, embed(await zopfli.gzipAsync(binary, { numiterations: 5 })));
}
