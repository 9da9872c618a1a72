import { reorder, resolveLevels } from "./bidi.js";
import type { Face } from "./face.js";
import { cutIntoPieces, graphemesOf, isSpace, type TextPiece } from "./pieces.js";
import { ALIGNS, BASELINES, type ResolvedStyle } from "./style.js";

/** The room that a text takes, without its outline. */
export interface TextSize {
  /** The width of its longest line. */
  readonly width: number;
  /** The height of all its lines. */
  readonly height: number;
  /** How many lines it has, after wrapping. */
  readonly lineCount: number;
}

/** A piece and the left end of its baseline, from the text's anchor. */
export interface PlacedPiece {
  text: string;
  x: number;
  y: number;
  face: Face;
  color: number | undefined;
  /** The `reveal` from which it shows: the place of its first character in the whole text, from 1. */
  place: number;
}

export interface TextLayout {
  readonly size: TextSize;
  readonly pieces: readonly PlacedPiece[];
}

/** Gives a rich text's paragraph its looks and levels. A piece that lies in several spans is cut. */
export type Dress = (pieces: TextPiece[]) => TextPiece[];

/** So that text wrapped to its own measured width keeps its lines. */
const WIDTH_TOLERANCE = 1e-3;
const SPACES_IN_A_TAB = 4;

export function layOut(text: string, face: Face, style: ResolvedStyle, dress?: Dress): TextLayout {
  const lines = Array.from(text.matchAll(/(?<=^|\n|\r(?!\n))[^\r\n]*/g)).flatMap(({ 0: paragraph, index }) => {
    const pieces = cutIntoPieces(paragraph, index, face);
    if (dress) return wrap(dress(pieces), style);
    resolveLevels(pieces, style.direction);
    return wrap(pieces, style);
  });
  const places = placesOf(text);
  const pieces: PlacedPiece[] = [];
  let width = 0;
  let height = 0;
  let firstBaseline: number | undefined;
  for (const line of lines) {
    reorder(line);
    const y = height + reachOf(line, face, style, 1);
    firstBaseline ??= y;
    height = y + reachOf(line, face, style, -1);
    const first = pieces.length;
    let x = 0;
    line.forEach((piece, index) => {
      const { text, face, color, offset } = piece;
      if (index > 0) x += gapBetween(line[index - 1], piece, style);
      if (!isSpace(text)) pieces.push({ text, x, y, face, color, place: places[offset] });
      x += advanceOf(piece);
    });
    for (let index = first; index < pieces.length; index++) pieces[index].x -= ALIGNS[style.align] * x;
    width = Math.max(width, x);
  }
  const anchor = style.baseline === "alphabetic" ? firstBaseline! : BASELINES[style.baseline] * height;
  for (const piece of pieces) piece.y -= anchor;
  return { size: Object.freeze({ width, height, lineCount: lines.length }), pieces };
}

/** For each offset in a text, which of its characters is there, from 1. */
function placesOf(text: string): number[] {
  return graphemesOf(text).flatMap((character, index) => character.split("").map(() => index + 1));
}

/** How far a line reaches above its baseline, or with a `side` of -1, below. A larger face makes room for itself. */
function reachOf(line: TextPiece[], base: Face, style: ResolvedStyle, side: number): number {
  const spacing = style.lineHeight ? (style.lineHeight * style.size) / base.lineHeight : 1;
  const own = ({ lineHeight, drop }: Face): number => (spacing * lineHeight) / 2 + side * drop;
  return line.reduce((most, { face }) => Math.max(most, own(face)), own(base));
}

function advanceOf({ text, face }: TextPiece): number {
  return text === "\t" ? SPACES_IN_A_TAB * face.advance(" ") : face.advance(text);
}

function gapBetween(left: TextPiece, right: TextPiece, { letterSpacing }: ResolvedStyle): number {
  const isKerned = left.face === right.face && left.text !== "\t" && right.text !== "\t";
  return letterSpacing + (isKerned ? left.face.kerning(left.text, right.text) : 0);
}

/** Fills each line in turn. A word too long for any line is cut between its pieces. */
function wrap(pieces: TextPiece[], style: ResolvedStyle): TextPiece[][] {
  const limit = style.maxWidth + WIDTH_TOLERANCE;
  const lines: TextPiece[][] = [];
  let start = 0;
  let lastBreak = 0;
  let width = 0;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index];
    if (piece.canStartLine) lastBreak = index;
    width += advanceOf(piece) + (index > start ? gapBetween(pieces[index - 1], piece, style) : 0);
    if (width <= limit || index === start || isSpace(piece.text)) continue;

    const next = lastBreak > start ? lastBreak : index;
    lines.push(withoutEndSpaces(pieces.slice(start, next)));
    start = next;
    index = next - 1;
    width = 0;
  }
  // Spaces that the text itself ends with count, as far as they fit.
  lines.push(width > limit ? withoutEndSpaces(pieces.slice(start)) : pieces.slice(start));
  return lines;
}

function withoutEndSpaces(line: TextPiece[]): TextPiece[] {
  return line.slice(0, line.findLastIndex(({ text }) => !isSpace(text)) + 1);
}
