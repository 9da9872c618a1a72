import type { Rect, Vec2 } from "../../common/geometry.js";

/** How a map's cells are laid out. */
export interface MapGrid {
  /** How the cells are laid out. */
  readonly orientation: "orthogonal" | "isometric" | "staggered" | "hexagonal";
  /** How many cells it has across. An infinite map may have tiles outside them. */
  readonly columns: number;
  /** How many cells it has down. */
  readonly rows: number;
  /** Whether tiles may lie outside `columns` and `rows`. */
  readonly infinite: boolean;
  /** The width of the box around one cell. */
  readonly tileWidth: number;
  /** The height of the box around one cell. */
  readonly tileHeight: number;
  /** How the cells of a staggered or hexagonal map interlock. */
  readonly stagger?: {
    /** Whether rows or columns are shifted by half a cell. */
    readonly lines: "rows" | "columns";
    /** Which of them are shifted. */
    readonly shifted: "odd" | "even";
    /** The length of a hexagon's side. */
    readonly side: number;
  };
  /** The way in which an orthogonal map's tiles overlap: later ones are in front. */
  readonly order: "right-down" | "right-up" | "left-down" | "left-up";
}

/** All the cells of a grid, unless it has no end. */
export function areaOf({ infinite, columns, rows }: MapGrid, column = 0, row = 0): Rect | undefined {
  return infinite ? undefined : { x: column, y: row, width: columns, height: rows };
}

/** From one column, and one row, to the next. */
export function stepOf({ orientation, tileWidth, tileHeight, stagger }: MapGrid): Vec2 {
  if (orientation === "isometric") return { x: tileWidth / 2, y: tileHeight / 2 };
  const across = (size: number): number => Math.floor((size - stagger!.side) / 2) + stagger!.side;
  return {
    x: stagger?.lines === "columns" ? across(tileWidth) : tileWidth,
    y: stagger?.lines === "rows" ? across(tileHeight) : tileHeight,
  };
}

/** The center of a cell. */
export function centerOf(grid: MapGrid, column: number, row: number): Vec2 {
  const { tileWidth, tileHeight, stagger } = grid;
  const step = stepOf(grid);
  if (grid.orientation === "isometric")
    return { x: (column - row + grid.rows) * step.x, y: (column + row + 1) * step.y };
  const shift = (lines: string, line: number): number =>
    stagger?.lines === lines && (line & 1) === Number(stagger.shifted === "odd") ? 0.5 : 0;
  return {
    x: (column + shift("rows", row)) * step.x + tileWidth / 2,
    y: (row + shift("columns", column)) * step.y + tileHeight / 2,
  };
}

/** The cell that a point is in. */
export function cellUnder(grid: MapGrid, x: number, y: number): { column: number; row: number } {
  const { tileWidth, tileHeight, stagger } = grid;
  const step = stepOf(grid);
  if (grid.orientation === "isometric") {
    const [across, down] = [x / tileWidth - grid.rows / 2, y / tileHeight];
    return { column: Math.floor(down + across), row: Math.floor(down - across) };
  }
  const guess = { column: Math.floor(x / step.x), row: Math.floor(y / step.y) };
  if (!stagger) return guess;

  // A cell is its box with the corners cut off. This is 1 on the cuts, and less inside.
  const depthIn = ({ column, row }: typeof guess): number => {
    const center = centerOf(grid, column, row);
    const [dx, dy] = [Math.abs(x - center.x) / (tileWidth / 2), Math.abs(y - center.y) / (tileHeight / 2)];
    return stagger.lines === "rows"
      ? Math.max(dx, dy + dx * (1 - stagger.side / tileHeight))
      : Math.max(dy, dx + dy * (1 - stagger.side / tileWidth));
  };
  return [0, 1, 2, 3]
    .map((n) => ({ column: guess.column - (n & 1), row: guess.row - (n >> 1) }))
    .reduce((best, cell) => (depthIn(cell) < depthIn(best) ? cell : best));
}
