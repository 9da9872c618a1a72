import { type Callback, invoke } from "../../common/callback.js";
import type { Sound } from "../../audio/sound.js";
import { SprocketError } from "../../common/errors.js";
import type { Rect } from "../../common/geometry.js";
import type { GameEvent } from "../../platform/events.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import type { Axis } from "../tree/layout.js";
import { anything, callback, flag, type Schema, words } from "../tree/properties.js";
import { Widget, type WidgetOptions } from "../tree/widget.js";
import type { ActivationKind } from "../ui.js";
import { type PointerState, type PointerCue, TRANSITIONS, type WidgetState } from "./states.js";

/** What every interactive widget takes. */
export interface UiControlOptions
  extends
    WidgetOptions,
    Partial<Pick<UiControl, "focusable" | "skin" | "hoverSound" | "pressSound" | "tooltip" | "onFocus">> {}

/** A widget that the player can point at, press and focus. */
export class UiControl extends Widget {
  /** Whether the keyboard and gamepad can reach it. */
  declare focusable: boolean;
  /** Images to draw in place of the theme's shapes. */
  declare skin: WidgetSkin | undefined;
  /** Played as the pointer enters, in place of the theme's. Null is silent. */
  declare hoverSound: Sound | null | undefined;
  /** Played at a press, in place of the theme's. Null is silent. */
  declare pressSound: Sound | null | undefined;
  /** Shown when the pointer or the focus rests on it, or a finger holds it. */
  declare tooltip: string | undefined;
  /** Called when it gets the focus. */
  declare onFocus: Callback | undefined;

  /** @internal */
  pointerState: PointerState = "normal";

  /** @internal */
  constructor(kind: string, options: UiControlOptions, schema: Schema) {
    super(kind, options, {
      blocksPointer: [flag, true],
      focusable: [flag, true],
      skin: [checkSkin],
      hoverSound: [anything],
      pressSound: [anything],
      tooltip: [words],
      onFocus: [callback],
      ...schema,
    });
  }

  /** For drawing. A replay has no pointer to hover with, so keep it out of the simulation. */
  get state(): WidgetState {
    if (this.tree && !this.isLive) return "disabled";
    return this.tree?.focus.pressed === this ? "pressed" : this.pointerState;
  }

  /** Whether the keyboard and the gamepad act on it now. */
  get isFocused(): boolean {
    return this.tree?.focus.settled === this;
  }

  /** Makes it the widget that the keyboard and gamepad act on. */
  focus(): void {
    if (!this.tree) throw new SprocketError("INVALID_STATE", "Add a widget to the UI before focusing it.");
    this.tree.focus.settle(this);
  }

  /** @internal Steps the state machine. */
  signal(signal: PointerCue): void {
    const [next, effect] = TRANSITIONS[this.pointerState][signal] ?? [];
    if (!next) return;
    this.pointerState = next;
    if (this.tree) this.tree.painter.isStale = true;
    if (effect === "click") this.emit("click");
    else if (effect) this.play(effect);
  }

  /** @internal */
  play(name: "hoverSound" | "pressSound"): void {
    const sound = this[name] === undefined ? this.tree!.theme[name] : this[name];
    if (sound) this.tree!.ui.host.audio.play(sound, { outlivesScene: true });
  }

  /** @internal Sends something to `activate` by way of the tick's input frame. */
  emit(kind: ActivationKind, ...values: (number | string)[]): void {
    this.tree?.emit(this.serial, kind, ...values);
  }

  /** @internal */
  override activate(kind: ActivationKind, _values: (number | string)[]): void {
    if (kind !== "focus") return;
    this.tree!.focus.settle(this, true);
    invoke(this.onFocus);
  }

  /** @internal */
  override get isTarget(): boolean {
    return this.blocksPointer;
  }

  // What each kind of control overrides.

  /** @internal */
  get currentTooltip(): string | undefined {
    return this.tooltip;
  }

  /** @internal What its tooltip points at. */
  get tooltipBox(): Rect {
    return this.box;
  }

  /** @internal Whether the player can see what it has focused without the ring. */
  get showsItsFocus(): boolean {
    return false;
  }

  /** @internal */
  get isTabStop(): boolean {
    return true;
  }

  /** @internal */
  get canFocus(): boolean {
    return this.focusable && this.isLive;
  }

  /** @internal Whether it keeps a drag along this axis from a scroll view around it. */
  keepsDrag(_axis: Axis): boolean {
    return false;
  }

  /** @internal The pointer that is over it, or is about to press it or has, is at this point. */
  track(_x: number, _y: number): void {}

  /** @internal The pointer that holds it has let go, anywhere. Gives whether that was the end of a drag, and no click. */
  finishDrag(): boolean {
    return false;
  }

  /** @internal The pointer that holds it is at this point. */
  drag(_x: number, _y: number): void {}

  /** @internal Offered a direction while it has the focus. If it declines, the focus moves. */
  adjust(_axis: Axis, _sign: number): boolean {
    return false;
  }

  /** @internal Offered each event while it has the focus. */
  handleKey(_event: GameEvent): boolean {
    return false;
  }
}
