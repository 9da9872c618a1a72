// npm run size [-- --files]
// Prints the gzipped size of the README's game, by folder or by file, and fails if it has grown.

import { basename, dirname } from "node:path";
import { parseArgs } from "node:util";
import { buildPackage } from "./build/package.js";
import { ensurePackages } from "./setup/packages.js";

/** What the game should fit in, and does not yet. */
const BUDGET_BYTES = 135_000;
/** Just above its size, so that it cannot grow unseen. Lower this whenever it shrinks. */
const CEILING_BYTES = 163_500;

const { values } = parseArgs({ options: { files: { type: "boolean" } } });
ensurePackages();
await buildPackage();
const { gzippedSize, measureProgram, readmeGame } = await import("./size/measure.js");
const { bytes, files } = await measureProgram(readmeGame());

function partOf(file) {
  if (file.endsWith(".binary.js")) return `${basename(file, ".binary.js")}.wasm`;
  return values.files || file.startsWith("vendor/") ? file : dirname(file);
}

const parts = new Map();
for (const [file, code] of files) parts.set(partOf(file), (parts.get(partOf(file)) ?? "") + code);

// Scripts compress better together than apart, so theirs are scaled to add up to the whole. Wasm is gzipped already.
const sizes = [...parts].map(([name, code]) => ({ name, size: gzippedSize(code) }));
const scripts = sizes.filter(({ name }) => !name.endsWith(".wasm"));
const sum = (items) => items.reduce((total, { size }) => total + size, 0);
const scale = 1 - (sum(sizes) - bytes) / sum(scripts);
for (const script of scripts) script.size *= scale;

const kB = (size) => `${(size / 1000).toFixed(1)} kB`;
for (const { name, size } of sizes.sort((a, b) => b.size - a.size)) console.log(`${kB(size).padStart(9)}  ${name}`);
console.log(`\nThe README's game is ${kB(bytes)}, minified and gzipped, wasm included.`);
if (bytes > BUDGET_BYTES) console.log(`That is ${kB(bytes - BUDGET_BYTES)} OVER its budget of ${kB(BUDGET_BYTES)}.`);
if (bytes > CEILING_BYTES) {
  console.error(`It has grown past ${kB(CEILING_BYTES)}.`);
  process.exitCode = 1;
}
