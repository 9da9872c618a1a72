import { type Callback, invoke } from "../../common/callback.js";
import { checkText } from "../../text/limits.js";
import { nonNegative, refuse } from "../../common/check.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import { callback } from "../tree/properties.js";
import { Widget } from "../tree/widget.js";
import { type Choice, choice } from "./choice.js";
import { arrangementSchema, WidgetGroup, type WidgetGroupOptions } from "./panel.js";

/** What {@link tabs} takes. */
export interface TabsOptions
  extends Omit<WidgetGroupOptions, "children">, Partial<Pick<Tabs, "value" | "skin" | "checkedSkin" | "onChange">> {
  /** Each page, with the words on its tab. */
  pages: Tabs["pages"];
}

/** A strip of tabs over the page of the chosen one. Its first child is the strip, and the others are the pages. */
export class Tabs extends WidgetGroup {
  /** Each tab's text, and the widget that it shows. */
  declare pages: readonly {
    /** The words on its tab. */
    text: string;
    /** What shows while its tab is chosen. */
    content: Widget;
  }[];
  /** The chosen page, from 0. */
  declare value: number;
  /** The look of each tab. */
  declare skin: WidgetSkin | undefined;
  /** The look of the chosen tab. */
  declare checkedSkin: WidgetSkin | undefined;
  /** Called when the player changes the page, not when the game does. */
  declare onChange: Callback<[value: number]> | undefined;

  /** Gives the focus to the chosen tab. */
  focus(): void {
    this.strip.focus();
  }

  /** @internal */
  override write(name: string, value: unknown): void {
    super.write(name, value);
    if (name === "pages") this.fill();
    else this.show();
  }

  /** @internal */
  fill(): void {
    for (const child of this.children) child.remove();
    const onChange = (value: number): void => {
      this.value = value;
      invoke(this.onChange, value);
    };
    const items = this.pages.map(({ text }, value) => ({ text, value }));
    this.add(choice({ layout: "row", items, onChange })).roles = ["tablist", "tab"];
    for (const { content } of this.pages) this.add(content);
    this.show();
  }

  private get strip(): Choice<number> {
    return this.children[0] as Choice<number>;
  }

  private show(): void {
    const { value, name, skin, checkedSkin } = this;
    Object.assign(this.strip, { value, name, skin, checkedSkin });
    this.pages.forEach(({ content }, index) => (content.visible = index === value));
  }
}

function checkPages(pages: Tabs["pages"], name: string): void {
  const isPage = (page: Tabs["pages"][0]): boolean => typeof page?.text === "string" && page.content instanceof Widget;
  if (!Array.isArray(pages) || !pages.every(isPage)) refuse(name, "a list of { text, content }", pages);
  for (const { text } of pages) checkText(text, "A page's text");
}

/** Pages of widgets, of which one shows. */
export function tabs(options: TabsOptions): Tabs {
  const made = new Tabs("tabs", options ?? {}, {
    ...arrangementSchema("column"),
    pages: [checkPages, []],
    value: [nonNegative, 0],
    skin: [checkSkin],
    checkedSkin: [checkSkin],
    onChange: [callback],
  });
  made.fill();
  return made;
}
