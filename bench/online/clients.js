import { setTimeout as sleep } from "node:timers/promises";
import { createGame } from "sprocket2d";
import { config, field } from "./scene.js";
import { addBot, addPlayer, forkServer, keysFor, percentile, slowProxy, termsOf } from "./support.js";

const FRAME = 1000 / 60;
/** TCP and IPv4, with timestamps. */
const PACKET_HEADERS = 52;

/** Runs frames at 60 Hz, and gives the milliseconds of each. */
async function runFrames(game, seconds, beforeFrame) {
  const times = [];
  const start = performance.now();
  for (let frame = 1, last = start; frame <= 60 * seconds; frame++) {
    await sleep(start + frame * FRAME - performance.now());
    beforeFrame(frame);
    const now = performance.now();
    game.frame((now - last) / 1000);
    times.push(performance.now() - (last = now));
  }
  return times;
}

/** One real client among bots, on a line of 150 ms with 30 ms of jitter. */
async function withMatch({ players, bodies }, measure) {
  const server = await forkServer();
  const proxy = await slowProxy(server.url, { delay: 67.5, jitter: 15 });
  const { game, match } = await addPlayer(proxy.url, { players, args: { bodies } });
  const bots = await Promise.all(
    Array.from({ length: players - 1 }, () => addBot(server.url, termsOf(match), match.room)),
  );
  try {
    const keys = keysFor(game, 1);
    await runFrames(game, 3, keys);
    return await measure({ game, match, keys, counts: proxy.counts });
  } finally {
    for (const bot of bots) bot.stop();
    game.destroy();
    await server.stop();
  }
}

export async function measureFrames() {
  const bodies = 2000;
  const offline = await createGame({ config, scene: field, args: { bodies } });
  const plain = (await runFrames(offline, 3, () => {})).slice(60);
  offline.destroy();

  return withMatch({ players: 4, bodies }, async ({ game, match, keys }) => {
    const { firedAt } = game.scenes.stateOf(field);
    const [before, delays, seconds] = [match.stats, [], 15];
    let pressedAt;
    const times = await runFrames(game, seconds, (frame) => {
      keys();
      if (frame % 20 === 10 && pressedAt) delays.push(firedAt[0] - pressedAt);
      if (frame % 20 !== 0) return;
      pressedAt = game.ticks;
      for (const type of ["keydown", "keyup"]) game.dispatch({ type, code: "Space" });
    });
    const { rollbacks, rolledBackTicks, roundTrip } = match.stats;
    return {
      "round trip, ms": roundTrip,
      "median frame offline, ms": percentile(plain, 0.5),
      "median frame, ms": percentile(times, 0.5),
      "99th percentile frame, ms": percentile(times, 0.99),
      "rollbacks a second": (rollbacks - before.rollbacks) / seconds,
      "ticks in a rollback": (rolledBackTicks - before.rolledBackTicks) / (rollbacks - before.rollbacks),
      "ticks until your press shows, median": percentile(delays, 0.5),
      "ticks until your press shows, most": Math.max(...delays),
    };
  });
}

export async function measureBytes() {
  const results = {};
  for (const bodies of [10, 2000]) {
    await withMatch({ players: 8, bodies }, async ({ game, keys, counts }) => {
      const [before, start] = [{ ...counts }, performance.now()];
      await runFrames(game, 6, keys);
      const seconds = (performance.now() - start) / 1000;
      for (const way of ["down", "up"]) {
        const [bytes, writes] = [way, `${way}Writes`].map((name) => (counts[name] - before[name]) / seconds);
        results[`${bodies} bodies, ${way}, bytes a second`] = bytes;
        results[`${bodies} bodies, ${way}, with TCP and IP headers`] = bytes + PACKET_HEADERS * writes;
      }
    });
  }
  return results;
}
