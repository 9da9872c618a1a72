// Random grids, and searches on them that are too plain to be wrong.

import { addNavGrid, Random } from "sprocket2d";

export const CELL = 10;

/** A grid with its `costs` by row and column. A fifth of its cells are walls, unless `walls` says otherwise. */
export function randomGrid(world, seed, { walls = 0.2, hasMud = seed % 2 === 0, diagonals = true } = {}) {
  const random = new Random(seed);
  const [columns, rows] = [random.integer(1, 24), random.integer(1, 24)];
  const pick = () => (random.chance(walls) ? Infinity : hasMud ? random.pick([1, 1, 1, 2, 7, 100]) : 1);
  const costs = Array.from({ length: rows }, () => Array.from({ length: columns }, pick));
  const grid = addNavGrid(world, { columns, rows, cellSize: CELL, x: -35, y: 20, diagonals });
  grid.fill({ x: 0, y: 0, width: columns, height: rows }, (column, row) => costs[row][column]);
  const anyCell = () => [random.integer(0, columns - 1), random.integer(0, rows - 1)];
  return { grid, costs, random, anyCell };
}

/** Whether a square of `size` cells fits with its top left at a cell. */
export function fits(costs, column, row, size = 1) {
  for (let y = row; y < row + size; y++) {
    for (let x = column; x < column + size; x++) if (!(costs[y]?.[x] < Infinity)) return false;
  }
  return true;
}

/** The cheapest cost from any of `goals` to each cell, by relaxing every step until nothing improves. */
export function cheapest(costs, goals, { size = 1, diagonals = true } = {}) {
  const best = costs.map((row) => row.map(() => Infinity));
  const open = costs.map((cells, row) => cells.map((_, column) => fits(costs, column, row, size)));
  const middle = (size - 1) >> 1;
  for (const [column, row] of goals) best[row][column] = 0;
  for (let isImproving = true; isImproving;) {
    isImproving = false;
    best.forEach((cells, y) =>
      cells.forEach((_, x) => {
        for (let way = 0; way < 9 && open[y][x]; way++) {
          const [toX, toY] = [x + (way % 3) - 1, y + Math.floor(way / 3) - 1];
          const length = Math.hypot(toX - x, toY - y);
          if (!open[toY]?.[toX] || !open[y][toX] || !open[toY][x] || (length > 1 && !diagonals)) continue;
          const total = best[y][x] + (length * (costs[y + middle][x + middle] + costs[toY + middle][toX + middle])) / 2;
          if (total < best[toY][toX] - 1e-9) [best[toY][toX], isImproving] = [total, true];
        }
      }),
    );
  }
  return best;
}

/** Points a twentieth of a cell apart along a path, each with the length, in cells, that it stands for. */
export function* samples(points) {
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const length = Math.hypot(to.x - from.x, to.y - from.y) / CELL;
    const count = Math.ceil(20 * length);
    for (let at = 0.4; at < count; at++) {
      yield {
        x: from.x + ((to.x - from.x) * at) / count,
        y: from.y + ((to.y - from.y) * at) / count,
        length: length / count,
      };
    }
  }
}
