import { type Callback, invoke } from "../../common/callback.js";
import type { Description } from "../../platform/accessibility.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import type { Painter } from "../look/painter.js";
import { around, BLACK, lowered, mix, WHITE } from "../look/shapes.js";
import { checkSkin, imageOf, type WidgetSkin } from "../look/skin.js";
import { type Axis, SIZE } from "../tree/layout.js";
import { callback, flag, words } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";

/** What {@link toggle} takes. */
export interface ToggleOptions
  extends UiControlOptions, Partial<Pick<Toggle, "text" | "value" | "checkedSkin" | "onChange">> {}

/** In font sizes. */
const SWITCH_SIZE = [2.7, 1.5];
const KNOB = 1.1;
const MIN_HEIGHT = 2;

/** A text, with a switch at its right. */
export class Toggle extends UiControl {
  /** The words beside the switch. */
  declare text: string;
  /** Whether it is on. */
  declare value: boolean;
  /** The switch while it is on; `skin` is the switch while it is off. */
  declare checkedSkin: WidgetSkin | undefined;
  /** Called when the player changes the value, not when the game does. */
  declare onChange: Callback<[value: boolean]> | undefined;

  /** @internal */
  override measure(axis: Axis): number {
    const { painter } = this.tree!;
    const room = this.switchSize(0) + (this.text ? painter.em : 0);
    if (axis === 0) return room + painter.measure(this.text).width;
    const { height } = painter.measure(this.text, { maxWidth: Math.max(this.box.width - room, 0) });
    return Math.max(height, this.switchSize(1), MIN_HEIGHT * painter.em);
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const { box } = this;
    const [width, height] = [this.switchSize(0), this.switchSize(1)];
    const middle = box.y + box.height / 2;
    const track = around(box.x + box.width - width / 2, middle, width, height);
    painter.text(this.text, box.x, middle, { baseline: "middle", maxWidth: Math.max(box.width - width - em, 0) });

    const skin = (this.value && this.checkedSkin) || this.skin;
    if (skin) painter.skin(skin, track, this);
    else {
      const on = painter.ease(this, 2, this.value);
      const glow = painter.glow(this);
      const knob = around(track.x + height / 2 + on * (width - height), middle, (KNOB + 0.08 * glow) * em);
      painter.box(track, mix(mix(theme.wellColor, theme.accentColor, on), WHITE, 0.08 * glow), 1);
      painter.box(track, theme.borderColor, 1, 1 - on, em / 12);
      painter.box(lowered(knob, em / 14), BLACK, 1, 0.25);
      painter.box(knob, mix(theme.mutedColor, theme.accentTextColor, on), 1);
    }
    painter.ring(this, track, skin ? undefined : 1);
  }

  /** @internal */
  override describe(): Description {
    return { role: "switch", name: this.name ?? this.text, states: { checked: this.value } };
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind !== "click") return super.activate(kind, values);
    this.value = !this.value;
    invoke(this.onChange, this.value);
  }

  private switchSize(axis: Axis): number {
    return this.skin ? imageOf(this.skin)[SIZE[axis]] : SWITCH_SIZE[axis] * this.tree!.theme.fontSize;
  }
}

/** An on and off switch. */
export function toggle(options: ToggleOptions = {}): Toggle {
  return new Toggle("toggle", options, {
    text: [words, ""],
    value: [flag, false],
    checkedSkin: [checkSkin],
    onChange: [callback],
  });
}
