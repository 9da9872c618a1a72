/** A point or a vector. */
export interface Vec2 {
  /** To the right. */
  x: number;
  /** Downwards. */
  y: number;
}

/** An upright rectangle; `x, y` is its top left corner. */
export interface Rect {
  /** Its left edge. */
  x: number;
  /** Its top edge. */
  y: number;
  /** Its size across. */
  width: number;
  /** Its size down. */
  height: number;
}
