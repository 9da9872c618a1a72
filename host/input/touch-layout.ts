// Moves on-screen controls from the picture, which on a phone may be a narrow strip, to where thumbs rest.

import { fromDevice, type Layout } from "../platform/scaling.js";

/** A control's place, in logical pixels. */
export interface Disc {
  x: number;
  y: number;
  radius: number;
  isStick: boolean;
}

/** In CSS pixels. */
const LEAST_RADIUS = { stick: 52, button: 26 };

/** Each keeps to its nearest edges. All grow alike, so that a group keeps its shape. */
export function placeForThumbs(
  discs: readonly Disc[],
  picture: { width: number; height: number },
  layout: Layout,
): Disc[] {
  const safe = fromDevice(layout.safe, layout);
  const cssScale = layout.scale / layout.pixelRatio;
  const needed = discs.map(({ radius, isStick }) => LEAST_RADIUS[isStick ? "stick" : "button"] / (radius * cssScale));
  // But not so far that those on the left meet those on the right.
  const reach = (fromEdge: (disc: Disc) => number): number =>
    Math.max(
      0,
      ...discs.filter((disc) => fromEdge(disc) < picture.width / 2).map((disc) => fromEdge(disc) + disc.radius),
    );
  const growth = Math.min(
    Math.max(1, ...needed),
    safe.width / (reach(({ x }) => x) + reach(({ x }) => picture.width - x)),
  );

  const along = (at: number, radius: number, length: number, start: number, room: number): number => {
    const edge = (Math.sign(at - length / 2) + 1) / 2;
    const moved = edge * room + growth * (at - edge * length);
    return start + Math.min(Math.max(moved, radius), room - radius);
  };
  return discs.map(({ x, y, radius, isStick }) => ({
    x: along(x, growth * radius, picture.width, safe.x, safe.width),
    y: along(y, growth * radius, picture.height, safe.y, safe.height),
    radius: growth * radius,
    isStick,
  }));
}
