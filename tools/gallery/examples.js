// Every `examples/<name>/` with a main.ts is an example. Its example.json describes it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { filesUnder } from "../files.js";
import { fromRoot } from "../paths.js";

/** The place in the gallery of an example that asks for none. */
const DEFAULT_ORDER = 100;
/** Those up to this place are shown first, as games. */
const LAST_GAME = 1;

export const exampleNames = () =>
  readdirSync(fromRoot("examples")).filter((name) => existsSync(fromRoot("examples", name, "main.ts")));

export const picturePath = (name) => fromRoot("examples", name, "picture.webp");

/** An example's name, with the contents of its example.json. */
export function readExample(name) {
  if (!exampleNames().includes(name)) {
    throw new Error(`There is no example "${name}". The examples are: ${exampleNames().join(", ")}.`);
  }
  try {
    const manifest = JSON.parse(readFileSync(fromRoot("examples", name, "example.json"), "utf8").trim());
    if (!manifest.title || !manifest.description) throw new Error('It needs a "title" and a "description".');
    const { order = DEFAULT_ORDER } = manifest;
    return { name, controls: {}, ...manifest, order, isGame: order <= LAST_GAME };
  } catch (cause) {
    throw new Error(`examples/${name}/example.json: ${cause.message}`, { cause });
  }
}

export const readExamples = () =>
  exampleNames()
    .map(readExample)
    .sort((a, b) => a.order - b.order);

/** An example's TypeScript files, main.ts first, and then those of examples/common/ that they import. */
export function readSources(name) {
  const folder = fromRoot("examples", name);
  const read = (from) =>
    filesUnder(from)
      .filter((file) => file.endsWith(".ts"))
      .map((file) => ({ path: relative(folder, file).replaceAll(sep, "/"), text: readFileSync(file, "utf8") }));
  const own = read(folder).sort((a, b) => (b.path === "main.ts") - (a.path === "main.ts"));
  const isImported = ({ path }) => own.some(({ text }) => text.includes(path.replace(/\.ts$/, ".js")));
  return [...own, ...read(fromRoot("examples/common")).filter(isImported)];
}
