// The loader that readies each of a game's modules for live editing. It sees JavaScript, after TypeScript has run, and
// adds nothing but text within lines, so that source maps stay right.

const DECLARATION =
  /^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:class|function\*?|const|let|var)\s+(?!extends\b)([\w$]+)/gm;
const LOCAL_IMPORT = /^(?:import|export)\b[^;"']*?["'](\.{1,2}\/[^"'\n]*)["']/gm;
/** Comments and strings come first, to be passed over. Then a call, with the name that its result is given. */
const CALL =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|(?:([\w$]+)\s*[:=]\s*)?(?<![\w$.]|function\s+)((?:[\w$]+\.)?(defineScene|createGame))(?=\()/g;

/** @param {string} source @param {RegExp} pattern */
const firstGroups = (source, pattern) => [...new Set([...source.matchAll(pattern)].map(([, group]) => group))];

/** The module that makes the game is where edits stop. Each of its runs is a new object in webpack's cache. */
const ACCEPT_ITSELF = "__live.acceptEdits(() => __webpack_require__.c[__webpack_module__.id]);";

/**
 * It takes the edits of its imports without running again, unless it has scenes or classes, which may be made of those.
 *
 * @param {string} source
 */
function acceptImports(source) {
  const imports = JSON.stringify(firstGroups(source, LOCAL_IMPORT));
  if (imports === "[]") return "";
  return `if (!__run.hasCode) import.meta.webpackHot.accept(${imports}, __live.applyEdits, __live.reportEditError);`;
}

/**
 * @param {string} source
 * @param {string} id The same in every build.
 * @returns {string}
 */
export function instrument(source, id) {
  if (!/^(import|export)\b/m.test(source)) return source;
  let makesGame = false;
  const body = source.replace(CALL, (match, name = "", callee, which) => {
    if (!callee) return match;
    makesGame ||= which === "createGame";
    const standIn =
      which === "createGame" ? `__run.game(${callee})` : `__run.scene(${JSON.stringify(name)}, ${callee})`;
    return match.slice(0, -callee.length) + standIn;
  });
  const bindings = firstGroups(source, DECLARATION).map((name) => `["${name}"]: () => ${name}`);
  const opening = `import * as __live from "sprocket2d/live"; var __run = __live.openModule(${JSON.stringify(id)}, { ${bindings.join(", ")} }, ${makesGame});`;
  const [before, after] = makesGame ? [ACCEPT_ITSELF, acceptImports(source)] : ["", ""];
  return `${opening} ${before}${body}\n;__run.close(); ${after}\n`;
}

/**
 * @this {import("webpack").LoaderContext<{}>}
 * @param {string} source
 * @param {object} [map]
 */
export default function loader(source, map) {
  this.callback(null, instrument(source, this.resourcePath), map);
}
