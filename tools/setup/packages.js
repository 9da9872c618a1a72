// Runs before anything is installed, so it may import only from Node.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../paths.js";
import { ASIDE, run } from "../run.js";

const readJson = (...path) => (existsSync(join(...path)) ? JSON.parse(readFileSync(join(...path), "utf8")) : undefined);

/** The packages that `folder` needs and lacks, or has at another version than the one locked or pinned. */
function missingPackages(folder) {
  const { dependencies, devDependencies } = readJson(folder, "package.json");
  const locked = readJson(folder, "package-lock.json")?.packages ?? {};
  return Object.entries({ ...dependencies, ...devDependencies })
    .filter(([name, range]) => {
      const installed = readJson(folder, "node_modules", name, "package.json");
      const wanted = locked[`node_modules/${name}`]?.version ?? range.match(/^\d+\.\d+\.\d+$/)?.[0];
      return !installed || (wanted && installed.version !== wanted);
    })
    .map(([name]) => name);
}

export function ensurePackages(folder = ROOT) {
  if (missingPackages(folder).length === 0) return;
  console.error(`Installing the packages of ${join(folder, "package.json")}`);
  // No dependency needs its install script, and ours would build the package before it is wanted.
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  run("npm", ["install", ...flags], { ...ASIDE, cwd: folder, shell: process.platform === "win32" });
}
