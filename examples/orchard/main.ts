import { atlas, buildTilemap, createGame, defineScene } from "sprocket2d";

/** Three tiles: a tree's crown, its trunk and a fence. */
const tiles = new OffscreenCanvas(48, 16);
for (const [fillStyle, path] of [
  ["#7a5137", "M22 0h4v16h-4z"],
  ["#2f6b45", "M4 2h8v2h2v3h2v9H0V7h2V4h2zM16 0h16v3h-3v2H19V3h-3z"],
  ["#d9b380", "M32 7h16v2H32zM32 12h16v2H32zM35 4h3v12h-3zM43 4h3v12h-3z"],
]) {
  Object.assign(tiles.getContext("2d")!, { fillStyle }).fill(new Path2D(path));
}

const map = buildTilemap({
  tileWidth: 16,
  tileHeight: 16,
  // A crown stands where its trunk does, a tile lower.
  tileset: { image: tiles, tiles: { 0: { properties: { sortOffset: 16 } } } },
  legend: { "^": 0, "|": 1, "#": 2 },
  layers: [{ name: "things", rows: ["", " ^  ^   ^", " |  | ^ |", "      |", " ## ## ##", ""] }],
});

const scene = defineScene({
  actions: { move: ["WASD", "Arrows"] },
  assets: { map, robot: atlas("assets/atlases/robot.json") },
  setup({ world, assets }) {
    world.setLayer(0, { sort: "y" });
    world.addTilemap({ map: assets.map, layer: 0 }).layer("things").interleaved = true;
    const robot = { animation: assets.robot.clip("idle"), pivot: { x: 0.5, y: 1 } };
    world.addSprites({ ...robot, count: 3, x: [29, 110, 84], y: [53, 59, 76] });
    return world.addSprite({ ...robot, x: 66, y: 42, tint: "#ffd166" });
  },
  tick({ input }, hero) {
    const { x, y } = input.vector("move");
    hero.x += x;
    hero.y += y;
  },
});

export const game = await createGame({
  canvas: document.querySelector("canvas")!,
  config: { window: { width: 160, height: 100 }, graphics: { pixel_art: true, background: "#6aa365" } },
  scene,
});
game.start();
