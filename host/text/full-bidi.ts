// The whole Unicode bidirectional algorithm, from a library. Its tables are 5 kB, so only rich text carries it.

import createBidi, { type Bidi } from "bidi-js";
import type { TextPiece } from "./pieces.js";
import type { ResolvedStyle } from "./style.js";

const CONTROLS = /\p{Bidi_Control}/gu;
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;
const ASTRAL_RIGHT_TO_LEFT = /[\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

let bidi: Bidi | undefined;

/** The library reads each half of a surrogate pair as a Latin letter, so an emoji would turn the words around it. */
function standIn(character: string): string {
  return ASTRAL_RIGHT_TO_LEFT.test(character) ? "א" : /\p{L}/u.test(character) ? "a" : "\ufffc";
}

/** As `resolveLevels`, with embeddings, overrides and isolates too. Returns the pieces without those controls. */
export function resolveAllLevels(pieces: TextPiece[], direction: ResolvedStyle["direction"]): TextPiece[] {
  // Its types describe an ES module, though Node loads it as CommonJS.
  bidi ??= (createBidi as unknown as () => Bidi)();
  const texts = pieces.map(({ text }) => text.replace(ASTRAL, standIn));
  const { levels } = bidi.getEmbeddingLevels(texts.join(""), direction === "auto" ? undefined : direction);
  let at = 0;
  pieces.forEach((piece, index) => {
    // A joiner that a span's edge has put first has no level of its own.
    piece.level = levels[at + Math.max(texts[index].search(/\P{Cf}/u), 0)];
    at += texts[index].length;
    if (piece.level % 2 && piece.text.length === 1) piece.text = bidi!.getMirroredCharacter(piece.text) ?? piece.text;
    piece.text = piece.text.replace(CONTROLS, "");
  });
  return pieces.filter(({ text }) => text);
}
