import * as engine from "sprocket2d";
import ts from "typescript";
import { PAGES } from "./pages.js";

const AsyncFunction = (async () => {}).constructor;

/**
 * Runs the one block of a page that contains `text`, with the engine's functions and `given` in place of its imports.
 * Gives a promise of what the block declares. A block that awaits nothing has finished when this returns.
 */
export function runBlock(page, text, given = {}) {
  const blocks = PAGES.find(({ path }) => path === page).blocks.filter(({ code }) => code.includes(text));
  if (blocks.length !== 1) throw new Error(`${blocks.length} blocks of ${page} contain "${text}".`);
  const source = blocks[0].code.replace(/^import [^;]*;|^export /gm, "");
  const declared = [...source.matchAll(/^(?:const|class) (\w+)/gm)].map(([, name]) => name);
  const scope = { ...engine, ...given };
  const code = ts.transpile(source, { target: ts.ScriptTarget.ES2022 });
  return new AsyncFunction(...Object.keys(scope), `{ ${code}; return { ${declared} }; }`)(...Object.values(scope));
}
