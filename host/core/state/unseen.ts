// Finds the objects whose state cannot be read from outside, so that none is passed over in silence.

/** The language's own types that the containers read whole. */
const READABLE = /* @__PURE__ */ new Set<object>([
  Object.prototype,
  Array.prototype,
  Map.prototype,
  Set.prototype,
  Date.prototype,
  ArrayBuffer.prototype,
]);

const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\[^]|(?!\1)[^\\])*\1/g;
/** A declaration, as opposed to a use, of a private name that is neither static nor a method. */
const PRIVATE_FIELD = /(?:[{};\n]|\baccessor)\s*(#[\p{ID_Continue}$]+)(?![\p{ID_Continue}$]|\s*\(|\s+in\b)/u;
/** What TypeScript, esbuild and Babel make of private fields for older browsers, unless they are minified. */
const LOWERED_PRIVATE_FIELD = /__classPrivateField[GS]et|__privateAdd|_classPrivateFieldInit/;

const verdicts = /* @__PURE__ */ new WeakMap<object, string | undefined>();

/** Undefined for plain data. A typed array counts as that, since Node gives a Buffer where a browser gives its base. */
export function classPrototypeOf(object: object): object | undefined {
  const prototype = Object.getPrototypeOf(object) as object | null;
  return !prototype || READABLE.has(prototype) || ArrayBuffer.isView(object) ? undefined : prototype;
}

/** What an object is, if it has state that cannot be seen. */
export function whyUnseen(object: object): string | undefined {
  const prototype = classPrototypeOf(object);
  if (!prototype) return undefined;
  if (!verdicts.has(prototype)) verdicts.set(prototype, judge(object));
  return verdicts.get(prototype);
}

function judge(object: object): string | undefined {
  const name = nameOfClass(object);
  for (let above = Object.getPrototypeOf(object); above && !READABLE.has(above); above = Object.getPrototypeOf(above)) {
    const type: unknown = Object.getOwnPropertyDescriptor(above, "constructor")?.value;
    const source = typeof type === "function" ? Function.prototype.toString.call(type) : "";
    // The platform's types have a tag that cannot be written, or no source.
    const tag = Object.getOwnPropertyDescriptor(above, Symbol.toStringTag);
    if (tag?.writable === false) return `an instance of ${tag.value}`;
    if (/\{\s*\[native code\]\s*\}$/.test(source)) return `an instance of ${name}`;
    const field = PRIVATE_FIELD.exec(source.replace(COMMENTS_AND_STRINGS, (_, quote) => (quote ? '""' : "\n")));
    if (field) return `an instance of ${name || "a class"} with the private field ${field[1]}`;
    if (LOWERED_PRIVATE_FIELD.test(source)) return `an instance of ${name || "a class"} with a #private field`;
  }
  return undefined;
}

/** "" if it has none. */
export function nameOfClass(object: object): string {
  const type: unknown = Object.getPrototypeOf(object)?.constructor;
  return typeof type === "function" ? type.name : "";
}
