import type { Color } from "../common/color.js";
import type { Rect, Vec2 } from "../common/geometry.js";
import type { TextOptions } from "../text/style.js";
import type { BlendMode } from "../world/sprites/batch.js";
import type { ImageFill } from "../world/sprites/paint-image.js";
import type { Shader } from "../world/sprites/shader.js";

/** What everything drawn on a screen takes. */
export interface DrawOptions {
  /** From 0 to 1, the default. */
  alpha?: number;
  /** `"normal"` by default. */
  blend?: BlendMode;
  /** A fragment shader that colors it. */
  shader?: Shader;
}

/** What every shape takes. */
export interface DrawShapeOptions extends DrawOptions {
  /** White by default. */
  color?: Color;
  /** The width of an outline, drawn in place of the fill. It lies inside a rectangle or a circle, and astride a polygon. */
  stroke?: number;
}

/** A rectangle; `x, y` is its top left corner. */
export interface DrawRectOptions extends Rect, DrawShapeOptions {
  /** Rounds its corners. */
  radius?: number;
  /** Turns it about its center. */
  angle?: number;
}

/** A circle about `x, y`. */
export interface DrawCircleOptions extends Vec2, DrawShapeOptions {
  /** From its center at `x, y`. */
  radius: number;
}

/** A straight line. */
export interface DrawLineOptions extends Omit<DrawShapeOptions, "stroke"> {
  /** The x of its start. */
  x1: number;
  /** The y of its start. */
  y1: number;
  /** The x of its end. */
  x2: number;
  /** The y of its end. */
  y2: number;
  /** 1 by default. */
  width?: number;
  /** "butt", the default, stops at the points. */
  cap?: "butt" | "round";
}

/** A polygon, which may be concave but must not cross itself. */
export interface DrawPolygonOptions extends DrawShapeOptions {
  /** The corners, in order. The outline must not cross itself. */
  points: readonly Vec2[];
  /** Added to every point, after turning by `angle`. */
  x?: number;
  /** Added to every point, after turning by `angle`. */
  y?: number;
  /** Turns the points about 0, 0, in radians. */
  angle?: number;
}

/** An image; `x, y` is its top left corner. */
export interface DrawImageOptions extends Partial<Rect>, ImageFill, DrawOptions {
  /** Multiplies its colors. */
  tint?: Color;
  /** Turns it about its center. */
  angle?: number;
  /** Mirrors it from left to right, within its rectangle. */
  flipX?: boolean;
  /** Mirrors it from top to bottom, within its rectangle. */
  flipY?: boolean;
}

/** A text's style and place. */
export interface DrawTextOptions extends TextOptions, DrawOptions {}
