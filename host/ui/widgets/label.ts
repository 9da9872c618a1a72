import { nonNegative, positive } from "../../common/check.js";
import type { Description } from "../../platform/accessibility.js";
import type { RichText } from "../../text/rich-text.js";
import { ALIGNS, isBitmapFont, type TextStyle } from "../../text/style.js";
import { isRichText } from "../../text/typesetter.js";
import type { Painter } from "../look/painter.js";
import type { Axis } from "../tree/layout.js";
import { anything, color, flag, keyOf, words } from "../tree/properties.js";
import { Widget, type WidgetOptions } from "../tree/widget.js";

/** What {@link label} takes. */
export interface LabelOptions
  extends
    WidgetOptions,
    Partial<
      Pick<
        Label,
        "reveal" | "variant" | "live" | "font" | "size" | "weight" | "color" | "align" | "outline" | "outlineColor"
      >
    > {
  /** What it says. */
  text?: string | RichText;
}

/** In font sizes. */
const SIZES = { body: 1, title: 1.7, heading: 1.1, hint: 0.85 };

/** A pixel font that the theme shows at a whole multiple of its size keeps to whole multiples. */
function crisp(size: number, fontSize: number, font: TextStyle["font"]): number {
  if (!isBitmapFont(font) || font.distanceField || fontSize % font.size !== 0) return size;
  return font.size * Math.round(size / font.size);
}

/** Text that wraps to its width. Whatever of its style is not given comes from the theme. */
export class Label extends Widget {
  /** How many of its characters show, for a typewriter; all by default. A screen reader hears them all at once. */
  declare reveal: TextStyle["reveal"];
  /** A size, weight and color from the theme. Titles and headings are also headings to a screen reader. */
  declare variant: "body" | "title" | "heading" | "hint";
  /** Whether a screen reader speaks each change of the text. */
  declare live: boolean;
  /** A CSS family list or a loaded font. The theme's by default. */
  declare font: TextStyle["font"];
  /** In logical pixels. By default it follows from `variant` and the theme. */
  declare size: TextStyle["size"];
  /** As in CSS. By default it follows from `variant`. */
  declare weight: TextStyle["weight"];
  /** The color of the letters. By default it follows from `variant` and the theme. */
  declare color: TextStyle["color"];
  /** Where each line lies within the label's width. */
  declare align: "left" | "center" | "right";
  /** How far an outline reaches beyond the letters. */
  declare outline: TextStyle["outline"];
  /** The color of the outline; black by default. */
  declare outlineColor: TextStyle["outlineColor"];

  /** What it says. It takes a rich text too, and then reads as its words. */
  get text(): string {
    return String(this.content);
  }

  set text(text: string | RichText) {
    this.write("text", text);
  }

  /** @internal */
  override measure(axis: Axis): number {
    const size = this.tree!.painter.measure(this.content, this.style(axis === 0 ? undefined : this.box.width));
    return axis === 0 ? size.width : size.height;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { x, y, width, height } = this.box;
    painter.text(this.content, x + ALIGNS[this.align] * width, y + height / 2, this.style(width));
    super.paint(painter);
  }

  /** @internal */
  override describe(): Description {
    if (this.isHeading)
      return { role: "heading", name: this.name ?? this.text, states: { level: this.variant === "title" ? 1 : 2 } };
    return { name: this.name ?? this.text, states: { live: this.live ? "polite" : undefined } };
  }

  private get content(): string | RichText {
    return this.read("text") as string | RichText;
  }

  private get isHeading(): boolean {
    return this.variant === "title" || this.variant === "heading";
  }

  private style(maxWidth: number | undefined): TextStyle {
    const { fontSize, mutedColor } = this.tree!.theme;
    const { font, align, outline, outlineColor, reveal, variant } = this;
    const {
      size = crisp(SIZES[variant] * fontSize, fontSize, font ?? this.tree!.theme.font),
      weight = this.isHeading ? "bold" : "normal",
    } = this;
    const { color = variant === "hint" ? mutedColor : undefined } = this;
    return { font, size, weight, color, align, outline, outlineColor, reveal, maxWidth, baseline: "middle" };
  }
}

/** A text. */
export function label(options: LabelOptions = {}): Label {
  return new Label("label", options, {
    text: [(text, name) => isRichText(text) || words(text, name), ""],
    reveal: [nonNegative],
    variant: [keyOf(SIZES), "body"],
    live: [flag, false],
    font: [anything],
    size: [positive],
    weight: [anything],
    color: [color],
    align: [keyOf(ALIGNS), "left"],
    outline: [nonNegative],
    outlineColor: [color],
  });
}
