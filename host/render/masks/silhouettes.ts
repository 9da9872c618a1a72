import { createGlyphCanvas } from "../../platform/glyph-canvas.js";
import { Image } from "../../resources/images/image.js";
import { Texture } from "../../resources/images/texture.js";
import type { Shape } from "../../world/physics/shapes.js";

/** Past this many pixels along a side, a shape is drawn smaller and stretched. */
const MAX_SIDE = 2048;
/** Clear pixels around a shape. */
const MARGIN = 2;
/** A picture is dropped when it has not been used for this many frames, and another is needed. */
const IDLE_FRAMES = 8;

interface Silhouette {
  image: Image;
  usedAt: number;
}

/** Pictures of shapes for masks, at about the size at which they show. */
export class Silhouettes {
  /** By shape, then by the power of two that scales it. */
  private readonly known = new Map<Shape, Map<number, Silhouette>>();

  /** `scale` is device pixels to a unit. */
  of(shape: Shape, scale: number, frame: number): Image {
    const level = Math.max(Math.ceil(Math.log2(scale) - 1e-3), -16);
    let silhouette = this.known.get(shape)?.get(level);
    if (!silhouette) {
      this.dropIdle(frame - IDLE_FRAMES);
      silhouette = { image: draw(shape, 2 ** level), usedAt: frame };
      this.known.set(shape, (this.known.get(shape) ?? new Map()).set(level, silhouette));
    }
    silhouette.usedAt = frame;
    return silhouette.image;
  }

  destroy(): void {
    this.dropIdle(Infinity);
  }

  private dropIdle(before: number): void {
    for (const [shape, levels] of this.known) {
      for (const [level, { image, usedAt }] of levels) {
        if (usedAt >= before) continue;
        image.texture.dispose();
        levels.delete(level);
      }
      if (levels.size === 0) this.known.delete(shape);
    }
  }
}

function draw({ pieces }: Shape, wanted: number): Image {
  const reach = (axis: "x" | "y", sign: number): number =>
    Math.max(...pieces.map(({ points, radius }) => Math.max(...points.map((point) => sign * point[axis])) + radius));
  const [left, top, right, bottom] = [reach("x", -1), reach("y", -1), reach("x", 1), reach("y", 1)];
  const scale = Math.min(wanted, (MAX_SIDE - 2 * MARGIN - 2) / Math.max(left + right, top + bottom));
  const [x, y, toRight, toBottom] = [left, top, right, bottom].map((extent) => Math.ceil(extent * scale) + MARGIN);
  const [width, height] = [x + toRight, y + toBottom];

  const context = createGlyphCanvas(1)!;
  Object.assign(context.canvas, { width, height });
  context.setTransform(scale, 0, 0, scale, x, y);
  context.lineCap = context.lineJoin = "round";
  // One path for all the pieces, or seams would show between them.
  const whole = new Path2D();
  for (const { points, radius } of pieces) {
    const piece = new Path2D();
    for (const point of points) piece.lineTo(point.x, point.y);
    if (points.length === 1) piece.arc(points[0].x, points[0].y, radius, 0, 2 * Math.PI);
    piece.closePath();
    whole.addPath(piece);
    context.lineWidth = 2 * radius;
    if (radius && points.length > 1) context.stroke(piece);
  }
  context.fill(whole);
  const texture = new Texture("mask", { width, height, source: context.canvas }, { filter: "bilinear" });
  return new Image("mask", texture, { scale, pivot: { x: x / width, y: y / height } });
}
