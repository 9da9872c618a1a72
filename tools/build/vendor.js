// The libraries that the engine uses travel inside the package, so that a plain module script can import it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeFile } from "../files.js";
import { fromRoot, ROOT } from "../paths.js";
import { vendorPath } from "./compile.js";

/** Entries that hold all that the engine uses of a library, and spare games start-up code that no bundler can drop. */
const LEANER_ENTRIES = { "jsonc-parser": "jsonc-parser/lib/esm/impl/parser.js" };

/** A package's name, version and license. */
function licenseOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(fromRoot(folder, "package.json"), "utf8"));
  const file = readdirSync(fromRoot(folder)).find((file) => /^licen[sc]e/i.test(file));
  if (!file) throw new Error(`${name} has no license file, so it cannot be bundled.`);
  return { name, version, license, text: readFileSync(fromRoot(folder, file), "utf8").trim() };
}

/** A comment of the kind that minifiers keep. */
function notice({ name, version, license, text }) {
  const holders = text.match(/^\s*(Copyright|©) .*/gm) ?? [];
  return `/*! @license ${[`${name} ${version}`, license, ...holders.map((line) => line.trim())].join(" | ")} */\n`;
}

const credit = ({ name, version, text }) => `## ${name} ${version}\n\n${text}\n`;

/** What TypeScript makes of an enum, as esbuild prints it. It looks like a side effect, so no bundler drops it. */
const COMPILED_ENUM =
  /^var (\w+);\n\(function\((\w+)\) \{\n((?: {2}\2\[\2\["\w+"\] = \d+\] = "\w+";\n)+)\}\)\(\1 \|\| \(\1 = \{\}\)\);$/gm;

/** Lets a game's bundler drop the enums that nothing uses. */
const withPureEnums = (code) =>
  code.replace(COMPILED_ENUM, "var $1 = /* @__PURE__ */ (function($2) {\n$3  return $2;\n})({});");

/** Bundles the `names` of one library. Gives the packages whose code went in. */
async function bundleLibrary(specifier, names, outDir) {
  const entry = LEANER_ENTRIES[specifier] ?? specifier;
  const clauses = [...names].map((name) => `export ${name === "*" ? name : `{ ${name} }`} from "${entry}";`);
  const { metafile, outputFiles } = await build({
    stdin: { contents: clauses.join("\n"), resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    format: "esm",
    target: "es2022",
    alias: { ws: fromRoot("tools/build/websocket.js") },
    preserveSymlinks: true,
    metafile: true,
    write: false,
  });
  const packageOf = (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
  const folders = [...new Set(Object.keys(metafile.inputs).flatMap(packageOf))];
  const notices = folders.map(licenseOf).map(notice).join("");
  writeFile(join(outDir, vendorPath(specifier)), notices + withPureEnums(outputFiles[0].text));
  return folders;
}

/** Writes vendor/ and the licenses of what is in it. */
export async function vendor(used, outDir) {
  const bundled = await Promise.all([...used].map(([specifier, names]) => bundleLibrary(specifier, names, outDir)));
  const credits = [...new Set(bundled.flat())].sort().map(licenseOf).map(credit);
  writeFile(join(outDir, "THIRD-PARTY-LICENSES.md"), ["# Libraries bundled with Sprocket\n", ...credits].join("\n"));
}
