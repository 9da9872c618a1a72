// Cuts a paragraph into the pieces that are cached and drawn, and says where a line may end.

import type { Face } from "./face.js";

/** One character as the reader sees it or, in a script whose letters change shape together, one word. */
export interface TextPiece {
  text: string;
  /** Whether a line may start here. */
  canStartLine: boolean;
  /** The embedding level: odd runs right to left. */
  level: number;
  /** Where it starts in the whole text. */
  offset: number;
  face: Face;
  /** Its span's, as 0xAARRGGBB. */
  color: number | undefined;
}

/** Latin letters, none of which combines with the next. */
const PLAIN = /^[\t\n -\u02ff]*$/;
/** A letter that joins or stacks with its neighbors, or that runs right to left. */
const SHAPED = /(?=\p{L})[^\p{sc=Zyyy}\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/u;
/** A line may break on either side of these, with no space. */
const STANDS_ALONE = /[\u2e80-\u9fff\uf900-\ufaff\uff01-\uff9f\p{sc=Hani}\p{EPres}]|\ufe0f/u;
/** Closing marks and small kana, after JIS X 4051. */
const NEVER_FIRST =
  /^[\p{Pe}\p{Pf},.!?:;%…、。，．・：；！？％ー々〜ゝゞヽヾぁぃぅぇぉっゃゅょァィゥェォッャュョ\xa0\u2060]/u;
const NEVER_LAST = /[\p{Ps}\p{Pi}\xa0\u2060]$/u;

let graphemes: Intl.Segmenter | undefined;
let words: Intl.Segmenter | undefined;

export function isSpace(text: string): boolean {
  return text === " " || text === "\t" || text === "\u3000" || text === "\u200b";
}

/** The characters of `text` as the reader counts them. */
export function graphemesOf(text: string): string[] {
  if (PLAIN.test(text)) return text.split("");
  return Array.from((graphemes ??= new Intl.Segmenter()).segment(text), (part) => part.segment);
}

/** `start` is the paragraph's offset in the whole text. */
export function cutIntoPieces(paragraph: string, start: number, face: Face): TextPiece[] {
  const texts = PLAIN.test(paragraph) ? graphemesOf(paragraph) : wordsOf(paragraph).flatMap(cutWord);
  return texts.map((text, index) => {
    const offset = (start += text.length) - text.length;
    return { text, canStartLine: index > 0 && canBreak(texts, index), level: 0, offset, face, color: undefined };
  });
}

function wordsOf(text: string): string[] {
  words ??= new Intl.Segmenter(undefined, { granularity: "word" });
  return Array.from(words.segment(text), (part) => part.segment);
}

/** A word stays whole from its first shaped letter on. */
function cutWord(word: string): string[] {
  const start = word.search(SHAPED);
  return start < 0 ? graphemesOf(word) : [...graphemesOf(word.slice(0, start)), word.slice(start)];
}

function canBreak(texts: string[], index: number): boolean {
  const before = texts[index - 1];
  const after = texts[index];
  if (isSpace(after)) return false;
  if (isSpace(before)) return true;
  if (NEVER_FIRST.test(after) || NEVER_LAST.test(before)) return false;
  // A dash inside a word, but not a minus sign.
  if ("-–—".includes(before)) return index > 1 && !isSpace(texts[index - 2]);
  // Two shaped words in a row are Thai or its like, which has no spaces.
  return STANDS_ALONE.test(before) || STANDS_ALONE.test(after) || (SHAPED.test(before) && SHAPED.test(after));
}
