// npm test [stage ...]
// Sets up whatever is missing, then runs the stages named, or the usual ones. A failure does not stop the others.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { buildPackage } from "./build/package.js";
import { buildWasm } from "./build/wasm.js";
import { ROOT } from "./paths.js";
import { ensureDebianPackages, WEBKIT } from "./setup/debian.js";
import { ensurePackages } from "./setup/packages.js";

const mocha = (folder) => ["node_modules/mocha/bin/mocha.js", "--forbid-only", `test/${folder}/**/*.test.js`];

/** The arguments to Node for each stage. The longest come first, so that none is left to run alone at the end. */
const STAGES = {
  soak: mocha("soak"),
  slow: mocha("slow"),
  browser: mocha("browser"),
  package: mocha("package"),
  host: mocha("host"),
  compatibility: mocha("compatibility"),
  docs: mocha("docs"),
  firefox: mocha("firefox"),
  webkit: mocha("webkit"),
  lint: ["node_modules/eslint/bin/eslint.js", "--max-warnings=0", "."],
  format: ["node_modules/prettier/bin/prettier.cjs", "--check", "--log-level=warn", "."],
  wasm: mocha("wasm"),
  types: ["node_modules/typescript/bin/tsc"],
};
const USUAL = Object.keys(STAGES).filter((stage) => !["soak", "slow", "firefox", "webkit"].includes(stage));
const NEED_BROWSER = ["browser", "package", "slow", "soak"];
const NEED_PACKAGE = ["package", "compatibility", "docs", "slow"];

const named = process.argv.slice(2).flatMap((name) => (name === "usual" ? USUAL : name));
if (!named.every((stage) => Object.hasOwn(STAGES, stage))) {
  console.error(`Usage: npm test [usual | ${Object.keys(STAGES).join(" | ")}]...\nFor one file: npx mocha <file>`);
  process.exit(2);
}
const stages = named.length > 0 ? Object.keys(STAGES).filter((stage) => named.includes(stage)) : USUAL;
const includesAny = (list) => stages.some((stage) => list.includes(stage));

ensurePackages();
if (includesAny(NEED_BROWSER)) (await import("./setup/browser.js")).ensureChromium();
if (stages.includes("firefox")) ensureDebianPackages(["firefox-esr"]);
if (stages.includes("package")) ensureDebianPackages(["redis-server"]);
if (stages.includes("webkit")) ensureDebianPackages(WEBKIT);
await (includesAny(NEED_PACKAGE) ? buildPackage() : buildWasm());

/** Stages run side by side, so each one's output is held until it ends, unless it is the only one. */
async function runStage(stage) {
  const start = Date.now();
  const child = spawn(process.execPath, STAGES[stage], { cwd: ROOT, stdio: stages.length > 1 ? "pipe" : "inherit" });
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => output.push(chunk));
  const [status] = await once(child, "close");
  if (status !== 0) process.exitCode = 1;
  const seconds = Math.round((Date.now() - start) / 1000);
  const verdict = `${stage.padEnd(15)}${status === 0 ? "passed" : "FAILED"} in ${seconds} s`;
  if (stages.length > 1) console.log(`\n== ${stage} ==\n${Buffer.concat(output)}${verdict}`);
  return verdict;
}

console.log(`Running ${stages.join(", ")}`);
const waiting = [...stages];
const verdicts = [];
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (waiting.length > 0) verdicts.push(await runStage(waiting.shift()));
  }),
);
console.log(`\n${verdicts.join("\n")}`);
if (named.length === 0) console.log("Four more stages run only by name: npm test firefox webkit slow soak");
