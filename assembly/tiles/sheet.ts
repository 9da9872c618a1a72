// A cell is 0 when empty. Otherwise it holds a tile's number, from 1, under the bits that flip and then turn it.

/** @host */
export const TILE_MASK = (1 << 24) - 1;
/** @host */
export const FLIP_X = 1 << 24;
/** @host */
export const FLIP_Y = 1 << 25;
/** Above this is a count of clockwise turns by 30 degrees, which serves both squares and hexagons. @host */
export const TURN_SHIFT = 26;

/** The cosine of a count of turns by 30 degrees, exact at the right angles. */
export function cosOfTurns(turns: i32): f32 {
  const folded = min(turns % 12, 12 - (turns % 12));
  const fromUpright = abs(folded - 3);
  const size: f32 = fromUpright == 3 ? 1 : fromUpright == 2 ? 0.8660254 : 0.5 * f32(fromUpright);
  return folded > 3 ? -size : size;
}

/** @host */
export const enum Lattice {
  Square,
  Diamond,
  /** Every other row is shifted to the right by half a step. */
  ShiftedRows,
  /** Every other column is shifted down by half a step. */
  ShiftedColumns,
}

/** One tile layer in a world. @host */
@unmanaged
export class Sheet {
  /** Seconds, for its animated tiles. */
  time!: f64;
  lattice!: Lattice;
  /** 1 if the odd rows or columns are the shifted ones, and 0 if the even ones are. */
  shifted!: i32;
  /** From one column, and one row, to the next. On a diamond lattice, half of a cell. */
  stepX!: f32;
  stepY!: f32;
  /** The bottom left corner of the box around cell (0, 0), were it not shifted. */
  originX!: f32;
  originY!: f32;
  /** 1 or -1: the order in which a square lattice is drawn. */
  columnOrder!: i32;
  rowOrder!: i32;
  /** How far any tile's picture reaches from that corner of its cell. */
  reachLeft!: f32;
  reachUp!: f32;
  reachRight!: f32;
  reachDown!: f32;
  /** The cells that may hold a tile. */
  firstColumn!: i32;
  firstRow!: i32;
  lastColumn!: i32;
  lastRow!: i32;
}

/** How one tile is drawn. */
@unmanaged
export class Look {
  /** Among its map's textures; NONE for a tile with no picture. */
  texture!: i32;
  u!: f32;
  v!: f32;
  uWidth!: f32;
  vHeight!: f32;
  /** The picture's top left corner, from the bottom left of its cell. */
  x!: f32;
  y!: f32;
  width!: f32;
  height!: f32;
  /** How far below its cell it stands, among sprites that are sorted by y. */
  sortOffset!: f32;
  /** White, with its opacity. */
  color!: u32;
  firstFrame!: i32;
  frameCount!: i32;

  /** The drawing that the two fields below were worked out for. */
  drawing!: u32;
  /** The tile that it shows, and that one's region in the batch. */
  shown!: i32;
  region!: i32;
}

/** A frame of an animated tile. */
@unmanaged
export class Frame {
  /** Seconds from the start of the loop. */
  end!: f64;
  tile!: i64;
}
