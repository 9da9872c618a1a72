import type { Painter } from "../look/painter.js";
import { around, lowered } from "../look/shapes.js";
import { widgetAt } from "../tree/layout.js";
import type { ItemGrid } from "./item-grid.js";
import { paintItem } from "./item-look.js";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- it may go between grids of any items
type AnyGrid = ItemGrid<any>;

/** An item on its way from one cell to another. The game hears of it only when it is dropped. */
export class Carried {
  readonly item: unknown;
  /** Where the pointer that drags it is. Without one, it goes with the focus. */
  point: readonly [x: number, y: number] | undefined;

  constructor(
    readonly from: AnyGrid,
    readonly index: number,
  ) {
    this.item = from.items[index];
  }

  /** False once the game has hidden its grid, or put something else in its cell. */
  get isValid(): boolean {
    return this.from.isLive && this.from.items[this.index] === this.item;
  }

  /** The grid that it is over, and the cell there, or -1. */
  get place(): [grid: AnyGrid, index: number] | undefined {
    const { point, from } = this;
    const widget = point ? widgetAt(from.tree!.root, ...point) : from.tree!.focus.current;
    if (!widget?.isLive || !("cellAt" in widget)) return undefined;
    const grid = widget as AnyGrid;
    return [grid, point ? grid.cellAt(...point) : grid.value];
  }

  paint(painter: Painter): void {
    if (!this.isValid) return;
    const { from, point, item, index } = this;
    const { width, height } = from.cellBox(index);
    const [grid, cell] = this.place ?? [from, index];
    const box = point
      ? around(point[0], point[1] - height / 4, width, height)
      : lowered(grid.cellBox(cell), -height / 3);
    painter.box(box, painter.theme.buttonColor, undefined, 0.85);
    paintItem(painter, from.look(item, index), box);
  }
}
