// node tools/wasm/build.js [module ...]
// Compiles the wasm modules into host/core/generated. WASM_NAMES=1 keeps function names, for a profiler.

import { join } from "node:path";
import { parseArgs } from "node:util";
import asc from "assemblyscript/asc";
import { embed } from "./embed.js";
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

const { positionals } = parseArgs({ allowPositionals: true });
for (const name of positionals.length > 0 ? positionals : moduleNames()) {
  const binary = await compile(name, process.env.WASM_NAMES ? ["--debug"] : []);
  writeGenerated(`${name}.wasm`, binary);
  writeGenerated(`${name}.binary.ts`, await embed(binary));
}
