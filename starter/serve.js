// `sprocket2d serve`: the server for online play.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Refusal } from "./refusal.js";

export const SERVE_OPTIONS = {
  port: { type: "string" },
  host: { type: "string" },
  origin: { type: "string", multiple: true },
  redis: { type: "string" },
  "public-address": { type: "string" },
  game: { type: "string" },
  "log-level": { type: "string" },
};

/**
 * What a game module exports by default.
 * @param {string} path
 */
async function importGame(path) {
  const module = await import(pathToFileURL(resolve(path))).catch((error) => {
    const advice = /\.[mc]?ts$/.test(path) ? ' To run TypeScript, set NODE_OPTIONS="--import=tsx".' : "";
    throw new Refusal(`${path} could not be imported: ${error.message}.${advice}`);
  });
  if (!module.default?.scene) throw new Refusal(`${path} must export { scene, config, registry } by default.`);
  return module.default;
}

/**
 * Runs until the process is told to stop, and then closes the rooms.
 * @param {Record<string, any>} values The command line's options.
 */
export async function serve({ port = process.env.PORT, host, origin, redis, game, ...values }) {
  const { startServer } = await import("sprocket2d/server");
  const server = await startServer({
    port: /^\d+$/.test(port) ? Number(port) : port,
    host,
    origins: origin?.flatMap((list) => list.split(",")).map((each) => each.trim()),
    redis,
    publicAddress: values["public-address"],
    game: game === undefined ? undefined : await importGame(game),
    logLevel: values["log-level"],
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close().then(() => process.exit()));
  console.log(`Serving matches at ${server.url}`);
}
