import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { manifest, packEngine } from "./engine.js";
import { packageNameOf, titleOf } from "./names.js";
import { Refusal } from "./refusal.js";

const TEMPLATE = join(import.meta.dirname, "template");
/** What an online game has in place of the template's code, and besides it. */
const ONLINE = join(import.meta.dirname, "online");
const SERVER_PACKAGES = ["@colyseus/core", "@colyseus/schema", "@colyseus/ws-transport", "express"];
const TEMPLATE_TITLE = "My Game";

/** A game gets the versions of these that the engine is tested with. */
const TOOLS = ["chai", "mocha", "ts-loader", "tsx", "typescript", "webpack", "webpack-cli", "webpack-dev-server"];

/** The files that hold the title, and how each writes it. */
const TITLED = {
  "README.md": (title) => title,
  "public/config.json": (title) => JSON.stringify(title).slice(1, -1),
  "public/index.html": (title) => title.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};

function checkIsFree(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new Refusal(`${path} is a file. Name a new or empty folder.`);
  const [first] = readdirSync(path);
  if (first) throw new Refusal(`${path} is not empty: it holds "${first}". Name a new or empty folder.`);
}

const gameManifest = (name, tarball) => ({
  name,
  private: true,
  type: "module",
  scripts: {
    start: "webpack serve --mode=development",
    test: 'mocha --import=tsx "test/**/*.test.js"',
    build: "webpack --mode=production",
  },
  dependencies: { [manifest.name]: `file:${tarball}` },
  devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, manifest.devDependencies[tool]])),
});

function withServer(game) {
  const packages = SERVER_PACKAGES.map((name) => [name, manifest.devDependencies[name]]);
  return {
    ...game,
    scripts: { ...game.scripts, start: `${game.scripts.start} --config=webpack.start.js`, serve: "sprocket2d serve" },
    dependencies: { ...Object.fromEntries(packages), ...game.dependencies },
  };
}

/** Writes a new game into `folder`, and gives its title and absolute path. */
export function createProject(folder, { online = false } = {}) {
  const path = resolve(folder);
  checkIsFree(path);
  // Before anything is written, so that a failure leaves no half of a game.
  const engine = packEngine();

  cpSync(TEMPLATE, path, { recursive: true });
  if (online) {
    for (const name of ["src", "test"]) rmSync(join(path, name), { recursive: true });
    cpSync(ONLINE, path, { recursive: true });
  }
  // npm leaves files named .gitignore out of a package.
  renameSync(join(path, "gitignore"), join(path, ".gitignore"));

  const title = titleOf(basename(path));
  for (const [name, escape] of Object.entries(TITLED)) {
    const text = readFileSync(join(path, name), "utf8").replace(TEMPLATE_TITLE, () => escape(title));
    writeFileSync(join(path, name), text);
  }

  const tarball = `vendor/${engine.name}`;
  mkdirSync(join(path, "vendor"));
  writeFileSync(join(path, tarball), engine.bytes);
  const game = gameManifest(packageNameOf(basename(path)), tarball);
  writeFileSync(join(path, "package.json"), `${JSON.stringify(online ? withServer(game) : game, null, 2)}\n`);
  return { title, path };
}
