import { readdirSync } from "node:fs";
import { fromRoot } from "../paths.js";

/** The pages of docs/ in reading order. One that is not named here goes under "More". */
const CHAPTERS = {
  "Getting started": ["starter", "tutorial", "phaser", "cheat-sheet", "games", "recipes"],
  "A game": ["game", "config", "entities", "time", "input", "resources", "audio", "ui"],
  "The world": ["physics", "characters", "levels", "worlds", "paths"],
  Drawing: ["rendering", "text", "particles", "lighting", "meshes", "shaders"],
  "Saving, rewind and online": ["saving", "saved-games", "replay", "live-editing", "online", "server"],
  "Speed and platforms": ["threads", "kernels", "benchmarks", "browsers", "errors"],
  More: [],
  "The project": ["compatibility", "architecture", "development"],
};

/** Each page's path in the repository, and its chapter. */
export function manualPages() {
  const names = readdirSync(fromRoot("docs")).flatMap((file) => (file.endsWith(".md") ? [file.slice(0, -3)] : []));
  const listed = Object.values(CHAPTERS).flat();
  const chapters = { ...CHAPTERS, More: names.filter((name) => !listed.includes(name)) };
  return [
    { path: "README.md", chapter: "Getting started" },
    ...Object.entries(chapters).flatMap(([chapter, pages]) =>
      pages.filter((name) => names.includes(name)).map((name) => ({ path: `docs/${name}.md`, chapter })),
    ),
    { path: "CHANGELOG.md", chapter: "The project" },
  ];
}
