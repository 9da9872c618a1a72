// Times saves against Rapier's, and what snapshots and rollbacks cost a whole game.
//
//   node bench/replay/run.js [save] [scenery] [records] [rollback] [--json]

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import R from "@dimforge/rapier2d-simd-compat";
import { box, createGame, createWorld, defineScene, keepHistory, loadWorld, saveWorld } from "sprocket2d";
import { quantile } from "../physics/measure.js";
import { createRapierPile, digPit, WARMUP_TICKS, WORLD } from "./pile.js";

const SAVED_BODIES = 10_000;
const AWAKE_BODIES = 1000;
const STATIC_BODIES = 50_000;
const RECORDS = 20_000;
const ROLLBACK_TICKS = 8;
const SAMPLES = 61;

/**
 * The median time of each action. They take turns, so that a slow moment of the machine's falls on all.
 *
 * @param {{ run(): unknown, after?(): void }[]} actions
 */
async function medians(...actions) {
  const samples = actions.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    for (const [index, { run, after }] of actions.entries()) {
      const start = performance.now();
      await run();
      samples[index].push(performance.now() - start);
      after?.();
    }
  }
  return samples.map((times) => quantile(times, 0.5));
}

async function warmGame(scene) {
  const game = await createGame({ scene: defineScene({ world: WORLD, ...scene }) });
  game.step(WARMUP_TICKS);
  return game;
}

/** What online play does in every tick in which it rolls back. */
const cycleOf = (game) => ({
  run() {
    const snapshot = game.snapshot();
    game.step();
    game.hash();
    game.restore(snapshot);
    snapshot.dispose();
  },
});

/** Each side writes its world to bytes and makes a new world of them. Freeing the old one is left out. */
async function measureSaves() {
  let world = await createWorld(WORLD);
  for (const options of digPit(world, SAVED_BODIES)) world.addBody(options);
  for (let tick = 0; tick < WARMUP_TICKS; tick++) world.step();
  const hash = world.hash();
  let peer = await createRapierPile(SAVED_BODIES);
  const [sprocket, rapier] = [{}, {}];
  let old;
  async function saveOurs() {
    const file = saveWorld(world);
    [old, world, sprocket.bytes] = [world, await loadWorld(file), file.length];
  }
  function saveRapiers() {
    const file = peer.takeSnapshot();
    [old, peer, rapier.bytes] = [peer, R.World.restoreSnapshot(file), file.length];
  }
  [sprocket.ms, rapier.ms] = await medians(
    { run: saveOurs, after: () => old.destroy() },
    { run: saveRapiers, after: () => old.free() },
  );
  if (world.hash() !== hash) throw new Error("A loaded world is in another state.");
  world.destroy();
  peer.free();
  return { bodies: SAVED_BODIES, sprocket, rapier, speedup: rapier.ms / sprocket.ms };
}

/** The scene's state lists every body, the static ones too. */
async function measureScenery() {
  const pileWith = (statics) =>
    warmGame({
      setup({ world }) {
        const bodies = digPit(world, AWAKE_BODIES).map((options) => world.addBody(options));
        const shape = box({ width: 16, height: 16 });
        const walls = Array.from({ length: statics }, (_, index) =>
          world.addBody({ type: "static", x: 20 * (index % 250), y: 200 + 20 * Math.floor(index / 250), shape }),
        );
        for (const body of [...bodies, ...walls]) world.addSprite({ body });
        return { bodies, walls };
      },
      tick: ({ random }, { bodies }) => void (random.pick(bodies).vy -= 100),
    });
  const games = [await pileWith(0), await pileWith(STATIC_BODIES)];
  const [withoutMs, withMs] = await medians(...games.map(cycleOf));
  for (const game of games) game.destroy();
  return { bodies: STATIC_BODIES, withoutMs, withMs, ratio: withMs / withoutMs };
}

/** A tick changes `changing` of the records. */
async function measureRecords(changing) {
  const records = Array.from({ length: RECORDS }, (_, id) => ({ id, kind: "crop", x: id / 3, y: id / 7, growth: 0 }));
  const game = await warmGame({
    setup: () => ({ records }),
    tick({ time }) {
      for (let index = 0; index < changing; index++) records[(time.ticks * changing + index) % RECORDS].growth += 0.25;
    },
  });
  const [ms, cloneMs] = await medians(cycleOf(game), { run: () => structuredClone(records) });
  game.destroy();
  return { records: RECORDS, changing, ms, cloneMs, ratio: ms / cloneMs };
}

class Crate {
  age = 0;

  constructor(options) {
    this.options = options;
  }

  setup({ world }) {
    this.body = world.addBody(this.options);
    world.addSprite({ body: this.body });
    this.options = undefined;
  }

  tick({ time }) {
    this.age += time.delta;
  }
}

/** As online play does it: restore a snapshot 8 ticks old, and run those ticks again from their input frames. */
async function measureRollback() {
  const game = await warmGame({
    setup: ({ world, entities }) => digPit(world, AWAKE_BODIES).map((options) => entities.add(new Crate(options))),
    tick: ({ random }, crates) => void (random.pick(crates).body.vy -= 100),
  });
  const history = keepHistory(game, { keyframeInterval: ROLLBACK_TICKS + 1 });
  let hash;
  const forward = { run: () => game.step(ROLLBACK_TICKS), after: () => (hash = game.hash()) };
  function check() {
    if (game.hash() !== hash) throw new Error("A rollback ended in another state.");
    history.clear();
  }
  const [forwardMs, ms] = await medians(forward, { run: () => history.seek(game.ticks), after: check });
  game.destroy();
  return { bodies: AWAKE_BODIES, ticks: ROLLBACK_TICKS, ms, forwardMs };
}

const ms = (time) => `${time.toFixed(2)} ms`;
const times = (ratio) => `${ratio.toFixed(2)} times`;
const CYCLE = "A snapshot, a tick, a hash and a restore";

/** Each part's way to measure, its goals with whether they are met, and its line of the report. */
const PARTS = {
  save: {
    measure: measureSaves,
    goals: ({ speedup, sprocket, rapier }) => [
      ["save and load at least twice as fast as Rapier", speedup >= 2],
      ["a save no larger than Rapier's", sprocket.bytes <= rapier.bytes],
    ],
    describe({ bodies, speedup, sprocket, rapier }) {
      const [ours, theirs] = [sprocket, rapier].map((side) => `${ms(side.ms)}, ${(side.bytes / 1e6).toFixed(1)} MB`);
      return `Saving and loading a pile of ${bodies} bodies\n  Sprocket ${ours}; Rapier ${theirs}: ${times(speedup)} as fast`;
    },
  },
  scenery: {
    measure: measureScenery,
    goals: ({ ratio }) => [["static bodies at most double a cycle", ratio <= 2]],
    describe: ({ bodies, withoutMs, withMs, ratio }) =>
      `${CYCLE}, of ${AWAKE_BODIES} awake bodies\n  ${ms(withoutMs)}; with ${bodies} static ones ${ms(withMs)}: ${times(ratio)}`,
  },
  records: {
    measure: async () => [await measureRecords(RECORDS / 100), await measureRecords(RECORDS)],
    goals: (runs) =>
      runs.map(({ changing, ratio }) => [`records, ${changing} changing, in half a structuredClone`, ratio <= 0.5]),
    describe(runs) {
      const lineOf = (run) =>
        `  ${run.changing} changing, ${ms(run.ms)}; structuredClone ${ms(run.cloneMs)}: ${times(run.ratio)}`;
      return [`${CYCLE}, of ${RECORDS} records`, ...runs.map(lineOf)].join("\n");
    },
  },
  rollback: {
    measure: measureRollback,
    goals: (rollback) => [["rollback under 4 ms", rollback.ms < 4]],
    describe: (rollback) =>
      `Rolling back ${rollback.ticks} ticks of ${rollback.bodies} bodies and entities\n  ${ms(rollback.ms)}; running them the first time ${ms(rollback.forwardMs)}`,
  },
};

const { values: options, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
const figures = {};
const goals = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  figures[name] = await part.measure();
  goals.push(...part.goals(figures[name]).map(([goal, met]) => ({ goal, met })));
  if (!options.json) console.log(part.describe(figures[name]));
}
const machine = { node: process.version, cpu: cpus()[0]?.model };

if (options.json) {
  console.log(JSON.stringify({ ...machine, ...figures, goals }, null, 2));
} else {
  console.log();
  for (const { goal, met } of goals) console.log(`${met ? "met   " : "MISSED"} ${goal}`);
  console.log(`\nNode ${machine.node}, ${machine.cpu}`);
}
