import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { fromRoot, ROOT } from "../paths.js";

/**
 * Bundles and minifies a program against dist/, as a user's bundler would.
 * Gives its gzipped size in bytes, and the code that each file of dist/ put in.
 */
export async function measureProgram(source) {
  const options = { absWorkingDir: ROOT, tsconfigRaw: {}, bundle: true, format: "esm", target: "es2022", write: false };
  const bundle = async (minify) =>
    (await build({ ...options, ...minify, stdin: { contents: source, resolveDir: ROOT, loader: "ts" } })).outputFiles[0]
      .text;

  // Unless it strips white space, esbuild heads each file's code with its path.
  const [, ...headed] = (await bundle({ minifyIdentifiers: true, minifySyntax: true })).split(
    /^\/\/ dist\/(\S+\.js)$/m,
  );
  const files = new Map();
  for (let at = 0; at < headed.length; at += 2) files.set(headed[at], (files.get(headed[at]) ?? "") + headed[at + 1]);
  return { bytes: gzippedSize(await bundle({ minify: true })), files };
}

export const gzippedSize = (text) => gzipSync(text, { level: 9 }).length;

/** @returns {string} The first program in the README, which the size limit is for. */
export const readmeGame = () => /^```ts\n([^]*?)^```/m.exec(readFileSync(fromRoot("README.md"), "utf8"))[1];
