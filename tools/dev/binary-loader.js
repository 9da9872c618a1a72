// A webpack loader for host/core/generated/<name>.binary.ts. The package embeds each module's bytes there;
// this fetches what as-loader makes of the AssemblyScript instead.

import { basename } from "node:path";
import { entryOf } from "../wasm/modules.js";

export default function binaryLoader() {
  return `
    import url from "../../../${entryOf(basename(this.resourcePath, ".binary.ts"))}";
    import { lazyModule } from "../wasm-module.js";
    export default lazyModule(async () => (await fetch(url)).arrayBuffer());`;
}
