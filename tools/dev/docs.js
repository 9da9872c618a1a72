// Serves the manual, the API reference and the search index. A request waits until its part is up to date.

import { execFile } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { promisify } from "node:util";
import { watch } from "chokidar";
import express from "express";
import { DOCS_FOLDER, DOCS_PARTS } from "../docs/parts.js";
import { fromRoot, ROOT } from "../paths.js";

/** The parts that an edit in each place outdates. */
const OUTDATED_BY = {
  docs: ["manual", "pagefind"],
  "README.md": ["manual", "pagefind"],
  "CHANGELOG.md": ["manual", "pagefind"],
  host: ["api", "pagefind"],
  examples: ["pagefind"],
};

/** For each part that is up to date or on its way, what gives its builder's complaint, or nothing. */
const builds = new Map();
let latest = Promise.resolve();

function build(part) {
  const run = promisify(execFile)(process.execPath, ["tools/docs/build.js", part], { cwd: ROOT });
  // The gallery comes first.
  setPriority(run.child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const stop = () => run.child.kill();
  process.once("exit", stop);
  return run
    .then(
      () => "",
      ({ stdout, message }) => `${stdout}${message}`,
    )
    .finally(() => process.off("exit", stop));
}

/** One build at a time, since the index is made from the other two. */
function whenBuilt(part) {
  if (!builds.has(part)) builds.set(part, (latest = latest.then(() => build(part))));
  return builds.get(part);
}

const serveBuilt = express.static(fromRoot(DOCS_FOLDER));

export async function serveDocs(request, response, next) {
  const part = request.path.split("/")[1];
  if (!Object.hasOwn(DOCS_PARTS, part)) return next();
  const complaint = await whenBuilt(part);
  if (complaint) response.status(500).type("text").send(complaint);
  else serveBuilt(request, response, next);
}

/** Builds every part ahead of its first reader, and notes from then on which ones an edit outdates. */
export async function prepareDocs() {
  for (const [path, parts] of Object.entries(OUTDATED_BY)) {
    const watcher = watch(fromRoot(path), { ignoreInitial: true, persistent: false });
    watcher.on("all", () => parts.forEach((part) => builds.delete(part)));
  }
  for (const part of Object.keys(DOCS_PARTS)) {
    const complaint = await whenBuilt(part);
    if (complaint) return console.error(complaint);
  }
  console.log("The manual, the API reference and the search are ready");
}
