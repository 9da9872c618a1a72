import { expect } from "chai";
import { addNavGrid, createWorld, distance, towards } from "sprocket2d";
import { codeOf } from "../render/support.js";
import { CELL, cheapest, fits, randomGrid, samples } from "./support.js";

describe("paths", () => {
  let world;
  beforeEach(async () => (world = await createWorld()));
  afterEach(() => world.destroy());

  /** Calls back with pairs of places where an agent fits, on grids of every kind, and the true cost between them. */
  function forTrips(seeds, check) {
    let reachable = 0;
    for (let seed = 0; seed < seeds; seed++) {
      const [size, diagonals] = [[1, 1, 2, 3][(seed >> 1) % 4], seed % 5 > 0];
      const { grid, costs, anyCell } = randomGrid(world, seed, { walls: 0.25 / size ** 2, diagonals });
      const [start, ...ends] = Array.from({ length: 10 }, anyCell).filter((cell) => fits(costs, ...cell, size));
      const best = start && cheapest(costs, [start], { size, diagonals });
      const place = ([column, row]) => grid.cellToWorld(column + (size - 1) / 2, row + (size - 1) / 2);
      for (const end of ends) {
        const cost = best[end[1]][end[0]];
        if (cost < Infinity) reachable++;
        check({ grid, costs, cost, size, from: place(start), to: place(end), radius: (CELL * (size - 0.2)) / 2, seed });
      }
      grid.destroy();
    }
    expect(reachable).to.be.above(2 * seeds);
  }

  it("cost what a brute-force search finds, for any costs, size of agent and kind of step", () => {
    forTrips(200, ({ grid, from, to, radius, cost, seed }) => {
      const path = grid.findPath(from, to, { radius, smooth: false });
      expect(path.status, `seed ${seed}`).to.equal(cost < Infinity ? "found" : "unreachable");
      if (cost === Infinity) return;
      expect(path.cost, `seed ${seed}`).to.be.closeTo(cost, 1e-4 * cost);
      expect([path.points[0], path.points.at(-1)]).to.eql([from, to]);
    });
  });

  it("keep the whole agent out of the walls when they are smoothed, and cost no more", () => {
    let saved = 0;
    forTrips(120, ({ grid, costs, from, to, radius, cost, size, seed }) => {
      const { points } = grid.findPath(from, to, { radius });
      let paid = 0;
      for (const { x, y, length } of samples(points)) {
        for (const [dx, dy] of [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]))) {
          const { column, row } = grid.worldToCell({ x: x + 0.99 * radius * dx, y: y + 0.99 * radius * dy });
          if (!fits(costs, column, row)) expect.fail(`In a wall at ${x}, ${y} with seed ${seed}`);
        }
        paid += length * grid.getCell(...Object.values(grid.worldToCell({ x, y }))).cost;
      }
      if (size > 1 || cost === Infinity) return;
      expect(paid, `seed ${seed}`).to.be.at.most(1.04 * cost);
      saved += cost - paid;
    });
    expect(saved).to.be.above(10);
  });

  it("bring an agent that searches again after each small move to its goal, from anywhere in a cell", () => {
    for (let seed = 0; seed < 60; seed++) {
      const { grid, anyCell, random } = randomGrid(world, seed, { hasMud: false });
      const goal = grid.cellToWorld(...anyCell());
      const at = grid.cellToWorld(...anyCell().map((index) => index + random.range(-0.45, 0.45)));
      const { status, cost } = grid.findPath(at, goal, { radius: 4 });
      for (let move = 0; status === "found" && distance(at, goal) > 0.5; move++) {
        if (move > 1.2 * CELL * (cost + 2)) expect.fail(`Stuck at ${at.x}, ${at.y} with seed ${seed}`);
        const next = grid.findPath(at, goal, { radius: 4 }).points.find((point) => distance(at, point) > 0.5);
        const { x, y } = towards(at, next, Math.min(distance(at, next), 1));
        Object.assign(at, { x: at.x + x, y: at.y + y });
      }
    }
  });

  it("cross an open field in one line, from the very point to the very point", () => {
    const [from, to] = [
      { x: 3.1, y: 7.7 },
      { x: 4001.3, y: 1703.9 },
    ];
    const grid = addNavGrid(world, { columns: 500, rows: 200, cellSize: CELL });
    expect(grid.findPath(from, to, { radius: 2 }).points).to.eql([from, to]);
  });

  it("end as near as they get to a goal that is walled off, outside the grid or beyond the budget", () => {
    const grid = addNavGrid(world, { columns: 30, rows: 5, cellSize: CELL });
    grid.fill({ x: 20, y: 0, width: 1, height: 5 }, Infinity);
    const endOf = (x, options) => {
      const { status, points } = grid.findPath({ x: 5, y: 25 }, { x, y: 25 }, options);
      return [status, points.at(-1).x];
    };
    expect([endOf(295), endOf(205), endOf(1e12)]).to.eql(Array(3).fill(["unreachable", 195]));
    expect(endOf(155, { maxNodes: 4 })).to.eql(["partial", 45]);
    expect(grid.findPath({ x: -500, y: 1e15 }, { x: 5, y: 5 })).to.eql({ status: "unreachable", points: [], cost: 0 });
  });

  it("let an agent through a gap of just its width, and none wider", () => {
    const grid = addNavGrid(world, { columns: 20, rows: 12, cellSize: CELL });
    grid.fill({ x: 10, y: 0, width: 1, height: 12 }, (_, row) => (row === 5 || row === 6 ? 1 : Infinity));
    const statusFor = (radius) => grid.findPath({ x: 30, y: 30 }, { x: 170, y: 90 }, { radius }).status;
    expect([CELL, CELL + 0.5].map(statusFor)).to.eql(["found", "unreachable"]);
  });

  it("refuse what they cannot do, and leave the grid as it was", () => {
    const grid = addNavGrid(world, { columns: 4, rows: 4, cellSize: CELL });
    const [hash, at] = [world.hash(), { x: 5, y: 5 }];
    const codes = [
      () => addNavGrid(world, { columns: 5000, rows: 5000, cellSize: 1 }),
      () => addNavGrid(world, { columns: 4, rows: 4, cellsize: 1 }),
      () => grid.fill({ x: 0, y: 0, width: 4, height: 4 }, (column) => (column < 3 ? 2 : 0)),
      () => grid.setCell(4, 0, 1),
      () => grid.findPath(at, { x: NaN, y: 0 }),
      () => grid.findPath(at, at, { radius: 81 }),
    ].map(codeOf);
    expect(codes).to.eql(["LIMIT_EXCEEDED", "UNKNOWN_NAME", ...Array(4).fill("INVALID_ARGUMENT")]);
    expect(world.hash()).to.equal(hash);
    grid.destroy();
    expect(codeOf(() => grid.findPath(at, at))).to.equal("DESTROYED");
  });
});

describe("sight", () => {
  let world;
  beforeEach(async () => (world = await createWorld()));
  afterEach(() => world.destroy());

  it("is blocked just when points along the line fall in a wall", () => {
    const tally = [0, 0];
    for (let seed = 0; seed < 300; seed++) {
      const { grid, costs, anyCell, random } = randomGrid(world, seed, { walls: 0.08 });
      const [from, to] = [anyCell(), anyCell()].map((cell) =>
        grid.cellToWorld(...cell.map((n) => n + random.range(-0.4, 0.4))),
      );
      const meetsWall = (margin) =>
        [...samples([from, to])].some(({ x, y }) =>
          [0, 1, 2, 3].some((corner) => {
            const cell = grid.worldToCell({
              x: x + (corner & 1 ? margin : -margin),
              y: y + (corner & 2 ? margin : -margin),
            });
            return !fits(costs, cell.column, cell.row);
          }),
        );
      const isSeen = grid.canSee(from, to);
      expect(isSeen ? !meetsWall(0) : meetsWall(0.6), `seed ${seed}`).to.equal(true);
      tally[Number(isSeen)]++;
    }
    expect(Math.min(...tally)).to.be.above(50);
  });

  it("passes over a pit, stops at a bush, and does not slip between two corners", () => {
    const grid = addNavGrid(world, { columns: 3, rows: 3, cellSize: CELL });
    const isSeen = () => grid.canSee({ x: 5, y: 5 }, { x: 25, y: 25 });
    const seenWith = (cell) => (grid.setCell(1, 1, cell), isSeen());
    expect([{ cost: Infinity, opaque: false }, { cost: 2, opaque: true }, 1].map(seenWith)).to.eql([true, false, true]);
    grid.setCell(1, 0, Infinity);
    grid.setCell(0, 1, Infinity);
    expect(isSeen()).to.equal(false);
  });

  it("has a field of view that is mutual, and holds every cell with a clear line", () => {
    for (let seed = 0; seed < 40; seed++) {
      const { grid, costs, anyCell } = randomGrid(world, seed, { walls: 0.12 });
      const sees = (a, b) =>
        grid.fieldOfView(grid.cellToWorld(...a), Infinity).some(({ column, row }) => column === b[0] && row === b[1]);
      for (let pair = 0; pair < 15; pair++) {
        const [a, b] = [anyCell(), anyCell()];
        if (!fits(costs, ...a) || !fits(costs, ...b)) continue;
        expect(sees(a, b), `seed ${seed}`).to.equal(sees(b, a));
        if (grid.canSee(grid.cellToWorld(...a), grid.cellToWorld(...b)))
          expect(sees(a, b), `seed ${seed}`).to.equal(true);
      }
    }
  });

  it("shows a disc in the open, and a wall but nothing behind it", () => {
    const grid = addNavGrid(world, { columns: 21, rows: 21, cellSize: CELL });
    const view = () => grid.fieldOfView({ x: 105, y: 105 }, 5 * CELL);
    // Gauss's count of the lattice points within a radius of 5.
    expect(view().length).to.equal(81);
    grid.fill({ x: 12, y: 0, width: 1, height: 21 }, Infinity);
    expect(Math.max(...view().map(({ column }) => column))).to.equal(12);
  });
});
