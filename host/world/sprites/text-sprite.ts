import { finite } from "../../common/check.js";
import { parseColor } from "../../common/color.js";
import { declareState } from "../../common/state.js";
import { checkText } from "../../text/limits.js";
import type { RichText } from "../../text/rich-text.js";
import { resolveStyle, type TextStyle } from "../../text/style.js";
import { isRichText, type Typesetter } from "../../text/typesetter.js";
import type { World } from "../world.js";
import type { QuadBatch } from "./batch.js";
import { Sprite } from "./sprite.js";
import { checkSpriteOptions, createSprite, type SpriteOptions } from "./sprite-options.js";
import type { Drawable } from "./store.js";

/** What `world.addText` takes: a text, its style, and a sprite's options for its place. */
export interface TextSpriteOptions extends Omit<SpriteOptions, PictureOption> {
  /** What it says. */
  text: string | RichText;
  /** How many of its characters show; all by default. */
  reveal?: number;
  /** Centered on the sprite's position unless `align` or `baseline` says otherwise. */
  style?: TextStyle;
}

/** The options of a sprite that are about its own picture, which texts and emitters do not take. */
export type PictureOption =
  "image" | "animation" | "shape" | "stroke" | "source" | "slice" | "tile" | "pivot" | "width" | "height";

/** Replaced, never changed, so that snapshots rewind it with the sprite. */
class Wording implements Drawable {
  constructor(
    private readonly sprite: TextSprite,
    readonly text: string | RichText,
    readonly style: Readonly<TextStyle>,
  ) {}

  draw(batch: QuadBatch): void {
    const { typesetter, reveal } = this.sprite;
    typesetter?.draw(batch, this.text, this.style, 0, 0, reveal);
  }
}

declareState(Wording, { name: "Wording", fixed: ["sprite", "text", "style"] });

/** Text that stands in a world's order, and moves, scales and fades as a sprite does. */
export class TextSprite extends Sprite {
  /** @internal */
  typesetter: Typesetter | undefined;

  private revealed = Infinity;

  /** What it says. It takes a rich text too, and then reads as its words. */
  get text(): string {
    return String(this.wording.text);
  }

  set text(text: string | RichText) {
    if (text !== this.wording.text) this.reword(checked(text), this.style);
  }

  /** How many of its characters show, for a typewriter: all by default. Other values are clamped to 0 or more. */
  get reveal(): number {
    return this.revealed;
  }

  set reveal(reveal: number) {
    this.revealed = reveal === Infinity ? reveal : Math.max(finite(reveal, "A text sprite's reveal"), 0);
  }

  /** Assign a new object to change it. */
  get style(): Readonly<TextStyle> {
    return this.wording.style;
  }

  set style(style: Readonly<TextStyle>) {
    this.reword(this.wording.text, centered(style));
    if (style.reveal !== undefined) this.reveal = style.reveal;
  }

  /** @internal */
  reword(text: string | RichText, style: Readonly<TextStyle>): void {
    this.setExtras({ drawable: new Wording(this, text, style) });
  }

  private get wording(): Wording {
    void this.liveSlot;
    return this.store.extrasOf(this).drawable as Wording;
  }
}

declareState(TextSprite, { name: "TextSprite", fixed: ["typesetter"] });

function checked(text: string | RichText): string | RichText {
  return isRichText(text) ? text : checkText(text, "A text sprite's text");
}

/** Checks the style now, so that a mistake is reported where it was made and not in a later frame. */
function centered(style: TextStyle): Readonly<TextStyle> {
  resolveStyle(style);
  for (const name of ["color", "outlineColor"] as const) parseColor(style[name] ?? 0, name);
  return Object.freeze({ align: "center", baseline: "middle", ...style });
}

export function createTextSprite(
  world: World,
  { text, style = {}, reveal = style.reveal ?? Infinity, ...place }: TextSpriteOptions,
): TextSprite {
  if (reveal !== Infinity) finite(reveal, "A text sprite's reveal");
  const wording = [checked(text), centered(style)] as const;
  const sprite = createSprite(world.spriteStore, checkSpriteOptions(place), TextSprite) as TextSprite;
  sprite.typesetter = world.display.typesetter;
  sprite.reword(...wording);
  sprite.reveal = reveal;
  return sprite;
}
