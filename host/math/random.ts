import { finite, refuse } from "../common/check.js";
import { declareState } from "../common/state.js";
import { mixNumber, mixText, mixWord } from "./hash.js";

const WORD_VALUES = 4294967296;

const rotateLeft = (word: number, places: number): number => (word << places) | (word >>> (32 - places));

/**
 * Random numbers that a seed decides, by Blackman and Vigna's xoshiro128**. Not for secrets.
 * Scenes get the game's own as `random`. Snapshots rewind that one, and any that is in a scene's state.
 */
export class Random {
  /** @internal */
  readonly words = [0, 0, 0, 0];

  /** Equal seeds give equal numbers, on every machine. */
  constructor(seed: number | string = 0) {
    const hash = typeof seed === "string" ? mixText(0, seed) : mixNumber(0, finite(seed, "The seed"));
    for (let index = 0; index < 4; index++) this.words[index] = mixWord(hash, index);
  }

  /** From 0 up to, but never, 1: a stand-in for `Math.random()`. */
  next(): number {
    const { words } = this;
    const result = Math.imul(rotateLeft(Math.imul(words[1], 5), 7), 9);
    const shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotateLeft(words[3], 11);
    return (result >>> 0) / WORD_VALUES;
  }

  /** A number from `min` up to `max`. */
  range(min: number, max: number): number {
    return finite(min, "min") + (finite(max, "max") - min) * this.next();
  }

  /** A whole number from `min` to `max`, both included. */
  integer(min: number, max: number): number {
    if (!Number.isInteger(min)) refuse("min", "a whole number", min);
    if (!Number.isInteger(max) || max < min) refuse("max", `a whole number, ${min} or more`, max);
    return min + Math.floor((max - min + 1) * this.next());
  }

  /** True with the given probability, from 0 to 1. */
  chance(probability: number): boolean {
    return this.next() < finite(probability, "probability");
  }

  /** One of the items, each as likely. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) refuse("The number of items to pick from", "1 or more", 0);
    return items[this.integer(0, items.length - 1)];
  }

  /** Reorders the items in place, and returns them. */
  shuffle<Item>(items: Item[]): Item[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      [items[last], items[other]] = [items[other], items[last]];
    }
    return items;
  }
}

declareState(Random, { name: "Random" });
