import { invoke } from "../../common/callback.js";
import { nonNegative } from "../../common/check.js";
import type { GameEvent } from "../../platform/events.js";
import type { Layout } from "../../platform/scaling.js";
import type { UiControl } from "../interaction/control.js";
import { Focus } from "../interaction/focus.js";
import { WidgetPointers } from "../interaction/pointers.js";
import { Tooltip } from "../interaction/tooltip.js";
import { Painter } from "../look/painter.js";
import { resolveTheme, type Theme } from "../look/theme.js";
import type { Ui, UiActivation } from "../ui.js";
import type { Carried } from "../widgets/carrying.js";
import { layOutTree } from "./layout.js";
import { Mirror } from "./mirror.js";
import { type Plane, planeOf } from "./plane.js";
import type { Widget } from "./widget.js";

export interface SavedTree {
  widgets: [widget: Widget, id: number][];
  lastId: number;
  age: number;
  focused: UiControl | null;
}

/** A widget that has work to do in each live tick. */
export interface Poller {
  poll(): void;
}

const isPoller = (widget: Widget): widget is Widget & Poller => "poll" in widget;

/**
 * Runs one scene's widgets. Input and layout only ever produce activations; `apply` alone changes what the game can
 * see, so a replay needs neither.
 */
export class Tree {
  readonly focus = new Focus(this);
  readonly pointers = new WidgetPointers(this);
  readonly painter = new Painter(this);
  readonly mirror = new Mirror(this);
  readonly tooltip = new Tooltip(this);
  /** As of the last layout. */
  plane!: Plane;
  /** In font sizes: the width and height that it would be drawn smaller to have, on any screen. */
  private wantedRoom: readonly number[] | undefined;
  /** The item that the player is moving from one cell to another. */
  carried: Carried | undefined;
  /** How many times it has been laid out. */
  layouts = 0;
  /** Whether its scene has ended. A restore can bring it back. */
  hasEnded = false;

  readonly widgets = new Map<number, Widget>();
  /** The widgets that poll, listed again after a change. */
  private pollers: Poller[] | undefined;
  private lastId = 0;
  /** The ticks that it has had. */
  private age = 0;
  private pending: UiActivation[] | undefined;
  private isLayoutStale = true;
  /** What the last layout depended on, other than the widgets. */
  private scaling: Layout | undefined;
  private wasAdaptive = false;
  private lastOnResize: Ui["onResize"];
  private fontVersion = 0;
  private themeChanges: Ui["theme"] | undefined;
  private resolvedTheme!: Theme;

  constructor(
    readonly ui: Ui,
    readonly root: Widget,
  ) {
    root.tree = this;
  }

  get theme(): Theme {
    if (this.themeChanges !== this.ui.theme) {
      this.resolvedTheme = resolveTheme(this.ui.theme);
      this.themeChanges = this.ui.theme;
      this.scaling = undefined;
      this.invalidate();
    }
    return this.resolvedTheme;
  }

  /** Whether presses are still taken to have been meant for whatever came before it. */
  get isDelaying(): boolean {
    const { inputDelay, host } = this.ui;
    return this.age < nonNegative(inputDelay, "ui.inputDelay") * host.input.system.tickRate;
  }

  askForRoom(room: readonly number[]): void {
    this.wantedRoom = room;
  }

  attach(widget: Widget): void {
    this.enroll(widget, ++this.lastId);
    for (const child of widget.children) this.attach(child);
  }

  detach(widget: Widget): void {
    this.dismiss(widget);
    for (const child of widget.children) this.detach(child);
  }

  /** Something has changed that may move widgets. */
  invalidate(): void {
    this.isLayoutStale = true;
  }

  /** Something has changed that moves nothing. */
  restyle(): void {
    this.painter.isStale = this.mirror.isStale = true;
  }

  /** Brings the boxes up to date. It does nothing when they are. */
  layOut(): void {
    const { adaptive, onResize, theme, host } = this.ui;
    const { layout, typesetter } = host.screen;
    const hasMoved = layout !== this.scaling || adaptive !== this.wasAdaptive || onResize !== this.lastOnResize;
    if (hasMoved || theme !== this.themeChanges) this.resize();
    if (!this.isLayoutStale && this.fontVersion === typesetter.fontVersion) return;

    layOutTree(this.root, this.plane);
    this.fontVersion = typesetter.fontVersion;
    this.isLayoutStale = false;
    this.layouts++;
    this.restyle();
  }

  emit(...activation: UiActivation): void {
    (this.pending ??= []).push(activation);
  }

  handleEvent(event: GameEvent): boolean {
    if (this.ui.isCovered) return false;
    this.layOut();
    return this.focus.current?.handleKey(event) || this.pointers.handleEvent(event);
  }

  poll(): UiActivation[] | undefined {
    const pollers = (this.pollers ??= [...this.widgets.values()].filter(isPoller));
    for (let index = 0; index < pollers.length; index++) pollers[index].poll();
    this.layOut();
    this.pointers.poll();
    this.focus.poll();
    this.tooltip.poll();
    const activations = this.pending;
    this.pending = undefined;
    return activations;
  }

  apply(activations: readonly UiActivation[] | undefined): void {
    this.painter.ticks++;
    this.age++;
    this.hasEnded = false;
    if (!activations) return;
    for (const [id, kind, ...values] of activations) {
      const widget = this.widgets.get(id);
      this.ui.host.stack.beginCallback();
      if (kind === "cancel") invoke(this.ui.onCancel);
      else if (kind === "stopCapture") for (const player of this.ui.host.input.players) player.own.stopCapture();
      // An earlier callback may have removed or disabled it.
      else if (widget?.isLive) widget.activate(kind, values);
      else if (kind === "focus") this.focus.settle(null);
    }
  }

  draw(): void {
    this.layOut();
    this.focus.reveal();
    const { screen } = this.ui.host;
    const { isWhole, zoom } = this.plane;
    if (isWhole) screen.enterCanvas(screen.layout.scale * zoom);
    this.painter.draw();
    if (isWhole) screen.popClip();
    this.mirror.update();
  }

  /** Lets go of whatever the player is in the middle of. */
  interrupt(): void {
    this.pointers.cancelAll();
    this.focus.interrupt();
    this.pending = this.carried = undefined;
    // A covered scene may not be drawn again for a while.
    if (this.ui.isCovered) this.mirror.destroy();
  }

  save(): SavedTree {
    const widgets: SavedTree["widgets"] = [[this.root, 0]];
    for (const [id, widget] of this.widgets) widgets.push([widget, id]);
    return { widgets, lastId: this.lastId, age: this.age, focused: this.focus.settled };
  }

  /**
   * With nothing saved, the snapshot is from before the first widget. What the player is in the middle of goes on
   * where its widget is still there, because a rollback may restore in every tick.
   */
  restore(saved: SavedTree | undefined): void {
    const { current } = this.focus;
    const targets = this.pending?.map(([id]) => this.widgets.get(id));
    if (!saved) this.root.contents.children.clear();
    this.root.listed = undefined;
    for (const widget of this.widgets.values()) {
      if (widget.contents.parent === this.root && !this.root.contents.children.has(widget))
        widget.contents.parent = null;
      this.dismiss(widget);
    }
    for (const [widget, id] of saved?.widgets ?? []) if (id) this.enroll(widget, id);
    this.lastId = saved?.lastId ?? 0;
    this.age = saved?.age ?? 0;
    // What `onResize` did may have been undone.
    this.scaling = undefined;
    this.pending = this.pending?.filter(([id], index) => this.widgets.get(id) === targets![index]);
    const isMoving = this.pending?.some(([, kind]) => kind === "focus");
    this.focus.settled = saved?.focused ?? null;
    this.focus.current = isMoving ? current : (this.focus.settled ?? undefined);
  }

  /** All of the widgets' state that the simulation can see. */
  summary(): string {
    let text = "";
    for (const [id, widget] of this.widgets) {
      const value = widget.read("value") ?? "";
      text += `${id}${+widget.visible}${+widget.enabled}${widget === this.focus.settled ? "*" : ":"}${value};`;
    }
    return text;
  }

  destroy(): void {
    this.hasEnded = true;
    this.interrupt();
    this.mirror.destroy();
  }

  private resize(): void {
    const { adaptive, onResize, host } = this.ui;
    this.plane = planeOf(host.screen.layout, this.theme, adaptive, this.wantedRoom);
    this.scaling = host.screen.layout;
    this.wasAdaptive = adaptive;
    this.lastOnResize = onResize;
    const { safe, picture } = this.plane;
    const { width, height } = safe;
    invoke(onResize, { width, height, picture: { ...picture, x: picture.x - safe.x, y: picture.y - safe.y } });
    this.invalidate();
  }

  private enroll(widget: Widget, id: number): void {
    widget.tree = this;
    widget.serial = id;
    this.widgets.set(id, widget);
    if (isPoller(widget)) this.pollers = undefined;
    this.invalidate();
  }

  private dismiss(widget: Widget): void {
    this.focus.forget(widget);
    this.widgets.delete(widget.serial);
    if (isPoller(widget)) this.pollers = undefined;
    widget.tree = undefined;
    widget.serial = 0;
    this.invalidate();
  }
}
