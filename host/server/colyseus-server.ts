// Everything that needs the optional packages is reached from here, so that their absence can be explained.

import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { createAuthContext, LocalDriver, LocalPresence, matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { SprocketError } from "../common/errors.js";
import type { Logger } from "../common/logger.js";
import { ROOM_NAME } from "../online/protocol/packets.js";
import { FrontDoor, type Health } from "./front-door.js";
import { MAX_PAYLOAD } from "./limits.js";
import { matchRoomFor, type Venue } from "./match-room.js";
import type { ServerOptions } from "./options.js";
import { connectRedis } from "./redis.js";

/** In milliseconds: how long a request may take to arrive, and Colyseus to clear up once the matches have ended. */
const REQUEST_TIMEOUT = 10_000;
const SHUTDOWN_TIMEOUT = 3000;

/** Gives the port, and the way to close. */
export async function listen(
  { port, host, publicAddress, redis: redisUrl, origins }: ServerOptions & { port: number; host: string },
  venue: Venue,
): Promise<{ port: number; close(): Promise<void> }> {
  const { limits, log, rooms, counts } = venue;
  const redis = redisUrl ? await connectRedis(redisUrl, log) : undefined;
  redis?.onReturn(() => rooms.forEach((room) => room.listAgain()));

  let isClosing = false;
  const health = (): Health => {
    const status = isClosing ? "closing" : redis?.isReachable() === false ? "no-redis" : "ok";
    return { status, rooms: rooms.size, ...counts };
  };
  const door = new FrontDoor({
    host,
    origins,
    limits,
    health,
    reserve: (method, room, request, headers) =>
      matchMaker.controller.invokeMethod(method, room, request, createAuthContext({ headers })),
  });
  const http = createServer({ requestTimeout: REQUEST_TIMEOUT, headersTimeout: REQUEST_TIMEOUT });
  const transport = new WebSocketTransport({
    server: http,
    maxPayload: MAX_PAYLOAD,
    verifyClient: ({ req }: { req: IncomingMessage }) => door.admits(req),
  });
  const server = new Server({
    transport,
    presence: redis?.presence ?? new LocalPresence(),
    driver: redis?.driver ?? new LocalDriver(),
    publicAddress,
    logger: quiet(log),
    greet: false,
    gracefullyShutdown: false,
  });
  server.define(ROOM_NAME, matchRoomFor(venue)).filterBy(["terms"] as never);

  async function close(): Promise<void> {
    isClosing = true;
    // Before Colyseus is told, since it would first wait for Redis.
    await Promise.all([...rooms].map((room) => room.shutDown()));
    const cleared = server.gracefullyShutdown(false).then(() => true);
    if (!(await Promise.race([cleared, sleep(SHUTDOWN_TIMEOUT, false, { ref: false })]))) {
      transport.shutdown();
      redis?.abandon();
    }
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

/** Colyseus reports each refusal of a client as an error, with its stack. */
function quiet(log: Logger): Record<string, (...parts: unknown[]) => void> {
  const write = (...parts: unknown[]): void => log.debug(parts.join(" "));
  return { trace: write, debug: write, info: write, warn: write, error: write };
}
