// A character flies from corner to corner of a 1000 by 1000 cave: as one map, and as a world that streams around it.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { character, createGame, defineScene, tilemap } from "sprocket2d";
import { Raster } from "../../art/raster.js";
import { makeCave } from "../paths/cave.js";

const [SIZE, SECTION, CELL] = [1000, 50, 16];
/** Pixels a tick, along each axis. */
const STRIDE = 8;
const RADIUS = 600;
const RUNS = 3;

/** Writes the cave, with a tunnel along its diagonal, as "cave.tmj" and as "cave.world". */
function writeFiles(folder) {
  const rock = makeCave(SIZE, 1).map((row, y) => row.map((isRock, x) => (Math.abs(x - y) < 3 ? 0 : isRock)));
  const write = (name, contents) => writeFileSync(join(folder, name), JSON.stringify(contents));
  const cell = { tilewidth: CELL, tileheight: CELL };
  const writeMap = (name, left, top, size) => {
    const data = rock.slice(top, top + size).flatMap((row) => row.slice(left, left + size));
    const layers = [{ type: "tilelayer", name: "rock", width: size, height: size, data }];
    const tilesets = [{ firstgid: 1, name: "sheet", image: "sheet.png", ...cell }];
    write(name, { orientation: "orthogonal", width: size, height: size, ...cell, tilesets, layers });
    return { fileName: name, x: left * CELL, y: top * CELL };
  };
  writeFileSync(join(folder, "sheet.png"), new Raster(256, 256).toPng());
  writeMap("cave.tmj", 0, 0, SIZE);
  const across = SIZE / SECTION;
  const maps = Array.from({ length: across * across }, (_, n) =>
    writeMap(`${n}.tmj`, (n % across) * SECTION, Math.floor(n / across) * SECTION, SECTION),
  );
  write("cave.world", { type: "world", maps });
}

function timeOf(task) {
  const began = performance.now();
  task();
  return performance.now() - began;
}

async function cross(file) {
  const run = {};
  const scene = defineScene({
    assets: { map: tilemap(file), flyer: character({ width: 12, height: 12, view: "top" }) },
    setup({ world, camera, assets }) {
      const options = { map: assets.map, collision: { layers: { rock: "solid" } }, sections: [] };
      run.addMs = timeOf(() => (run.level = world.addTilemap(options)));
      run.flyer = world.addCharacter({ character: assets.flyer, x: CELL, y: CELL, vx: 60 * STRIDE, vy: 60 * STRIDE });
      run.level.stream(run.flyer, RADIUS);
      run.world = world;
      camera.follow(run.flyer);
    },
    tick: () => void run.level.stream(run.flyer, RADIUS),
  });
  const game = await createGame({ scene });
  const ticks = Array.from({ length: ((SIZE - 2) * CELL) / STRIDE }, () => timeOf(() => game.step()));
  if (run.flyer.x < (SIZE - 2) * CELL) throw new Error(`The run ended at ${run.flyer.x}.`);
  // A ray through each row of patches has them all traced.
  const traceMs = timeOf(() => {
    for (let y = 9; y < SIZE * CELL; y += 16 * CELL) run.world.castRayAll({ x: 0, y, dx: SIZE * CELL, dy: 0 });
  });
  game.destroy();
  return { addMs: run.addMs, ticks, traceMs };
}

/**
 * Adding and the first tick are timed in the first run, before any code is warm. All runs do the same work, so a tick's
 * least time is its own, without the machine's pauses.
 */
async function measure(file) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await cross(file));
  const [{ addMs, traceMs, ticks }] = runs;
  const least = ticks.map((_, at) => Math.min(...runs.map((run) => run.ticks[at])));
  return { addMs, traceMs, firstTickMs: ticks[0], tickMs: Math.max(...least) };
}

/** The same first tick with no map, which compiles what every game needs. */
async function timeBareTick() {
  const scene = defineScene({
    assets: { flyer: character({ width: 12, height: 12, view: "top" }) },
    setup: ({ world, assets }) => void world.addCharacter({ character: assets.flyer, vx: 60 }),
  });
  const game = await createGame({ scene });
  const ms = timeOf(() => game.step());
  game.destroy();
  return ms;
}

export async function timeCrossings() {
  const folder = mkdtempSync(join(tmpdir(), "cave-"));
  try {
    writeFiles(folder);
    const bareTickMs = await timeBareTick();
    return {
      bareTickMs,
      cave: await measure(join(folder, "cave.tmj")),
      world: await measure(join(folder, "cave.world")),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
