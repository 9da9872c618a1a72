// Two threads against one, for Sprocket and for Box2D, on the physics suite's scenes.

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { printHeader, printPhases, printRow } from "../physics/report.js";
import { runInterleaved } from "../physics/runs.js";

const ENGINES = ["sprocket", "sprocket-2threads", "box2d", "box2d-2threads"];
/** A `goal` is the least that two threads should gain, over one of ours and over Box2D's two. */
const CASES = [
  { scene: "pyramid", size: 1, goal: 1.5 },
  { scene: "circles", size: 1, goal: 1.5 },
  { scene: "mixed", size: 1, goal: 1.4 },
  { scene: "swarm", size: 1, goal: 1.4 },
  { scene: "joints", size: 1 },
  // Just above the size from which a step is shared, and below it.
  { scene: "circles", size: 0.31 },
  { scene: "circles", size: 0.11 },
];

const { values } = parseArgs({
  options: { repeat: { type: "string", default: "3" }, goals: { type: "boolean" }, json: { type: "boolean" } },
});
if (!(values.repeat >= 1)) {
  console.error("Usage: npm run bench threads -- [--repeat n] [--goals (only the scenes that have one)] [--json]");
  process.exit(2);
}

function runCase({ scene, size, goal }) {
  const jobs = ENGINES.map((engine) => ({ scene, engine, size }));
  const rows = runInterleaved(jobs, Number(values.repeat));
  const [one, two, box2d, box2dTwo] = rows.map((row) => row.stepMs);
  for (const row of rows) row.speedup = box2d / row.stepMs;
  if (!values.json) rows.forEach(printRow);
  const gains = { overOneThread: one / two, overBox2dOnTwo: box2dTwo / two };
  return { scene, count: rows[0].count, ...gains, goal, rows };
}

function printGains({ scene, count, overOneThread, overBox2dOnTwo, goal }) {
  const gain = (ratio) => `${ratio.toFixed(2)}x${goal ? ` (${ratio >= goal ? "met" : "MISSED"} ${goal})` : ""}`;
  console.log(`${scene}, ${count} bodies: ${gain(overOneThread)} one thread, ${gain(overBox2dOnTwo)} Box2D on two`);
}

if (!values.json) printHeader();
const results = CASES.filter(({ goal }) => goal || !values.goals).map(runCase);
const machine = { node: process.version, cpu: cpus()[0]?.model, cores: cpus().length };
if (values.json) {
  console.log(JSON.stringify({ ...machine, results }, null, 2));
} else {
  printPhases(results.flatMap(({ rows }) => rows));
  console.log("\nSprocket's speed on two threads");
  results.forEach(printGains);
  console.log(`\nNode ${machine.node}, ${machine.cores} cores of ${machine.cpu}`);
}
if (results.some(({ rows }) => rows.some((row) => row.error))) process.exitCode = 1;
