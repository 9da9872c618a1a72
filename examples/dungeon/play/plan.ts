// Lays out a floor: a room in each plot of a grid, joined by a winding walk and a few short cuts.

import type { Random, Rect, Vec2 } from "sprocket2d";

const PLOTS = { across: 4, down: 3 };
const PLOT = { width: 20, height: 17 };
const CORRIDOR = 3;

export const COLUMNS = PLOTS.across * PLOT.width;
export const ROWS = PLOTS.down * PLOT.height;

/** In cells. */
export interface Plan {
  /** The party starts in the first, and the last is in the opposite corner. */
  rooms: Rect[];
  isOpen(column: number, row: number): boolean;
}

export const middleOf = ({ x, y, width, height }: Rect): Vec2 => ({ x: x + (width >> 1), y: y + (height >> 1) });

function roomIn(plot: number, random: Random): Rect {
  const [width, height] = [random.integer(11, PLOT.width - 4), random.integer(9, PLOT.height - 4)];
  const x = (plot % PLOTS.across) * PLOT.width + random.integer(2, PLOT.width - width - 2);
  const y = Math.floor(plot / PLOTS.across) * PLOT.height + random.integer(2, PLOT.height - height - 2);
  return { x, y, width, height };
}

export function planFloor(random: Random): Plan {
  const cells = new Uint8Array(COLUMNS * ROWS);
  const carve = ({ x, y, width, height }: Rect, value = 1): void => {
    for (let row = y; row < y + height; row++) cells.fill(value, row * COLUMNS + x, row * COLUMNS + x + width);
  };
  const rooms = Array.from({ length: PLOTS.across * PLOTS.down }, (_, plot) => roomIn(plot, random));
  for (const room of rooms) {
    carve(room);
    // Pillars, for the torches to throw shadows from.
    for (const x of [room.x + 2, room.x + room.width - 3]) {
      for (const y of [room.y + 2, room.y + room.height - 3]) carve({ x, y, width: 1, height: 1 }, 0);
    }
  }

  function join(one: Rect, other: Rect): void {
    const [a, b] = [middleOf(one), middleOf(other)];
    carve({ x: Math.min(a.x, b.x) - 1, y: a.y - 1, width: Math.abs(a.x - b.x) + CORRIDOR, height: CORRIDOR });
    carve({ x: b.x - 1, y: Math.min(a.y, b.y) - 1, width: CORRIDOR, height: Math.abs(a.y - b.y) + CORRIDOR });
  }

  const reached = new Set<number>();
  function walk(plot: number): void {
    reached.add(plot);
    const column = plot % PLOTS.across;
    const sides = [column > 0 ? plot - 1 : -1, column < PLOTS.across - 1 ? plot + 1 : -1];
    for (const next of random.shuffle([...sides, plot - PLOTS.across, plot + PLOTS.across])) {
      if (!rooms[next] || (reached.has(next) && !random.chance(0.15))) continue;
      join(rooms[plot], rooms[next]);
      if (!reached.has(next)) walk(next);
    }
  }
  walk(0);
  return { rooms, isOpen: (column, row) => cells[row * COLUMNS + column] === 1 };
}
