// The benchmark reaches into the package for the protocol, so that most players can be bots that simulate nothing.

import { fork } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createGame, Random } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { dialColyseus } from "../../dist/online/client/colyseus.js";
import { decodePackets, encodePackets } from "../../dist/online/protocol/packets.js";
import { FrameCodec } from "../../dist/replay/codec/frame-codec.js";
import { Writer } from "../../dist/replay/codec/stream.js";
import { config, field } from "./scene.js";

/** A busy player at a keyboard changes a key this often a second. */
export const KEY_CHANGES = 8;

/** @param {number[]} values @param {number} share */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Runs a server in a process of its own. `ask` calls one of server.js's functions. */
export async function forkServer() {
  const child = fork(new URL("server.js", import.meta.url));
  const [url] = await once(child, "message");
  const ask = async (...call) => (child.send(call), (await once(child, "message"))[0]);
  return { url, ask, stop: () => (child.kill(), once(child, "exit")) };
}

/** Passes TCP on, in order, after `delay` milliseconds and up to `jitter` more each way. It counts the bytes. */
export async function slowProxy(url, { delay, jitter }) {
  const random = new Random(1);
  const counts = { up: 0, down: 0, upWrites: 0, downWrites: 0 };
  const pass = (from, to, way) => {
    const queue = [];
    const release = () => {
      to.write(queue.shift().bytes);
      if (queue.length > 0) setTimeout(release, queue[0].due - performance.now());
    };
    from.setNoDelay().on("error", () => {});
    from.on("close", () => to.destroy());
    from.on("data", (bytes) => {
      counts[way] += bytes.length;
      counts[`${way}Writes`]++;
      const wait = delay + random.range(0, jitter);
      if (queue.push({ bytes, due: performance.now() + wait }) === 1) setTimeout(release, wait);
    });
  };
  const proxy = createServer((near) => {
    const far = connect(new URL(url).port, "127.0.0.1");
    pass(near, far, "up");
    pass(far, near, "down");
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${proxy.address().port}`, counts };
}

/** A real client. */
export async function addPlayer(server, options) {
  const game = await createGame({ config });
  return { game, match: await playOnline(game, { server, scene: field, ...options }) };
}

/** Works a real client's keys, at {@link KEY_CHANGES}. Call it once a tick. */
export function keysFor(game, seed) {
  const [random, down] = [new Random(seed), new Set()];
  return () => {
    if (!random.chance(KEY_CHANGES / 60)) return;
    const code = random.pick(["KeyW", "KeyA", "KeyS", "KeyD"]);
    game.dispatch({ type: down.delete(code) || !down.add(code) ? "keyup" : "keydown", code });
  };
}

/**
 * A client that sends all that a real one does, and runs no game. With `votes`, it reports a hash that all bots share.
 * Resolves once it has a seat.
 */
export async function addBot(server, terms, room, { votes = false } = {}) {
  const [codec, random] = [new FrameCodec(), new Random(Math.random())];
  const bot = { tick: 0, isClosed: false };
  const welcomed = resolvers();
  const send = (...packets) => channel.send(encodePackets(packets));
  const receive = (bytes) => {
    for (const packet of decodePackets(bytes)) {
      if (packet.type === "welcome") Object.assign(bot, JSON.parse(packet.text));
      if (packet.type === "start") welcomed.resolve((bot.epoch = packet.epoch));
      if (packet.type !== "frames") continue;
      const tick = packet.tick - (packet.tick % 30);
      if (votes && tick > bot.tick) send({ type: "hash", epoch: bot.epoch, tick, hash: 4e9 });
      bot.tick = packet.tick;
    }
  };
  const channel = await dialColyseus(
    server,
    terms,
    undefined,
    () => "private",
  )(room, { receive, closed: () => (bot.isClosed = true) });
  send({ type: "hello", text: JSON.stringify({ build: terms.build, brought: ["null"] }) });
  await welcomed.promise;
  send({ type: "ready" });

  const changeKey = () => {
    const [x, y] = random.pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [Math.SQRT1_2, Math.SQRT1_2],
      [0, 0],
    ]);
    const writer = new Writer();
    codec.code(writer, { seats: [{ seat: bot.ownSeats[0], actions: [["move", x || y ? 1 : 0, x, y]] }] });
    send({ type: "input", tick: bot.tick, bytes: writer.bytes() });
    timers[0] = setTimeout(changeKey, random.range(0, 2000 / KEY_CHANGES));
  };
  const timers = [setTimeout(changeKey, 100), setInterval(() => send({ type: "ping", id: 0 }), 400)];
  return Object.assign(bot, { stop: () => (timers.forEach(clearTimeout), send({ type: "bye" }), channel.close()) });
}

function resolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

/** What a bot must say to join a real client's room. */
export const termsOf = ({ welcome: { build, seats, tickRate, args } }) => ({ build, seats, tickRate, args });
