// The dev server's webpack configuration.

import { extname, join, relative, sep } from "node:path";
import { watch } from "chokidar";
import { ISOLATION_HEADERS } from "../browser/server.js";
import { galleryFiles } from "../gallery/site.js";
import { fromRoot, ROOT } from "../paths.js";
import { serveDocs } from "./docs.js";

const here = (file) => join(import.meta.dirname, file);
const ASSETS = fromRoot("assets");

export const webpackConfig = {
  mode: "development",
  context: ROOT,
  devtool: "cheap-module-source-map",
  entry: { player: [here("asset-client.js"), "./tools/gallery/player.js"] },
  output: { path: fromRoot("build/dev"), filename: "scripts/[name].js", publicPath: "/" },
  resolve: {
    alias: {
      sprocket2d$: fromRoot("host/index.ts"),
      "sprocket2d/inspector$": fromRoot("host/inspector/index.ts"),
      "sprocket2d/online$": fromRoot("host/online/index.ts"),
    },
    extensionAlias: { ".js": [".ts", ".js"] },
  },
  module: {
    rules: [
      {
        test: /\.ts$/,
        oneOf: [
          { include: fromRoot("assembly"), loader: here("as-loader-bridge.js") },
          { test: /\.as\.ts$/, loader: fromRoot("loader/index.js") },
          { test: /\.binary\.ts$/, loader: here("binary-loader.js") },
          { loader: "ts-loader", options: { compilerOptions: { noEmit: false, incremental: false, sourceMap: true } } },
        ],
      },
    ],
  },
  stats: "errors-warnings",
  infrastructureLogging: { level: "warn" },
};

function serveGallery(request, response, next) {
  const path = request.path.slice(1) || "index.html";
  const make = galleryFiles().get(path);
  if (make) response.type(extname(path)).send(make());
  else next();
}

/** Sends each change under assets/ to tools/dev/asset-client.js. */
function announceAssetChanges(server) {
  // A file is read only once the editor has finished writing it.
  const watcher = watch(ASSETS, {
    ignoreInitial: true,
    awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 },
  });
  const announce = (file) => {
    const url = relative(ROOT, file).split(sep).map(encodeURIComponent).join("/");
    server.sendMessage(server.webSocketServer.clients, "asset-changed", url);
  };
  watcher.on("add", announce).on("change", announce);
  server.server.on("close", () => watcher.close());
}

export const serverConfig = {
  host: "127.0.0.1",
  headers: ISOLATION_HEADERS,
  hot: false,
  static: { directory: ASSETS, publicPath: "/assets", watch: false, serveIndex: false },
  // The engine has an overlay of its own for errors at run time.
  client: { logging: "warn", overlay: { errors: true, warnings: false, runtimeErrors: false } },
  setupMiddlewares: (middlewares) => [...middlewares, serveDocs, serveGallery],
  onListening: announceAssetChanges,
};
