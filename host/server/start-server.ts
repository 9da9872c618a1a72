import { positive, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { Logger } from "../common/logger.js";
import { checkOptionNames } from "../common/option-names.js";
import { DEFAULT_LIMITS, type ServerLimits } from "./limits.js";
import type { Venue } from "./match-room.js";
import type { ServerOptions } from "./options.js";
import { importPeer } from "./peers.js";
import { buildOfReferee } from "./referee.js";

/** A running server, as {@link startServer} gives it. */
export interface Server {
  /** Its address on this machine, for `playOnline`. */
  readonly url: string;
  /** Tells every client why, ends the rooms, and stops listening. */
  close(): Promise<void>;
}

const OPTIONS = "port host publicAddress redis origins authenticate game limits logLevel logSink";
const DEFAULT_PORT = 2567;

/** Colyseus keeps its matchmaker in a module's variables. */
let isTaken = false;

/** Starts a server for online play. One serves any number of games. A process can run one at a time. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  checkOptionNames(options, OPTIONS.split(" "), "A server");
  const { port = DEFAULT_PORT, host = "127.0.0.1", authenticate, game } = options;
  if (!Number.isInteger(port) || port < 0 || port > 65_535) refuse("port", "a whole number from 0 to 65535", port);
  if (authenticate !== undefined && typeof authenticate !== "function")
    refuse("authenticate", "a function", authenticate);
  if (typeof options.origins === "string") refuse("origins", "a list", options.origins);
  const limits = limitsFrom(options.limits ?? {});
  const origins = options.origins?.map(originOf);
  const publicAddress = options.publicAddress?.replace(/^\w+:\/\/|\/$/g, "");
  if (isTaken) throw new SprocketError("INVALID_STATE", "This process already runs a server. Close that one first.");

  isTaken = true;
  try {
    const log = new Logger(options.logLevel, options.logSink);
    const { listen } = await importPeer(() => import("./colyseus-server.js"), "server");
    const build = game && (await buildOfReferee(game, log));
    const counts = { clients: 0, ticks: 0, lateTicks: 0 };
    const venue: Venue = { limits, log, authenticate, game, build, rooms: new Set(), counts };
    const listening = await listen({ ...options, port, host, origins, publicAddress }, venue);
    if (options.redis && !publicAddress) {
      log.warn("This process has no public address, so clients that ask another process cannot reach its rooms.");
    }
    const hostname = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
    let closing: Promise<void> | undefined;
    const close = (): Promise<void> => (closing ??= listening.close().finally(() => (isTaken = false)));
    return { url: `http://${hostname}:${listening.port}`, close };
  } catch (error) {
    isTaken = false;
    throw error;
  }
}

function limitsFrom(given: Partial<ServerLimits>): ServerLimits {
  checkOptionNames(given, Object.keys(DEFAULT_LIMITS), "A server's limits");
  const limits = { ...DEFAULT_LIMITS };
  for (const [name, value] of Object.entries(given) as [keyof ServerLimits, number][]) {
    if (value !== undefined)
      limits[name] = name === "spectators" && value === 0 ? 0 : positive(value, `limits.${name}`);
  }
  if (limits.seats > DEFAULT_LIMITS.seats) refuse("limits.seats", `${DEFAULT_LIMITS.seats} or less`, limits.seats);
  return limits;
}

/** As a browser writes it, so that a trailing slash or a capital shuts nobody out. */
function originOf(given: string): string {
  if (given === "*") return given;
  const origin = URL.canParse(given) && given.includes("://") ? new URL(given).origin : undefined;
  if (!origin) refuse("An origin", 'an address such as "https://example.com", or "*"', given);
  // An app's own scheme, such as capacitor://localhost, has no origin by the standard, but is sent as it stands.
  return origin === "null" ? given : origin;
}
