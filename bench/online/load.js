import { setTimeout as sleep } from "node:timers/promises";
import { addBot, forkServer } from "./support.js";

const SEATS = 4;
const SECONDS = 15;

/** The server has a process to itself, and all the bots share this one. */
export async function measureServer({ rooms }) {
  const server = await forkServer();
  const terms = { build: "bench", seats: SEATS, tickRate: 60 };
  const bots = [];
  try {
    for (let count = 0; count < rooms; count++) {
      const maker = await addBot(server.url, terms, undefined, { votes: true });
      const guests = Array.from({ length: SEATS - 1 }, () => addBot(server.url, terms, maker.room, { votes: true }));
      bots.push(maker, ...(await Promise.all(guests)));
    }
    await sleep(2000);
    const before = await server.ask("usage");
    await sleep(1000 * SECONDS);
    const after = await server.ask("usage");
    const rise = (name) => after[name] - before[name];
    return {
      rooms: after.rooms,
      "clients still connected": bots.filter(({ isClosed }) => !isClosed).length,
      "ticks a second in a room": (1000 * rise("ticks")) / rise("time") / rooms,
      "ticks under 5 ms late, %": 100 * (1 - rise("lateTicks") / rise("ticks")),
      "the server's share of one core, %": (rise("user") + rise("system")) / rise("time") / 10,
    };
  } finally {
    for (const bot of bots) bot.stop();
    await server.stop();
  }
}
