import { type Callback, invoke } from "../../common/callback.js";
import { finite, positive, refuse } from "../../common/check.js";
import type { Description } from "../../platform/accessibility.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import type { Painter } from "../look/painter.js";
import { around, BLACK, lowered, mix, WHITE } from "../look/shapes.js";
import { checkSkin, imageOf, type WidgetSkin } from "../look/skin.js";
import type { Axis } from "../tree/layout.js";
import { callback, query } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";

/** What {@link slider} takes. */
export interface SliderOptions
  extends
    UiControlOptions,
    Partial<Pick<Slider, "value" | "min" | "max" | "step" | "format" | "knobSkin" | "onChange">> {}

/** In font sizes. */
const SLIDER_SIZE = [12, 2];
const KNOB = 1.2;
const TRACK = 0.45;
const READOUT = 3.4;
/** With no `step`: the values that a drag can give, and the presses of a key from end to end. */
const DRAG_STEPS = 100;
const KEY_STEPS = 20;

/** A knob on a track. Its `skin` is the track's. */
export class Slider extends UiControl {
  /** From `min` to `max`. */
  declare value: number;
  /** The value at its left end; 0 by default. */
  declare min: number;
  /** The value at its right end; 1 by default. */
  declare max: number;
  /** The player's values are multiples of it from `min`. By default, a hundredth of the range. */
  declare step: number | undefined;
  /** Shows the value at the right, and gives it to screen readers in these words. */
  declare format: ((value: number) => string) | undefined;
  /** The look of the part that is dragged. */
  declare knobSkin: WidgetSkin | undefined;
  /** Called when the player changes the value, not when the game does. */
  declare onChange: Callback<[value: number]> | undefined;

  /** @internal */
  override measure(axis: Axis): number {
    return SLIDER_SIZE[axis] * this.tree!.theme.fontSize;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const { box, skin, knobSkin } = this;
    const [start, length] = this.travel();
    const share = Math.min(Math.max((this.value - this.min) / (this.max - this.min) || 0, 0), 1);
    const [x, y] = [start + share * length, box.y + box.height / 2];
    const glow = painter.glow(this);

    const track = around(start + length / 2, y, length + KNOB * em, skin ? imageOf(skin).height : TRACK * em);
    if (skin) painter.skin(skin, track, this);
    else {
      painter.box(track, theme.wellColor);
      painter.box(track, theme.borderColor, 1, 1, em / 18);
      painter.box({ ...track, width: x - track.x }, mix(theme.accentColor, WHITE, 0.12 * glow));
    }
    const knob = knobSkin ? around(x, y, imageOf(knobSkin).width, imageOf(knobSkin).height) : around(x, y, KNOB * em);
    if (knobSkin) painter.skin(knobSkin, knob, this);
    else {
      painter.box(around(x, y, (KNOB + 0.7 * glow) * em), theme.accentColor, 2, 0.3 * glow);
      painter.box(lowered(knob, em / 14), BLACK, 1, 0.3);
      painter.box(knob, theme.accentTextColor, 1);
    }
    const style = { color: theme.mutedColor, align: "right", baseline: "middle" } as const;
    painter.text(this.format?.(this.value) ?? "", box.x + box.width, y, style);
    painter.ring(this, knob, knobSkin ? undefined : 1);
  }

  /** @internal */
  override describe(): Description {
    const { value, min, max } = this;
    return {
      role: "slider",
      states: { valuenow: value, valuemin: min, valuemax: max, valuetext: this.format?.(value) },
    };
  }

  /** @internal */
  override keepsDrag(axis: Axis): boolean {
    return axis === 0;
  }

  /** @internal */
  override drag(x: number): void {
    const [start, length] = this.travel();
    this.emit("change", this.nearest(this.min + ((x - start) / length) * (this.max - this.min)));
  }

  /** @internal */
  override adjust(axis: Axis, sign: number): boolean {
    const step = this.step ?? (this.max - this.min) / KEY_STEPS;
    // The value may lie between two steps, as `max` can. The next one that way is then less than a step off.
    const steps = Math.floor(Number((sign * ((this.value - this.min) / step)).toFixed(6))) + 1;
    const next = this.step ? this.min + sign * steps * step : this.value + sign * step;
    if (axis === 0) this.emit("change", this.nearest(next));
    return axis === 0;
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind !== "change") return super.activate(kind, values);
    if (values[0] === this.value) return;
    this.value = values[0] as number;
    invoke(this.onChange, this.value);
  }

  /** Where the knob's center starts, and how far it can go. */
  private travel(): [start: number, length: number] {
    const em = this.tree!.theme.fontSize;
    return [this.box.x + (KNOB * em) / 2, Math.max(this.box.width - (KNOB + (this.format ? READOUT : 0)) * em, 1)];
  }

  private nearest(value: number): number {
    const { min, max, step = (max - min) / DRAG_STEPS } = this;
    if (!(value > min && value < max)) return value >= max ? max : min;
    // Rounded again, so that three tenths are 0.3.
    return Math.min(Number((min + Math.round((value - min) / step) * step).toFixed(10)), max);
  }
}

/** A number, chosen along a track. */
export function slider(options: SliderOptions = {}): Slider {
  const made = new Slider("slider", options, {
    min: [finite, 0],
    max: [finite, 1],
    value: [finite, options.min ?? 0],
    step: [positive],
    format: [query],
    knobSkin: [checkSkin],
    onChange: [callback],
  });
  return made.max > made.min ? made : refuse("The slider's max", `greater than its min, ${made.min}`, made.max);
}
