// The implicit part of the Unicode bidirectional algorithm (UAX #9), applied to pieces.

import type { TextPiece } from "./pieces.js";

export const RIGHT_TO_LEFT = /^(?!\p{Nd})[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/u;
const LEFT_TO_RIGHT = /^[\p{L}\u200e]/u;
/** Digits with their separators and units, matched over one character a piece. */
const NUMBER = /[#$£¥€]?\p{Nd}+([.,:/+-]\p{Nd}+)*[%°$£¥€]?/gu;
const BRACKETS = "()[]{}";
const MIRRORED = `${BRACKETS}<>«»`;

/** The first two are also the parity of a level. */
const enum Flow {
  Left,
  Right,
  Number,
  Neutral,
}

/** Sets the level of each piece, and mirrors brackets that run right to left. */
export function resolveLevels(pieces: TextPiece[], direction: "auto" | "ltr" | "rtl"): void {
  if (direction !== "rtl" && !pieces.some(({ text }) => RIGHT_TO_LEFT.test(text))) return;
  const flows = pieces.map(({ text }): Flow => {
    return RIGHT_TO_LEFT.test(text) ? Flow.Right : LEFT_TO_RIGHT.test(text) ? Flow.Left : Flow.Neutral;
  });
  const isRight = direction === "auto" ? flows.find((flow) => flow !== Flow.Neutral) : direction === "rtl";
  const base = isRight ? Flow.Right : Flow.Left;

  /** The direction of the nearest piece that has one. A number acts on neutrals as right-to-left text does. */
  const nearest = (index: number, step: number): Flow => {
    while (flows[index] === Flow.Neutral) index += step;
    return Math.min(flows[index] ?? base, Flow.Right);
  };

  const initials = pieces.map(({ text }) => (text.length === 1 ? text : "x")).join("");
  for (const { index, 0: digits } of initials.matchAll(NUMBER)) {
    flows.fill(nearest(index, -1) === Flow.Left ? Flow.Left : Flow.Number, index, index + digits.length);
  }

  // Both brackets of a pair run one way: against the paragraph only if what they hold and follow does.
  const opened: number[] = [];
  pieces.forEach(({ text }, end) => {
    const bracket = BRACKETS.indexOf(text);
    if (bracket % 2 === 0) opened.push(end);
    if (bracket % 2 !== 1 || opened.length === 0) return;
    const start = opened.pop()!;
    const inside = flows.slice(start, end).filter((flow) => flow !== Flow.Neutral);
    if (inside.length === 0) return;
    flows[start] = flows[end] = inside.some((flow) => Math.min(flow, Flow.Right) === base) ? base : nearest(start, -1);
  });

  let between: Flow = base;
  pieces.forEach((piece, index) => {
    if (flows[index] === Flow.Neutral && flows[index - 1] !== Flow.Neutral) {
      between = nearest(index, -1) === nearest(index, 1) ? nearest(index, 1) : base;
    }
    const flow = flows[index] === Flow.Neutral ? between : flows[index];
    piece.level = flow === Flow.Left ? 2 * base : flow;
    const mirrored = MIRRORED.indexOf(piece.text);
    if (flow === Flow.Right && mirrored >= 0) piece.text = MIRRORED[mirrored ^ 1];
  });
}

/** Puts one line's pieces in order from left to right. */
export function reorder(line: TextPiece[]): void {
  for (let level = line.reduce((most, piece) => Math.max(most, piece.level), 0); level > 0; level--) {
    for (let start = 0, end = 0; start < line.length; start = ++end) {
      while (line[end]?.level >= level) end++;
      for (let a = start, b = end - 1; a < b; a++, b--) [line[a], line[b]] = [line[b], line[a]];
    }
  }
}
