// What maps and characters cost, headless: drawing is timed up to the finished batch, with no GPU.
//
//   node bench/levels/run.js [--json]

import { cpus } from "node:os";
import { buildTilemap, character, circle, createGame, defineScene } from "sprocket2d";
import { Raster } from "../../art/raster.js";
import { timeCrossings } from "./crossing.js";

const GOALS = { sizeRatio: 1.1, charactersMs: 1, addMs: 50, tickMs: 4 };
const ROUNDS = 15;
const CHARACTERS = 1000;

const image = `data:image/png;base64,${new Raster(64, 16).toPng().toString("base64")}`;
const tiles = [{ solid: true }, { platform: true }, { slope: [0, 1] }, { slope: [1, 0] }].map((properties) => ({
  properties,
}));
const collision = { properties: { solid: "solid", platform: "one-way", slope: (slope) => ({ slope }) } };
const STOREY = [
  "#                                       ",
  "#                                       ",
  "#                 ----                  ",
  "#        /#\\                  /\\        ",
  "#       /###\\           #    /##\\       ",
  "########################################",
];

function mapOf(size) {
  const rows = Array.from(
    { length: size },
    (_, row) => STOREY[row % STOREY.length].repeat(size / 40 + 1).slice(0, size - 1) + "#",
  );
  const legend = { "#": 0, "-": 1, "/": 2, "\\": 3 };
  return buildTilemap({
    tileWidth: 16,
    tileHeight: 16,
    tileset: { image, tiles },
    legend,
    layers: [{ name: "main", rows }],
  });
}

async function start(size, settings) {
  const state = { crowd: [] };
  const scene = defineScene({
    assets: { map: mapOf(size), walker: character({ width: 12, height: 20, ...settings }) },
    world: { gravity: { x: 0, y: 900 } },
    setup({ world, assets, random }) {
      Object.assign(state, { world, level: world.addTilemap({ map: assets.map, collision }) });
      for (let n = 0; settings && n < CHARACTERS; n++) {
        const place = { x: 640 * (n % 5) + random.range(30, 620), y: 96 * (Math.floor(n / 5) % 33) + 14 };
        state.crowd.push(world.addCharacter({ character: assets.walker, ...place, data: random.range(60, 180) }));
      }
    },
  });
  return Object.assign(state, { game: await createGame({ scene, config: { window: { width: 640, height: 480 } } }) });
}

/** Median milliseconds for each of `tasks`, which take turns so that they share any disturbance. */
function time(repeats, ...tasks) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    tasks.map((task) => {
      const began = performance.now();
      for (let n = 0; n < repeats; n++) task(n);
      return (performance.now() - began) / repeats;
    }),
  );
  return tasks.map((_, at) => rounds.map((round) => round[at]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** Everyone runs, turns at walls, and jumps now and then. The time is the whole tick's, steering included. */
async function timeCrowd(settings) {
  const { game, crowd } = await start(200, settings);
  const [ms] = time(100, (tick) => {
    for (let n = 0; n < crowd.length; n++) {
      const walker = crowd[n];
      if (walker.isOnWall && walker.vx === 0) walker.data = -walker.data;
      walker.vx = walker.data;
      if ((tick + n) % 100 === 0 && walker.isGrounded) walker.vy = -260;
    }
    game.step();
  });
  game.destroy();
  return ms;
}

const crossings = await timeCrossings();
const [small, large] = [await start(50), await start(1000)];
const frame =
  ({ game }) =>
  () =>
    game.frame(1 / 60);
const [smallFrameMs, largeFrameMs] = time(1000, frame(small), frame(large));
large.world.addBody({ x: 8000, y: 7990, shape: circle({ radius: 4 }) });
large.game.step();
const [editMs] = time(10, (n) => large.level.setTile("main", 500, 500, n % 2 ? null : 0));
small.game.destroy();
large.game.destroy();
const results = {
  smallFrameMs,
  largeFrameMs,
  sizeRatio: largeFrameMs / smallFrameMs,
  ...crossings,
  editMs,
  boxesMs: await timeCrowd({ shape: "box" }),
  capsulesMs: await timeCrowd({ shape: "capsule" }),
};

if (process.argv.includes("--json")) {
  console.log(JSON.stringify({ cpu: cpus()[0].model, node: process.version, goals: GOALS, results }, null, 2));
} else {
  const row = (value, goal) => ({
    value: +value.toFixed(4),
    goal: goal ? `${value < goal ? "met" : "MISSED"} (${goal})` : "",
  });
  console.table({
    "A frame of a 50 x 50 map, ms": row(smallFrameMs),
    "A frame of a 1000 x 1000 map, ms": row(largeFrameMs),
    "Their ratio": row(results.sizeRatio, GOALS.sizeRatio),
    "Adding a 1000 x 1000 cave, ms": row(results.cave.addMs, GOALS.addMs),
    "Tracing all of it, which adding spares, ms": row(results.cave.traceMs),
    "The first tick of a process, with no map, ms": row(results.bareTickMs),
    "The first tick on the cave, after that, ms": row(results.cave.firstTickMs, GOALS.tickMs),
    "The longest tick of a run across it, ms": row(results.cave.tickMs, GOALS.tickMs),
    "Adding it as a world of 400 sections, ms": row(results.world.addMs, GOALS.addMs),
    "The longest tick of a streamed run, ms": row(results.world.tickMs, GOALS.tickMs),
    "Editing a tile beside a body, ms": row(editMs),
    "A tick of 1,000 boxes, ms": row(results.boxesMs, GOALS.charactersMs),
    "A tick of 1,000 capsules, ms": row(results.capsulesMs, GOALS.charactersMs),
  });
}
