import { type Callback, invokeAbout } from "../../common/callback.js";
import type { Description } from "../../platform/accessibility.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import { CORNER, type Painter } from "../look/painter.js";
import { BLACK, inset, lowered, mix, WHITE } from "../look/shapes.js";
import { imageOf, type WidgetSkin, sliceOf } from "../look/skin.js";
import { type Axis, SIZE } from "../tree/layout.js";
import { callback, flag, words } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";

/** What {@link button} takes. */
export interface ButtonOptions extends UiControlOptions, Partial<Pick<Button, "text" | "primary" | "onClick">> {}

const CAPTION = { weight: 600 };
/** In font sizes: the room around the text, and the thickness of the edge that a press pushes down. */
const PADDING = [1.2, 0.7];
const LIP = 0.18;

/** A push button. With no size, it fits its text or takes its image's size. */
export class Button extends UiControl {
  /** The words on it. */
  declare text: string;
  /** Draws it in the accent color, for the choice that most players want. */
  declare primary: boolean;
  /** Called inside the tick, once for each click. */
  declare onClick: Callback<[button: Button]> | undefined;

  /** @internal */
  override get isElastic(): boolean {
    const skin = this.shownSkin;
    return !skin || sliceOf(skin) !== undefined;
  }

  /** @internal */
  override measure(axis: Axis, childrenSize: number): number {
    const { painter } = this.tree!;
    const skin = this.shownSkin;
    const imageSize = skin ? imageOf(skin)[SIZE[axis]] : 0;
    if (skin && !(this.isElastic && (this.text || childrenSize))) return imageSize;
    const inside = Math.max(painter.measure(this.text, CAPTION)[SIZE[axis]], childrenSize);
    return Math.max(Math.ceil(inside + 2 * PADDING[axis] * painter.em), imageSize);
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const skin = this.shownSkin;
    const isPressed = this.state === "pressed";
    const lip = Math.min(LIP * em, this.box.height / 8);
    let face = lowered(this.box, isPressed ? lip / 2 : 0);
    if (skin) painter.skin(skin, this.box, this);
    else {
      const base = this.primary ? theme.accentColor : theme.buttonColor;
      const color = isPressed ? mix(base, BLACK, 0.12) : mix(base, WHITE, 0.1 * painter.glow(this));
      face = lowered(inset(this.box, 0, lip / 2), isPressed ? lip / 2 : -lip / 2);
      painter.box({ ...face, y: this.box.y + lip }, mix(base, BLACK, 0.38));
      painter.box(face, color);
      painter.box(face, WHITE, CORNER, 0.09, em / 18);
    }
    const color = this.primary ? theme.accentTextColor : theme.textColor;
    painter.caption(this.text, inset(face, Math.min(em / 2, face.width / 8), 0), { ...CAPTION, color });
    super.paint(painter);
    painter.ring(this);
  }

  /** @internal */
  override describe(): Description {
    return { role: "button", name: this.name ?? (this.text || undefined) };
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind === "click") invokeAbout(this, this.onClick);
    else super.activate(kind, values);
  }

  private get shownSkin(): WidgetSkin | undefined {
    return this.skin ?? this.tree?.theme.buttonSkin;
  }
}

/** A push button. */
export function button(options: ButtonOptions = {}): Button {
  return new Button("button", options, { text: [words, ""], primary: [flag, false], onClick: [callback] });
}
