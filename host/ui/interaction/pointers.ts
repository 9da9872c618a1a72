import type { GameEvent } from "../../platform/events.js";
import { type Scroller, scrollersOf, widgetAt } from "../tree/layout.js";
import type { Tree } from "../tree/tree.js";
import type { Widget } from "../tree/widget.js";
import type { UiControl } from "./control.js";
import { noteClick } from "./second-click.js";

/** A mouse, a pen or one finger. */
interface Pointer {
  position: [x: number, y: number];
  isTouch: boolean;
  /** Whether it is over a widget of a scene above. */
  isShadowed: boolean;
  hovered: UiControl | undefined;
  /** One bit for each button that went down on the UI. */
  takenButtons: number;
  press: Press | undefined;
}

/** The left button or a finger, from when it goes down on the UI. */
interface Press {
  control: UiControl | undefined;
  origin: [x: number, y: number];
  /** The scroll views under it, and the one that it has begun to drag. */
  scrollers: Scroller[];
  dragged: Scroller | undefined;
  ratio: number;
  /** In pixels: the drag since the last tick, and its recent speed for each tick. */
  moved: number;
  speed: number;
}

/** In font sizes: how far a press moves before it scrolls, and how far a notch of the wheel does. */
const DRAG_THRESHOLD = 0.5;
const WHEEL_STEP = 3;

/** A move goes on down to every scene, so the first whose widget is under it leaves word here. */
const stoppedBy = /* @__PURE__ */ new WeakMap<GameEvent, WidgetPointers>();

/** Turns pointer events into signals for the widgets under them, and into scrolling. */
export class WidgetPointers {
  /** The control that the last pointer to move is over, or holds. */
  pointed: UiControl | undefined;
  /** What the player used last. */
  lastUsed: "mouse" | "touch" | "keys" = "keys";
  private readonly pointers = new Map<number, Pointer>();
  private layouts = 0;
  private presses = 0;

  constructor(private readonly tree: Tree) {}

  get isOverScroller(): boolean {
    return [...this.pointers.values()].some((pointer) => scrollersOf(this.widgetUnder(pointer)).length > 0);
  }

  /** The keyboard or a gamepad has taken over. */
  rest(): void {
    this.lastUsed = "keys";
  }

  /** The widget at a point in logical pixels. */
  widgetAt(x: number, y: number): Widget | undefined {
    this.tree.layOut();
    const { root, plane } = this.tree;
    return widgetAt(root, x / plane.zoom, y / plane.zoom);
  }

  /** Whether the UI takes the event. Moves are never taken, so that the game knows where the pointer is. */
  handleEvent(event: GameEvent): boolean {
    switch (event.type) {
      case "pointermove":
        this.move(event);
        return false;
      case "pointerdown":
        return this.down(this.move(event), event.button ?? 0);
      case "pointerup":
        return this.up(this.move(event), event.button ?? 0, event.pointerId ?? 0);
      case "pointerleave":
        // A press goes on outside the canvas, and may come back.
        if (!this.pointers.get(event.pointerId ?? 0)?.takenButtons) this.cancel(event.pointerId ?? 0);
        return false;
      case "pointercancel":
        // With no id it is for every pointer, as it is for actions.
        if (event.pointerId === undefined) this.cancelAll();
        else this.cancel(event.pointerId);
        return false;
      case "wheel":
        return this.wheel(event);
      case "blur":
      case "visibility":
        this.cancelAll();
    }
    return false;
  }

  /** Follows the widgets that have moved, gone or come under a pointer that is still. */
  poll(): void {
    if (this.layouts === this.tree.layouts && this.presses === 0) return;
    this.layouts = this.tree.layouts;
    for (const pointer of this.pointers.values()) {
      const { press } = pointer;
      this.hover(pointer);
      if (!press) continue;
      if (press.control && !press.control.isLive) this.letGo(press);
      press.speed = (press.speed + press.moved) / 2;
      press.moved = 0;
    }
  }

  cancelAll(): void {
    for (const id of this.pointers.keys()) this.cancel(id);
  }

  private get isCapturing(): boolean {
    return this.tree.ui.host.input.players.some((player) => player.isCapturing);
  }

  private cancel(id: number): void {
    const pointer = this.pointers.get(id);
    if (!pointer) return;
    pointer.hovered?.signal("leave");
    if (pointer.press) this.end(pointer);
    this.pointers.delete(id);
    this.pointed = undefined;
  }

  private move(event: GameEvent<"pointerdown" | "pointermove" | "pointerup">): Pointer {
    const { pointerId = 0, pointerType } = event;
    const [x, y] = [event.x / this.tree.plane.zoom, event.y / this.tree.plane.zoom];
    let pointer = this.pointers.get(pointerId);
    if (!pointer) {
      pointer = {
        position: [x, y],
        isTouch: false,
        isShadowed: false,
        hovered: undefined,
        takenButtons: 0,
        press: undefined,
      };
      this.pointers.set(pointerId, pointer);
    }
    const from = pointer.position;
    pointer.position = [x, y];
    pointer.isTouch = pointerType === "touch";
    this.lastUsed = pointer.isTouch ? "touch" : "mouse";
    pointer.isShadowed = (stoppedBy.get(event) ?? this) !== this;
    if (this.widgetUnder(pointer)) stoppedBy.set(event, this);
    pointer.press?.control?.track(x, y);
    if (pointer.press && (x !== from[0] || y !== from[1])) this.drag(pointer.press, from, pointer.position);
    this.hover(pointer);
    return pointer;
  }

  private hover(pointer: Pointer): void {
    if (pointer.press) return;
    const control = pointer.isTouch ? undefined : liveControl(this.widgetUnder(pointer));
    if (control !== pointer.hovered) pointer.hovered?.signal("leave");
    control?.signal("enter");
    control?.track(...pointer.position);
    this.pointed = pointer.hovered = control;
  }

  private down(pointer: Pointer, button: number): boolean {
    const { focus } = this.tree;
    // A key-binding field is waiting, perhaps for this very button. A finger can only give up.
    if (this.isCapturing) {
      if (pointer.isTouch) this.tree.emit(0, "stopCapture");
      return pointer.isTouch;
    }
    const widget = this.widgetUnder(pointer);
    if (widget) pointer.takenButtons |= 1 << button;
    if (button !== 0 || pointer.press || this.tree.isDelaying) return widget !== undefined;

    const found = liveControl(widget);
    // A second finger on the same control does nothing.
    const control = found?.pointerState === "pressed" ? undefined : found;
    focus.pointAt(found);
    if (!widget) return false;

    const origin = pointer.position;
    const scrollers = scrollersOf(widget).filter((scroller) => scroller.isLive);
    const press: Press = { control, origin, scrollers, dragged: undefined, ratio: 0, moved: 0, speed: 0 };
    pointer.press = press;
    this.presses++;
    for (const scroller of scrollers) scroller.fling(0);
    this.pointed = control;
    control?.track(...origin);
    control?.signal(pointer.isTouch ? "touch" : "press");
    // A finger in a scroll view may only be passing over a slider.
    if (!pointer.isTouch || scrollers.length === 0) control?.drag(...origin);
    return true;
  }

  private drag(press: Press, from: Pointer["position"], to: Pointer["position"]): void {
    const threshold = DRAG_THRESHOLD * this.tree.theme.fontSize;
    const hasPassed = (axis: number): boolean => Math.abs(to[axis] - press.origin[axis]) > threshold;
    if (!press.dragged) {
      // Once a control has used a drag, it has it to the end.
      if (([0, 1] as const).some((axis) => hasPassed(axis) && press.control?.keepsDrag(axis))) press.scrollers = [];
      press.dragged = press.scrollers.find((view) => hasPassed(view.axis) && view.dragRatioAt(...press.origin) !== 0);
      if (!press.dragged) return press.scrollers.length === 0 ? press.control?.drag(...to) : undefined;
      press.ratio = press.dragged.dragRatioAt(...press.origin);
      from = press.origin;
      this.letGo(press);
    }
    const distance = press.ratio * (to[press.dragged.axis] - from[press.dragged.axis]);
    press.dragged.scrollBy(distance);
    press.moved += distance;
  }

  private up(pointer: Pointer, button: number, id: number): boolean {
    const isTaken = (pointer.takenButtons & (1 << button)) !== 0;
    pointer.takenButtons &= ~(1 << button);
    const { press } = pointer;
    if (press && button === 0) {
      const { control } = press;
      // A finger that held on to read the tooltip did not mean to click.
      const wasReading = pointer.isTouch && !control?.showsItsFocus && this.tree.tooltip.isShownFor(control);
      if (control && !control.finishDrag() && !wasReading && control === liveControl(this.widgetUnder(pointer))) {
        const { zoom } = this.tree.plane;
        noteClick(this.tree.ui, pointer.position[0] * zoom, pointer.position[1] * zoom);
        if (pointer.isTouch && press.scrollers.length > 0) control.drag(...pointer.position);
        control.signal(pointer.isTouch ? "lift" : "release");
        press.control = undefined;
      }
      if (pointer.isTouch && press.ratio < 0) press.dragged!.fling(press.speed);
      this.end(pointer);
      this.hover(pointer);
    }
    if (pointer.isTouch) this.pointers.delete(id);
    return isTaken;
  }

  private wheel({ x, y, dx = 0, dy = 0 }: GameEvent<"wheel">): boolean {
    const last = [...this.pointers.values()].at(-1)?.position ?? [NaN, NaN];
    const widget = x === undefined ? widgetAt(this.tree.root, last[0], last[1]) : this.widgetAt(x, y ?? NaN);
    if (!widget || this.isCapturing) return false;
    const step = WHEEL_STEP * this.tree.theme.fontSize;
    scrollersOf(widget).some((view) => view.isLive && view.scrollBy(step * (view.axis === 0 ? dx || dy : dy)));
    return true;
  }

  private end(pointer: Pointer): void {
    this.letGo(pointer.press!);
    pointer.press = undefined;
    this.presses--;
  }

  private letGo(press: Press): void {
    press.control?.signal("cancel");
    if (press.control === this.pointed) this.pointed = undefined;
    press.control = undefined;
  }

  private widgetUnder({ position, isShadowed }: Pointer): Widget | undefined {
    return isShadowed ? undefined : widgetAt(this.tree.root, ...position);
  }
}

function liveControl(widget: Widget | undefined): UiControl | undefined {
  return widget?.isLive && "signal" in widget ? (widget as UiControl) : undefined;
}
