// Reads JSON with comments and trailing commas, and keeps each value's line for messages.

import { type JSONVisitor, visit } from "jsonc-parser";
import { SprocketError } from "../../common/errors.js";
import type { Logger } from "../../common/logger.js";
import { fold, type Path, type Report } from "../../common/validate.js";
import { MAX_NESTING } from "../../resources/limits.js";

/** By jsonc-parser's ParseErrorCode, which is a const enum and so cannot be imported. */
const CAUSES: Readonly<Record<number, string>> = {
  1: "JSON has no such word or sign, and text goes in straight double quotes",
  2: "This is not a number",
  3: "A name in double quotes should come here",
  4: "A value should come here",
  5: "A colon is missing before this",
  6: "A comma is missing before this",
  7: "A closing } is missing",
  8: "A closing ] is missing",
  9: "This comes after the config's closing }. Look for a brace too many above",
  11: "This comment needs a closing */",
  12: "This text needs a closing quote on the same line",
  13: "This number is unfinished",
  16: "A tab or control character in text must be escaped, as in \\t",
};
const BAD_ESCAPE = "A backslash in text must be doubled";
const MAX_EXCERPT = 40;

/** An object, a list or a single value. A field's offset is that of its key. */
interface Node {
  offset: number;
  fields?: Map<string, Node>;
  items?: Node[];
  value?: unknown;
}

/** Gives the data, and a report that points into the file. `file` is the name that messages show. */
export function parseJsonc(text: string, file: string, log: Logger): { data: unknown; report: Report } {
  const at = (offset: number): string => `${file}:${text.slice(0, offset).split(/\r\n?|\n/).length}: `;
  const fail = (offset: number, message: string): never => {
    throw new SprocketError("INVALID_CONFIG", at(offset) + message);
  };

  const root = readTree(text, fail);
  if (!root) return fail(0, "The file is empty. The smallest config is {}.");
  return {
    data: dataOf(root),
    report: {
      fail: (path, message) => fail(offsetOf(root, path), message),
      warn: (path, message) => log.warn(at(offsetOf(root, path)) + message),
    },
  };
}

function readTree(text: string, fail: (offset: number, message: string) => never): Node | undefined {
  const roots: Node[] = [];
  const open: Node[] = [{ offset: 0, items: roots }];
  let key = "";
  let keyOffset = 0;

  function add(node: Node): void {
    const { items, fields } = open.at(-1)!;
    items?.push(node);
    fields?.set(key, { ...node, offset: keyOffset });
  }

  function enter(node: Node): void {
    // The parser recurses, and so does all that reads the data.
    if (open.length > MAX_NESTING) fail(node.offset, `This nests more than ${MAX_NESTING} deep.`);
    add(node);
    open.push(node);
  }

  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => enter({ offset, fields: new Map() }),
    onArrayBegin: (offset) => enter({ offset, items: [] }),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onLiteralValue: (value, offset) => add({ offset, value }),
    onObjectProperty(name, offset) {
      // JSON parsers keep only the last of two equal keys, which would lose the first without a word.
      if (open.at(-1)!.fields!.has(name)) fail(offset, `"${name}" is given twice. Merge the two, or remove one.`);
      key = name;
      keyOffset = offset;
    },
    onError(error, offset, length) {
      const excerpt = text.slice(offset, offset + Math.min(length, MAX_EXCERPT)).trim();
      fail(offset, (CAUSES[error] ?? BAD_ESCAPE) + (excerpt ? `: ${excerpt}` : "."));
    },
  };
  visit(text, visitor, { allowTrailingComma: true, allowEmptyContent: true });
  return roots[0];
}

function dataOf({ value, items, fields }: Node): unknown {
  if (fields) return Object.fromEntries([...fields].map(([key, field]) => [key, dataOf(field)]));
  return items ? items.map(dataOf) : value;
}

/** Follows a path as far as it goes: the file may spell a key otherwise, or have one value in place of a list. */
function offsetOf(root: Node, path: Path): number {
  let node = root;
  for (const step of path) {
    const { items, fields } = node;
    const alike = (): Node | undefined => [...fields!].find(([key]) => fold(key) === fold(`${step}`))?.[1];
    node = (fields ? (fields.get(`${step}`) ?? alike()) : items?.[step as number]) ?? node;
  }
  return node.offset;
}
