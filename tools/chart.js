// npm run chart
// Draws docs/benchmarks.svg from the tables of docs/benchmarks.md, so that the two cannot disagree.

import { readFileSync, writeFileSync } from "node:fs";
import { fromRoot } from "./paths.js";

/** The sections to draw, and what each is compared with. Their first table has a "Faster by" column. */
const SECTIONS = { "Box2D's benchmarks": "box2d3-wasm", "More physics": "box2d3-wasm", Sprites: "the fastest peer" };
const [WIDTH, LEFT, RIGHT, ROW] = [720, 170, 60, 22];
const [INK, BAR, FAINT] = ["#222", "#5b4bd1", "#d8d8e0"];

function rowsOf(page, section) {
  const [table] = page.split(`\n## ${section}\n`)[1].match(/(^\|.*\n)+/m);
  const [head, , ...rows] = table
    .trim()
    .split("\n")
    .map((line) => line.split("|").map((cell) => cell.trim()));
  const figure = (cells, column) => Number(cells[head.indexOf(column)]?.match(/([\d.]+)×/)?.[1]);
  return rows
    .map((cells) => ({ name: cells[1], speedup: figure(cells, "Faster by") }))
    .filter(({ speedup }) => speedup);
}

const page = readFileSync(fromRoot("docs/benchmarks.md"), "utf8");
const groups = Object.entries(SECTIONS).map(([section, peer]) => ({ section, peer, rows: rowsOf(page, section) }));
const most = Math.max(...groups.flatMap(({ rows }) => rows.map(({ speedup }) => speedup)));
const xOf = (speedup) => Math.round(LEFT + ((WIDTH - LEFT - RIGHT) * speedup) / most);
const text = (x, y, words, more = "") => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
const line = (x, top, bottom, color) => `<path d="M${x} ${top}V${bottom}" stroke="${color}" stroke-width="2"/>`;

const parts = [];
let y = 0;
for (const { section, peer, rows } of groups) {
  parts.push(text(12, (y += 1.5 * ROW), `${section}: times faster than ${peer}`, 'font-weight="bold"'));
  for (const { name, speedup } of rows) {
    y += ROW;
    parts.push(
      text(LEFT - 8, y, name, 'text-anchor="end"'),
      `<rect x="${LEFT}" y="${y - 12}" width="${xOf(speedup) - LEFT}" height="15" fill="${BAR}"/>`,
      line(xOf(1), y - 12, y + 3, FAINT),
      text(xOf(Math.max(speedup, 1)) + 6, y, `${speedup}×`),
    );
  }
}
parts.push(text(12, (y += 1.5 * ROW), "The pale line is the peer's speed."));

writeFileSync(
  fromRoot("docs/benchmarks.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 14}" font-family="sans-serif" font-size="13" fill="${INK}">
<rect width="100%" height="100%" fill="#fff"/>
${parts.join("\n")}
</svg>
`,
);
