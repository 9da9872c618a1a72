// The ESLint rule that keeps imports running one way.

import { dirname, relative, resolve, sep } from "node:path";
import { ROOT } from "../paths.js";

/** The folders of host/, lowest first. A folder may import from itself and from lower rows. */
const LAYERS = [
  ["common"],
  ["math"],
  ["core", "platform"],
  ["input", "resources"],
  ["audio", "text"],
  ["world"],
  ["render"],
  ["ui", "levels"],
  ["navigation"],
  ["game"],
  ["save"],
  ["replay"],
  ["online"],
  ["live", "inspector", "server"],
  ["index.ts", "index.js"],
];

const layerOf = (folder) => LAYERS.findIndex((row) => row.includes(folder));
const partsOf = (path) => relative(ROOT, path).split(sep);

/** Why `file` may not import `specifier`, if it may not. */
function objection(file, specifier, isTypeOnly) {
  const [area, folder] = partsOf(file);
  const [targetArea, targetFolder] = specifier.startsWith(".") ? partsOf(resolve(dirname(file), specifier)) : [];
  const isEngine = /^sprocket2d(\/|$)/.test(specifier);

  if (area === "examples") {
    return isEngine || targetArea === area ? undefined : 'An example imports only "sprocket2d" and examples\' files.';
  }
  if (isEngine) return "The engine imports its own files directly.";
  if (specifier.startsWith("node:") && folder !== "server")
    return "Bundlers would see this. Use process.getBuiltinModule, in host/platform.";
  if (!targetArea) return undefined;
  if (targetArea !== area) return `${area}/ may not import from ${targetArea}/.`;
  if (area !== "host" || targetFolder === folder) return undefined;
  // A world names the types of the systems that it can be given, and never their code.
  if (isTypeOnly && folder === "world" && targetFolder === "levels") return undefined;
  if (layerOf(folder) < 0) return `host/${folder} has no layer in tools/lint/architecture.js.`;
  if (layerOf(targetFolder) >= layerOf(folder)) return `host/${folder} may not import host/${targetFolder}.`;
}

export const architecture = {
  meta: { type: "problem", schema: [] },
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({ source, importKind }) {
      const message =
        typeof source?.value === "string" && objection(context.filename, source.value, importKind === "type");
      if (message) context.report({ node: source, message });
    },
  }),
};
