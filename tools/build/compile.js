import { posix, resolve } from "node:path";
import ts from "typescript";
import { writeFile } from "../files.js";
import { fromRoot, ROOT } from "../paths.js";
import { readManifest } from "./entries.js";

const describe = (diagnostic) => ts.formatDiagnostic(diagnostic, ts.createCompilerHost({})).trim();
const isLibrary = (specifier) => !specifier.startsWith(".");
/** The server imports Node's modules and its optional peers as they are. */
const isBundled = (specifier) =>
  isLibrary(specifier) && !specifier.startsWith("node:") && !(specifier in readManifest().peerDependencies);

/** Where a library's code goes, from the root of the package's output. */
export const vendorPath = (specifier) => `vendor/${specifier.replace("@", "").replaceAll("/", "-")}.js`;

/** The names that an import or re-export takes; "*" for a namespace. */
function namesTaken({ importClause, exportClause }) {
  const bindings = importClause ? importClause.namedBindings : (exportClause ?? {});
  const named = bindings && (bindings.elements?.map((element) => (element.propertyName ?? element.name).text) ?? ["*"]);
  return [...(importClause?.name ? ["default"] : []), ...(named ?? [])];
}

/** A transformer that points imports of libraries at vendor/, and notes in `used` what each one must export. */
const redirectLibraries = (used) => () => (file) => {
  const { factory } = ts;
  const folder = posix.dirname(file.fileName.slice(fromRoot("host").length));
  const redirect = (node) => {
    const specifier = node.moduleSpecifier?.text;
    if (!specifier || !isBundled(specifier)) return node;
    used.set(specifier, new Set([...(used.get(specifier) ?? []), ...namesTaken(node)]));
    const target = factory.createStringLiteral(`./${posix.relative(folder, `/${vendorPath(specifier)}`)}`);
    return ts.isImportDeclaration(node)
      ? factory.updateImportDeclaration(node, node.modifiers, node.importClause, target, node.attributes)
      : factory.updateExportDeclaration(node, node.modifiers, false, node.exportClause, target, node.attributes);
  };
  return factory.updateSourceFile(file, file.statements.map(redirect));
};

/** Writes the declarations that the entries lead to, and no others. Gives the problems found, as text. */
function emitDeclarations(program, entries) {
  const reached = new Set(entries);
  const problems = [];
  for (const source of reached) {
    const write = (path, text) => {
      writeFile(path, text);
      for (const { fileName: specifier } of ts.preProcessFile(text).importedFiles) {
        if (!isLibrary(specifier)) reached.add(resolve(source, "..", specifier.replace(/js$/, "ts")));
      }
    };
    const file = program.getSourceFile(source);
    if (file) problems.push(...program.emit(file, write, undefined, true).diagnostics.map(describe));
    else problems.push(`${source} is imported, but does not exist.`);
  }
  return problems;
}

/**
 * Compiles `entries`, and what they import, to one module for each source file. That is what lets any bundler drop
 * unused parts whole. The compiler sees the whole program, so it writes the value of each `const enum` member, and
 * so each record offset, in place.
 *
 * @returns {Map<string, Set<string>>} The names taken from each library.
 */
export function compile(entries, outDir, declarationDir) {
  const { config } = ts.readConfigFile(fromRoot("tsconfig.json"), ts.sys.readFile);
  const options = {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options,
    rootDir: fromRoot("host"),
    outDir,
    noEmit: false,
    incremental: false,
    // Checking types is the job of `npm test`, and would triple the time.
    noCheck: true,
  };
  const used = new Map();
  const program = ts.createProgram(entries, options);
  program.emit(undefined, undefined, undefined, false, { after: [redirectLibraries(used)] });

  const declaring = ts.createProgram(entries, { ...options, declaration: true, declarationDir }, undefined, program);
  const problems = [...program.getSyntacticDiagnostics().map(describe), ...emitDeclarations(declaring, entries)];
  if (problems.length > 0) throw new Error(problems.join("\n"));
  return used;
}
