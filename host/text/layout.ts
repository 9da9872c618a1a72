import { reorder, resolveLevels } from "./bidi.js";
import type { Face } from "./face.js";
import { cutIntoPieces, isSpace, type TextPiece } from "./pieces.js";
import { ALIGNS, BASELINES, type ResolvedStyle } from "./style.js";

/** The room that a text takes, without its outline. */
export interface TextSize {
  readonly width: number;
  readonly height: number;
  readonly lineCount: number;
}

/** A piece and the left end of its baseline, from the text's anchor. */
export interface PlacedPiece {
  text: string;
  x: number;
  y: number;
}

export interface TextLayout {
  readonly size: TextSize;
  readonly pieces: readonly PlacedPiece[];
}

/** So that text wrapped to its own measured width keeps its lines. */
const WIDTH_TOLERANCE = 1e-3;

export function layOut(text: string, face: Face, style: ResolvedStyle): TextLayout {
  const lines = text.split(/\r\n?|\n/).flatMap((paragraph) => {
    const pieces = cutIntoPieces(paragraph.replaceAll("\t", "    "));
    resolveLevels(pieces, style.direction);
    return wrap(pieces, face, style);
  });
  const lineHeight = style.lineHeight ? style.lineHeight * style.size : face.lineHeight;
  const height = lines.length * lineHeight;
  let y = style.baseline === "alphabetic" ? 0 : lineHeight / 2 + face.drop - BASELINES[style.baseline] * height;
  let width = 0;
  const pieces: PlacedPiece[] = [];
  for (const line of lines) {
    reorder(line);
    const first = pieces.length;
    let x = 0;
    line.forEach(({ text }, index) => {
      if (index > 0) x += face.kerning(line[index - 1].text, text) + style.letterSpacing;
      if (!isSpace(text)) pieces.push({ text, x, y });
      x += face.advance(text);
    });
    for (let index = first; index < pieces.length; index++) pieces[index].x -= ALIGNS[style.align] * x;
    width = Math.max(width, x);
    y += lineHeight;
  }
  return { size: Object.freeze({ width, height, lineCount: lines.length }), pieces };
}

/** Fills each line in turn. A word too long for any line is cut between its pieces. */
function wrap(pieces: TextPiece[], face: Face, { maxWidth, letterSpacing }: ResolvedStyle): TextPiece[][] {
  const lines: TextPiece[][] = [];
  let start = 0;
  let lastBreak = 0;
  let width = 0;
  for (let index = 0; index < pieces.length; index++) {
    const { text, canStartLine } = pieces[index];
    if (canStartLine) lastBreak = index;
    width += face.advance(text) + (index > start ? face.kerning(pieces[index - 1].text, text) + letterSpacing : 0);
    if (width <= maxWidth + WIDTH_TOLERANCE || index === start || isSpace(text)) continue;

    const next = lastBreak > start ? lastBreak : index;
    lines.push(withoutEndSpaces(pieces.slice(start, next)));
    start = next;
    index = next - 1;
    width = 0;
  }
  // Spaces that the text itself ends with count, as far as they fit.
  lines.push(width > maxWidth + WIDTH_TOLERANCE ? withoutEndSpaces(pieces.slice(start)) : pieces.slice(start));
  return lines;
}

function withoutEndSpaces(line: TextPiece[]): TextPiece[] {
  return line.slice(0, line.findLastIndex(({ text }) => !isSpace(text)) + 1);
}
