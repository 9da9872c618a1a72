// Folders outside the checkout: users' projects, and copies of this one.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { fromRoot, ROOT } from "../../tools/paths.js";

const NOT_SOURCE = [".git", "node_modules", "bench/node_modules", "dist", "build", "host/core/generated"];
const folders = [];

/** An empty folder that is removed when the run ends. */
export function temporaryFolder() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), "sprocket-"))));
  return folders.at(-1);
}

/** Runs a program and gives its output. A failure's message holds the output too. */
export async function exec(cwd, program, ...args) {
  const shell = program === "npm" && process.platform === "win32";
  try {
    return (await promisify(execFile)(program, args, { cwd, shell })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** Runs one of the checkout's development tools in a project, which has nothing installed but the engine. */
export const execTool = (cwd, script, ...args) =>
  exec(cwd, process.execPath, fromRoot("node_modules", script), ...args);

/** The working tree as a fresh clone would have it, less the paths given. */
export function copyOfCheckout(...without) {
  const folder = temporaryFolder();
  const skipped = [...NOT_SOURCE, ...without].map((path) => fromRoot(path));
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !skipped.includes(path) });
  return folder;
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

export const npmInstall = (folder, ...args) =>
  exec(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args);

/** `npx sprocket2d ...`, which here may run only what the project has installed. */
export const sprocket2d = (project, ...args) =>
  exec(project, "npm", "exec", "--offline", "--no", "--", "sprocket2d", ...args);

/** Gives a project some of the checkout's packages, in place of installing them again. */
export function lendPackages(project, names) {
  for (const name of names)
    symlinkSync(fromRoot("node_modules", name), join(project, "node_modules", name), "junction");
}

/** A user's project: the files of test/package/project, with the engine installed from `source`. */
export async function projectUsing(source) {
  const folder = temporaryFolder();
  cpSync(fromRoot("test/package/project"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await npmInstall(folder, source);
  return folder;
}

async function packAndInstall() {
  const folder = temporaryFolder();
  const [{ filename }] = JSON.parse(await exec(ROOT, "npm", "pack", "--json", "--pack-destination", folder));
  return projectUsing(join(folder, filename));
}

let packed;

/** A user's project with the output of `npm pack` installed. It is made once. */
export const packedProject = () => (packed ??= packAndInstall());

/** Runs a Node script that serves something. Gives what `announcement` captures in its output, and `stop`. */
export async function startServer(cwd, args, announcement) {
  const server = spawn(process.execPath, args, { cwd });
  let output = "";
  const address = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk) => {
        const found = stripVTControlCharacters((output += chunk)).match(announcement);
        if (found) resolve(found[1]);
      });
    }
    server.on("exit", () => reject(new Error(`The server stopped:\n${output}`)));
  });
  return { address, output: () => output, stop: async (signal) => server.kill(signal) && once(server, "exit") };
}

after(function () {
  this.timeout(120_000);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});
