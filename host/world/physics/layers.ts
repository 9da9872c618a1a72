import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { didYouMean } from "../../common/suggest.js";

/** One bit each in a 32-bit mask. */
const MAX_LAYERS = 32;
const EVERY_LAYER = -1;

/** A world's named collision layers. */
export class Layers {
  readonly names: readonly string[];

  constructor(names: readonly string[] = []) {
    if (!Array.isArray(names)) refuse("layers", "an array of names", names);
    this.names = Object.freeze([...new Set(["default", ...names])]);
    if (this.names.length > MAX_LAYERS) {
      const message = `A world may have ${MAX_LAYERS} layers, "default" among them, not ${this.names.length}.`;
      throw new SprocketError("LIMIT_EXCEEDED", message);
    }
  }

  indexOf(name = "default"): number {
    const index = this.names.indexOf(name);
    if (index >= 0) return index;
    const hint = didYouMean(String(name), this.names) || " Name it in the world's layers option.";
    throw new SprocketError("UNKNOWN_NAME", `"${name}" is not a collision layer.${hint}`);
  }

  maskOf(names: readonly string[] | undefined): number {
    if (names === undefined) return EVERY_LAYER;
    if (!Array.isArray(names)) refuse("A list of layers", "an array of names", names);
    let mask = 0;
    for (const name of names) mask |= 1 << this.indexOf(name);
    return mask;
  }
}
