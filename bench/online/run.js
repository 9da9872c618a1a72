// npm run bench online [-- --json] [-- --only frames,bytes,join,server] [-- --rooms 200]
// Each case plays through the real server on loopback, in real time unless it says otherwise.

import { parseArgs } from "node:util";
import { measureBytes, measureFrames } from "./clients.js";
import { measureJoin } from "./join.js";
import { measureServer } from "./load.js";

const CASES = { frames: measureFrames, bytes: measureBytes, join: measureJoin, server: measureServer };

const { values } = parseArgs({
  options: { json: { type: "boolean" }, only: { type: "string" }, rooms: { type: "string", default: "200" } },
});
const results = {};
for (const name of values.only?.split(",") ?? Object.keys(CASES)) {
  results[name] = await CASES[name]({ rooms: Number(values.rooms) });
  if (values.json) continue;
  console.log(name);
  for (const [what, figure] of Object.entries(results[name])) console.log(`  ${what.padEnd(52)}${+figure.toFixed(2)}`);
}
if (values.json) console.log(JSON.stringify(results, null, 2));
