import { expect } from "chai";
import fc from "fast-check";
import { decodePackets, encodePackets } from "../../../host/online/protocol/packets.js";
import { FrameCodec } from "../../../host/replay/codec/frame-codec.js";
import { Writer } from "../../../host/replay/codec/stream.js";
import { open } from "../game/helpers.js";
import { Room } from "./network.js";
import { config, registry, tally } from "./tally.js";

const hello = (fields) => ({ type: "hello", text: JSON.stringify({ build: "test", brought: ["null"], ...fields }) });

/** A client that says just what a test tells it to. It takes seat 1. */
function connect(room, greeting = [hello(), { type: "ready" }]) {
  const client = { codec: new FrameCodec() };
  const hear = (packet) => packet.type === "closed" && (client.reason = JSON.parse(packet.text));
  const line = room.relay.accept({
    send: (bytes) => [...decodePackets(bytes)].forEach(hear),
    close: () => (client.isClosed = true),
  });
  client.sendBytes = line.receive;
  client.send = (...packets) => line.receive(encodePackets(packets));
  client.input = (frame) => {
    const writer = new Writer();
    client.codec.code(writer, frame);
    client.send({ type: "input", tick: 0, bytes: writer.bytes() });
  };
  client.send(...greeting);
  return client;
}

const times = (count, work) => Array.from({ length: count }, (_, index) => work(index));
const act = (name, x = 1) => ({ seats: [{ seat: 1, actions: [[name, 1, x, 0]] }] });

describe("a client that misbehaves", () => {
  let room, honest;

  beforeEach(async () => {
    room = new Room({ scene: tally, limits: { spectators: 1 } });
    honest = await room.join(await open({ config, registry }), { delay: 20 });
    await room.run(200);
  });

  afterEach("disturbs nobody", async () => {
    await room.run(1000);
    expect([honest.match.status, honest.game.status]).to.eql(["playing", "stopped"]);
    expect(honest.game.ticks).to.be.closeTo(room.relay.tick, 6);
  });

  for (const [what, code, words, misbehave] of [
    [
      "speaks for another's seat",
      "invalid",
      "another's seat",
      (client) => client.input({ seats: [{ seat: 0, device: "touch" }] }),
    ],
    [
      "sends in another's name",
      "invalid",
      "another's seat",
      (client) => client.input({ messages: [{ seat: 0, json: "1" }] }),
    ],
    [
      "claims to have left",
      "invalid",
      "no device",
      (client) => client.input({ seats: [{ seat: 1, presence: { isPresent: false } }] }),
    ],
    ["pauses the match", "invalid", "isPaused", (client) => client.input({ isPaused: true })],
    ["answers for a store", "invalid", "answers", (client) => client.input({ answers: [{ name: "load" }] })],
    ["gives a huge value", "invalid", "no device", (client) => client.input(act("right", 1e300))],
    [
      "sets a widget",
      "invalid",
      "widget",
      (client) => client.input({ widgets: [{ place: 0, activations: [[1, "change", "x"]] }] }),
    ],
    [
      "sends a long message",
      "invalid",
      "too long",
      (client) => client.input({ messages: [{ seat: 1, json: `"${"a".repeat(9000)}"` }] }),
    ],
    ["gives an action a long name", "invalid", "no device", (client) => client.input(act("\0".repeat(20)))],
    [
      "sends many messages at once",
      "limit",
      "One input",
      (client) => client.input({ messages: Array(1000).fill({ seat: 1, json: "1" }) }),
    ],
    ["invents actions", "limit", "256 actions", (client) => times(300, (index) => client.input(act(`a${index}`)))],
    [
      "floods input",
      "limit",
      "too much",
      (client) => times(99, () => client.input({ messages: [{ seat: 1, json: `"${"a".repeat(8000)}"` }] })),
    ],
    ["floods pings", "limit", "too many", (client) => times(2000, () => client.send({ type: "ping", id: 0 }))],
    [
      "votes on the future",
      "invalid",
      "out of turn",
      (client) => client.send({ type: "hash", epoch: 2, tick: 30_000, hash: 1 }),
    ],
    ["talks like the server", "invalid", "out of turn", (client) => client.send({ type: "desync", tick: 1 })],
    ["sends rubbish", "invalid", "could not be read", (client) => client.sendBytes(Uint8Array.of(200, 1, 2))],
  ]) {
    it(`is dropped with the reason if it ${what}`, async () => {
      const client = connect(room);
      misbehave(client);
      expect([client.isClosed, client.reason.code]).to.eql([true, code]);
      expect(client.reason.message).to.include(words);
      await room.run(6000);
      expect(honest.game.input.player(1).isPresent).to.equal(false);
    });
  }

  it("is turned away for a bad hello, a guessed token, silence or want of room", async () => {
    connect(room, [hello({ brought: [] })]);
    const greetings = [
      [hello({ brought: ["{"] })],
      [hello({ token: "guess" })],
      [{ type: "ready" }],
      [],
      [hello({ brought: [] })],
    ];
    const clients = greetings.map((greeting) => connect(room, greeting));
    await room.run(31_000);
    expect(clients.map(({ reason }) => reason.code)).to.eql(["invalid", "expired", "invalid", "invalid", "full"]);
  });

  it("cannot keep its one opponent starting again with false hashes", async () => {
    const client = connect(room);
    let desyncs = 0;
    honest.game.log.level = "silent";
    honest.match.onDesync(() => desyncs++);
    for (let count = 0; count < 30; count++) {
      await room.run(500);
      for (const epoch of [2, 4, 6])
        client.send({ type: "hash", epoch, tick: 30 * Math.floor(room.relay.tick / 30), hash: 1 });
    }
    expect(desyncs).to.equal(1);
  });

  it("may send any bytes at all", async () => {
    const writer = new Writer();
    new FrameCodec().code(writer, { ...act("fire"), messages: [{ seat: 1, json: '"toast"' }], changes: 9 });
    const valid = encodePackets([{ type: "input", tick: 0, bytes: writer.bytes() }]);
    const damaged = fc.tuple(fc.nat(valid.length - 1), fc.nat(255)).map(([at, byte]) => valid.with(at, byte));
    const property = fc.asyncProperty(fc.oneof(fc.uint8Array(), damaged), async (bytes) => {
      const client = connect(room);
      client.sendBytes(bytes);
      client.send({ type: "bye" });
      await room.run(100);
    });
    await fc.assert(property, { seed: 20, numRuns: 300, endOnFailure: true });
  });
});
