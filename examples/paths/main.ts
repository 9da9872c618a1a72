import { addNavGrid, type Body, box, circle, createGame, defineScene, distance, type NavGrid } from "sprocket2d";
import { type SceneContext, towards, type Vec2 } from "sprocket2d";

const [COLUMNS, ROWS, CELL] = [40, 22, 24];
const SQUARE = box({ width: CELL, height: CELL });
const SCOUT = { radius: 7, speed: 190, sight: 220 };
const ANT = { shape: circle({ radius: 2.5 }), friction: 0, collidesWith: ["default"] };

class Wall {
  constructor(
    private readonly grid: NavGrid,
    private readonly cell: { column: number; row: number },
  ) {}

  setup({ world }: SceneContext): void {
    const { column, row } = this.cell;
    const body = world.addBody({ type: "static", ...this.grid.cellToWorld(column, row), shape: SQUARE });
    world.addSprite({ body, tint: "#3d4670" });
    this.grid.setCell(column, row, Infinity);
  }

  teardown(): void {
    this.grid.setCell(this.cell.column, this.cell.row, 1);
  }
}

class Scout {
  body!: Body;
  route: Vec2[] = [];

  constructor(private readonly grid: NavGrid) {}

  setup({ world }: SceneContext): void {
    this.body = world.addBody({
      ...this.grid.cellToWorld(20, 11),
      shape: circle({ radius: SCOUT.radius }),
      sensor: true,
    });
    world.addSprite({ body: this.body, tint: "#fff", layer: 1 });
  }

  tick({ input, time }: SceneContext): void {
    const { body } = this;
    const goal = { x: input.pointer.worldX, y: input.pointer.worldY };
    this.route = this.grid.findPath(body, goal, { radius: SCOUT.radius }).points;
    const next = this.route.find((point) => distance(body, point) > SCOUT.speed * time.delta) ?? body;
    ({ x: body.vx, y: body.vy } = towards(body, next, SCOUT.speed));
  }
}

const maze = defineScene({
  setup({ world, entities, random }) {
    const grid = addNavGrid(world, { columns: COLUMNS, rows: ROWS, cellSize: CELL, y: 6 });
    const scout = entities.add(new Scout(grid));
    const field = grid.addFlowField({ goal: scout.body });
    for (let row = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++) {
        const isEdge = column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0;
        const isFence = (column % 6 === 0 && row % 7 < 5) || (row % 7 === 0 && random.chance(0.5));
        if (isEdge || isFence) entities.add(new Wall(grid, { column, row }));
        else if (random.chance(0.95)) {
          const body = world.addBody({ ...grid.cellToWorld(column, row), ...ANT });
          world.addSprite({ body, tint: random.pick(["#ff8a4c", "#ffd23f"]) });
          field.steer(body, { speed: random.range(40, 90), acceleration: 500 });
        }
      }
    }
    return { grid, field, scout };
  },
  tick({ world, entities, input }, { grid, field, scout }) {
    field.setGoal(scout.body);
    if (!input.isPressed("MouseLeftClick")) return;
    const point = { x: input.pointer.worldX, y: input.pointer.worldY };
    const cell = grid.worldToCell(point);
    const wall = world
      .overlapPoint(point)
      .map((body) => entities.of(body, Wall))
      .find(Boolean);
    if (wall) entities.remove(wall);
    else if (grid.getCell(cell.column, cell.row).cost === 1) entities.add(new Wall(grid, cell));
  },
  draw({ screen }, { grid, scout }) {
    for (const { column, row } of grid.fieldOfView(scout.body, SCOUT.sight)) {
      const { x, y } = grid.cellToWorld(column, row);
      screen.rect({ x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, color: "#9ad8ff", alpha: 0.18 });
    }
    scout.route.slice(1).forEach((to, index) => {
      const from = scout.route[index];
      screen.line({ x1: from.x, y1: from.y, x2: to.x, y2: to.y, color: "#7be36a", width: 2 });
    });
  },
});

const canvas = document.querySelector("canvas")!;
const config = { window: { width: 960, height: 540 }, graphics: { background: "#12142b" } };
export const game = await createGame({ canvas, config, scene: maze });
game.start();
