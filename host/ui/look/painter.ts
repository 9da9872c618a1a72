import type { Color } from "../../common/color.js";
import type { Rect } from "../../common/geometry.js";
import { prefersReducedMotion } from "../../platform/accessibility.js";
import type { Image } from "../../resources/images/image.js";
import type { RichText } from "../../text/rich-text.js";
import type { TextOptions, TextStyle } from "../../text/style.js";
import type { UiControl } from "../interaction/control.js";
import type { Tree } from "../tree/tree.js";
import type { Widget } from "../tree/widget.js";
import { StrokeCache, type Stroke } from "./recording.js";
import { inset, intersection } from "./shapes.js";
import { imageOf, type WidgetSkin, sliceOf } from "./skin.js";
import type { Theme } from "./theme.js";

/** How long a change of look takes. */
const TRANSITION_TICKS = 7;
const DISABLED_ALPHA = 0.45;
/** In font sizes. */
export const CORNER = 0.55;

/** Records what the widgets look like when that changes, and plays the record back each frame. */
export class Painter {
  isStale = true;
  /** Since the record was made. */
  ticks = 0;
  private commands: { draw: Stroke }[] = [];
  private isAnimating = false;
  private step = 0;
  private alpha = 1;
  private clip: Rect | undefined;

  constructor(private readonly tree: Tree) {}

  get theme(): Theme {
    return this.tree.theme;
  }

  /** The font size, which every measure of the default look is a multiple of. */
  get em(): number {
    return this.theme.fontSize;
  }

  get isMotionReduced(): boolean {
    return this.theme.reducedMotion ?? prefersReducedMotion();
  }

  draw(): void {
    if (this.isStale || (this.isAnimating && this.ticks > 0)) this.record();
    const { commands } = this;
    const { screen } = this.tree.ui.host;
    for (let index = 0; index < commands.length; index++) commands[index].draw(screen);
  }

  widget(widget: Widget): void {
    if (!widget.visible) return;
    if (this.clip && widget.children.length === 0) {
      const { width, height } = intersection(this.clip, inset(widget.box, -this.em));
      if (width === 0 || height === 0) return;
    }
    const { alpha } = this;
    const skin = (widget as UiControl).skin;
    const isDimmed = !widget.enabled && !(skin && imageOf(skin, "disabled") !== imageOf(skin));
    this.alpha *= Math.min(widget.alpha, 1) * (isDimmed ? DISABLED_ALPHA : 1);
    widget.paint(this);
    this.alpha = alpha;
  }

  /** One of a widget's values from 0 to 1, on its way to `target`. */
  ease(widget: Widget, slot: number, target: boolean): number {
    const from = widget.eased[slot] ?? +target;
    const value = (widget.eased[slot] = target ? Math.min(from + this.step, 1) : Math.max(from - this.step, 0));
    this.isAnimating ||= value !== +target;
    return value * value * (3 - 2 * value);
  }

  /** Whether the ring is on a control. */
  isRinged(control: UiControl): boolean {
    const { focus } = this.tree;
    return focus.current === control && focus.isRingShown;
  }

  /** How lit a control is by the pointer or the ring. */
  glow(control: UiControl): number {
    const { state } = control;
    return this.ease(control, 0, state !== "disabled" && (state !== "normal" || this.isRinged(control)));
  }

  /** `corner` is in font sizes. A `stroke` lies just inside the box. */
  box(box: Rect, color: Color, corner = CORNER, alpha = 1, stroke = 0): void {
    if (!(alpha > 0 && box.width > 0 && box.height > 0)) return;
    const radius = Math.min(corner * this.em * this.theme.roundness, box.width / 2, box.height / 2);
    const options = { ...box, radius, color, alpha: alpha * this.alpha, stroke: stroke || undefined };
    this.stroke((screen) => screen.rect(options));
  }

  /** The focus ring, if it is on this control. */
  ring(control: UiControl, box = control.box, corner = CORNER): void {
    const shown = this.ease(control, 1, this.isRinged(control) && control.isLive);
    const reach = 0.24 + 0.2 * (1 - shown);
    this.box(inset(box, -reach * this.em), this.theme.focusColor, corner + reach, shown, Math.max(this.em / 8, 1));
  }

  image(image: Image, box: Rect, tint?: Color, slice?: ReturnType<typeof sliceOf>): void {
    const options = { ...box, tint, slice, alpha: this.alpha };
    this.stroke((screen) => screen.image(image, options));
  }

  /** A skin, in the state that a control is in. */
  skin(skin: WidgetSkin, box: Rect, control?: UiControl): void {
    const state = control?.state === "normal" && this.isRinged(control) ? "hover" : control?.state;
    this.image(imageOf(skin, state), box, undefined, sliceOf(skin));
  }

  text(text: string | RichText, x: number, y: number, style: TextStyle): void {
    const options: TextOptions = { ...this.styled(style), x, y, alpha: this.alpha };
    if (text) this.stroke((screen) => screen.text(text, options));
  }

  /** One line, centered in a box and made smaller if it is too long. */
  caption(text: string, box: Rect, style: TextStyle): void {
    const scale = Math.min(box.width / this.measure(text, style).width, 1);
    if (!(scale > 0)) return;
    const size = scale < 1 ? scale * (style.size ?? this.em) : style.size;
    this.text(text, box.x + box.width / 2, box.y + box.height / 2, {
      ...style,
      size,
      align: "center",
      baseline: "middle",
    });
  }

  measure(text: string | RichText, style: TextStyle = {}): { width: number; height: number } {
    return this.tree.ui.host.screen.typesetter.measure(text, this.styled(style));
  }

  clipped(box: Rect, paint: () => void): void {
    const outer = this.clip;
    // Whole numbers are passed on without being boxed, which would allocate in every frame.
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((value) => Math.round(value) | 0);
    const rect = { x, y, width, height };
    this.clip = outer ? intersection(outer, rect) : rect;
    this.custom((screen) => screen.pushClip(rect));
    paint();
    this.custom((screen) => screen.popClip());
    this.clip = outer;
  }

  /** What cannot be recorded, and is called in every frame. */
  custom(draw: Stroke): void {
    this.commands.push({ draw });
  }

  private stroke(stroke: Stroke): void {
    if (!(this.commands.at(-1) instanceof StrokeCache)) this.commands.push(new StrokeCache());
    (this.commands.at(-1) as StrokeCache).strokes.push(stroke);
  }

  private styled(style: TextStyle): TextStyle {
    const { font, fontSize, textColor } = this.theme;
    return { ...style, font: style.font ?? font, size: style.size ?? fontSize, color: style.color ?? textColor };
  }

  private record(): void {
    // A covered scene has no ticks to move by.
    const isInstant = this.isMotionReduced || this.tree.ui.isCovered;
    this.step = isInstant ? 1 : (this.isAnimating ? this.ticks : 1) / TRANSITION_TICKS;
    this.isStale = this.isAnimating = false;
    this.ticks = 0;
    this.commands = [];
    const { root, tooltip, carried } = this.tree;
    root.paint(this);
    tooltip.paint(this);
    carried?.paint(this);
  }
}
