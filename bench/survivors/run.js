// Times tick plus batch in the last wave of Mothlight, headless and on one thread, while a bot plays it.

import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { fromRoot } from "../../tools/paths.js";
import { quantile } from "../physics/measure.js";

const FOES = 20_000;
const GOAL_MS = 4.5;
/** Of the wave, for the swarm to gather. The rest of it is measured. */
const WARMUP_SECONDS = 5;

const outfile = fromRoot("build/bench/survivors.js");
const entryPoints = [fromRoot("bench/survivors/game.js")];
await build({ entryPoints, outfile, bundle: true, format: "esm", external: ["sprocket2d"] });
const { hud, play, startNight, WAVES } = await import(pathToFileURL(outfile));

async function measure() {
  const { game, run, world } = await startNight({
    wave: WAVES.length - 1,
    config: fromRoot("assets/survivors/config.json"),
  });
  const start = run.clock + WARMUP_SECONDS;
  const frames = [];
  const contacts = [];
  await play(game, run, () => {
    // The hero may not die, and ticks spent in a menu do not count.
    run.hero.hearts = run.hero.maxHearts;
    game.draw();
    if (run.phase !== "night") return true;
    if (run.clock < start || game.scenes.stack.at(-1) !== hud) return false;
    const { tickTime, stepTime, drawTime, quads } = game.stats;
    const times = { game: tickTime - stepTime, step: stepTime, batch: drawTime, total: tickTime + drawTime };
    frames.push({ ...times, quads, foes: run.foes.size });
    if (frames.length % 300 === 0) contacts.push(world.contacts().length);
    return false;
  });
  game.destroy();

  const column = (name) => frames.map((frame) => frame[name]);
  const summarize = (values) => ({
    mean: values.reduce((sum, value) => sum + value) / values.length,
    median: quantile(values, 0.5),
    p99: quantile(values, 0.99),
  });
  return {
    frames: frames.length,
    fewestFoes: Math.min(...column("foes")),
    contacts: quantile(contacts, 0.5),
    quads: quantile(column("quads"), 0.5),
    kills: run.kills,
    ms: Object.fromEntries(["game", "step", "batch", "total"].map((name) => [name, summarize(column(name))])),
  };
}

const { values: options } = parseArgs({ options: { json: { type: "boolean" } } });
const result = await measure();
// A big blast can kill more than one tick replaces.
if (result.fewestFoes < 0.99 * FOES) throw new Error(`The swarm fell to ${result.fewestFoes} foes.`);
const goals = [{ goal: `mean tick plus batch under ${GOAL_MS} ms`, met: result.ms.total.mean < GOAL_MS }];
const machine = { node: process.version, cpu: cpus()[0]?.model };

if (options.json) {
  console.log(JSON.stringify({ ...machine, ...result, goals }, null, 2));
} else {
  const { frames, contacts, quads, kills, ms } = result;
  const line = (name, cells) => console.log(name.padEnd(8) + cells.map((cell) => cell.padStart(8)).join(""));
  console.log(
    `${frames} frames with ${FOES} foes: ${contacts} contacts and ${quads} quads in a frame, ${kills} kills\n`,
  );
  line("ms", Object.keys(ms.total));
  for (const [name, figures] of Object.entries(ms))
    line(
      name,
      Object.values(figures).map((time) => time.toFixed(2)),
    );
  for (const { goal, met } of goals) console.log(`\n${met ? "met   " : "MISSED"} ${goal}`);
  console.log(`\nNode ${machine.node}, ${machine.cpu}`);
}
