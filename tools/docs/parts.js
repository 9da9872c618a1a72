// The folders of the site that are generated: the manual, the API reference and the search index.

import { rmSync } from "node:fs";
import { buildPackage } from "../build/package.js";
import { buildIfStale } from "../build/stale.js";
import { fromRoot } from "../paths.js";

export const DOCS_FOLDER = "build/docs";
const TOOLS = ["tools/api", "tools/docs", "tools/gallery"];

async function buildPart(name, title, inputs, build) {
  const output = `${DOCS_FOLDER}/${name}`;
  await buildIfStale(title, { inputs: [...inputs, ...TOOLS], outputs: [output] }, async () => {
    rmSync(fromRoot(output), { recursive: true, force: true });
    await build(fromRoot(output));
  });
}

/** By folder, what brings it up to date. The generators take seconds to load, so each is imported when it is needed. */
export const DOCS_PARTS = {
  async manual() {
    await buildPart("manual", "manual", ["docs", "README.md", "CHANGELOG.md"], async (folder) =>
      (await import("./manual.js")).buildManual(folder),
    );
  },
  async api() {
    await buildPackage();
    await buildPart("api", "reference", ["build/declarations", "assembly/kernel"], async (folder) =>
      (await import("../api/reference.js")).buildReference(folder),
    );
  },
  async pagefind() {
    await DOCS_PARTS.manual();
    await DOCS_PARTS.api();
    await buildPart("pagefind", "index", ["examples", `${DOCS_FOLDER}/manual`, `${DOCS_FOLDER}/api`], async (folder) =>
      (await import("./search-index.js")).buildSearchIndex(folder, fromRoot(DOCS_FOLDER)),
    );
  },
};
