import { type Callback, invoke } from "../../common/callback.js";
import { nonNegative, refuse } from "../../common/check.js";
import type { Binding, CompositeBinding } from "../../input/bindings.js";
import type { Input } from "../../input/input.js";
import { judgeCapture } from "../../input/controls/capture.js";
import { type BindingConflict, clash } from "../../input/controls/conflicts.js";
import { type PlayerControls, controlsOf } from "../../input/controls/controls.js";
import { type InputDevice, Direction, findSource, MOUSE_BUTTONS } from "../../input/sources.js";
import type { Description } from "../../platform/accessibility.js";
import type { GameEvent } from "../../platform/events.js";
import { UiControl, type UiControlOptions } from "../interaction/control.js";
import { DOUBLE_CLICK_SECONDS } from "../interaction/second-click.js";
import { CORNER, type Painter } from "../look/painter.js";
import { inset } from "../look/shapes.js";
import type { Axis } from "../tree/layout.js";
import { callback, keyOf, words } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";
import { paintField } from "./field.js";

/** What {@link keyBinding} takes. */
export interface KeyBindingOptions
  extends
    UiControlOptions,
    Partial<
      Pick<
        KeyBinding,
        "device" | "slot" | "direction" | "context" | "player" | "prompt" | "emptyText" | "onChange" | "onClear"
      >
    > {
  /** The action that it shows and rebinds. */
  action: string;
}

const DIRECTIONS = { up: 0, down: 0, left: 0, right: 0, negative: 0, positive: 0 };
const GAMEPAD_B = 1;
/** Then it gives up, which is the way out for a player whose every button could be the answer. */
const WAIT_SECONDS = 8;
/** In font sizes. */
const FIELD_SIZE = [8, 2.2];

/** A binding that has several directions, such as "WASD" or a stick, as an input for each. */
export function directionsOf(binding: Binding): CompositeBinding | undefined {
  if (typeof binding === "object") return binding;
  const terms = findSource(binding)?.terms ?? [];
  if (terms.every(({ direction }) => direction === Direction.Right)) return undefined;
  const [right, left, down, up] = terms.map(({ controls }) => findSource(controls[0])!.name);
  return up ? { up, down, left, right } : { negative: left, positive: right };
}

/** The directions of a vector or of an axis, whichever a binding is. A plain button has the one direction `undefined`. */
export function directionsLike(binding: Binding): (keyof CompositeBinding | undefined)[] {
  const sides = directionsOf(binding);
  if (!sides) return [undefined];
  return (sides.negative ?? sides.positive) ? ["negative", "positive"] : ["up", "down", "left", "right"];
}

/** The bindings that one of the two kinds of field shows. */
export const FIELD_DEVICES: Record<string, InputDevice[]> = { keyboard: ["keyboard", "mouse"], gamepad: ["gamepad"] };

/** Shows one of an action's bindings. Once clicked, it takes the player's next input as the new one. */
export class KeyBinding extends UiControl {
  /** The action that it rebinds. */
  declare action: string;
  /** `"keyboard"`, the default, includes the mouse. The action's bindings on the other are left alone. */
  declare device: "keyboard" | "gamepad";
  /** Which of the action's bindings on that device, from 0. */
  declare slot: number;
  /** For an action bound to a key for each direction, which of them. */
  declare direction: keyof CompositeBinding | undefined;
  /** A context whose override it changes, in place of the usual bindings. */
  declare context: string | undefined;
  /** Which of this machine's players it rebinds for, from 0. */
  declare player: number;
  /** Shown while it waits for an input. */
  declare prompt: string;
  /** Shown while there is no binding. */
  declare emptyText: string;
  /** Called after the action is rebound, with the other actions that the input also presses. */
  declare onChange: Callback<[binding: string, conflicts: BindingConflict[]]> | undefined;
  /** Called after the player has removed the binding, with Delete or Backspace. */
  declare onClear: Callback | undefined;

  private hasAsked = false;
  private ticksWaited = 0;
  /** The state of the bindings that it was last drawn for. */
  private shownVersion = -1;
  /** Kept until the bindings change, since a search for conflicts is too slow for each frame of an animation. */
  private isInConflict: boolean | undefined;

  /** Null if there is none. */
  get binding(): string | null {
    const binding = this.tree && this.bindings[this.position];
    if (!binding) return null;
    return (this.direction ? directionsOf(binding)![this.direction] : (binding as string)) ?? null;
  }

  /** Whether it is waiting for an input. */
  get isListening(): boolean {
    return this.hasAsked && this.tree !== undefined && this.input.isCapturing;
  }

  /** @internal Escape gives up, unless the action has lost it and the player may want it back. */
  get cancelKey(): string | undefined {
    const hasEscape = (bindings: readonly Binding[]): boolean => bindings.some((binding) => clash(binding, "Escape"));
    const hasLostIt =
      hasEscape(this.input.own.keymap.defaultsOf(this.action, this.context)) && !hasEscape(this.bindings);
    return this.device === "keyboard" && hasLostIt ? undefined : "Escape";
  }

  /** @internal */
  poll(): void {
    if (this.hasAsked && !this.isListening) this.stopListening();
    if (this.hasAsked) {
      this.ticksWaited++;
      this.tree!.painter.isStale = true;
      if (this.secondsWaited >= WAIT_SECONDS) this.tree!.emit(0, "stopCapture");
    }
    const { version } = this.tree!.ui.host.input.system.catalog;
    if (version !== this.shownVersion) this.forget();
    this.shownVersion = version;
  }

  /** @internal */
  override write(name: string, value: unknown): void {
    super.write(name, value);
    this.isInConflict = undefined;
  }

  /** @internal */
  override measure(axis: Axis): number {
    return FIELD_SIZE[axis] * this.tree!.theme.fontSize;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { theme, em } = painter;
    const { binding, isListening, isWarning } = this;
    paintField(painter, this, isListening);
    if (isWarning) painter.box(this.box, theme.warningColor, CORNER, 1, em / 12);
    if (isListening) {
      const { x, y, width, height } = inset(this.box, em / 2, em / 6);
      const left = width * (1 - this.secondsWaited / WAIT_SECONDS);
      painter.box({ x, y: y + height - em / 8, width: left, height: em / 8 }, theme.accentColor);
    }
    const color = isWarning ? theme.warningColor : binding && !isListening ? theme.textColor : theme.mutedColor;
    painter.caption(this.caption, inset(this.box, em / 3, 0), { color });
    painter.ring(this);
  }

  /** @internal */
  override describe(): Description {
    const name = `${this.name ?? this.action}: ${this.caption}`;
    return { role: "button", name, states: { invalid: this.isWarning || undefined } };
  }

  /** @internal */
  override handleKey(event: GameEvent): boolean {
    // No action is pressed during a capture, so a player with only a gamepad needs this way out.
    const isBack = event.type === "gamepadbutton" && event.button === GAMEPAD_B && event.value > 0;
    if (isBack && this.isListening && this.device !== "gamepad") this.tree!.emit(0, "stopCapture");
    const isErasing = event.type === "keydown" && !event.repeat && /^(Delete|Backspace)$/.test(event.code);
    if (!isErasing || this.isListening || !this.tree!.focus.hasKeys) return false;
    this.emit("change");
    return true;
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind === "change") {
      this.bindTo(undefined);
      invoke(this.onClear);
    } else if (kind !== "click") super.activate(kind, values);
    // Both halves of a double click, in one tick.
    else if (this.isListening) this.controls.cancelCapture();
    else this.listen();
  }

  /** @internal */
  captured(chord: string | null): void {
    this.stopListening();
    if (chord === null || !this.isLive || this.tree!.hasEnded) return;
    this.bindTo(chord);
    // Not this field's binding: a new one goes to the first empty field of its row.
    invoke(this.onChange, chord, this.conflictsOf(chord));
  }

  private listen(): void {
    this.hasAsked = true;
    this.ticksWaited = 0;
    this.tree!.restyle();
    const judge = judgeCapture(FIELD_DEVICES[this.device], this.cancelKey);
    this.input.own.capture = {
      since: this.input.system.serial,
      judge: (control, amount, player) =>
        amount > 0 && this.isWayOut(control) ? null : judge(control, amount, player),
      onCaptured: [this, "captured"],
    };
  }

  /** A click is how anyone leaves. Only a deliberate one on the field itself means "bind the left button". */
  private isWayOut(control: string): boolean {
    if (this.device === "gamepad") return MOUSE_BUTTONS.includes(control);
    return control === "MouseLeft" && (this.pointerState !== "hover" || this.secondsWaited < DOUBLE_CLICK_SECONDS);
  }

  private bindTo(chord: string | undefined): void {
    const { action, context, direction, position, bindings } = this;
    const sides = direction && { ...directionsOf(bindings[position] ?? {}), [direction]: chord };
    const kept = Object.entries(sides ?? {}).filter(([, side]) => side !== undefined);
    const binding = sides ? kept.length > 0 && Object.fromEntries(kept) : chord;
    bindings.splice(position, 1, ...(binding ? [binding] : []));
    this.controls.rebind(action, [...new Set(bindings)], { context });
    this.forget();
  }

  private stopListening(): void {
    this.hasAsked = false;
    this.tree?.restyle();
  }

  private forget(): void {
    this.isInConflict = undefined;
    this.tree!.restyle();
  }

  private get secondsWaited(): number {
    return this.ticksWaited / this.input.system.tickRate;
  }

  private get input(): Input {
    return this.tree!.ui.host.input.player(this.player);
  }

  private get controls(): PlayerControls {
    return controlsOf(this.input);
  }

  private get bindings(): Binding[] {
    return this.controls.bindings(this.action, { context: this.context });
  }

  /** Where its binding is among all the action's, or their end. */
  private get position(): number {
    const { bindings, direction } = this;
    const isOwn = (binding: Binding): boolean =>
      directionsLike(binding).includes(direction) &&
      FIELD_DEVICES[this.device].includes(this.controls.deviceOf(binding));
    return bindings.flatMap((binding, index) => (isOwn(binding) ? [index] : []))[this.slot] ?? bindings.length;
  }

  /** Other actions on the same input, and this one if another of its directions is. */
  private conflictsOf(input: string | null): BindingConflict[] {
    const { action, context, direction } = this;
    if (input === null) return [];
    const pushesElsewhere = (binding: Binding): boolean =>
      Object.entries(directionsOf(binding) ?? {}).some(([side, chord]) => side !== direction && chord === input);
    const doubled = direction ? this.bindings.filter(pushesElsewhere) : [];
    const own = doubled.map((binding) => ({ action, binding, context: context ?? "" }));
    return [...own, ...this.controls.newConflicts(action, input, context)];
  }

  private get isWarning(): boolean {
    return !this.isListening && (this.isInConflict ??= this.conflictsOf(this.binding).length > 0);
  }

  private get caption(): string {
    const { binding } = this;
    return this.isListening ? this.prompt : binding ? this.controls.label(binding) : this.emptyText;
  }
}

/** A field that rebinds an action. */
export function keyBinding(options: KeyBindingOptions): KeyBinding {
  if (options?.action === undefined) refuse("The key-binding field's action", "an action's name", undefined);
  return new KeyBinding("key-binding field", options, {
    action: [words],
    device: [keyOf(FIELD_DEVICES), "keyboard"],
    slot: [nonNegative, 0],
    direction: [keyOf(DIRECTIONS)],
    context: [words],
    player: [nonNegative, 0],
    prompt: [words, options.device === "gamepad" ? "Press a button…" : "Press a key…"],
    emptyText: [words, "None"],
    onChange: [callback],
    onClear: [callback],
  });
}
