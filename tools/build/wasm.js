import { ASIDE, run } from "../run.js";
import { buildIfStale } from "./stale.js";

/** Brings host/core/generated up to date. */
export const buildWasm = () =>
  buildIfStale(
    "wasm",
    {
      inputs: ["assembly", "tools/wasm", "host/core/wasm-streams.ts", "loader/layout.js", "asconfig.json"],
      outputs: ["host/core/generated"],
      variant: process.env.WASM_NAMES,
    },
    () => run(process.execPath, ["tools/wasm/build.js"], ASIDE),
  );
