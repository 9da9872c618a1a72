// sprocket2d/webpack: live editing, under webpack's dev server.

import { join } from "node:path";
import { announceFileChanges } from "./files.js";

const ENGINE = join(import.meta.dirname, "../dist");

/**
 * Under `webpack serve`, a saved source file, picture, sound, map or config goes into the running game, which keeps its
 * state. In a build it does nothing.
 */
export class LiveEditingPlugin {
  /** @param {import("webpack").Compiler} compiler */
  apply({ options }) {
    if (!process.env.WEBPACK_SERVE) return;
    const loader = join(import.meta.dirname, "instrument.js");
    options.module.rules.push({
      test: /\.m?[jt]sx?$/,
      exclude: [/node_modules/, /\.as\.ts$/, ENGINE],
      enforce: "post",
      loader,
    });
    options.optimization.emitOnErrors = false;
    // Otherwise webpack forgets a module that threw, and never runs the edit that mends it.
    options.output.strictModuleErrorHandling = true;

    const given = options.devServer || {};
    options.devServer = {
      ...given,
      hot: true,
      static: unwatched(given.static),
      onListening(server) {
        announceFileChanges(server);
        given.onListening?.(server);
      },
    };
  }
}

/**
 * The dev server's own watcher would reload the page.
 *
 * @param {import("webpack-dev-server").Configuration["static"]} folders
 */
function unwatched(folders = true) {
  if (folders === false) return false;
  return [folders]
    .flat()
    .map((folder) => ({ ...(typeof folder === "string" ? { directory: folder } : folder), watch: false }));
}
