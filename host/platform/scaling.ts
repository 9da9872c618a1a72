import type { Rect } from "../common/geometry.js";

/**
 * How the logical area is put on the canvas, always centered and never distorted.
 * - "fit": as large as fits, with bars around it.
 * - "integer": the same, at a whole number of device pixels to a logical one.
 * - "fill": covers the canvas, and loses what sticks out.
 * - "expand": as "fit", but the game draws where the bars would be.
 */
export type Scaling = "fit" | "fill" | "integer" | "expand";

/** The screen that a canvas is on. */
export interface Viewing {
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
  /** Whether it is worked by fingers, or is as small as a phone. */
  isHandheld: boolean;
  /** The part of the bitmap that no notch, rounded corner or system bar covers, in device pixels. */
  safe: Rect;
}

/** Where the logical plane lies on a bitmap of `width` by `height` device pixels. */
export interface Layout extends Viewing {
  width: number;
  height: number;
  /** Device pixels to a logical one. */
  scale: number;
  /** The device pixel of the logical origin. */
  x: number;
  y: number;
  /** The part of the logical plane that shows. */
  visible: Rect;
}

export function layOut(
  scaling: Scaling,
  logical: { width: number; height: number },
  width: number,
  height: number,
  viewing: Viewing = { pixelRatio: 1, isHandheld: false, safe: { x: 0, y: 0, width, height } },
): Layout {
  const scales = [width / logical.width, height / logical.height];
  let scale = scaling === "fill" ? Math.max(...scales) : Math.min(...scales);
  if (scaling === "integer" && scale > 1) scale = Math.floor(scale);
  const x = Math.round((width - logical.width * scale) / 2);
  const y = Math.round((height - logical.height * scale) / 2);
  const visible =
    scaling === "fill" || scaling === "expand"
      ? { x: (0 - x) / scale, y: (0 - y) / scale, width: width / scale, height: height / scale }
      : { x: 0, y: 0, width: logical.width, height: logical.height };
  return { ...viewing, width, height, scale, x, y, visible };
}

/** A rectangle of device pixels, in units of `scale` device pixels from the logical origin. */
export function fromDevice({ x, y, width, height }: Rect, layout: Layout, scale = layout.scale): Rect {
  return { x: (x - layout.x) / scale, y: (y - layout.y) / scale, width: width / scale, height: height / scale };
}
