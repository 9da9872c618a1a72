// The API reference: TypeDoc's pages, from the declarations that the package's build leaves.

import { join, relative, sep } from "node:path";
import { Comment, CommentTag, Converter } from "typedoc";
import ts from "typescript";
import { builtEntries, readManifest } from "../build/entries.js";
import { DECLARATIONS } from "../build/package.js";
import { startTypeDoc, writePages } from "../docs/typedoc.js";
import { writeFile } from "../files.js";
import { fromRoot } from "../paths.js";
import { contents, markTopics } from "./contents.js";
import { publicModules, readDeclared } from "./declared.js";
import { printDeclaration } from "./print.js";

const WORK = fromRoot("build/reference");
/** AssemblyScript's own types, which TypeScript would show as `any`. */
const KERNEL_NUMBERS = ["bool", "i32", "u32", "f32"];

/** The heading for what each folder of host/ exports, in the reference's order. The longest match counts. */
const TOPICS = {
  game: "Game and scenes",
  input: "Input",
  "platform/events": "Input",
  world: "Worlds, sprites and cameras",
  core: "Worlds, sprites and cameras",
  "world/physics": "Physics",
  "world/particles": "Particles",
  render: "Drawing",
  text: "Drawing",
  "platform/scaling": "Drawing",
  resources: "Resources",
  audio: "Audio",
  levels: "Levels and characters",
  navigation: "Paths",
  ui: "UI",
  "game/options": "Saving and options",
  "game/storage": "Saving and options",
  "platform/storage": "Saving and options",
  save: "Saving and options",
  replay: "Replay",
  "world/kernels": "Kernels",
  math: "Math",
  common: "Errors and basic types",
};

function topicOf(file) {
  const path = relative(DECLARATIONS, file).replaceAll(sep, "/");
  const folders = Object.keys(TOPICS).filter((folder) => path.startsWith(folder));
  return TOPICS[folders.sort((a, b) => b.length - a.length)[0]];
}

/** Gives each export a `@category` by where its source is, so that no comment has to. */
function groupByTopic(application) {
  application.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.parent?.parent?.isProject()) return;
    const topic = topicOf(context.getSymbolFromReflection(reflection).declarations[0].getSourceFile().fileName);
    if (!topic) return;
    reflection.comment ??= new Comment();
    reflection.comment.blockTags.push(new CommentTag("@category", [{ kind: "text", text: topic }]));
  });
}

/** Such a module is for the tools alone. */
function dropEmptyModules(application) {
  application.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children.filter(({ children }) => !children)) project.removeReflection(module);
  });
}

/** Writes a module that TypeDoc names as users import it. */
function writeEntry(specifier, code) {
  const file = join(WORK, `${specifier.replace("/", "-")}.d.ts`);
  writeFile(file, `/** @module ${specifier} */\n\n${code}\n`);
  return file;
}

/** The kernel API's source is AssemblyScript, so TypeDoc gets its signatures as TypeScript. */
function writeKernelEntry(specifier) {
  const declared = readDeclared({ [specifier]: publicModules()[specifier] })[specifier];
  const signatures = declared.flatMap(({ nodes }) =>
    nodes.map((node) => printDeclaration(node, { removeComments: false })),
  );
  const numbers = KERNEL_NUMBERS.map((name) => `interface ${name} {}`);
  // As types, the classes show no constructor, and a kernel cannot call one.
  const names = declared.map(({ name, nodes }) => (ts.isClassDeclaration(nodes[0]) ? `type ${name}` : name));
  const code = [...numbers, ...signatures, `export { ${names} };`].join("\n").replaceAll(" @inline", "");
  return writeEntry(specifier, code);
}

/** Writes the reference to `folder`. The package must have been built. It throws for a `{@link}` that leads nowhere. */
export async function buildReference(folder) {
  const fromWork = (path) => relative(WORK, join(DECLARATIONS, `${path}.js`)).replaceAll(sep, "/");
  const entryPoints = [
    ...builtEntries().map(({ specifier, path }) => writeEntry(specifier, `export * from "${fromWork(path)}";`)),
    writeKernelEntry(`${readManifest().name}/kernel`),
  ];
  const compilerOptions = { strict: true, module: "NodeNext", lib: ["ES2023", "DOM"], types: [] };
  writeFile(join(WORK, "tsconfig.json"), JSON.stringify({ compilerOptions, files: entryPoints }));

  const options = {
    entryPoints: entryPoints.map((file) => file.replaceAll(sep, "/")),
    tsconfig: join(WORK, "tsconfig.json"),
    skipErrorChecking: true,
    name: "API reference",
    readme: join(import.meta.dirname, "reference.md"),
    categoryOrder: [...new Set(Object.values(TOPICS))],
    sortEntryPoints: false,
    sort: ["kind", "alphabetical-ignoring-documents"],
    kindSortOrder: ["Function", "Class", "Interface", "TypeAlias"],
    useFirstParagraphOfCommentAsSummary: true,
    excludeExternals: true,
    disableSources: true,
    // The compatibility tests have the rule for types that are not exported.
    validation: { notExported: false, invalidLink: true },
  };
  const application = await startTypeDoc(options, { part: "API reference", contents, rewrite: markTopics });
  groupByTopic(application);
  dropEmptyModules(application);
  const project = await application.convert();
  application.validate(project);
  await writePages(application, project, folder);
}
