import { existsSync, watch } from "node:fs";
import { posix, sep } from "node:path";

/** Milliseconds. An editor may write a file in several goes. */
const SETTLING_TIME = 100;

/**
 * Tells the pages of a dev server of each file that changes in the folders that it serves. A game then reloads that one
 * asset. For HTML or CSS, the page is reloaded whole.
 *
 * @param {import("webpack-dev-server")} server
 */
export function announceFileChanges(server) {
  const timers = new Map();
  const send = (type, data) => server.sendMessage(server.webSocketServer?.clients ?? [], type, data);
  for (const { directory, publicPath } of server.options.static || []) {
    if (!existsSync(directory)) continue;
    const announce = (file) => {
      const path = file.split(sep).map(encodeURIComponent).join("/");
      if (/\.(html|css)$/.test(file)) send("static-changed", file);
      else for (const prefix of publicPath) send("asset-changed", posix.join(prefix, path));
    };
    const watcher = watch(directory, { recursive: true, persistent: false }, (_, file) => {
      if (!file) return;
      clearTimeout(timers.get(file));
      // The build may copy the file too, and the server then gives the build's copy.
      timers.set(file, setTimeout(() => server.middleware.waitUntilValid(() => announce(file)), SETTLING_TIME).unref());
    });
    // A file that is gone before it can be watched is an editor's draft.
    watcher.on("error", () => {});
    server.server.on("close", () => watcher.close());
  }
}
