import { type Callback, invokeAbout } from "../../common/callback.js";
import type { Rect, Vec2 } from "../../common/geometry.js";
import type { Description } from "../../platform/accessibility.js";
import type { Screen } from "../../render/screen.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import type { Painter } from "../look/painter.js";
import type { Axis } from "../tree/layout.js";
import { anything, callback, query, words } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";

/** What {@link customWidget} takes. */
export interface CustomWidgetOptions<Value>
  extends
    UiControlOptions,
    Partial<Pick<CustomWidget<Value>, "value" | "role" | "aria" | "draw" | "onClick" | "onDrag" | "onAdjust">> {}

/** A game's own widget, on the state machine, focus and accessibility of the built-in ones. */
export class CustomWidget<Value = unknown> extends UiControl {
  /** The game's own. Replace it rather than change it in place, so that snapshots rewind it. */
  declare value: Value;
  /** Its ARIA role; `"button"` by default. */
  declare role: string;
  /** Its ARIA states, without their "aria-": `{ valuenow: 3 }`. */
  declare aria: ((widget: CustomWidget<Value>) => Record<string, string | number | boolean>) | undefined;
  /** Called each frame, with its place on the screen. The focus ring is drawn for it. */
  declare draw: ((screen: Screen, box: Readonly<Rect>, widget: CustomWidget<Value>) => void) | undefined;
  /** Called when it is clicked, tapped or confirmed. */
  declare onClick: Callback<[widget: CustomWidget<Value>]> | undefined;
  /** Called when it is pressed and as the press moves: (0, 0) is its top left corner and (1, 1) its bottom right. */
  declare onDrag: Callback<[point: Vec2, widget: CustomWidget<Value>]> | undefined;
  /** With this, left (-1) and right (1) go to the widget while it has the focus. */
  declare onAdjust: Callback<[direction: number, widget: CustomWidget<Value>]> | undefined;

  /** @internal */
  override paint(painter: Painter): void {
    if (this.skin) painter.skin(this.skin, this.box, this);
    painter.custom((screen) => this.draw?.(screen, this.box, this));
    super.paint(painter);
    painter.ring(this);
  }

  /** @internal */
  override describe(): Description {
    return { role: this.role, states: this.aria?.(this) };
  }

  /** @internal */
  override keepsDrag(): boolean {
    return this.onDrag !== undefined;
  }

  /** @internal */
  override drag(x: number, y: number): void {
    const { box } = this;
    if (this.onDrag) this.emit("drag", (x - box.x) / box.width, (y - box.y) / box.height);
  }

  /** @internal */
  override adjust(axis: Axis, sign: number): boolean {
    if (axis === 1 || !this.onAdjust) return false;
    this.emit("adjust", sign);
    return true;
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    const [x, y] = values as number[];
    if (kind === "click") invokeAbout(this, this.onClick);
    else if (kind === "drag") invokeAbout(this, this.onDrag, { x, y });
    else if (kind === "adjust") invokeAbout(this, this.onAdjust, x);
    else super.activate(kind, values);
  }
}

/** A widget that the game draws and gives meaning to. */
export function customWidget<Value = undefined>(options: CustomWidgetOptions<Value> = {}): CustomWidget<Value> {
  return new CustomWidget<Value>("custom widget", options, {
    value: [anything],
    role: [words, "button"],
    aria: [query],
    draw: [query],
    onClick: [callback],
    onDrag: [callback],
    onAdjust: [callback],
  });
}
