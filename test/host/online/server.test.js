// The real server, on loopback, with real time.

import { once } from "node:events";
import { request } from "node:http";
import { expect } from "chai";
import { defineScene } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { startServer } from "sprocket2d/server";
import { Client, Protocol } from "@colyseus/sdk";
import { WebSocket } from "ws";
import { encodePackets, PROTOCOL } from "../../../host/online/protocol/packets.js";
import { keyDown, keyUp, open, rejectionOf, settle } from "../game/helpers.js";
import { config, quirks, registry, tally } from "./tally.js";

async function until(isSo) {
  while (!(await isSo())) await settle(20);
}

describe("the server", function () {
  this.timeout(30_000);
  let server;
  const serve = async (options) => (server = await startServer({ port: 0, logLevel: "silent", ...options }));
  const health = async () => (await fetch(`${server.url}/health`)).json();
  afterEach(() => server.close());

  async function join(options) {
    const game = await open({ config, registry, logLevel: "silent" });
    const match = await playOnline(game, { server: server.url, scene: tally, players: 2, ...options });
    const hashes = new Map();
    match.onConfirmed((tick, hash) => hashes.set(tick, hash));
    game.start();
    return { game, match, hashes, state: () => game.scenes.stateOf(tally) };
  }

  it("plays a private match, joined by its code as someone might type it, and closes the room after", async () => {
    await serve();
    expect(server.url).to.match(/^http:\/\/127\.0\.0\.1:\d+$/);
    const ada = await join({ data: "Ada" });
    expect(ada.match.room).to.match(/^[A-Z2-9]{12}$/);
    const bo = await join({ room: ` ${ada.match.room.toLowerCase().replace(/..../, "$&-")} `, data: "Bo" });
    const watcher = await join({ room: `https://example.com/game#room=${ada.match.room}`, localPlayers: 0 });
    (keyDown(bo.game, "Space"), keyUp(bo.game, "Space"));
    await until(() => [ada, bo, watcher].every(({ hashes }) => hashes.has(90)));
    expect([ada, bo, watcher].map(({ match }) => match.player)).to.eql([0, 1, -1]);
    expect([bo.hashes.get(90), watcher.hashes.get(90)]).to.eql([ada.hashes.get(90), ada.hashes.get(90)]);
    expect(watcher.state().presses).to.eql({ "Bo at 1": 1 });
    expect(await health()).to.include({ status: "ok", rooms: 1, clients: 3 });
    await ada.match.leave();
    for (const { game } of [bo, watcher]) game.destroy();
    await until(async () => (await health()).rooms === 0);
  });

  it("pairs those who ask for a quick match at once, and keeps private rooms and other builds apart", async () => {
    await serve();
    const others = [await join(), await join({ quick: true, build: "2" })];
    const quick = await Promise.all(Array.from({ length: 4 }, () => join({ quick: true })));
    const counts = {};
    for (const { match } of [...others, ...quick]) counts[match.room] = (counts[match.room] ?? 0) + 1;
    expect(Object.values(counts).sort()).to.eql([1, 1, 2, 2]);
  });

  it("reconnects a client whose socket is lost to the same seat", async () => {
    await serve();
    const first = await join();
    const second = await join({ room: first.match.room });
    const { matchMaker } = await import("@colyseus/core");
    for (const client of matchMaker.getLocalRoomById(first.match.room).clients) client.ref.terminate();
    await until(() => second.hashes.has(120) && first.hashes.has(120));
    expect([second.match.player, second.hashes.get(120)]).to.eql([1, first.hashes.get(120)]);
  });

  it("says why it refuses, and leaves the game playing offline", async () => {
    await serve({ limits: { rooms: 1, seats: 4 }, authenticate: ({ auth }) => auth === "friend" });
    const auth = "friend";
    const { room } = (await join({ auth, players: 1, build: "1.0" })).match;
    for (const [options, code, words] of [
      [{ room }, "MATCH_REFUSED", "not authenticated"],
      [{ auth, room: "NOSUCHROOM22" }, "MATCH_REFUSED", "no room NOSUCHROOM22"],
      [{ auth, room, build: "1.1" }, "MATCH_REFUSED", /build "1.0".*build "1.1"/],
      [{ auth, room, build: "1.0" }, "MATCH_REFUSED", "seats are taken"],
      [{ auth, players: 5 }, "MATCH_REFUSED", "seats"],
      [{ auth }, "CONNECTION_FAILED", "its 1 rooms"],
      [{ auth, data: "a".repeat(3000) }, "LIMIT_EXCEEDED", "2048"],
      [{ server: "localhost" }, "INVALID_ARGUMENT", "an address"],
    ]) {
      const title = defineScene({});
      const game = await open({ config, scene: title });
      const error = await rejectionOf(playOnline(game, { server: server.url, scene: tally, players: 2, ...options }));
      expect([error.code, error.message.search(words) >= 0], error.message).to.eql([code, true]);
      game.step(3);
      expect([game.ticks, game.scenes.stack]).to.eql([3, [title]]);
    }
  });

  it("answers only pages of its origins, and limits each address behind a proxy", async () => {
    const ask = async (headers, body = "{}") =>
      (
        await fetch(`${server.url}/matchmake/create/match`, {
          method: "POST",
          body,
          headers: { "content-type": "application/json", ...headers },
        })
      ).status;
    // 409 is for the empty request, which has got past the door.
    await serve({ limits: { joinsPerMinute: 2 } });
    expect([await ask({ origin: "https://example.com" }), await ask({ origin: "http://localhost:8080" })]).to.eql([
      403, 409,
    ]);
    expect([await ask({}, " ".repeat(20_000)), await ask({}, "{")]).to.eql([400, 400]);
    const proxied = { "x-forwarded-for": "192.0.2.1" };
    expect([await ask(proxied), await ask(proxied), await ask(proxied), await ask({})]).to.eql([409, 409, 429, 409]);
    await server.close();
    await serve({ origins: ["https://Example.com/"] });
    expect([await ask({ origin: "https://example.com" }), await ask({ origin: "http://localhost:8080" })]).to.eql([
      409, 403,
    ]);
  });

  it("outlives requests with malformed headers, bodies and paths", async () => {
    await serve();
    const player = await join();
    const { room } = player.match;
    const terms = JSON.stringify({ build: "any", seats: 2, tickRate: 60 });
    const good = JSON.stringify({ protocol: PROTOCOL, terms });
    const statusOf = async (path, headers, body) => {
      const asking = request(server.url + path, { method: body === undefined ? "GET" : "POST", headers, agent: false });
      asking.on("upgrade", (response, socket) => (socket.destroy(), asking.emit("response", response))).end(body);
      return (await once(asking, "response"))[0].resume().statusCode;
    };
    const upgrade = { connection: "upgrade", upgrade: "websocket", "sec-websocket-version": 13 };
    upgrade["sec-websocket-key"] = btoa("sixteen letters!");
    for (const [status, ...asked] of [
      [200, "/matchmake/create/match", { host: "a:b@127.0.0.1" }, good],
      [200, "/matchmake/create/match", { "x-forwarded-proto": "[", "content-type": "multipart/form-data" }, good],
      [400, "/matchmake/create/match", {}, "null"],
      [400, "/matchmake/create/match", {}, JSON.stringify({ protocol: PROTOCOL, terms: [terms] })],
      [404, "/matchmake/create/constructor", {}, good],
      [401, "/a/constructor?sessionId=1", upgrade],
      [401, `/a/${room}?sessionId=1`, { ...upgrade, origin: "https://example.com" }],
      [101, `/a/${room}?sessionId=__proto__&reconnectionToken=constructor`, upgrade],
    ]) {
      expect(await statusOf(...asked), JSON.stringify(asked)).to.equal(status);
    }
    const tick = 30 * Math.ceil(player.game.ticks / 30) + 30;
    await until(() => player.hashes.has(tick));
  });

  it("drops a client that skips the handshake, for which it would have to keep all that it sends", async () => {
    await serve();
    const { match } = await join();
    const { build, seats, tickRate } = match.welcome;
    const body = JSON.stringify({ protocol: PROTOCOL, terms: JSON.stringify({ build, seats, tickRate }) });
    const answer = await fetch(`${server.url}/matchmake/joinById/${match.room}`, { method: "POST", body });
    const { processId, sessionId } = await answer.json();
    const socket = new WebSocket(`${server.url}/${processId}/${match.room}?sessionId=${sessionId}`);
    await once(socket, "message");
    const hello = encodePackets([{ type: "hello", text: JSON.stringify({ build, brought: [] }) }]);
    socket.send(Uint8Array.of(Protocol.ROOM_DATA_BYTES, 0, ...hello));
    await once(socket, "close");
  });

  it("drops a client that speaks Colyseus but not the match, or sends too much at once", async () => {
    await serve();
    const player = await join();
    const terms = JSON.stringify({ build: "any", seats: 2, tickRate: 60 });
    for (const say of [(room) => room.send("chat", { a: 1 }), (room) => room.sendBytes(0, new Uint8Array(300_000))]) {
      const room = await new Client(server.url).joinById(player.match.room, { protocol: PROTOCOL, terms });
      room.onMessage(0, () => {});
      say(room);
      await new Promise((resolve) => room.onLeave(resolve));
    }
    await until(() => player.hashes.has(60));
  });

  it("tells clients that it is shutting down, and refuses a second in one process", async () => {
    await serve();
    const { match } = await join();
    expect((await rejectionOf(startServer({ port: 0 }))).code).to.equal("INVALID_STATE");
    const ended = new Promise((resolve) => match.onEnd(resolve));
    await server.close();
    expect([(await ended).code, match.status]).to.eql(["shutdown", "ended"]);
    expect((await rejectionOf(join())).code).to.equal("CONNECTION_FAILED");
  });

  it("says so when its referee cannot start, and keeps no room for it", async () => {
    const lines = [];
    const scene = defineScene({ name: "tally", setup: (_, { level }) => ({ size: level.size }) });
    await serve({ game: { scene }, logLevel: "error", logSink: (_, line) => lines.push(line) });
    expect((await rejectionOf(join({ args: {} }))).message).to.include("The referee's game has failed.");
    expect([lines.join().includes("reading 'size'"), (await health()).rooms]).to.eql([true, 0]);
  });

  it("with a game is the referee: it puts even a lone player right, and has the result", async () => {
    const results = [];
    const onEnd = (game) => results.push(game.scenes.stateOf(tally).presses);
    await serve({ game: { config, registry, scene: tally, onEnd } });
    expect((await rejectionOf(join({ build: "other" }))).message).to.include('"other"');
    const cheat = await join({ data: "Cy" });
    (keyDown(cheat.game, "Space"), keyUp(cheat.game, "Space"));
    quirks.set(cheat.game, (state) => (state.presses.forged = 99));
    await new Promise((resolve) => cheat.match.onDesync(resolve));
    quirks.delete(cheat.game);
    await until(
      () => cheat.game.ticks > 90 && cheat.state()?.presses.forged === undefined && cheat.match.status === "playing",
    );
    await cheat.match.leave();
    await until(() => results.length > 0);
    expect(results).to.eql([{ "Cy at 0": 1 }]);
  });
});
