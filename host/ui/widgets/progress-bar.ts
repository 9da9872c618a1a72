import { finite, positive } from "../../common/check.js";
import type { Color } from "../../common/color.js";
import { clamp } from "../../math/scalar.js";
import type { Description } from "../../platform/accessibility.js";
import { CORNER, type Painter } from "../look/painter.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import type { Axis } from "../tree/layout.js";
import { color, query } from "../tree/properties.js";
import { Widget, type WidgetOptions } from "../tree/widget.js";

/** What {@link progressBar} takes. */
export interface ProgressBarOptions
  extends WidgetOptions, Partial<Pick<ProgressBar, "value" | "max" | "format" | "color" | "skin" | "fillSkin">> {}

/** In font sizes. */
const LENGTH = 12;
const THICKNESS = { bare: 0.7, withText: 1.5 };

/** A bar that fills from the left, for health, experience or a download. */
export class ProgressBar extends Widget {
  /** How full it is, from 0 to `max`. */
  declare value: number;
  /** The value of a full bar; 1 by default. */
  declare max: number;
  /** Shows the value on the bar, and gives it to screen readers in these words. */
  declare format: ((value: number) => string) | undefined;
  /** Of the filled part. The theme's accent by default. */
  declare color: Color | undefined;
  /** The look of the empty bar. */
  declare skin: WidgetSkin | undefined;
  /** The look of the full bar, of which the filled part shows. */
  declare fillSkin: WidgetSkin | undefined;

  /** @internal */
  override measure(axis: Axis): number {
    return (axis === 0 ? LENGTH : this.format ? THICKNESS.withText : THICKNESS.bare) * this.tree!.theme.fontSize;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const { box, skin, fillSkin } = this;
    const filled = { ...box, width: box.width * clamp(this.value / this.max, 0, 1) };
    if (skin) painter.skin(skin, box);
    else {
      painter.box(box, theme.wellColor);
      painter.box(box, theme.borderColor, CORNER, 1, em / 18);
    }
    if (fillSkin) painter.clipped(filled, () => painter.skin(fillSkin, box));
    else painter.box(filled, this.color ?? theme.accentColor);
    painter.caption(this.format?.(this.value) ?? "", box, {});
    super.paint(painter);
  }

  /** @internal */
  override describe(): Description {
    const { value, max } = this;
    const states = { valuenow: clamp(value, 0, max), valuemin: 0, valuemax: max, valuetext: this.format?.(value) };
    return { role: "progressbar", states };
  }
}

/** A bar that shows how much of something there is. */
export function progressBar(options: ProgressBarOptions = {}): ProgressBar {
  return new ProgressBar("progress bar", options, {
    value: [finite, 0],
    max: [positive, 1],
    format: [query],
    color: [color],
    skin: [checkSkin],
    fillSkin: [checkSkin],
  });
}
