import { positive, refuse } from "../common/check.js";
import { type Color, parseColor } from "../common/color.js";
import { checkOptionNames } from "../common/option-names.js";
import { declareState } from "../common/state.js";
import type { Image } from "../resources/images/image.js";
import type { Face } from "./face.js";
import { resolveAllLevels } from "./full-bidi.js";
import type { Dress } from "./layout.js";
import { checkText } from "./limits.js";
import { graphemesOf, type TextPiece } from "./pieces.js";
import { Ink } from "./quad.js";
import { type ResolvedStyle, resolveStyle, type TextStyle } from "./style.js";

/** Words with a look of their own. What is left out comes from the style that the whole is drawn with. */
export interface WordSpan extends Pick<TextStyle, "color" | "weight" | "italic" | "size" | "font"> {
  /** The words, which are never read as markup. */
  text: string;
}

/** An image that stands in the line as one character does. */
export interface ImageSpan {
  /** The picture to set among the words. */
  image: Image;
  /** What a screen reader says for it. */
  alt?: string;
  /** Its height; the image's own by default. */
  size?: number;
  /** Multiplies its colors. */
  color?: Color;
}

/** A part of a rich text. A string is only ever words: nothing in it is read as markup. */
export type TextSpan = string | WordSpan | ImageSpan;

/** Unicode's stand-in for an object in a text. It takes the direction of what is around it. */
const OBJECT = "\ufffc";
const JOINER = "\u200d";
/** An Arabic letter that joins the next, with any marks; and a letter that it can join. */
const JOINS_NEXT = /(?![آأؤإاةدذرزوژءے])(?=\p{L})\p{sc=Arab}\p{M}*$/u;
const JOINS_LAST = /^(?!ء)(?=\p{L})\p{sc=Arab}/u;

/** Tells fonts and images apart in a key. */
const numbers = /* @__PURE__ */ new WeakMap<object, number>();
let numbered = 0;

/** A text made of spans, by `richText()`. It never changes. */
export class RichText {
  /** How many characters a `reveal` has to count through. An image is one. */
  readonly length: number;
  /** @internal What is laid out. */
  readonly characters: string;
  private readonly spans: readonly (WordSpan | ImageSpan)[];
  private knownKey: string | undefined;

  /** @internal */
  constructor(spans: readonly TextSpan[]) {
    if (!Array.isArray(spans)) refuse("A rich text's spans", "an array", spans);
    this.spans = spans.map(checkSpan);
    this.characters = checkText(this.spans.map(charactersOf).join(""), "A rich text");
    this.length = graphemesOf(this.characters).length;
  }

  /** @internal Equal for texts that look the same, so that one made anew in each frame is laid out once. */
  get key(): string {
    return (this.knownKey ??= JSON.stringify(
      this.spans.map((span) => Object.entries(span).map(([name, value]) => [name, nameOf(value)])),
    ));
  }

  /** Its words, with each image's `alt`. Screen readers hear this. */
  toString(): string {
    return this.spans.map((span) => ("image" in span ? (span.alt ?? "") : span.text)).join("");
  }

  /** @internal The way to give its paragraphs, in order, the looks of their spans. */
  dress(style: ResolvedStyle, base: Face, faceOf: (style: ResolvedStyle) => Face): Dress {
    let end = 0;
    const runs = this.spans.map((span) => ({
      end: (end += charactersOf(span).length),
      face: "image" in span ? imageFace(span, base) : isPlain(span) ? base : faceOf(restyled(style, span)),
      color: span.color === undefined ? undefined : parseColor(span.color),
    }));
    let run = 0;
    function dress(piece: TextPiece): TextPiece[] {
      while (runs[run].end <= piece.offset) run++;
      const { face, color, end } = runs[run];
      // A word that is shaped as one is cut where its look changes, though never inside a character.
      let cut = 0;
      for (const character of graphemesOf(piece.text)) if (piece.offset + cut < end) cut += character.length;
      const [head, tail] = [piece.text.slice(0, cut), piece.text.slice(cut)];
      if (!tail) return [{ ...piece, face, color }];
      const joiner = JOINS_NEXT.test(head) && JOINS_LAST.test(tail) ? JOINER : "";
      const rest = dress({ ...piece, text: tail, offset: piece.offset + cut, canStartLine: false });
      rest[0].text = joiner + rest[0].text;
      return [{ ...piece, text: head + joiner, face, color }, ...rest];
    }
    return (pieces) => resolveAllLevels(pieces.flatMap(dress), style.direction);
  }
}

declareState(RichText, { name: "RichText", fixed: ["length", "characters", "spans"], scratch: ["knownKey"] });

const charactersOf = (span: WordSpan | ImageSpan): string => ("image" in span ? OBJECT : span.text);

const isPlain = ({ weight, italic, size, font }: WordSpan): boolean => (weight ?? italic ?? size ?? font) === undefined;

function restyled(style: ResolvedStyle, span: WordSpan): ResolvedStyle {
  const { weight = style.weight, italic = style.italic, size = style.size, font = style.font } = span;
  return { ...style, weight, italic, size, font };
}

function nameOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!numbers.has(value)) numbers.set(value, numbered++);
  return numbers.get(value);
}

/** Checks a span now, so that a mistake is reported where it was made and not in a later frame. */
function checkSpan(span: TextSpan): WordSpan | ImageSpan {
  if (typeof span === "string") return { text: span };
  if (typeof span !== "object" || span === null) refuse("A span", "a string, { text } or { image }", span);
  if ("image" in span) {
    checkOptionNames(span, ["image", "alt", "size", "color"], "An image span");
    if (!span.image?.texture) refuse("A span's image", "a loaded image", span.image);
    positive(span.size ?? 1, "A span's size");
  } else {
    checkOptionNames(span, ["text", "color", "weight", "italic", "size", "font"], "A span");
    if (typeof span.text !== "string") refuse("A span's text", "a string", span.text);
    resolveStyle(span);
  }
  parseColor(span.color ?? 0, "A span's color");
  return { ...span };
}

/** Its middle is level with the middle of the words around it. */
function imageFace({ image, size = image.height }: ImageSpan, { drop }: Face): Face {
  const zoom = size / image.height;
  return {
    lineHeight: size,
    drop,
    advance: () => image.width * zoom,
    kerning: () => 0,
    stamp({ x, y }, outline, scale, quads) {
      if (outline) return;
      const { texture, region, trim, rotated } = image;
      const snap = (value: number): number => Math.round(value * scale) / scale;
      quads.push({
        texture,
        u: rotated ? region.x + region.width : region.x,
        v: region.y,
        uWidth: rotated ? -region.width : region.width,
        vHeight: region.height,
        x: snap(x + trim.x * zoom),
        y: snap(y - drop - size / 2 + trim.y * zoom),
        width: trim.width * zoom,
        height: trim.height * zoom,
        ink: Ink.Picture,
        range: 0,
        grow: 0,
        page: undefined,
      });
    },
  };
}

/** A text of several looks, with images in it. It goes wherever a text's string does. */
export function richText(spans: readonly TextSpan[]): RichText {
  return new RichText(spans);
}
