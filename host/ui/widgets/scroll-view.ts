import type { Description } from "../../platform/accessibility.js";
import type { Painter } from "../look/painter.js";
import type { Axis, Flow } from "../tree/layout.js";
import { anything, keyOf } from "../tree/properties.js";
import { type WidgetArrangement, arrangementSchema, flowOf, type WidgetGroupOptions } from "./panel.js";
import { Scrolling } from "./scrolling.js";

/** What {@link scrollView} takes. */
export interface ScrollViewOptions extends WidgetGroupOptions {
  /** `"column"`, the default, scrolls up and down; `"row"` scrolls sideways. */
  layout?: "row" | "column";
}

/** In font sizes. The padding leaves room for the bar and for focus rings. */
const PADDING = 0.9;
const DEFAULT_LENGTH = 16;
const KEY_STEP = 2.5;

/** A row or column that shows part of its children. It follows the wheel, a drag, its bar and the focus. */
export class ScrollView extends Scrolling implements WidgetArrangement {
  /** How its children are lined up, and so which way it scrolls. */
  declare layout: "row" | "column";
  declare gap: WidgetArrangement["gap"];
  declare padding: WidgetArrangement["padding"];
  declare align: WidgetArrangement["align"];
  declare justify: WidgetArrangement["justify"];

  /** @internal */
  override get axis(): Axis {
    return this.layout === "row" ? 0 : 1;
  }

  /** @internal */
  override get flow(): Flow {
    return { ...flowOf(this, PADDING), scroller: this };
  }

  /** @internal */
  override measure(axis: Axis, childrenSize: number): number {
    return axis === this.axis ? Math.min(childrenSize, DEFAULT_LENGTH * this.tree!.theme.fontSize) : childrenSize;
  }

  /** @internal */
  override adjust(axis: Axis, sign: number): boolean {
    return axis === this.axis && this.scrollBy(sign * KEY_STEP * this.tree!.theme.fontSize);
  }

  /** @internal */
  override paint(painter: Painter): void {
    if (this.skin) painter.skin(this.skin, this.box);
    painter.clipped(this.box, () => super.paint(painter));
    this.paintBar(painter);
    painter.ring(this);
  }

  /** @internal */
  override describe(): Description {
    return { role: "group" };
  }
}

/** A window onto more widgets than fit. */
export function scrollView(options: ScrollViewOptions = {}): ScrollView {
  return new ScrollView("scroll view", options, {
    ...arrangementSchema("column"),
    layout: [keyOf({ row: 0, column: 1 }), "column"],
    hoverSound: [anything, null],
    pressSound: [anything, null],
  });
}
