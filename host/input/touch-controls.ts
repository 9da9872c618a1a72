// An on-screen stick and buttons. Only games that import `addTouchControls` carry this file.

import { finite, oneOf, positive, refuse } from "../common/check.js";
import type { Color } from "../common/color.js";
import type { Rect, Vec2 } from "../common/geometry.js";
import { type GameEvent, losesFocus } from "../platform/events.js";
import type { Layout } from "../platform/scaling.js";
import type { Input } from "./input.js";
import type { Overlay } from "./input-system.js";
import { stickAmounts } from "./planes.js";
import { SIDES } from "./sources.js";
import { type Disc, placeForThumbs } from "./touch-layout.js";

/** The name by which bindings know an on-screen control. */
export type TouchSource = "TouchStick" | "TouchA" | "TouchB" | "TouchX" | "TouchY";

/** An on-screen stick or button. */
export interface TouchControl {
  /** Its center, in logical pixels from the left. */
  x: number;
  /** Its center, in logical pixels from the top. */
  y: number;
  /** 70 for the stick and 40 for a button by default. */
  radius?: number;
  /** A button's text; by default its letter, or nothing with a skin. */
  label?: string;
  /** Images to draw in place of the discs. */
  skin?: TouchSkin;
}

/** Something that the screen can draw: a loaded image, or a frame of an atlas. */
export interface TouchImage {
  /** In logical pixels. */
  readonly width: number;
  /** In logical pixels. */
  readonly height: number;
}

/** A control's images. `normal` is stretched over it, and a knob keeps its size in proportion. */
export interface TouchSkin {
  /** While no finger is on it. */
  normal: TouchImage;
  /** While a finger is on it. */
  pressed?: TouchImage;
  /** The part of a stick that moves. */
  knob?: TouchImage;
}

/** How {@link addTouchControls} draws them. */
export interface TouchControlsOptions {
  /** `"touch"` (the default) draws them while the last input came from a finger. */
  show?: "touch" | "always";
  /** White by default. */
  color?: Color;
  /**
   * On a phone, `"screen"` (the default) moves each from its corner of the picture to that corner of the canvas, clear
   * of notches, and enlarges them for thumbs. `"picture"` leaves them where they are given.
   */
  keepTo?: "screen" | "picture";
}

/** On-screen controls that are in place. */
export interface TouchControls {
  /** Takes the controls off the screen for good. */
  remove(): void;
}

/** The part of the renderer's screen that the controls draw with. */
export interface OverlayPainter {
  readonly width: number;
  readonly height: number;
  readonly layout: Layout;
  enterCanvas(scale: number): void;
  popClip(): void;
  image(image: TouchImage, options: Rect): void;
  circle(options: { x: number; y: number; radius: number; color: string | number; alpha: number }): void;
  text(text: string, options: { x: number; y: number; size: number; align: "center"; color: string | number }): unknown;
}

const RADII: Record<TouchSource, number> = { TouchStick: 70, TouchA: 40, TouchB: 40, TouchX: 40, TouchY: 40 };
/** Thumbs land inexactly, so a control answers this many radii from its center. */
const REACH = { stick: 1.6, button: 1.2 };

interface Widget extends Disc {
  /** Where the game put it. */
  given: Disc;
  label: string;
  skin: TouchSkin | undefined;
  /** The controls that it works. */
  controls: string[];
  /** The id of the pointer on it. */
  finger?: number;
  /** The stick's tilt, no longer than 1. */
  tilt: Vec2;
}

/**
 * Puts a stick and buttons on the screen, in place of any earlier ones. Each shows and takes touches only while a
 * live action is bound to it, so they give way to menus by themselves.
 */
export function addTouchControls(
  input: Input<never>,
  layout: Partial<Record<TouchSource, TouchControl>>,
  { show = "touch", color = "#fff", keepTo = "screen" }: TouchControlsOptions = {},
): TouchControls {
  if (!input?.system) refuse("addTouchControls's first argument", "an input, such as game.input", input);
  if (!layout) refuse("The touch controls' layout", "an object such as { TouchA: { x, y } }", layout);
  const { system } = input;
  const widgets = Object.entries(layout).map(([source, control]) => createWidget(source, control));
  const overlay = new TouchOverlay(input, widgets, {
    isAlwaysShown: oneOf({ touch: false, always: true }, show, "show"),
    mayMove: oneOf({ screen: true, picture: false }, keepTo, "keepTo"),
    color,
  });
  const remove = (): void => {
    // Whatever the fingers hold must not stay down.
    for (const pointerId of system.overlay?.fingers() ?? []) system.feed({ type: "pointercancel", pointerId });
    system.overlay = undefined;
  };
  remove();
  system.overlay = overlay;
  return { remove: () => void (system.overlay === overlay && remove()) };
}

function createWidget(
  source: string,
  { x, y, radius, skin, label = skin ? "" : source.slice(-1) }: TouchControl,
): Widget {
  const usualRadius = oneOf(RADII, source, "A touch control's name");
  const isStick = source === "TouchStick";
  if (skin && !skin.normal?.width) refuse(`${source}'s skin.normal`, "a loaded image", skin.normal);
  const given = {
    x: finite(x, `${source}'s x`),
    y: finite(y, `${source}'s y`),
    radius: positive(radius ?? usualRadius, `${source}'s radius`),
    isStick,
  };
  return {
    ...given,
    given,
    label,
    skin,
    controls: isStick ? SIDES.map((side) => source + side) : [source],
    tilt: { x: 0, y: 0 },
  };
}

class TouchOverlay implements Overlay {
  private readonly disc = { x: 0, y: 0, radius: 0, color: 0 as string | number, alpha: 1 };
  private readonly box = { x: 0, y: 0, width: 0, height: 0 };
  /** What the controls were last placed for. */
  private layout: Layout | undefined;
  private readonly caption = { x: 0, y: 0, size: 0, align: "center" as const, color: 0 as string | number };

  constructor(
    private readonly input: Input<never>,
    private readonly widgets: readonly Widget[],
    private readonly options: { isAlwaysShown: boolean; mayMove: boolean; color: Color },
  ) {
    this.disc.color = this.caption.color = options.color;
  }

  translate(event: GameEvent): Record<string, number> | undefined {
    if (losesFocus(event)) for (const widget of this.widgets) this.lift(widget);
    if (!event.type.startsWith("pointer")) return;
    const { pointerId = 0 } = event as GameEvent<"pointercancel">;
    let widget = this.widgets.find(({ finger }) => finger === pointerId);
    if (event.type === "pointerdown" && (event.pointerType === "touch" || this.options.isAlwaysShown)) {
      widget ??= this.widgetAt(event);
      if (widget) widget.finger = pointerId;
    }
    if (!widget) return;
    if (event.type === "pointerdown" || event.type === "pointermove") return this.push(widget, event);
    return event.type === "pointerleave" ? {} : this.lift(widget);
  }

  labelOf(source: string): string | undefined {
    return this.widgets.find(({ controls, isStick }) => !isStick && controls[0] === source)?.label || undefined;
  }

  fingers(): number[] {
    return this.widgets.flatMap(({ finger }) => finger ?? []);
  }

  draw(screen: OverlayPainter): void {
    const { widgets, options } = this;
    const { layout } = screen;
    if (layout !== this.layout && options.mayMove) {
      const given = widgets.map((widget) => widget.given);
      (layout.isHandheld ? placeForThumbs(given, screen, layout) : given).forEach((disc, index) =>
        Object.assign(widgets[index], disc),
      );
    }
    this.layout = layout;
    if (!options.isAlwaysShown && this.input.own.device !== "touch") return;
    if (layout.isHandheld) screen.enterCanvas(layout.scale);
    for (const widget of widgets) if (this.isLive(widget)) this.drawWidget(screen, widget);
    if (layout.isHandheld) screen.popClip();
  }

  private drawWidget(screen: OverlayPainter, { x, y, radius, tilt, skin, label, isStick, finger }: Widget): void {
    const alpha = finger === undefined ? 0.25 : 0.5;
    if (skin) this.drawImage(screen, (finger !== undefined && skin.pressed) || skin.normal, x, y, radius);
    else this.drawDisc(screen, x, y, radius, isStick ? 0.15 : alpha);
    if (isStick) {
      const knobX = x + tilt.x * radius;
      const knobY = y + tilt.y * radius;
      if (skin?.knob) this.drawImage(screen, skin.knob, knobX, knobY, (radius * skin.knob.width) / skin.normal.width);
      else this.drawDisc(screen, knobX, knobY, radius * 0.45, alpha);
    } else if (label) {
      const { caption } = this;
      caption.size = radius * Math.min(0.8, 2.4 / label.length);
      caption.x = x;
      caption.y = y - caption.size * 0.6;
      screen.text(label, caption);
    }
  }

  private drawImage(screen: OverlayPainter, image: TouchImage, x: number, y: number, radius: number): void {
    const { box } = this;
    box.x = x - radius;
    box.y = y - radius;
    box.width = box.height = 2 * radius;
    screen.image(image, box);
  }

  private drawDisc(screen: OverlayPainter, x: number, y: number, radius: number, alpha: number): void {
    const { disc } = this;
    disc.x = x;
    disc.y = y;
    disc.radius = radius;
    disc.alpha = alpha;
    screen.circle(disc);
  }

  private isLive({ controls }: Widget): boolean {
    const { byControl } = this.input.own.plan(this.input.system.serial);
    for (const control of controls) if (byControl.has(control)) return true;
    return false;
  }

  /** The nearest free control within reach. */
  private widgetAt({ x, y }: Vec2): Widget | undefined {
    const radiiTo = (widget: Widget): number => Math.sqrt((x - widget.x) ** 2 + (y - widget.y) ** 2) / widget.radius;
    return this.widgets
      .filter((widget) => widget.finger === undefined && this.isLive(widget))
      .filter((widget) => radiiTo(widget) <= (widget.isStick ? REACH.stick : REACH.button))
      .sort((a, b) => radiiTo(a) - radiiTo(b))[0];
  }

  private push(widget: Widget, point: Vec2): Record<string, number> {
    if (!widget.isStick) return { [widget.controls[0]]: 1 };
    const x = (point.x - widget.x) / widget.radius;
    const y = (point.y - widget.y) / widget.radius;
    const excess = Math.max(1, Math.sqrt(x * x + y * y));
    widget.tilt = { x: x / excess, y: y / excess };
    return Object.fromEntries(
      stickAmounts("TouchStick", x, y, this.input.system.catalog.settings.input_settings.dead_zone),
    );
  }

  private lift(widget: Widget): Record<string, number> {
    widget.finger = undefined;
    widget.tilt = { x: 0, y: 0 };
    return Object.fromEntries(widget.controls.map((control) => [control, 0]));
  }
}
