import { addNavGrid, buildTilemap, circle, type FlowField, type Level, mask, type NavGrid } from "sprocket2d";
import type { Rect, SceneContext, Vec2 } from "sprocket2d";
import { ASSETS, CHART_LAYERS, COLORS, LAYER } from "../assets.js";
import { Foe, type FoeKind, King } from "./foes.js";
import { Barrel, Belt, Spout } from "./hazards.js";
import type { Party } from "./party.js";
import { COLUMNS, middleOf, type Plan, planFloor, ROWS } from "./plan.js";
import { Chest, Stairs, Torch } from "./props.js";

const SIZE = 16;
const TILE = { floor: 0, cracked: 1, mossy: 2, bones: 3, rock: 4, wall: 5, fog: 6, chartFloor: 7, chartWall: 8 };
const WHOLE = { x: 0, y: 0, width: COLUMNS, height: ROWS };
const SIGHT = 190;
/** Foes give chase when a knight is within this many steps. */
const EARSHOT = 11;
export const MINIMAP = { x: 412, y: 4, width: 64, height: 64 };

const filled = (name: string, id: number): { name: string; rows: number[][] } => ({
  name,
  rows: Array<number[]>(ROWS).fill(Array<number>(COLUMNS).fill(id)),
});

export const VAULT_ASSETS = {
  ...ASSETS,
  map: buildTilemap({
    tileWidth: SIZE,
    tileHeight: SIZE,
    tileset: { image: "tiles.png", tiles: { [TILE.rock]: { className: "wall" }, [TILE.wall]: { className: "wall" } } },
    layers: [filled("ground", TILE.rock), filled("fog", TILE.fog), filled("chart", -1)],
  }),
};
type Context = SceneContext<typeof VAULT_ASSETS>;

/** One generated floor, with all that lives on it, and the fog that hides it. */
export class Vault {
  grid!: NavGrid;
  king!: King;
  stairs!: Stairs;
  private level!: Level;
  private field!: FlowField;

  constructor(private readonly party: Party) {}

  setup(context: Context): void {
    const { world, entities, assets, random } = context;
    const plan = planFloor(random);
    const level = (this.level = world.addTilemap({ map: assets.map, collision: { classes: { wall: "solid" } } }));
    level.fill("ground", WHOLE, (column, row) => {
      if (plan.isOpen(column, row)) return random.chance(0.88) ? TILE.floor : random.integer(TILE.cracked, TILE.bones);
      return plan.isOpen(column, row + 1) ? TILE.wall : TILE.rock;
    });
    level.layer("fog").layer = LAYER.fog;
    level.layer("chart").layer = LAYER.chart;
    this.grid = addNavGrid(world, { level });
    this.field = this.grid.addFlowField({ maxCost: EARSHOT });

    const [first, last] = [plan.rooms[0], plan.rooms.at(-1)!].map((room) => this.place(middleOf(room)));
    for (const room of plan.rooms) this.light(context, plan, room);
    for (const room of plan.rooms.slice(1, -1)) this.furnish(context, plan, room);
    this.stairs = entities.add(new Stairs(this.party, last));
    this.stairs.guard = this.king = entities.add(new King(this.party, this.field, last));
    this.party.start = first;

    const look = { viewport: MINIMAP, zoom: 1 / 8, layers: CHART_LAYERS, background: COLORS.ink, lit: false };
    world
      .addCamera({ ...look, mask: mask({ shape: circle({ radius: MINIMAP.width / 2 }) }) })
      .follow(this.party.middle);
  }

  tick({ time }: Context): void {
    const { standing } = this.party;
    // Foes lose track of a knight who crouches.
    this.field.setGoal(standing.filter(({ stance }) => stance !== "crouched").map(({ body }) => body));
    for (const { body, seat } of standing) if ((time.ticks + seat) % 4 === 0) this.reveal(body);
  }

  private reveal(from: Vec2): void {
    const { level, grid } = this;
    for (const { column, row } of grid.fieldOfView(from, SIGHT)) {
      if (!level.getTile("fog", column, row)) continue;
      level.setTile("fog", column, row, null);
      level.setTile("chart", column, row, grid.getCell(column, row).opaque ? TILE.chartWall : TILE.chartFloor);
    }
  }

  private place({ x, y }: Vec2): Vec2 {
    return this.level.cellToWorld(x, y);
  }

  private light({ entities }: Context, { isOpen }: Plan, { x, y, width }: Rect): void {
    for (const column of [x + 1, x + width - 2]) {
      if (!isOpen(column, y - 1)) entities.add(new Torch(this.party, this.place({ x: column, y: y - 1 })));
    }
  }

  private furnish({ entities, random }: Context, { isOpen }: Plan, room: Rect): void {
    const { party, field } = this;
    const { floor } = party.journey;
    const anywhere = (): Vec2 => {
      const cell = { x: room.x + random.integer(0, room.width - 1), y: room.y + random.integer(0, room.height - 1) };
      const { x, y } = this.place(cell);
      return isOpen(cell.x, cell.y) ? { x: x + random.range(-3, 3), y: y + random.range(-3, 3) } : anywhere();
    };
    const usual = random.pick<FoeKind>(["slime", "slime", "bat", "skeleton"]);
    for (let count = 10 + 10 * floor; count > 0; count--) {
      entities.add(new Foe(party, field, random.chance(0.6) ? usual : "slime", anywhere()));
    }
    for (let count = random.integer(1, 4); count > 0; count--) entities.add(new Barrel(party, anywhere()));
    if (random.chance(0.6)) entities.add(new Chest(party, anywhere()));

    if (random.chance(0.45)) {
      for (const direction of [1, -1] as const) {
        const [x, y] = [SIZE * (room.x + 3), SIZE * (middleOf(room).y + direction)];
        entities.add(new Belt({ x, y, width: SIZE * (room.width - 6), height: SIZE }, direction));
      }
    } else {
      for (const x of [room.x + 3, room.x + room.width - 4]) {
        if (!isOpen(x, room.y - 1)) entities.add(new Spout(party, this.place({ x, y: room.y - 1 })));
      }
    }
  }
}
