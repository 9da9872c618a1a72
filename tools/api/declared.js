// Reads what the package declares to its users: each module's exports, and the hidden types that they lead to.

import ts from "typescript";
import { builtEntries, readManifest } from "../build/entries.js";
import { fromRoot } from "../paths.js";

/** The file that holds the types of each module that users import. The package must have been built. */
export function publicModules() {
  const { name, exports } = readManifest();
  // Only the code that the webpack plug-in adds to a game imports that one.
  const entries = builtEntries().filter(({ specifier }) => specifier !== `${name}/live`);
  return {
    ...Object.fromEntries(entries.map(({ specifier, path }) => [specifier, fromRoot("dist", `${path}.d.ts`)])),
    [`${name}/webpack`]: fromRoot("webpack/index.d.ts"),
    [`${name}/compiler`]: fromRoot("loader/compiler.d.ts"),
    [`${name}/kernel`]: fromRoot(exports["./kernel"]),
  };
}

const isOutOfReach = (node) =>
  ts.isClassElement(node) &&
  (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
    (node.name && ts.isPrivateIdentifier(node.name)) ||
    ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal"));

/** Whether a part of a declaration is no concern of a user's. The kernel's declarations are source, with bodies. */
export const isImplementation = (node) => isOutOfReach(node) || ts.isBlock(node) || ts.isDecorator(node);

/** Every identifier that a user can see in a declaration. */
function identifiersIn(node) {
  if (isImplementation(node)) return [];
  if (ts.isIdentifier(node)) return [node];
  const found = [];
  ts.forEachChild(node, (child) => void found.push(...identifiersIn(child)));
  return found;
}

/** A declaration's members, each with its path. The types in a function's signature are the function's to describe. */
function membersIn(node, path) {
  if (isImplementation(node)) return [];
  const isMember = ts.isClassElement(node) || ts.isTypeElement(node);
  if (isMember) path = `${path}.${node.name?.getText() ?? ts.SyntaxKind[node.kind]}`;
  const found = isMember ? [{ node, path }] : [];
  if (!ts.isFunctionLike(node)) ts.forEachChild(node, (child) => void found.push(...membersIn(child, path)));
  return found;
}

const isTopLevel = (node) => ts.isSourceFile(ts.isVariableDeclaration(node) ? node.parent.parent.parent : node.parent);
/** Such an alias needs no export, since a user can write `any`. */
const isAliasOfAny = ({ declarations: [node] }) =>
  ts.isTypeAliasDeclaration(node) && node.type.kind === ts.SyntaxKind.AnyKeyword;
const isSignature = (node) => ts.isClassElement(node) || ts.isTypeElement(node) || ts.isFunctionLike(node);

/**
 * @typedef {object} Declared
 * @property {string} name
 * @property {"value" | "type" | "hidden"} access What an import of it gives; "hidden" if there can be none.
 * @property {ts.Node[]} nodes Its declarations; a function has one for each overload.
 * @property {boolean} isDocumented
 * @property {string[]} undocumentedMembers Their paths, such as "Body.x".
 * @property {Set<string>} neededBy For a hidden one, the declarations whose parameters or members have it as a type.
 */

/**
 * @param {Record<string, string>} modules Files by specifier.
 * @returns {Record<string, Declared[]>} By specifier, and sorted by name.
 */
export function readDeclared(modules = publicModules()) {
  // Only names are resolved, which needs no standard library.
  const options = { noLib: true, types: [], moduleResolution: ts.ModuleResolutionKind.Bundler };
  const program = ts.createProgram(Object.values(modules), options);
  const checker = program.getTypeChecker();
  const resolve = (symbol) => (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  const known = new Map();
  const hasComment = (symbol) => ts.displayPartsToString(symbol?.getDocumentationComment(checker)).trim() !== "";
  // A setter shares its getter's comment, and a member may inherit one.
  const isDescribed = (member) =>
    member.jsDoc?.some(({ comment }) => comment) ||
    (member.name && hasComment(checker.getSymbolAtLocation(member.name)));
  const declare = (symbol, name, access) => {
    const nodes = symbol.declarations;
    const bare = nodes.flatMap((node) => membersIn(node, name)).filter(({ node }) => !isDescribed(node));
    const undocumentedMembers = [...new Set(bare.map(({ path }) => path))];
    const isDocumented = hasComment(symbol);
    known.set(symbol, { name, access, nodes, isDocumented, undocumentedMembers, neededBy: new Set() });
    return known.get(symbol);
  };

  const exportsOf = (file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((exported) => {
      const symbol = resolve(exported);
      const isValue =
        symbol.flags & ts.SymbolFlags.Value && !exported.declarations.some(ts.isTypeOnlyExportDeclaration);
      return declare(symbol, exported.name, isValue ? "value" : "type");
    });
  const byModule = Object.entries(modules).map(([specifier, file]) => [specifier, exportsOf(file)]);

  for (const [, list] of byModule) {
    // The list grows as it is walked, so what a hidden type leads to is found too.
    for (const { name, nodes } of list) {
      for (const identifier of nodes.flatMap(identifiersIn)) {
        const symbol = resolve(checker.getSymbolAtLocation(identifier));
        if (!symbol?.declarations?.some(isTopLevel)) continue;
        if (!known.has(symbol)) list.push(declare(symbol, symbol.name, "hidden"));
        const { access, neededBy } = known.get(symbol);
        if (access === "hidden" && !isAliasOfAny(symbol) && ts.findAncestor(identifier, isSignature))
          neededBy.add(name);
      }
    }
    list.sort((a, b) => a.name.localeCompare(b.name, "en"));
  }
  return Object.fromEntries(byModule);
}
