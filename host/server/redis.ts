import type { RedisDriver } from "@colyseus/redis-driver";
import type { RedisPresence } from "@colyseus/redis-presence";
import { SprocketError } from "../common/errors.js";
import type { Logger } from "../common/logger.js";
import { importPeer } from "./peers.js";

/** In milliseconds. */
const CONNECT_TIMEOUT = 5000;

/** What processes share their rooms through. */
export interface Redis {
  presence: RedisPresence;
  driver: RedisDriver;
  isReachable(): boolean;
  /** Calls back whenever it has been reached again, perhaps with its data gone. */
  onReturn(callback: () => void): void;
  /** Stops trying to reach it, and forgets what was waiting to be said. */
  abandon(): void;
}

/** Rejects if Redis does not answer now. If it goes away later, the connections wait for it for as long as it takes. */
export async function connectRedis(url: string, log: Logger): Promise<Redis> {
  const { RedisPresence } = await importPeer(() => import("@colyseus/redis-presence"), "redis");
  const { RedisDriver } = await importPeer(() => import("@colyseus/redis-driver"), "redis");
  const [presence, driver] = [new RedisPresence(url), new RedisDriver(url)];
  const main = driver["_client"] as RedisPresence["pub"];
  const connections = [main, presence["pub"], presence["sub"]];

  // Colyseus leaves many commands unawaited, so one that gave up would end the process, and all its matches.
  for (const { options } of connections) Object.assign(options, { maxRetriesPerRequest: null });
  function abandon(): void {
    for (const connection of connections) {
      (connection as unknown as { resetOfflineQueue(): void }).resetOfflineQueue();
      connection.disconnect();
    }
  }

  const failure = await new Promise<Error | undefined>((resolve) => {
    for (const connection of connections) connection.on("error", resolve);
    main.once("ready", resolve);
    setTimeout(() => resolve(new Error("there was no answer")), CONNECT_TIMEOUT).unref();
  });
  if (failure) {
    abandon();
    throw new SprocketError("CONNECTION_FAILED", `Redis cannot be reached: ${failure.message}.`, { cause: failure });
  }

  const reportLoss = (): void =>
    void main.once("reconnecting", () => log.error("Redis is gone. Matches play on, but nobody can join."));
  reportLoss();
  main.on("ready", () => {
    log.info("Redis is back.");
    reportLoss();
  });
  return {
    presence,
    driver,
    isReachable: () => main.status === "ready",
    onReturn: (callback) => void main.on("ready", callback),
    abandon,
  };
}
