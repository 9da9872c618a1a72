// A one-sprite game as a static host would serve it: bundled, minified and gzipped.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { serve } from "../../tools/browser/server.js";
import { fromRoot } from "../../tools/paths.js";

const game = (name) => join(import.meta.dirname, "games", `${name}.js`);

/** Each draws hero.png at (100, 100) on an 800 x 600 canvas. */
export const GAMES = {
  sprocket: game("sprocket"),
  littlejs: game("littlejs"),
  pixi: game("pixi"),
  phaser: game("phaser"),
};

const PAGE = '<!doctype html><body style="margin: 0"><canvas></canvas><script type="module" src="main.js"></script>';

/** Serves an engine's game. `gzippedBytes()` is the size of the scripts that have been asked for. */
export async function serveGame(engine) {
  const { outputFiles } = await build({
    stdin: { contents: readFileSync(GAMES[engine], "utf8"), resolveDir: import.meta.dirname },
    entryNames: "main",
    outdir: "scripts",
    write: false,
    bundle: true,
    // Pixi imports parts of itself on demand, and is not charged for those that it leaves alone.
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    conditions: ["production"],
  });
  const sent = new Map();
  const scripts = outputFiles.map(({ path, contents }) => {
    const gzipped = gzipSync(contents, { level: 9 });
    const send = (_, response) => {
      sent.set(path, gzipped.length);
      response.type("js").set("Content-Encoding", "gzip").send(gzipped);
    };
    return [`/${basename(path)}`, send];
  });
  const hero = readFileSync(fromRoot("assets/swarm/mite.png"));
  const server = await serve({ "/": PAGE, "/hero.png": hero, ...Object.fromEntries(scripts) });
  return { ...server, gzippedBytes: () => [...sent.values()].reduce((sum, bytes) => sum + bytes, 0) };
}
