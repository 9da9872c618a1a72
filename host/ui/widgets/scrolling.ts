import { finite } from "../../common/check.js";
import type { Rect } from "../../common/geometry.js";
import { UiControl } from "../interaction/control.js";
import type { Painter } from "../look/painter.js";
import { inset } from "../look/shapes.js";
import { type Axis, contains, SIZE, START } from "../tree/layout.js";

/** In font sizes. */
const BAR = 0.3;
const MIN_THUMB = 2;
/** The share of its speed that a fling keeps each tick, and the pixels a tick at which it stops. */
const COAST = 0.94;
const MIN_SPEED = 0.2;

/** A control that shows part of what it holds. It follows the wheel, a drag and its bar. */
export abstract class Scrolling extends UiControl {
  /** @internal */
  protected position = 0;
  /** @internal */
  protected overflow = 0;
  private speed = 0;

  /** How far it has scrolled; `Infinity` goes to the end. Like `bounds`, it is no part of the simulation. */
  get offset(): number {
    this.tree?.layOut();
    return this.position;
  }

  set offset(offset: number) {
    this.position = offset === Infinity ? offset : finite(offset, "The scroll view's offset");
    this.speed = 0;
    this.tree?.invalidate();
  }

  /** @internal */
  get axis(): Axis {
    return 1;
  }

  /** @internal */
  fit(overflow: number): number {
    this.overflow = overflow;
    return (this.position = Math.min(Math.max(this.position, 0), overflow));
  }

  /** @internal */
  scrollBy(distance: number): boolean {
    const before = this.position;
    this.position += distance;
    if (this.fit(this.overflow) === before) return false;
    this.tree?.invalidate();
    return true;
  }

  /** @internal */
  fling(speed: number): void {
    this.speed = this.tree?.painter.isMotionReduced ? 0 : speed;
  }

  /** @internal */
  poll(): void {
    if (this.speed === 0) return;
    this.speed = this.scrollBy(this.speed) && Math.abs(this.speed) > MIN_SPEED ? this.speed * COAST : 0;
  }

  /** @internal */
  dragRatioAt(x: number, y: number): number {
    if (this.overflow === 0) return 0;
    const [track, thumb] = this.bar();
    const isOnBar = contains(inset(track, -BAR * this.tree!.theme.fontSize), x, y);
    return isOnBar ? this.overflow / Math.max(track[SIZE[this.axis]] - thumb[SIZE[this.axis]], 1) : -1;
  }

  /** @internal */
  protected paintBar(painter: Painter): void {
    if (this.overflow === 0) return;
    const [track, thumb] = this.bar();
    painter.box(track, painter.theme.mutedColor, 1, 0.12);
    painter.box(thumb, painter.theme.mutedColor, 1, 0.5 + 0.3 * painter.glow(this));
  }

  private bar(): [track: Rect, thumb: Rect] {
    const { axis, box, overflow } = this;
    const em = this.tree!.theme.fontSize;
    const across = 1 - axis;
    const track = inset(box, (BAR * em) / 2);
    track[START[across]] += track[SIZE[across]] - BAR * em;
    track[SIZE[across]] = BAR * em;
    const room = track[SIZE[axis]];
    const length = Math.min(Math.max((room * box[SIZE[axis]]) / (box[SIZE[axis]] + overflow), MIN_THUMB * em), room);
    const start = track[START[axis]] + ((room - length) * this.position) / overflow;
    return [track, { ...track, [START[axis]]: start, [SIZE[axis]]: length }];
  }
}
