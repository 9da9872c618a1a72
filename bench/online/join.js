import { setTimeout as sleep } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { startServer } from "sprocket2d/server";
import { addBot, addPlayer, slowProxy, termsOf } from "./support.js";

const BODIES = 5000;
const TEN_MINUTES = 36_000;

/**
 * Two real players and a bot are in the match. To spare the wait, its clock is first wound on by ten minutes, and the two
 * run those ticks at full speed. The server is in this process for that, so it shares a core with all three games.
 */
export async function measureJoin() {
  const server = await startServer({ port: 0, logLevel: "error" });
  const options = { players: 4, args: { bodies: BODIES } };
  const first = await addPlayer(server.url, options);
  const { room } = first.match;
  const players = [first, await addPlayer(server.url, { ...options, room })];
  const bot = await addBot(server.url, termsOf(first.match), room);
  const { relay } = matchMaker.getLocalRoomById(room);

  const start = performance.now();
  while (relay.tick < TEN_MINUTES) {
    relay.startedAt -= 900;
    do {
      await sleep(1);
      for (const { game } of players) game.step();
    } while (players.some(({ game }) => game.ticks < relay.tick - 60));
  }
  const windingTime = performance.now() - start;
  for (const { game } of players) game.start();
  await sleep(3000);

  const proxy = await slowProxy(server.url, { delay: 25, jitter: 0 });
  const joinedAt = performance.now();
  const late = await addPlayer(proxy.url, { ...options, room });
  const joinTime = performance.now() - joinedAt;
  const results = {
    "ticks in the match": late.game.ticks,
    "joining over a 50 ms round trip, s": joinTime / 1000,
    "downloaded, kB": proxy.counts.down / 1000,
    "running every frame instead, s": windingTime / players.length / 1000,
  };
  bot.stop();
  for (const { game } of [...players, late]) game.destroy();
  await server.close();
  return results;
}
