// Everything that needs the optional packages is reached from here, so that their absence can be explained.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { LocalDriver, LocalPresence, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { SprocketError } from "../common/errors.js";
import type { Logger } from "../common/logger.js";
import { ROOM_NAME } from "../online/protocol/packets.js";
import { FrontDoor } from "./front-door.js";
import { MAX_PAYLOAD } from "./limits.js";
import { matchRoomFor, type Venue } from "./match-room.js";
import type { ServerOptions } from "./options.js";
import { importPeer } from "./peers.js";

type Sharing = Pick<NonNullable<ConstructorParameters<typeof Server>[0]>, "presence" | "driver">;

/** In milliseconds. */
const REQUEST_TIMEOUT = 10_000;
const REDIS_TIMEOUT = 5000;

/** Gives the port, and the way to close. */
export async function listen(
  { port, host, publicAddress, redis, origins }: ServerOptions & { port: number; host: string },
  venue: Venue,
): Promise<{ port: number; close(): Promise<void> }> {
  const { limits, log, counts } = venue;
  let status = "ok";
  const door = new FrontDoor({ host, origins, limits, health: () => ({ status, ...counts }) });
  const http = createServer({ requestTimeout: REQUEST_TIMEOUT, headersTimeout: REQUEST_TIMEOUT });
  const transport = new WebSocketTransport({
    server: http,
    maxPayload: MAX_PAYLOAD,
    verifyClient: ({ req }: { req: Parameters<FrontDoor["admits"]>[0] }) => door.admits(req),
  });
  const sharing = redis ? await shareThrough(redis) : { presence: new LocalPresence(), driver: new LocalDriver() };
  const server = new Server({
    transport,
    ...sharing,
    publicAddress,
    logger: quiet(log),
    greet: false,
    gracefullyShutdown: false,
  });
  server.define(ROOM_NAME, matchRoomFor(venue)).filterBy(["terms"] as never);

  async function close(): Promise<void> {
    status = "closing";
    await server.gracefullyShutdown(false);
    http.closeAllConnections();
  }
  try {
    await new Promise<void>((resolve, reject) => {
      http.once("error", reject);
      server.listen(port, host, undefined, () => door.guard(http)).then(resolve, reject);
    });
  } catch (cause) {
    await close();
    const problem =
      (cause as { code?: string }).code === "EADDRINUSE" ? "the port is in use" : (cause as Error).message;
    throw new SprocketError("CONNECTION_FAILED", `The server cannot listen on ${host}:${port}: ${problem}.`, { cause });
  }
  return { port: (http.address() as AddressInfo).port, close };
}

async function shareThrough(url: string): Promise<Sharing> {
  const { RedisPresence } = await importPeer(() => import("@colyseus/redis-presence"), "redis");
  const { RedisDriver } = await importPeer(() => import("@colyseus/redis-driver"), "redis");
  const presence = new RedisPresence(url);
  const connections = [presence["pub"], presence["sub"]];
  // Left alone, each would print its error and try again for ever.
  const failure = await new Promise<Error | undefined>((resolve) => {
    for (const connection of connections) connection.on("error", resolve);
    connections[0].once("ready", resolve);
    setTimeout(() => resolve(new Error("there was no answer")), REDIS_TIMEOUT).unref();
  });
  if (!failure) return { presence, driver: new RedisDriver(url) };
  for (const connection of connections) connection.disconnect();
  throw new SprocketError("CONNECTION_FAILED", `Redis cannot be reached: ${failure.message}.`, { cause: failure });
}

/** Colyseus reports each refusal of a client as an error, with its stack. */
function quiet(log: Logger): Record<string, (...parts: unknown[]) => void> {
  const write = (...parts: unknown[]): void => log.debug(parts.join(" "));
  return { trace: write, debug: write, info: write, warn: write, error: write };
}
