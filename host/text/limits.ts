import { refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";

const MAX_LENGTH = 20_000;

/** For wherever a text is handed over, since finding it too long in a later frame would stop the game. */
export function checkText(text: string, name: string): string {
  if (typeof text !== "string") refuse(name, "a string", text);
  if (text.length <= MAX_LENGTH) return text;
  throw new SprocketError("LIMIT_EXCEEDED", `${name} may have ${MAX_LENGTH} characters, not ${text.length}.`);
}
