import { expect } from "chai";
import {
  addNavGrid,
  buildTilemap,
  character,
  circle,
  createGame,
  createWorld,
  defineScene,
  distance,
  syncTest,
} from "sprocket2d";
import { Raster } from "../../../art/raster.js";
import { CELL, cheapest, fits, randomGrid } from "./support.js";

describe("flow fields", () => {
  let world;
  beforeEach(async () => (world = await createWorld()));
  afterEach(() => world.destroy());

  it("know the brute-force cost to the nearest goal from every cell, with a budget too, and after edits", () => {
    let steps = 0;
    for (let seed = 0; seed < 80; seed++) {
      const size = seed % 3 === 0 ? 2 : 1;
      const { grid, costs, anyCell } = randomGrid(world, seed, { walls: 0.25 / size ** 2 });
      const place = ([column, row]) => grid.cellToWorld(column + (size - 1) / 2, row + (size - 1) / 2);
      const fields = [7, Infinity, 40].map((nodesPerStep) => grid.addFlowField({ radius: 4 * size, nodesPerStep }));
      fields.splice(seed % 3, 1)[0].destroy();
      for (let round = 0; round < 2; round++) {
        const [column, row] = anyCell();
        grid.setCell(column, row, (costs[row][column] = costs[row][column] < Infinity ? Infinity : 1));
        const goals = [anyCell(), anyCell()].filter((cell) => fits(costs, ...cell, size));
        for (const field of fields) field.setGoal(goals.map(place));
        for (; !fields.every((field) => field.isReady); steps++) world.step();
        cheapest(costs, goals, { size }).forEach((cells, y) =>
          cells.forEach((cost, x) => {
            for (const field of fits(costs, x, y, size) ? fields : []) {
              const found = field.costFrom(place([x, y]));
              if (found !== cost && !(Math.abs(found - cost) < 1e-4 * cost))
                expect.fail(`${found} for ${cost}, seed ${seed}`);
            }
          }),
        );
      }
      if (seed % 4 > 0) grid.destroy();
    }
    expect(steps).to.be.above(500);
  });

  it("keep leading while they are rebuilt, however often the goal moves", () => {
    const grid = addNavGrid(world, { columns: 40, rows: 40, cellSize: CELL });
    const field = grid.addFlowField({ nodesPerStep: 200 });
    const costs = Array.from({ length: 30 }, (_, step) => {
      field.setGoal({ x: 5 + CELL * step, y: 5 });
      world.step();
      return field.costFrom({ x: 395, y: 5 });
    });
    const ready = costs.findIndex((cost) => cost < Infinity);
    expect(ready).to.be.within(6, 8);
    expect(Math.max(...costs.slice(ready))).to.equal(39);
    expect(costs.at(-1)).to.be.below(30);
  });

  it("reach no farther than maxCost", () => {
    const grid = addNavGrid(world, { columns: 40, rows: 1, cellSize: CELL });
    const field = grid.addFlowField({ goal: { x: 5, y: 5 }, maxCost: 10 });
    const at = (x) => [field.costFrom({ x, y: 5 }), field.directionAt({ x, y: 5 }).x];
    expect([105, 115].flatMap(at)).to.eql([10, -1, Infinity, 0]);
  });

  it("accelerate a body no faster than they are told, and let go of one that is released or destroyed", () => {
    const field = addNavGrid(world, { columns: 400, rows: 1, cellSize: CELL }).addFlowField({
      goal: { x: 3995, y: 5 },
    });
    const [eager, gone] = [0, 0].map(() => world.addBody({ x: 5, y: 5 }));
    for (const body of [eager, gone]) field.steer(body, { speed: 100, acceleration: 60 });
    gone.destroy();
    for (let step = 0; step < 30; step++) world.step();
    const heir = world.addBody({ x: 5, y: 5 });
    field.release(eager);
    world.step();
    expect(eager.vx).to.be.closeTo(30, 0.01);
    expect(heir.vx).to.equal(0);
  });

  it("leave a world that has no grid any more hashing as one that never had any", async () => {
    const other = await createWorld();
    randomGrid(world, 1).grid.destroy();
    expect(world.hash()).to.equal(other.hash());
    other.destroy();
  });
});

describe("a level's grid", () => {
  const image = `data:image/png;base64,${new Raster(48, 16).toPng().toString("base64")}`;
  const map = buildTilemap({
    tileWidth: 16,
    tileHeight: 16,
    tileset: { image, tiles: [{ className: "wall" }, { className: "mud" }, { className: "glass" }] },
    legend: { "#": 0, "~": 1, o: 2 },
    layers: [{ name: "main", rows: ["#########", "#   #   #", "# # o # #", "# #~~~# #", "#########"] }],
  });
  const scene = defineScene({
    assets: { map, walker: character({ width: 10, height: 10, view: "top" }) },
    setup({ world, assets }) {
      const collision = { classes: { wall: "solid", glass: "solid" } };
      const level = world.addTilemap({ map: assets.map, x: 100, y: -50, collision });
      const grid = addNavGrid(world, { level, costs: { mud: 3 }, opaque: { glass: false } });
      const goal = level.cellToWorld(7, 3);
      const field = grid.addFlowField({ goal, radius: 5 });
      const ball = world.addBody({
        ...level.cellToWorld(1, 3),
        shape: circle({ radius: 5 }),
        collidesWith: ["default"],
      });
      const walker = world.addCharacter({ character: assets.walker, ...level.cellToWorld(3, 1) });
      for (const body of [ball, walker]) field.steer(body, { speed: 90 });
      return { level, grid, field, goal, ball, walker };
    },
  });
  let game;
  beforeEach(async () => (game = await createGame({ scene })));
  afterEach(() => game.destroy());

  it("takes walls, costs and sight from the tiles", () => {
    const { grid } = game.scenes.stateOf(scene);
    expect([1, 2, 3].map((row) => Object.values(grid.getCell(4, row)))).to.eql([
      [Infinity, true],
      [Infinity, false],
      [3, false],
    ]);
  });

  it("follows an edit, and a rewind of it", () => {
    const { level, grid, field, goal } = game.scenes.stateOf(scene);
    const start = level.cellToWorld(1, 1);
    const read = () => (game.step(), [grid.findPath(start, goal).status, field.costFrom(start)]);
    const [before, snapshot] = [read(), game.snapshot()];
    level.setTile("main", 4, 3, 0);
    expect(read()).to.eql(["unreachable", Infinity]);
    game.restore(snapshot);
    expect(read()).to.eql(before);
  });

  it("brings a body and a character round the walls, in step with the sync test", () => {
    const { goal, ball, walker } = game.scenes.stateOf(scene);
    syncTest(game);
    const nearest = [Infinity, Infinity];
    for (let tick = 0; tick < 240; tick++) {
      game.step();
      [ball, walker].forEach((body, index) => (nearest[index] = Math.min(nearest[index], distance(body, goal))));
    }
    expect(Math.max(...nearest)).to.be.below(12);
  });
});
