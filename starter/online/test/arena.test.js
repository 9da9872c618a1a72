import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { createGame } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { startServer } from "sprocket2d/server";
import { arena, SEATS } from "../src/arena.js";

describe("the arena", () => {
  const games = [];
  let server;

  /** With no canvas a game is headless, and plays online just as in a page. */
  async function join(room) {
    const game = await createGame({ config: "public/config.json", scene: arena });
    games.push(game);
    const match = await playOnline(game, { server: server.url, scene: arena, players: SEATS, room });
    game.start();
    return match;
  }

  before(async () => (server = await startServer({ port: 0, logLevel: "warn" })));

  after(() => {
    for (const game of games) game.destroy();
    return server.close();
  });

  it("shows one player's star on the other's machine", async () => {
    await join((await join()).room);
    games[1].dispatch({ type: "keydown", code: "ArrowRight" });
    const scores = () => games[0].scenes.stateOf(arena).scores;
    while (scores()[1] === 0) await sleep(50);
    expect(scores()[0]).to.equal(0);
  }).timeout(20_000);
});
