import { type Axis, contains, scrollersOf, SIZE, START } from "../tree/layout.js";
import type { Tree } from "../tree/tree.js";
import type { Widget } from "../tree/widget.js";
import type { Ui } from "../ui.js";
import type { UiControl } from "./control.js";
import { neighborOf } from "./neighbors.js";

/** What the keyboard or gamepad asks of a menu. Each is an action of the `UI` context. */
export type Command = `ui_${"up" | "down" | "left" | "right" | "next" | "previous" | "confirm" | "cancel"}`;

const MOVES: Command[] = ["ui_up", "ui_down", "ui_left", "ui_right", "ui_next", "ui_previous"];
const TAB_MOVES: string[] = ["ui_next", "ui_previous"];

/** Keeps track of the focused control, and moves it as the actions say. */
export class Focus {
  /** What has the focus for the player. It runs ahead of `settled` until the tick. */
  current: UiControl | undefined;
  /** What has the focus for the game. */
  settled: UiControl | null = null;
  /** What confirm is holding down. */
  pressed: UiControl | undefined;
  /** Null until the player has used this UI, when it follows the device used last. */
  private wasNavigated: boolean | null = null;
  private needsReveal = false;
  /** The focused control that was removed last, which the next move starts from. */
  private departed: UiControl | undefined;
  /** Bits by `MOVES`: those that were pressed here. One that is still held from another screen does not repeat. */
  private armed = 0;
  /** Whether a scene above, which lets this one tick, has a menu of its own. */
  private isOutranked = false;

  constructor(private readonly tree: Tree) {}

  /** Whether the keyboard works these widgets. A text field keeps it, for as long as it is focused. */
  get hasKeys(): boolean {
    return !this.isOutranked || this.isTyping;
  }

  private get isTyping(): boolean {
    return this.current !== undefined && "isTyping" in this.current;
  }

  /** A mouse or a finger shows where it is by itself. */
  get isRingShown(): boolean {
    const device = this.tree.ui.host.input.lastDevice;
    return !this.tree.ui.isCovered && this.hasKeys && (this.wasNavigated ?? (device !== "mouse" && device !== "touch"));
  }

  poll(): void {
    const { input } = this.tree.ui.host;
    if (this.pressed && !input.isDown("ui_confirm")) this.release();
    if (this.isOutranked !== hasMenuAbove(this.tree.ui)) {
      this.isOutranked = !this.isOutranked;
      this.tree.restyle();
    }
    if (this.isOutranked || this.tree.isDelaying) {
      this.armed = 0;
      return;
    }
    for (let index = 0; index < MOVES.length; index++) {
      if (input.isPressed(MOVES[index])) this.armed |= 1 << index;
      if (this.armed & (1 << index) && input.isRepeated(MOVES[index])) this.obey(MOVES[index]);
    }
    if (input.isPressed("ui_confirm")) this.obey("ui_confirm");
    if (input.isPressed("ui_cancel")) this.obey("ui_cancel");
  }

  obey(command: Command): void {
    const { tree } = this;
    if (command === "ui_cancel" && !tree.carried) return tree.emit(0, "cancel");
    tree.restyle();
    if (command === "ui_cancel") return void (tree.carried = undefined);
    this.wasNavigated = true;
    tree.pointers.rest();
    tree.layOut();
    const { current } = this;
    this.needsReveal = true;
    if (command !== "ui_confirm" || !current?.canFocus) return this.step(this.destination(command));
    this.pressed = current;
    current.play("pressSound");
    current.emit("click");
  }

  /** Whether Tab is for the game, and not for the browser to leave the game by. */
  keepsTab(isShifted: boolean): boolean {
    const { players, system } = this.tree.ui.host.input;
    const routes = players.flatMap(({ own }) => own.plan(system.serial).byControl.get("Tab") ?? []);
    const isBoundOtherwise = routes.some(({ action }) => !TAB_MOVES.includes(action));
    if (!this.isTyping && (isBoundOtherwise || players.some((player) => player.isCapturing))) return true;
    if (!this.hasKeys || (!this.isTyping && routes.length === 0)) return false;

    const { current } = this;
    const controls = this.controlsIn(this.tree.root);
    if (!current?.canFocus) return controls.length > 0;
    return tabStops(controls, current).at(isShifted ? 0 : -1) !== current;
  }

  /** A press has landed on a control, or on none. */
  pointAt(control: UiControl | undefined): void {
    this.wasNavigated = false;
    this.tree.restyle();
    if (control?.canFocus) this.moveTo(control);
    // Typing should stop at a click elsewhere, but a menu keeps its place.
    else if (this.isTyping) this.moveTo(undefined);
  }

  /** Moves it for the player now, and for the game in the next tick. */
  moveTo(control: UiControl | undefined): void {
    if (control === this.current) return;
    this.current = control;
    this.departed = undefined;
    this.tree.restyle();
    this.tree.emit(control?.serial ?? 0, "focus");
  }

  /** Moves it inside a tick. Where the player did it, it is already in view. */
  settle(control: Widget | null, isByPlayer = false): void {
    this.needsReveal ||= !isByPlayer || control !== this.current;
    this.settled = control as UiControl | null;
    this.current = this.settled ?? undefined;
    this.tree.restyle();
  }

  release(): void {
    this.pressed = undefined;
    this.tree.restyle();
  }

  interrupt(): void {
    this.armed = 0;
    this.release();
  }

  forget(widget: Widget): void {
    if (this.current === widget) [this.departed, this.current] = [this.current, undefined];
    if (this.settled === widget) this.settled = null;
  }

  /** Scrolls a control that has just been given the focus into view. */
  reveal(): void {
    if (!this.needsReveal) return;
    this.needsReveal = false;
    const { current } = this;
    for (const view of scrollersOf(current?.parent)) {
      const [start, size] = [START[view.axis], SIZE[view.axis]];
      // A margin shows that there is more.
      const margin = Math.min(this.tree.theme.fontSize * 2, Math.max(view.box[size] - current!.box[size], 0) / 2);
      const above = current!.box[start] - margin - view.box[start];
      const below = above + current!.box[size] + 2 * margin - view.box[size];
      view.fling(0);
      view.scrollBy(above < 0 ? above : Math.max(Math.min(below, above), 0));
      this.tree.layOut();
    }
  }

  /** Where a command leads, unless the focused control uses it. A disabled or removed one is still the start. */
  private destination(command: Command): UiControl | undefined {
    const from = this.current ?? this.departed;
    const controls = this.controlsIn(this.tree.root);
    const sign = command === "ui_left" || command === "ui_up" || command === "ui_previous" ? -1 : 1;
    const first = controls.at(command === "ui_previous" || command === "ui_up" ? -1 : 0);
    if (!from || command === "ui_confirm") return first;
    if (TAB_MOVES.includes(command) && from.tree) {
      const stops = tabStops(this.controlsIn(this.tree.root, from), from);
      return stops.at((stops.indexOf(from) + sign) % stops.length);
    }
    const axis: Axis = command === "ui_left" || command === "ui_right" ? 0 : 1;
    if (from.canFocus) return from.adjust(axis, sign) ? undefined : neighborOf(from, controls, axis, sign);
    // Whatever has taken a vanished control's place is the next one.
    const { x, y, width, height } = from.box;
    const heir = controls.find(({ box }) => contains(box, x + width / 2, y + height / 2));
    return (sign > 0 && heir) || (neighborOf(from, controls, axis, sign) ?? heir ?? first);
  }

  private step(control: UiControl | undefined): void {
    if (!control || control === this.current) return;
    control.play("hoverSound");
    this.moveTo(control);
    this.needsReveal = true;
    this.reveal();
  }

  /** Those that can take the focus, and `also`, in the order of the tree. */
  private controlsIn(widget: Widget, also?: UiControl): UiControl[] {
    const inside = widget.children.flatMap((child) => this.controlsIn(child, also));
    const control = widget as UiControl;
    if (control === also) return [control, ...inside];
    // A scroll view is a stop only when it holds none, so that its text can be read without a pointer.
    return control.canFocus && !(widget.flow.scroller && inside.length > 0) ? [control, ...inside] : inside;
  }
}

/** Where Tab stops, with `current` standing for its whole group. */
function tabStops(controls: UiControl[], current: UiControl): UiControl[] {
  const isSibling = (control: UiControl): boolean => !current.isTabStop && control.parent === current.parent;
  return controls.filter((control) => control === current || (control.isTabStop && !isSibling(control)));
}

function hasMenuAbove({ above }: Ui): boolean {
  if (!above) return false;
  return (
    above.onCancel !== undefined || (above.tree !== undefined && holdsFocusable(above.tree.root)) || hasMenuAbove(above)
  );
}

function holdsFocusable(widget: Widget): boolean {
  return (widget as UiControl).canFocus || widget.children.some(holdsFocusable);
}
