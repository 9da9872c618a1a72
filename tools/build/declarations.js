import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";

/**
 * Rollup exports every class as a value, though most are public only as types. Left so, `new Game()` and
 * `instanceof Body` would compile and then fail. This marks as a type whatever the built module lacks.
 */
const markTypeOnlyExports = (outDir) => ({
  name: "mark-type-only-exports",
  async renderChunk(code, { name, isEntry }) {
    if (!isEntry) return null;
    const values = await import(pathToFileURL(resolve(outDir, `${name}.js`)));
    const starts = ts
      .createSourceFile("chunk.d.ts", code, ts.ScriptTarget.Latest, true)
      .statements.filter((statement) => ts.isExportDeclaration(statement) && !statement.isTypeOnly)
      .flatMap(({ exportClause }) => exportClause.elements)
      .filter((element) => !element.isTypeOnly && !(element.name.text in values))
      .map((element) => element.getStart());
    return starts.reduceRight((text, start) => `${text.slice(0, start)}type ${text.slice(start)}`, code);
  },
});

/**
 * Merges the declarations in `folder` into one file for each entry, and one that they share. Only what a public
 * name leads to is kept: the rest may lean on `@internal` members, or on a library's types, and users have neither.
 * The modules must be in `outDir` already.
 */
export async function mergeDeclarations(paths, folder, outDir) {
  const merged = await rollup({
    input: Object.fromEntries(paths.map((path) => [path, resolve(folder, `${path}.d.ts`)])),
    plugins: [dts({ compilerOptions: { types: [] } }), markTypeOnlyExports(outDir)],
    treeshake: { moduleSideEffects: false },
    // The entry that only the live-editing plug-in imports declares nothing.
    onwarn: (warning, warn) => ["UNUSED_EXTERNAL_IMPORT", "EMPTY_BUNDLE"].includes(warning.code) || warn(warning),
  });
  await merged.write({ dir: outDir, entryFileNames: "[name].d.ts", chunkFileNames: "shared.d.ts" });
}
