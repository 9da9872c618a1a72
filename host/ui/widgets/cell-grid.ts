import { type Callback, invoke } from "../../common/callback.js";
import { nonNegative, positive, refuse } from "../../common/check.js";
import type { Rect } from "../../common/geometry.js";
import { clamp } from "../../math/scalar.js";
import type { Painter } from "../look/painter.js";
import { inset } from "../look/shapes.js";
import { type Axis, contains, type Flow, FREE } from "../tree/layout.js";
import { callback, type Schema } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";
import { Scrolling } from "./scrolling.js";

/** In font sizes. The padding leaves room for the bar and the ring. */
const CELL = 3.2;
const GAP = 0.3;
const PADDING = 0.6;
const DEFAULT_COLUMNS = 5;
const DEFAULT_ROWS = 5;

/** Rows of equal cells, of which one is selected. It is one widget that draws those in view, so their number costs nothing. */
export abstract class CellGrid extends Scrolling {
  /** The index of the selected cell. */
  declare value: number;
  /** By default, as many as fit. The cells share the width. */
  declare columns: number | undefined;
  /** A cell's height, and the width that it asks for. */
  declare cellSize: number | undefined;
  /** Called when the player selects another cell. */
  declare onChange: Callback<[index: number]> | undefined;

  /** As of the last layout: the cells in a row, and the distance from one to the next. */
  private across = 1;
  private readonly pitch = [0, 0];
  private needsReveal = true;

  /** @internal */
  override get flow(): Flow {
    return { ...FREE, scroller: this };
  }

  /** @internal */
  override get showsItsFocus(): boolean {
    return true;
  }

  /** @internal */
  override write(name: string, value: unknown): void {
    if (name === "value" && value !== this.value) this.needsReveal = true;
    super.write(name, value);
  }

  /** @internal */
  override measure(axis: Axis): number {
    const { count, columns = Math.min(count, DEFAULT_COLUMNS) } = this;
    const cells = axis === 0 ? columns : Math.min(Math.ceil(count / this.across), DEFAULT_ROWS);
    return Math.max(cells, 1) * this.usualPitch + 2 * this.margin;
  }

  /** @internal */
  override placed(axis: Axis): void {
    const { box, usualPitch, margin } = this;
    if (axis === 0) {
      this.across = this.columns ?? Math.max(Math.floor((box.width - 2 * margin) / usualPitch + 0.001), 1);
      this.pitch[0] = (box.width - 2 * margin) / this.across;
      this.pitch[1] = usualPitch;
      return;
    }
    if (this.needsReveal) {
      const top = Math.floor(this.value / this.across) * usualPitch;
      this.position = Math.min(Math.max(this.position, top + usualPitch + 2 * margin - box.height), top);
      this.needsReveal = false;
    }
    const spare = Math.ceil(this.count / this.across) * usualPitch + 2 * margin - box.height;
    this.fit(spare > 0.001 ? spare : 0);
  }

  /** @internal */
  cellBox(index: number): Rect {
    const { box, margin, across } = this;
    const [width, height] = this.pitch;
    const x = box.x + margin + (index % across) * width;
    const y = box.y + margin + Math.floor(index / across) * height - this.position;
    return inset({ x, y, width, height }, (GAP * this.em) / 2);
  }

  /** @internal -1 where there is none. */
  cellAt(x: number, y: number): number {
    const { box, margin, across, pitch } = this;
    const column = Math.floor((x - box.x - margin) / pitch[0]);
    const index = column + across * Math.floor((y - box.y - margin + this.position) / pitch[1]);
    return contains(box, x, y) && column >= 0 && column < across && index >= 0 && index < this.count ? index : -1;
  }

  /** @internal */
  override paint(painter: Painter): void {
    const { box, across, count, position, margin } = this;
    const first = Math.max(Math.floor((position - margin) / this.pitch[1]), 0) * across;
    const end = Math.min(Math.ceil((position + box.height) / this.pitch[1]) * across, count);
    const paintCells = (): void => {
      for (let index = first; index < end; index++) this.paintCell(painter, index);
      if (this.value < count) painter.ring(this, inset(this.cellBox(this.value), 0.1 * this.em));
    };
    if (this.skin) painter.skin(this.skin, box);
    // A clip costs a draw call.
    if (this.overflow > 0) painter.clipped(box, paintCells);
    else paintCells();
    this.paintBar(painter);
  }

  /** @internal At an edge it declines, and the focus moves on. */
  override adjust(axis: Axis, sign: number): boolean {
    const { across } = this;
    const last = this.count - 1;
    const from = Math.min(this.value, last);
    const line = (index: number): number => Math.floor(index / across);
    const next = clamp(from + sign * (axis === 0 ? 1 : across), 0, last);
    if (next === from || last < 0 || (line(next) === line(from)) !== (axis === 0)) return false;
    this.play("hoverSound");
    this.emit("change", next);
    return true;
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    if (kind !== "change") return super.activate(kind, values);
    if (values[0] === this.value) return;
    this.value = values[0] as number;
    invoke(this.onChange, this.value);
  }

  /** @internal */
  protected abstract get count(): number;

  /** @internal */
  protected abstract paintCell(painter: Painter, index: number): void;

  /** @internal */
  protected get em(): number {
    return this.tree!.theme.fontSize;
  }

  private get margin(): number {
    return (PADDING - GAP / 2) * this.em;
  }

  private get usualPitch(): number {
    return Math.max(this.cellSize ?? CELL * this.em, this.tree!.plane.leastTarget) + GAP * this.em;
  }

  /** @internal */
  protected get rowHeight(): number {
    return this.pitch[1];
  }
}

function checkColumns(columns: number, name: string): void {
  if (!Number.isInteger(columns) || columns < 1) refuse(name, "a whole number from 1", columns);
}

export function cellSchema(): Schema {
  return { value: [nonNegative, 0], columns: [checkColumns], cellSize: [positive], onChange: [callback] };
}
