// Each pathfinder is given the same cave and the same rule: eight ways, and no cutting of corners.
// `prepare` is not timed. `find` gives the path's corners or cells, as { x, y }.

import createGraph from "ngraph.graph";
import ngraph from "ngraph.path";
import PF from "pathfinding";

function octile(a, b) {
  const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  return across + down + (Math.SQRT2 - 2) * Math.min(across, down);
}

function pathfindingJs(rock, Finder) {
  const grid = new PF.Grid(rock);
  const nodes = grid.nodes.flat();
  const finder = Finder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile });
  return {
    // Its manual has the grid cloned for each search. Wiping what a search wrote is kinder to it.
    prepare() {
      for (const node of nodes)
        if (node.opened) node.opened = node.closed = node.parent = node.g = node.h = node.f = undefined;
    },
    find: (from, to) => finder.findPath(from.x, from.y, to.x, to.y, grid).map(([x, y]) => ({ x, y })),
  };
}

function ngraphPath(rock, makeFinder) {
  const graph = createGraph();
  const idOf = (x, y) => y * rock.length + x;
  const isFloor = (x, y) => rock[y]?.[x] === 0;
  const eachFloor = (visit) => rock.forEach((row, y) => row.forEach((isRock, x) => isRock || visit(x, y)));
  eachFloor((x, y) => graph.addNode(idOf(x, y), { x, y }));
  eachFloor((x, y) => {
    for (const [toX, toY] of [
      [x + 1, y],
      [x - 1, y + 1],
      [x, y + 1],
      [x + 1, y + 1],
    ]) {
      if (isFloor(toX, toY) && isFloor(x, toY) && isFloor(toX, y)) graph.addLink(idOf(x, y), idOf(toX, toY));
    }
  });
  const between = (a, b) => octile(a.data, b.data);
  const finder = makeFinder(graph, { distance: between, heuristic: between });
  return { find: (from, to) => finder.find(idOf(from.x, from.y), idOf(to.x, to.y)).map(({ data }) => data) };
}

export const peersFor = (rock) => ({
  "PathFinding.js, A*": pathfindingJs(rock, (options) => new PF.AStarFinder(options)),
  "PathFinding.js, jump points": pathfindingJs(rock, PF.JumpPointFinder),
  "ngraph.path, A*": ngraphPath(rock, ngraph.aStar),
  "ngraph.path, NBA*": ngraphPath(rock, ngraph.nba),
});

export const lengthOf = (points) =>
  points.slice(1).reduce((sum, point, index) => sum + octile(point, points[index]), 0);
