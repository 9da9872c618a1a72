import { SprocketError } from "../../common/errors.js";
import { MAX_DOCUMENT_SIZE, MAX_NESTING, MAX_PARTS } from "../limits.js";
import { invalidFile } from "../load-error.js";

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE] = [0x22, 0x5c, 0x7b, 0x7d];
/** The bit by which a brace differs from a square bracket. */
const BRACE_BIT = 0x20;

/** Parses JSON within the limits on size and nesting. */
export function parseJson(text: string): unknown {
  checkDocumentSize(text);
  const isCutOff = scan(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { message } = cause as Error;
    const position = /position (\d+)$/.exec(message)?.[1];
    const line = position ? ` (line ${text.slice(0, Number(position)).split("\n").length})` : "";
    const problem = !text.trim() ? "empty" : isCutOff ? "cut off, or lacks a closing bracket or quote" : "not JSON";
    throw invalidFile(`It is ${problem}: ${message}${line}.`, cause);
  }
}

export function checkDocumentSize(text: string): void {
  if (text.length > MAX_DOCUMENT_SIZE) {
    throw new SprocketError("LIMIT_EXCEEDED", `It is longer than the limit of ${MAX_DOCUMENT_SIZE} characters.`);
  }
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) throw new SprocketError("LIMIT_EXCEEDED", `It nests more than ${MAX_NESTING} deep.`);
}

export function checkPartCount(count: number): void {
  if (count > MAX_PARTS) throw new SprocketError("LIMIT_EXCEEDED", "It has more objects or elements than the limit.");
}

/** Checks the limits before anything is built. Returns whether something is left open. */
function scan(text: string): boolean {
  let depth = 0;
  let count = 0;
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) isInString = !isInString;
    else if (isInString) index += Number(code === BACKSLASH);
    else if ((code | BRACE_BIT) === CLOSE_BRACE) depth--;
    else if ((code | BRACE_BIT) === OPEN_BRACE) {
      checkNesting(++depth);
      checkPartCount(++count);
    }
  }
  return isInString || depth > 0;
}
