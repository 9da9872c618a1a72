import { type Callback, invoke } from "../../common/callback.js";
import { refuse } from "../../common/check.js";
import type { Description } from "../../platform/accessibility.js";
import { UiControl } from "../interaction/control.js";
import { CORNER, type Painter } from "../look/painter.js";
import { inset, mix, WHITE } from "../look/shapes.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import { type Axis, type Flow, SIZE } from "../tree/layout.js";
import { checkText } from "../../text/limits.js";
import { anything, callback, flag, words } from "../tree/properties.js";
import type { WidgetOptions } from "../tree/widget.js";
import type { ActivationKind } from "../ui.js";
import { type WidgetArrangement, arrangementSchema, flowOf, WidgetGroup } from "./panel.js";

/** One thing to choose: a text that is its own value, or a value with its text. */
export type ChoiceItem<Value> =
  | (Value & string)
  | {
      /** What the choice's `value` becomes. */
      value: Value;
      /** What the player reads. */
      text: string;
    };

/** What {@link choice} takes. */
export interface ChoiceOptions<Value extends string | number>
  extends
    Omit<WidgetOptions, "children">,
    Partial<Omit<WidgetArrangement, "layout">>,
    Partial<Pick<Choice<Value>, "skin" | "checkedSkin" | "onChange">> {
  /** What the player can choose from. */
  items: readonly ChoiceItem<Value>[];
  /** The first item's by default. */
  value?: NoInfer<Value>;
  /** `"column"`, the default, is a list; `"row"` is a strip of tabs. */
  layout?: "row" | "column";
}

/** In font sizes. */
const WELL_PADDING = 0.22;
const ITEM_PADDING = [0.8, 0.4];
const ITEM_CORNER = CORNER - WELL_PADDING / 2;

/** A list or a strip of tabs. Its children are its items, each pointed at, pressed and focused like any control. */
export class Choice<Value extends string | number = string> extends WidgetGroup {
  /** What the player can choose from. */
  declare items: readonly ChoiceItem<Value>[];
  /** The value of the chosen item. */
  declare value: Value;
  /** The look of each item. */
  declare skin: WidgetSkin | undefined;
  /** The look of the chosen item. */
  declare checkedSkin: WidgetSkin | undefined;
  /** Called when the player changes the value, not when the game does. */
  declare onChange: Callback<[value: Value]> | undefined;

  /** @internal The ARIA roles of the list and of its items. */
  roles = ["listbox", "option"];

  /** Gives the focus to the chosen item. */
  focus(): void {
    const items = this.children as Item[];
    (items.find((item) => item.isChosen) ?? items[0])?.focus();
  }

  /** @internal */
  override get flow(): Flow {
    return { ...flowOf(this, WELL_PADDING, WELL_PADDING), align: "stretch" };
  }

  /** @internal */
  override measure(axis: Axis, childrenSize: number): number {
    if (this.flow.axis !== axis) return childrenSize;
    // Tabs share the width equally, so each must have room for the longest.
    const sizes = this.children.map((item) => item.wanted[axis]);
    return sizes.reduce((total, size) => total + Math.max(...sizes) - size, childrenSize);
  }

  /** @internal */
  override write(name: string, value: unknown): void {
    super.write(name, value);
    if (name === "items" || name === "layout") this.fill();
  }

  /** @internal */
  fill(): void {
    for (const child of this.children) child.remove();
    for (const item of this.items) {
      const { value, text } = typeof item === "string" ? { value: item, text: item } : item;
      const options = { text, value, width: this.layout === "row" ? ("fill" as const) : undefined };
      this.add(new Item("choice", options, { text: [words], value: [anything] }));
    }
  }

  /** @internal */
  override paint(painter: Painter): void {
    if (!this.skin) {
      painter.box(this.box, painter.theme.wellColor, CORNER + WELL_PADDING / 2);
      painter.box(this.box, painter.theme.borderColor, CORNER + WELL_PADDING / 2, 1, painter.em / 18);
    }
    super.paint(painter);
    for (const item of this.children as Item[]) painter.ring(item, item.box, ITEM_CORNER);
  }

  /** @internal */
  override describe(): Description {
    return { role: this.roles[0], states: { orientation: this.layout === "row" ? "horizontal" : undefined } };
  }
}

class Item extends UiControl {
  declare text: string;
  declare value: string | number;

  get isChosen(): boolean {
    return this.list.value === this.value;
  }

  override get isTabStop(): boolean {
    return (
      this.isChosen || (this === this.list.children[0] && !this.list.children.some((item) => (item as Item).isChosen))
    );
  }

  override measure(axis: Axis): number {
    const { painter } = this.tree!;
    return Math.ceil(painter.measure(this.text)[SIZE[axis]] + 2 * ITEM_PADDING[axis] * painter.em);
  }

  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const { box, list } = this;
    const chosen = painter.ease(this, 2, this.isChosen);
    const glow = painter.glow(this);
    const skin = (this.isChosen && list.checkedSkin) || list.skin;
    if (skin) painter.skin(skin, box, this);
    else {
      painter.box(box, theme.buttonColor, ITEM_CORNER, this.state === "pressed" ? 1 : 0.6 * glow);
      painter.box(box, mix(theme.accentColor, WHITE, 0.08 * glow), ITEM_CORNER, chosen);
    }
    const color = mix(mix(theme.mutedColor, theme.textColor, glow), theme.accentTextColor, chosen);
    if (list.layout === "row") painter.caption(this.text, inset(box, em / 4, 0), { color });
    else painter.text(this.text, box.x + ITEM_PADDING[0] * em, box.y + box.height / 2, { color, baseline: "middle" });
  }

  override describe(): Description {
    return { role: this.list.roles[1], name: this.text, states: { selected: this.isChosen } };
  }

  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind !== "click") return super.activate(kind, values);
    if (this.isChosen) return;
    this.list.value = this.value;
    invoke(this.list.onChange, this.value);
  }

  private get list(): Choice<string | number> {
    return this.parent as Choice<string | number>;
  }
}

function checkItems(items: ChoiceItem<unknown>[], name: string): void {
  if (!Array.isArray(items)) refuse(name, "an array", items);
  items.forEach((item, index) => {
    const isPair = typeof item === "object" && typeof item?.text === "string" && item.value !== undefined;
    if (typeof item !== "string" && !isPair) refuse(`${name}[${index}]`, "a string or { value, text }", item);
    checkText(typeof item === "string" ? item : item.text, `${name}[${index}]`);
  });
}

/** A list of which one item is chosen. */
export function choice<const Value extends string | number = string>(options: ChoiceOptions<Value>): Choice<Value> {
  const first = options?.items?.[0];
  const made = new Choice<Value>("choice", options ?? {}, {
    ...arrangementSchema("column"),
    items: [checkItems, []],
    value: [anything, typeof first === "string" ? first : first?.value],
    skin: [checkSkin],
    checkedSkin: [checkSkin],
    blocksPointer: [flag, true],
    onChange: [callback],
  });
  made.fill();
  return made;
}
