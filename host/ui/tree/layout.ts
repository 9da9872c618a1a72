// Widths are settled for the whole tree and then heights, so that wrapped text knows how wide it may be.

import type { Rect } from "../../common/geometry.js";
import type { Plane } from "./plane.js";
import type { Widget } from "./widget.js";

/** 0 is across and 1 is down. */
export type Axis = 0 | 1;

export const START = ["x", "y"] as const;
export const SIZE = ["width", "height"] as const;

/** How far across and down the parent each anchor is. */
export const ANCHORS: Record<WidgetAnchor, number[]> = {
  "top-left": [0, 0],
  top: [0.5, 0],
  "top-right": [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  "bottom-left": [0, 1],
  bottom: [0.5, 1],
  "bottom-right": [1, 1],
};

/** A corner, an edge or the center. */
export type WidgetAnchor =
  "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";

/** The share of the spare room that goes before the children. */
export const ALIGNMENTS = { start: 0, center: 0.5, end: 1, stretch: 0 };
export const JUSTIFICATIONS = { start: 0, center: 0.5, end: 1, "space-between": 0 };

/** How a widget places its children. */
export interface Flow {
  /** The axis that they follow one another along, or none if each has its own position. */
  axis: Axis | undefined;
  gap: number;
  padding: number;
  align: keyof typeof ALIGNMENTS;
  justify: keyof typeof JUSTIFICATIONS;
  /** Present where they may be longer than the widget. */
  scroller?: Scroller;
}

/** A widget whose children slide within it. */
export interface Scroller extends Widget {
  readonly axis: Axis;
  /** Told how much longer than itself its children are, and gives how far along it is. */
  fit(overflow: number): number;
  /** Whether it could move that way. */
  scrollBy(distance: number): boolean;
  /** Lets it coast, in pixels a tick. */
  fling(speed: number): void;
  /** Pixels of scrolling for each of a drag that starts at this point: negative on the contents, as they follow it. */
  dragRatioAt(x: number, y: number): number;
}

export const FREE: Flow = { axis: undefined, gap: 0, padding: 0, align: "start", justify: "start" };

/** Anchors and "fill" keep to the part of the plane that shows and is clear of notches. A backdrop covers it all. */
export function layOutTree(root: Widget, { area, safe, isWhole }: Plane): void {
  Object.assign(root.box, area);
  for (const axis of [0, 1] as const) {
    for (const child of shown(root)) {
      measure(child, axis);
      const isFilling = child[SIZE[axis]] === "fill";
      const room = isFilling && child.isBackdrop ? area : safe;
      const isPinned = isWhole || isFilling || child.anchor !== undefined;
      placeFreely(child, axis, isPinned ? room[START[axis]] : 0, room[SIZE[axis]]);
    }
  }
}

function shown(parent: Widget): Widget[] {
  return parent.children.filter((child) => child.visible);
}

function measure(widget: Widget, axis: Axis): void {
  const { flow } = widget;
  const children = shown(widget);
  let inside = 0;
  for (const child of children) {
    measure(child, axis);
    const offset = flow.axis === undefined && !child.anchor ? child[START[axis]] : 0;
    inside = flow.axis === axis ? inside + child.wanted[axis] : Math.max(inside, offset + child.wanted[axis]);
  }
  if (flow.axis === axis) inside += flow.gap * Math.max(children.length - 1, 0);
  const given = widget[SIZE[axis]];
  const size = typeof given === "number" ? given : widget.measure(axis, inside + 2 * flow.padding);
  widget.wanted[axis] = Math.max(size, widget.isTarget ? widget.tree!.plane.leastTarget : 0);
}

function place(widget: Widget, axis: Axis, start: number, size: number): void {
  widget.box[START[axis]] = start + widget[START[axis]];
  widget.box[SIZE[axis]] = size;
  widget.placed(axis);
  const { flow } = widget;
  const inner = widget.box[START[axis]] + flow.padding;
  const room = Math.max(size - 2 * flow.padding, 0);
  if (flow.axis === axis) return placeInLine(shown(widget), flow, axis, inner, room);

  for (const child of shown(widget)) {
    if (flow.axis === undefined) {
      placeFreely(child, axis, inner, room);
      continue;
    }
    const isStretched = flow.align === "stretch" && child.isElastic && child[SIZE[axis]] === undefined;
    const childSize = isStretched ? room : sizeWithin(child, axis, room);
    // A picture that cannot stretch looks best in the middle of those that do.
    const share = flow.align === "stretch" && !child.isElastic ? 0.5 : ALIGNMENTS[flow.align];
    place(child, axis, inner + share * (room - childSize), childSize);
  }
}

function sizeWithin(widget: Widget, axis: Axis, room: number): number {
  const given = widget[SIZE[axis]];
  if (given === "fill") return room;
  // Text wraps rather than leave its parent. On a phone, so does what was given a width for a wider screen.
  const { isWhole } = widget.tree!.plane;
  // A picture keeps its shape only if its height is left to follow.
  const mayShrink = widget.isElastic ? given === undefined || isWhole : isWhole && widget.height === undefined;
  return axis === 0 && mayShrink ? Math.min(widget.wanted[axis], room) : widget.wanted[axis];
}

function placeFreely(widget: Widget, axis: Axis, start: number, room: number): void {
  const size = sizeWithin(widget, axis, room);
  place(widget, axis, start + ANCHORS[widget.anchor ?? "top-left"][axis] * (room - size), size);
}

function placeInLine(children: Widget[], flow: Flow, axis: Axis, start: number, room: number): void {
  const fills = (child: Widget): boolean => !flow.scroller && child[SIZE[axis]] === "fill";
  let spare = room - flow.gap * (children.length - 1);
  for (const child of children) if (!fills(child)) spare -= child.wanted[axis];
  if (flow.scroller) start -= flow.scroller.fit(Math.max(-spare, 0));
  spare = Math.max(spare, 0);

  const fillers = children.filter(fills).length;
  const isSpread = fillers === 0 && flow.justify === "space-between" && children.length > 1;
  const gap = flow.gap + (isSpread ? spare / (children.length - 1) : 0);
  if (fillers === 0) start += JUSTIFICATIONS[flow.justify] * spare;
  for (const child of children) {
    const size = fills(child) ? spare / fillers : child.wanted[axis];
    place(child, axis, start, size);
    start += size + gap;
  }
}

export function contains(box: Rect, x: number, y: number): boolean {
  return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

/** The topmost widget that stops the pointer at a point. Children come before their parents. */
export function widgetAt(widget: Widget, x: number, y: number): Widget | undefined {
  const isInside = contains(widget.box, x, y);
  if (!widget.visible || (widget.flow.scroller && !isInside)) return undefined;
  for (let index = widget.children.length - 1; index >= 0; index--) {
    const found = widgetAt(widget.children[index], x, y);
    if (found) return found;
  }
  return isInside && widget.blocksPointer ? widget : undefined;
}

/** The scroll views that hold a widget, or are it, from the inside out. */
export function scrollersOf(widget: Widget | null | undefined): Scroller[] {
  const scroller = widget?.flow.scroller;
  return widget ? [...(scroller ? [scroller] : []), ...scrollersOf(widget.parent)] : [];
}
