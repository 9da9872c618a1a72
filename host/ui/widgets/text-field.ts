import { type Callback, invoke } from "../../common/callback.js";
import { refuse } from "../../common/check.js";
import { parseColor } from "../../common/color.js";
import type { Description } from "../../platform/accessibility.js";
import type { GameEvent } from "../../platform/events.js";
import { graphemesOf } from "../../text/pieces.js";
import { cssFont, isBitmapFont, resolveStyle } from "../../text/style.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import type { Command } from "../interaction/focus.js";
import type { Painter } from "../look/painter.js";
import { inset, intersection } from "../look/shapes.js";
import { type Axis, scrollersOf, widgetAt } from "../tree/layout.js";
import { callback, keyOf, words } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";
import { paintField } from "./field.js";

/** What {@link textField} takes. */
export interface TextFieldOptions
  extends
    UiControlOptions,
    Partial<Pick<TextField, "value" | "placeholder" | "maxLength" | "keyboard" | "onChange" | "onSubmit">> {}

/** In font sizes. */
const FIELD_SIZE = [12, 2.4];
const PADDING = 0.7;
const LONGEST = 10_000;
const COMMANDS: Record<string, Command> = { ArrowUp: "ui_up", ArrowDown: "ui_down", Tab: "ui_next" };

/** One line of text. While it has the focus, the browser's own input shows and edits it, so IMEs work. */
export class TextField extends UiControl {
  /** The text in it. */
  declare value: string;
  /** Shown while it is empty. */
  declare placeholder: string;
  /** In UTF-16 units, as the DOM counts. 256 by default. */
  declare maxLength: number;
  /** Which keyboard a phone shows. */
  declare keyboard: "text" | "numeric" | "decimal" | "email" | "url";
  /** Called when the player changes the value. Set `value` in it to filter what is typed. */
  declare onChange: Callback<[value: string]> | undefined;
  /** Called on Enter. */
  declare onSubmit: Callback<[value: string]> | undefined;

  /** What dispatched keys have typed since the last tick. */
  private draft: string | undefined;
  private revision = 0;

  /** @internal */
  get isTyping(): boolean {
    return this.tree?.focus.current === this && this.isLive;
  }

  /** @internal */
  override measure(axis: Axis): number {
    return FIELD_SIZE[axis] * this.tree!.theme.fontSize;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { box, value } = this;
    paintField(painter, this, this.isTyping);
    if (!(value && this.isTyping && this.tree!.mirror.exists)) {
      const room = inset(box, PADDING * painter.em, 0);
      const text = value || this.placeholder;
      // As an input with dir="auto" does, so that the text stays put when the focus comes.
      const isRight = /^\P{L}*[\u0590-\u08ff]/u.test(value);
      const color = value ? undefined : painter.theme.mutedColor;
      const style = { color, baseline: "middle", align: isRight ? "right" : "left" } as const;
      const write = (): void => painter.text(text, room.x + (isRight ? room.width : 0), box.y + box.height / 2, style);
      // A clip costs a draw call.
      if (painter.measure(text).width > room.width) painter.clipped(room, write);
      else write();
    }
    painter.ring(this);
  }

  /** @internal */
  override describe(): Description {
    const { value, revision, placeholder, maxLength, keyboard } = this;
    const disabled = this.isLive ? undefined : "";
    const attributes = { "aria-placeholder": placeholder, maxlength: maxLength, inputmode: keyboard, disabled };
    return {
      role: "textbox",
      name: this.name ?? placeholder,
      editor: { value, revision, attributes, style: this.inputStyle() },
    };
  }

  /** @internal Edits by dispatched events, as in a headless test. Real keys go to the input instead. */
  override handleKey(event: GameEvent): boolean {
    if (!this.isTyping) return false;
    const text = this.draft ?? this.value;
    if (event.type === "textinput") this.type(text + event.text);
    else if (event.type !== "keydown" || Object.hasOwn(COMMANDS, event.code)) return false;
    else if (event.code === "Backspace") this.type(graphemesOf(text).slice(0, -1).join(""));
    else this.obeyKey(event.code, false);
    return true;
  }

  /** @internal Whether a key was one that leaves the field or submits it. */
  obeyKey(key: string, isShifted: boolean): boolean {
    const { focus } = this.tree!;
    if (key === "Enter") this.emit("submit");
    else if (key === "Escape") focus.moveTo(undefined);
    else if (Object.hasOwn(COMMANDS, key)) focus.obey(key === "Tab" && isShifted ? "ui_previous" : COMMANDS[key]);
    else return false;
    return true;
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind === "submit") return void invoke(this.onSubmit, this.value);
    if (kind !== "change") return super.activate(kind, values);
    this.draft = undefined;
    this.revision++;
    this.tree!.restyle();
    if (values[0] === this.value) return;
    this.value = values[0] as string;
    invoke(this.onChange, this.value);
  }

  private type(text: string): void {
    if (text.length <= this.maxLength || text.length < this.value.length) this.emit("change", (this.draft = text));
  }

  private inputStyle(): string {
    const { theme, root } = this.tree!;
    const { box } = this;
    const shown = scrollersOf(this.parent).reduce((part, view) => intersection(part, view.box), box);
    const [left, top] = [shown.x - box.x, shown.y - box.y];
    const clip = `${top}px ${box.width - left - shown.width}px ${box.height - top - shown.height}px ${left}px`;
    // A phone opens its keyboard only for a tap on the input itself, so the input takes the pointer unless covered.
    const isOnTop = this.isLive && widgetAt(root, shown.x + shown.width / 2, shown.y + shown.height / 2) === this;
    const font = cssFont(
      resolveStyle({ font: isBitmapFont(theme.font) ? "monospace" : theme.font, size: theme.fontSize }),
    );
    const color = (parseColor(theme.textColor, "textColor") & 0xffffff).toString(16).padStart(6, "0");
    return `font:${font};color:#${color};padding:0 ${PADDING * theme.fontSize}px;opacity:${+this.isTyping};
      clip-path:inset(${clip});pointer-events:${isOnTop ? "auto" : "none"};user-select:text;
      text-rendering:geometricPrecision;box-shadow:none`;
  }
}

function checkLength(value: number, name: string): void {
  if (!Number.isInteger(value) || value < 1 || value > LONGEST)
    refuse(name, `a whole number from 1 to ${LONGEST}`, value);
}

/** A field to type one line in. */
export function textField(options: TextFieldOptions = {}): TextField {
  return new TextField("text field", options, {
    value: [words, ""],
    placeholder: [words, ""],
    maxLength: [checkLength, 256],
    keyboard: [keyOf({ text: 0, numeric: 0, decimal: 0, email: 0, url: 0 }), "text"],
    onChange: [callback],
    onSubmit: [callback],
  });
}
