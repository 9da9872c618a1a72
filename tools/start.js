// npm start [-- --port 8080]
// Installs what is missing, builds the wasm, and serves the site from source, with a match server at /play.

import { parseArgs } from "node:util";
import { buildWasm } from "./build/wasm.js";
import { ensurePackages } from "./setup/packages.js";

const { values } = parseArgs({ options: { port: { type: "string", default: process.env.PORT ?? "auto" } } });

ensurePackages();
await buildWasm();

const { prepareDocs } = await import("./dev/docs.js");
void prepareDocs();

const { default: webpack } = await import("webpack");
const { default: DevServer } = await import("webpack-dev-server");
const { serverConfig, webpackConfig } = await import("./dev/config.js");

const { tsImport } = await import("tsx/esm/api");
const { startServer } = await tsImport("../host/server/index.ts", import.meta.url);
const matches = await startServer({ port: 0 });
const proxy = [{ context: "/play/", target: matches.url, ws: true, pathRewrite: { "^/play": "" } }];

console.log("Compiling the examples");
const compiler = webpack(webpackConfig);
const server = new DevServer({ ...serverConfig, proxy, port: values.port }, compiler);
await server.start();
server.middleware.waitUntilValid(() => {
  console.log(`The gallery is at http://${serverConfig.host}:${server.server.address().port}/`);
  compiler.hooks.done.tap("report", (stats) => stats.hasErrors() || console.log("Compiled"));
});
