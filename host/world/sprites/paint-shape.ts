// Draws boxes, circles, lines and the shapes of bodies. A `stroke` of 0 fills; any other outlines, inside the edge for boxes.

import type { Vec2 } from "../../common/geometry.js";
import { Fill, ViewField } from "../../core/generated/sprites.js";
import type { Shape } from "../physics/shapes.js";
import type { QuadBatch } from "./batch.js";
import { paintPolygon } from "./paint-polygon.js";

/** With hard edges, so that neighbors meet without a seam. */
export function paintRect(batch: QuadBatch, x: number, y: number, width: number, height: number, color: number): void {
  const { wasm, address } = batch;
  wasm.addQuad(address, wasm.addRegion(address, Fill.Solid, 0, 0, 0, 0, 0, 0, 0), x, y, width, 0, 0, height, color);
}

/** Covers the whole view. It resets the pen. */
export function paintView(batch: QuadBatch, color: number): void {
  const { view } = batch;
  const { f32 } = batch.core;
  const left = f32[view + ViewField.left];
  const top = f32[view + ViewField.top];
  batch.resetPen();
  paintRect(batch, left, top, f32[view + ViewField.right] - left, f32[view + ViewField.bottom] - top, color);
}

/** A smooth-edged box about `x, y`, whose width lies along the unit vector `cos, sin`. */
// prettier-ignore
export function paintBox(
  batch: QuadBatch, x: number, y: number, cos: number, sin: number,
  halfWidth: number, halfHeight: number, radius: number, stroke: number, color: number,
): void {
  const { wasm, address } = batch;
  // Room for the edge to fade. The region holds the half size without it, then with it.
  const margin = 1 / batch.pixelScale;
  const u = halfWidth + margin;
  const v = halfHeight + margin;
  const region = wasm.addRegion(
    address, Fill.RoundedBox, 0, halfWidth, halfHeight, u, v, Math.min(radius, halfWidth, halfHeight), stroke,
  );
  wasm.addQuad(
    address, region, x - cos * u + sin * v, y - sin * u - cos * v,
    2 * cos * u, 2 * sin * u, -2 * sin * v, 2 * cos * v, color,
  );
}

/** `radius` is half the line's width. Round ends reach past the points by as much. */
// prettier-ignore
export function paintLine(
  batch: QuadBatch, x1: number, y1: number, x2: number, y2: number,
  radius: number, isRound: boolean, stroke: number, color: number,
): void {
  const length = Math.sqrt((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const cos = length ? (x2 - x1) / length : 1;
  const sin = length ? (y2 - y1) / length : 0;
  const cap = isRound ? radius : 0;
  paintBox(batch, (x1 + x2) / 2, (y1 + y2) / 2, cos, sin, length / 2 + cap, radius, cap, stroke, color);
}

export function paintPath(
  batch: QuadBatch,
  points: readonly Vec2[],
  isClosed: boolean,
  width: number,
  color: number,
): void {
  for (let index = isClosed ? 0 : 1; index < points.length; index++) {
    const from = points[(index || points.length) - 1];
    paintLine(batch, from.x, from.y, points[index].x, points[index].y, width / 2, true, 0, color);
  }
}

/** How wide segments and chains are drawn when no stroke is given, in logical pixels. */
const LINE_WIDTH = 2;

/** The radius about their origin that holds all that `paintShape` draws of `shapes`. */
export function reachOf(shapes: readonly Shape[], stroke: number): number {
  let reach = 0;
  for (const { points, radius } of shapes.flatMap((shape) => shape.pieces)) {
    for (const { x, y } of points) reach = Math.max(reach, Math.sqrt(x * x + y * y) + radius);
  }
  return reach + (stroke || LINE_WIDTH);
}

/** A shape of the physics. */
export function paintShape(batch: QuadBatch, shape: Shape, stroke: number, color: number): void {
  const { kind, pieces } = shape;
  if (stroke && shape.isSplit) return paintPath(batch, shape.points, true, stroke, color);
  for (let index = 0; index < pieces.length; index++) {
    const { points, radius } = pieces[index];
    const a = points[0];
    const b = points[points.length - 1];
    if (kind === "box") paintCorners(batch, points, radius, stroke, color);
    else if (points.length < 3 && radius) paintLine(batch, a.x, a.y, b.x, b.y, radius, true, stroke, color);
    else if (points.length < 3) paintPath(batch, points, false, stroke || LINE_WIDTH, color);
    else if (stroke) paintPath(batch, points, true, stroke, color);
    else {
      // Pieces of one polygon must overlap, or a seam would show between them.
      paintPolygon(batch, points, pieces.length > 1, color);
      if (radius) paintPath(batch, points, true, 2 * radius, color);
    }
  }
}

function paintCorners(batch: QuadBatch, corners: readonly Vec2[], radius: number, stroke: number, color: number): void {
  const a = corners[0];
  const b = corners[1];
  const c = corners[2];
  const width = Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
  const height = Math.sqrt((c.x - b.x) ** 2 + (c.y - b.y) ** 2);
  const cos = (b.x - a.x) / width;
  const sin = (b.y - a.y) / width;
  paintBox(
    batch,
    (a.x + c.x) / 2,
    (a.y + c.y) / 2,
    cos,
    sin,
    width / 2 + radius,
    height / 2 + radius,
    radius,
    stroke,
    color,
  );
}
