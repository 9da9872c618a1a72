// Reads JSON with comments and trailing commas, and keeps each value's line for messages.

import { getNodeValue, type Node, type ParseError, parseTree, visit } from "jsonc-parser";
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

/** Gives the data, and a report that points into the file. `file` is the name that messages show. */
export function parseJsonc(text: string, file: string, log: Logger): { data: unknown; report: Report } {
  const at = (offset: number): string => `${file}:${text.slice(0, offset).split(/\r\n?|\n/).length}: `;
  const fail = (offset: number, message: string): never => {
    throw new SprocketError("INVALID_CONFIG", at(offset) + message);
  };

  // Before the tree is built, since that and all that reads it recurse.
  let depth = 0;
  const enter = (offset: number): void =>
    void (++depth > MAX_NESTING && fail(offset, `This nests more than ${MAX_NESTING} deep.`));
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  for (const { error, offset, length } of errors) {
    const excerpt = text.slice(offset, offset + Math.min(length, MAX_EXCERPT)).trim();
    fail(offset, (CAUSES[error] ?? BAD_ESCAPE) + (excerpt ? `: ${excerpt}` : "."));
  }
  if (!root) return fail(0, "The file is empty. The smallest config is {}.");
  const twin = findRepeatedKey(root);
  if (twin) fail(twin.offset, `"${twin.value}" is given twice. Merge the two, or remove one.`);

  return {
    // The parser's objects have no prototype; the clone's are ordinary.
    data: structuredClone(getNodeValue(root)),
    report: {
      fail: (path, message) => fail(offsetOf(root, path), message),
      warn: (path, message) => log.warn(at(offsetOf(root, path)) + message),
    },
  };
}

/** JSON parsers keep only the last of two equal keys, which would lose the first without a word. */
function findRepeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === "object" ? child.children![0] : undefined;
    const twin = key && seen.has(key.value) ? key : findRepeatedKey(child);
    if (twin) return twin;
    seen.add(key?.value);
  }
}

/** Follows a path as far as it goes: the file may spell a key otherwise, or have one value in place of a list. */
function offsetOf(root: Node, path: Path): number {
  let node = root;
  let { offset } = root;
  for (const step of path) {
    const { type, children = [] } = node;
    const named = (spell: (name: string) => string): Node | undefined =>
      children.find((property) => spell(property.children![0].value) === spell(`${step}`));
    const child = type === "object" ? (named(String) ?? named(fold)) : children[step as number];
    if (!child) continue;
    offset = child.offset;
    node = type === "object" ? child.children![1] : child;
  }
  return offset;
}
