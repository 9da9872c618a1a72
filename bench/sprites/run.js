// Draws the same scenes with Sprocket and its peers in headless Chromium.

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { CASES, judge } from "./goals.js";
import { measure, quantile } from "./measure.js";

const USAGE = `Usage: npm run bench sprites -- [options] [filter ...]
  filter      runs the cases whose names contain it: ${CASES.join(", ")}
  --repeat n  interleaved runs of each case; the median of each figure is reported (default 1)
  --cpu-only  only the main thread's time, which is much quicker to measure
  --json      print JSON instead of tables`;
const CPU_FIGURES = ["cpuMs", "cpuP90Ms", "wallMs", "batchMs"];
const OTHER_FIGURES = ["wholeMs", "heapBytes", "drawCalls", "uploadBytes", "lit"];

const options = {
  repeat: { type: "string", default: "1" },
  "cpu-only": { type: "boolean" },
  json: { type: "boolean" },
  help: { type: "boolean" },
};
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = CASES.filter((name) => positionals.length === 0 || positionals.some((filter) => name.includes(filter)));
if (values.help || names.length === 0 || !(values.repeat >= 1)) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

const isCpuOnly = values["cpu-only"];
const figures = isCpuOnly ? CPU_FIGURES : [...CPU_FIGURES, ...OTHER_FIGURES];
const runs = [];
for (let round = 0; round < values.repeat; round++) {
  for (const name of names)
    runs.push(await measure(name, isCpuOnly).catch(({ message }) => ({ name, error: message })));
}

const results = names.map((name) => {
  const own = runs.filter((run) => run.name === name);
  const median = (figure) => [
    figure,
    quantile(
      own.map((run) => run[figure]),
      0.5,
    ),
  ];
  return own.find((run) => run.error) ?? { name, ...Object.fromEntries(figures.map(median)) };
});
const goals = judge(results);
const machine = { chromium: runs.find((run) => run.browser)?.browser, cpu: cpus()[0]?.model };

if (values.json) {
  console.log(JSON.stringify({ ...machine, results, goals }, null, 2));
} else {
  const short = (value) => `${Number.isInteger(value) ? value : Number(value.toPrecision(3))}`;
  const line = (label, cells) => console.log(label.padEnd(26) + cells.map((cell) => cell.padStart(12)).join(""));
  line("case", figures);
  for (const result of results)
    line(result.name, result.error ? [result.error] : figures.map((figure) => short(result[figure])));
  console.log();
  for (const { goal, value, met } of goals) console.log(`${met ? "met   " : "MISSED"} ${goal} (${short(value)})`);
  console.log(`\nChromium ${machine.chromium}, ${machine.cpu}`);
}
if (results.some((result) => result.error)) process.exitCode = 1;
