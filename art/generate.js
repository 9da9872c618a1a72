// Draws and synthesizes the examples' art and sound.
//
//   node art/generate.js [set...]
//
// Each file in sets/ gives the files of the folder with its name under assets/.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { fromRoot } from "../tools/paths.js";

const all = readdirSync(new URL("sets", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
for (const set of process.argv.length > 2 ? process.argv.slice(2) : all) {
  const { default: generate } = await import(`./sets/${set}.js`);
  mkdirSync(fromRoot(`assets/${set}`), { recursive: true });
  for (const [name, contents] of Object.entries(generate())) writeFileSync(fromRoot(`assets/${set}/${name}`), contents);
}
