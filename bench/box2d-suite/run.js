// Times Sprocket and box2d3-wasm in turn on Box2D's own benchmarks, in milliseconds of the process's CPU time.
//
// A step includes the scene's own changes to the world, and the first is left out. The mean is that of the fastest
// repeat; the worst step is the slowest once each has been taken at its least over the repeats.

import { parseArgs } from "node:util";
import { otherScenes } from "./others.js";
import { isClearlyWorse, watch } from "./quality.js";
import { scenes as suite } from "./scenes.js";

const SCENES = { ...suite, ...otherScenes };
const INSPECTIONS = 5;
const WARM_UP_STEPS = 30;

const USAGE = `Usage: npm run bench box2d-suite -- [options]
  --scenes a,b   ${Object.keys(SCENES).join(", ")} (default all)
  --steps n      the share of each scene's steps to run; a short run changes the ratios (default 1)
  --repeat n     runs of each engine, in turn (default 1)
  --alone        only Sprocket, with no figures of quality, for tuning
  --json         print JSON instead of text`;

function readOptions() {
  const text = (value) => ({ type: "string", default: value });
  const flag = { type: "boolean" };
  const { values } = parseArgs({
    options: { scenes: text(Object.keys(SCENES).join()), steps: text("1"), repeat: text("1"), alone: flag, json: flag },
  });
  const names = values.scenes.split(",");
  const unknown = names.find((name) => !Object.hasOwn(SCENES, name));
  if (unknown !== undefined) throw new Error(`--scenes has no "${unknown}".`);
  if (!(values.steps > 0 && values.repeat >= 1)) throw new Error("--steps and --repeat must be positive numbers.");
  return { ...values, names };
}

function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

async function play(create, scene, steps, isInspected) {
  const world = isInspected ? watch(await create(scene), scene) : await create(scene);
  const direct = scene.build(world);
  const times = [];
  const phases = {};
  for (let step = 0; step < steps; step++) {
    const start = cpuTime();
    direct?.(step);
    world.step();
    if (step === 0) continue;
    times.push(cpuTime() - start);
    for (const [name, time] of Object.entries(world.profile?.() ?? {}))
      phases[name] = (phases[name] ?? 0) + time / (steps - 1);
    world.glance?.();
    if (isInspected && (steps - 1 - step) % Math.ceil(steps / INSPECTIONS) === 0) world.inspect();
  }
  world.dispose();
  return { times, phases, figures: world.figures, mean: times.reduce((sum, time) => sum + time) / times.length };
}

function digest(runs) {
  const { mean, phases } = runs.reduce((best, run) => (run.mean < best.mean ? run : best));
  const worst = Math.max(...runs[0].times.map((_, step) => Math.min(...runs.map(({ times }) => times[step]))));
  return { mean, worst, phases, figures: runs[0].figures };
}

async function measure(name, engines, options) {
  const scene = SCENES[name];
  const steps = Math.max(2, Math.round(options.steps * scene.steps));
  const runs = engines.map(() => []);
  for (const create of engines) await play(create, scene, Math.min(steps, WARM_UP_STEPS), false);
  for (let round = 0; round < options.repeat; round++) {
    for (const [i, create] of engines.entries())
      runs[i].push(await play(create, scene, steps, round === 0 && !options.alone));
  }
  const [sprocket, box2d] = runs.map(digest);
  if (!box2d) return { name, steps, sprocket, worse: [] };
  const worse = Object.keys(sprocket.figures).filter((figure) =>
    isClearlyWorse(figure, sprocket.figures[figure], box2d.figures[figure] ?? 0),
  );
  return { name, steps, sprocket, box2d, ratio: box2d.mean / sprocket.mean, worse };
}

function print({ name, steps, sprocket, box2d, ratio, worse }) {
  const times = ({ mean, worst }) => `${mean.toFixed(2)} ms (worst ${worst.toFixed(1)})`;
  const short = (value = 0) => Number(value.toPrecision(2));
  console.log(
    `${name}, ${steps} steps: Sprocket ${times(sprocket)}${box2d ? `, Box2D ${times(box2d)}: ${ratio.toFixed(2)}x` : ""}`,
  );
  console.log(
    `  ${Object.entries(sprocket.phases)
      .map(([phase, time]) => `${phase} ${time.toFixed(2)}`)
      .join(", ")}`,
  );
  if (!box2d) return;
  const figures = Object.keys({ ...sprocket.figures, ...box2d.figures }).map(
    (figure) =>
      `${figure} ${short(sprocket.figures[figure])} / ${short(box2d.figures[figure])}${worse.includes(figure) ? " WORSE" : ""}`,
  );
  console.log(`  Sprocket / Box2D: ${figures.join(", ")}`);
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}

// Sprocket's profile reads this clock, and a wall clock means little on a busy machine.
performance.now = cpuTime;

const engines = [];
for (const name of options.alone ? ["sprocket"] : ["sprocket", "box2d"])
  engines.push((await import(`./adapters/${name}.js`)).default);
const results = [];
for (const name of options.names) {
  results.push(await measure(name, engines, options));
  if (!options.json) print(results.at(-1));
}

const ratios = results.filter(({ name, ratio }) => name in suite && ratio).map(({ ratio }) => ratio);
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
if (options.json) console.log(JSON.stringify({ mean, results }, null, 2));
else if (ratios.length > 0)
  console.log(`${mean.toFixed(2)}x box2d3-wasm: the geometric mean of ${ratios.length} of its scenes`);
if (results.some(({ worse }) => worse.length > 0)) process.exitCode = 1;
