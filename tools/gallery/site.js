import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { picturePath, readExamples } from "./examples.js";
import { examplePage, indexPage, searchPage } from "./pages.js";
import { stagePage } from "./stage.js";

const STATIC = join(import.meta.dirname, "static");

/** The site, but for scripts/, assets/ and what tools/docs writes: each file's path, and a function that gives it. */
export function galleryFiles() {
  const examples = readExamples().map((example) => ({ ...example, hasPicture: existsSync(picturePath(example.name)) }));
  const files = new Map([
    ["index.html", () => indexPage(examples)],
    ["search.html", searchPage],
  ]);
  for (const file of readdirSync(STATIC)) files.set(file, () => readFileSync(join(STATIC, file)));
  for (const example of examples) {
    const { name, title, hasPicture } = example;
    const body = `<canvas data-example="${name}"></canvas>`;
    files.set(`${name}.html`, () => examplePage(example, examples));
    files.set(`${name}.play.html`, () => stagePage({ title, script: "scripts/player.js", body }));
    if (hasPicture) files.set(`pictures/${name}.webp`, () => readFileSync(picturePath(name)));
  }
  return files;
}
