import { type Callback, invoke } from "../../common/callback.js";
import { refuse } from "../../common/check.js";
import type { Rect } from "../../common/geometry.js";
import type { Description } from "../../platform/accessibility.js";
import type { UiControlOptions } from "../interaction/control.js";
import type { PointerCue } from "../interaction/states.js";
import { CORNER, type Painter } from "../look/painter.js";
import { mix } from "../look/shapes.js";
import { checkSkin, type WidgetSkin } from "../look/skin.js";
import { contains, scrollersOf } from "../tree/layout.js";
import { callback, flag, query } from "../tree/properties.js";
import type { ActivationKind } from "../ui.js";
import { Carried } from "./carrying.js";
import { CellGrid, cellSchema } from "./cell-grid.js";
import { type ItemLook, paintItem } from "./item-look.js";

/** What {@link itemGrid} takes. */
export interface ItemGridOptions<Item>
  extends
    Omit<UiControlOptions, "children">,
    Partial<
      Pick<
        ItemGrid<Item>,
        | "look"
        | "value"
        | "columns"
        | "cellSize"
        | "cellSkin"
        | "draggable"
        | "accepts"
        | "onChange"
        | "onClick"
        | "onDrop"
      >
    > {
  /** One for each cell. Null is an empty cell. */
  items: ItemGrid<Item>["items"];
}

/** An item that the player has moved. It is for the game to change the grids' `items`, or not to. */
export interface ItemDrop<Item> {
  /** What was dropped. */
  item: Item;
  /** The grid that it was picked up from. */
  from: ItemGrid<Item>;
  /** The cell that it was picked up from. */
  fromIndex: number;
  /** The grid that it was dropped on, which may be `from`. */
  to: ItemGrid<Item>;
  /** The cell that it was dropped on. */
  toIndex: number;
}

/** In font sizes. */
const DRAG_THRESHOLD = 0.4;
/** Font sizes a tick, while an item is held at the top or the bottom. */
const EDGE_SPEED = 0.3;
/** How long a finger or a button is held to pick an item up. */
const HOLD_SECONDS = 0.35;

/** Cells for a list of items: an inventory or, with one column, a long list. */
export class ItemGrid<Item = unknown> extends CellGrid {
  /** One for each cell, with null for an empty one. After a change in place, assign it again. */
  declare items: readonly (Item | null | undefined)[];
  /** How an item shows. It is asked only about those in view. By default, as its text. */
  declare look: (item: Item, index: number) => ItemLook;
  /** The look of each cell. */
  declare cellSkin: WidgetSkin | undefined;
  /** Whether its items can be picked up. By default, if it has an `onDrop`. */
  declare draggable: boolean | undefined;
  /** Whether a cell would take an item. It is also asked while drawing, so it must change nothing. */
  declare accepts: ((item: Item, index: number) => boolean) | undefined;
  /** Called for a click on a cell that has an item. */
  declare onClick: Callback<[item: Item, index: number]> | undefined;
  /** Called when an item is dropped on one of its cells. */
  declare onDrop: Callback<[drop: ItemDrop<Item>]> | undefined;

  private point: [x: number, y: number] = [NaN, NaN];
  /** The press that may yet become a click or pick up an item. With no `origin`, it is the confirm button's. */
  private press: { index: number; ticks: number; origin?: [x: number, y: number]; isTouch?: boolean } | undefined;
  /** The cell whose tooltip is known, so that an idle tick asks the game nothing. */
  private tip: { index: number; text: string | undefined } | undefined;

  /** @internal */
  override get currentTooltip(): string | undefined {
    const index = this.noticed;
    if (this.tip?.index !== index) this.tip = { index, text: this.lookAt(index)?.tooltip };
    return this.tip.text ?? this.tooltip;
  }

  /** @internal */
  override get tooltipBox(): Rect {
    return this.noticed < 0 ? this.box : this.cellBox(this.noticed);
  }

  /** @internal */
  override write(name: string, value: unknown): void {
    super.write(name, value);
    this.tip = undefined;
    if (name === "items") this.tree?.invalidate();
  }

  /** @internal To a screen reader it is one control, which names its selected cell. */
  override describe(): Description {
    const { text, count } = this.lookAt(this.value) ?? {};
    const parts = [this.name, text, count, `${this.value + 1} / ${this.items.length}`];
    const name = parts.filter((part) => part !== undefined).join(", ");
    return { role: "button", name, states: { pressed: this.tree!.carried && true } };
  }

  /** @internal */
  override track(x: number, y: number): void {
    const { press, tree } = this;
    if (this.cellAt(x, y) !== this.cellAt(...this.point)) tree!.painter.isStale = true;
    this.point = [x, y];
    if (press?.origin) {
      const [dx, dy] = [Math.abs(x - press.origin[0]), Math.abs(y - press.origin[1])];
      // A finger that moves up or down means to scroll, if anything can.
      const isScrolling = press.isTouch && dy > dx && scrollersOf(this).some((view) => view.dragRatioAt(x, y) !== 0);
      if (Math.max(dx, dy) > DRAG_THRESHOLD * this.em && !isScrolling) this.pickUp(press.index, this.point);
    } else if (this.isDragging) {
      tree!.carried!.point = this.point;
      tree!.painter.isStale = true;
    }
  }

  /** @internal */
  override signal(signal: PointerCue): void {
    if (signal === "press" || signal === "touch") {
      const index = this.cellAt(...this.point);
      this.press = { index, ticks: 0, origin: this.point, isTouch: signal === "touch" };
      if (index >= 0 && signal === "press") this.emit("change", index);
    } else if (signal === "cancel") {
      this.press = undefined;
      if (this.isDragging) this.tree!.carried = undefined;
    }
    super.signal(signal);
  }

  /** @internal */
  override keepsDrag(): boolean {
    return this.isDragging;
  }

  /** @internal */
  override finishDrag(): boolean {
    if (!this.isDragging) return false;
    const [grid, index] = this.tree!.carried!.place ?? [this, -1];
    grid.takeCarried(index);
    return true;
  }

  /** @internal A click may mean several things, and only what the game is to know of goes into the frame. */
  override emit(kind: ActivationKind, ...values: (number | string)[]): void {
    if (kind !== "click") return super.emit(kind, ...values);
    const index = this.press?.index ?? this.value;
    const isByButton = !this.press && this.tree!.focus.pressed === this;
    this.press = undefined;
    if (index < 0) return;
    super.emit("change", index);
    if (this.tree!.carried) this.takeCarried(index);
    else if (!this.onClick) this.pickUp(index);
    else if (isByButton && this.isDraggable) this.press = { index, ticks: 0 };
    else super.emit("click", index);
  }

  /** @internal */
  override poll(): void {
    super.poll();
    const { press } = this;
    const tree = this.tree!;
    if (press && !press.origin && !tree.ui.host.input.isDown("ui_confirm")) this.emit("click");
    else if (
      press &&
      (press.isTouch || !press.origin) &&
      ++press.ticks > HOLD_SECONDS * tree.ui.host.input.system.tickRate
    ) {
      this.pickUp(press.index, press.origin && this.point);
    }

    const { carried } = tree;
    if (carried && !carried.isValid) {
      tree.carried = undefined;
      tree.restyle();
    } else if (carried?.point && contains(this.box, ...carried.point)) {
      const [fromTop, edge] = [carried.point[1] - this.box.y, this.rowHeight / 2];
      this.scrollBy(EDGE_SPEED * this.em * (fromTop < edge ? -1 : fromTop > this.box.height - edge ? 1 : 0));
    }
  }

  /** @internal */
  override activate(kind: ActivationKind, values: (number | string)[]): void {
    const [index, source, fromIndex] = values as number[];
    if (kind === "click" && this.has(index)) invoke(this.onClick, this.items[index]!, index);
    else if (kind === "drag") {
      const from = this.tree!.widgets.get(source);
      if (!(from instanceof ItemGrid && from.has(fromIndex))) return;
      const item = from.items[fromIndex] as Item;
      if (this.takes(item, index)) invoke(this.onDrop, { item, from, fromIndex, to: this, toIndex: index });
    } else super.activate(kind, values);
  }

  /** @internal */
  protected get count(): number {
    return this.items.length;
  }

  private get isDraggable(): boolean {
    return this.draggable ?? this.onDrop !== undefined;
  }

  private get isDragging(): boolean {
    return this.tree?.carried?.from === this && this.tree.carried.point !== undefined;
  }

  /** The cell under the mouse, or else the selected one. */
  private get noticed(): number {
    const isPointed = this.pointerState === "hover" && this.tree!.pointers.lastUsed === "mouse";
    return isPointed ? this.cellAt(this.point[0], this.point[1]) : this.value;
  }

  private has(index: number): boolean {
    return this.items[index] !== null && this.items[index] !== undefined;
  }

  private takes(item: Item, index: number): boolean {
    return (
      this.onDrop !== undefined && index >= 0 && index < this.items.length && (this.accepts?.(item, index) ?? true)
    );
  }

  private lookAt(index: number): ItemLook | undefined {
    return this.has(index) ? this.look(this.items[index]!, index) : undefined;
  }

  private pickUp(index: number, point?: [x: number, y: number]): void {
    if (!this.isDraggable || !this.has(index)) return;
    this.press = undefined;
    this.tree!.carried = Object.assign(new Carried(this, index), { point });
    this.tree!.restyle();
  }

  /** Ends the carrying, with a drop if this cell will have the item. */
  private takeCarried(index: number): void {
    const tree = this.tree!;
    const { from, index: fromIndex, item } = tree.carried!;
    tree.carried = undefined;
    tree.restyle();
    if ((from === this && fromIndex === index) || !this.takes(item as Item, index)) return;
    if (this.canFocus) tree.focus.moveTo(this);
    this.emit("change", index);
    this.emit("drag", index, from.serial, fromIndex);
  }

  /** @internal */
  protected paintCell(painter: Painter, index: number): void {
    const { theme, em } = painter;
    const { carried, focus } = this.tree!;
    const cell = this.cellBox(index);
    const isSelected = index === this.value && focus.current === this;
    const [grid, target] = carried?.place ?? [];
    const isLit = carried ? grid === this && target === index : this.pointerState === "hover" && index === this.noticed;
    const isRefusing = carried !== undefined && carried.from !== this && !this.takes(carried.item as Item, index);
    if (this.cellSkin) painter.skin(this.cellSkin, cell);
    else painter.box(cell, mix(theme.wellColor, theme.buttonColor, isLit ? 0.8 : 0), CORNER, isRefusing ? 0.4 : 1);
    const isMarked = isSelected || (isLit && !isRefusing && carried !== undefined);
    if (isMarked) painter.box(cell, theme.accentColor, CORNER, 1, em / 9);
    else if (!this.cellSkin) painter.box(cell, theme.borderColor, CORNER, isRefusing ? 0.4 : 1, em / 18);
    const look = this.lookAt(index);
    if (look && !(carried?.from === this && carried.index === index)) paintItem(painter, look, cell);
  }
}

/** A grid or a list of items, which can be selected, clicked, and dragged to other cells. */
export function itemGrid<Item>(options: ItemGridOptions<Item>): ItemGrid<Item> {
  return new ItemGrid<Item>("item grid", options ?? {}, {
    items: [(items, name) => Array.isArray(items) || refuse(name, "an array", items), []],
    look: [query, (item: Item): ItemLook => ({ text: String(item) })],
    ...cellSchema(),
    cellSkin: [checkSkin],
    draggable: [flag],
    accepts: [query],
    onClick: [callback],
    onDrop: [callback],
  });
}
