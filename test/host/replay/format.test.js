import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect } from "chai";
import fc from "fast-check";
import { defineScene, playReplay, Random, readReplay, recordReplay } from "sprocket2d";
import { FrameCodec } from "../../../host/replay/codec/frame-codec.js";
import { Reader, Writer } from "../../../host/replay/codec/stream.js";
import { createArcade, OUTCOME, play } from "../../compatibility/fixtures/0.1.0/arcade.js";
import { open, rejectionOf } from "../game/helpers.js";

const fileOf = (format, content) => Buffer.concat([Buffer.from("SPRK"), Buffer.of(format), gzipSync(content)]);

const number = fc.oneof(
  fc.integer({ min: -9000, max: 9000 }).map((steps) => steps / 16),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const text = fc.oneof(fc.constantFrom("jump", "\ud800", "x".repeat(300)), fc.string({ unit: "binary" }));
const json = text.map((value) => JSON.stringify(value));
const record = (fields, requiredKeys = Object.keys(fields)) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const numbers = (names) => Object.fromEntries(names.split(" ").map((name) => [name, number]));
const list = (item) => fc.array(item, { maxLength: 3 });
const seat = fc.nat(15);
const pointer = record({
  ...numbers("x y windowX windowY pressX pressY dx dy wheelX wheelY"),
  type: fc.constantFrom("mouse", "pen", "touch"),
  isInside: fc.boolean(),
  isLocked: fc.boolean(),
});
const seatFrame = record(
  {
    seat,
    presence: record({ isPresent: fc.boolean(), brought: json }, ["isPresent"]),
    actions: list(fc.tuple(text, fc.nat(3), number, number)),
    pointer,
    touches: list(record({ ...numbers("id x y windowX windowY"), state: fc.constantFrom("pressed", "held") })),
    view: record(numbers("x y width height")),
    device: fc.constantFrom("keyboard", "touch"),
    captured: fc.option(text),
  },
  ["seat"],
);
const event = fc.oneof(
  record({ type: fc.constant("pointermove"), ...numbers("x y windowX windowY dx dy") }, ["type", "x", "y"]),
  record({ type: fc.constant("textinput"), text }),
);
const answers = list(record({ name: text, json, error: fc.tuple(text, text) }, ["name"]));
const frame = record(
  {
    changes: fc.nat(),
    changeAnswers: answers,
    isPaused: fc.constant(true),
    messages: list(record({ seat, json })),
    events: list(record({ event, reach: fc.nat(5) })),
    seats: list(seatFrame),
    widgets: list(record({ place: fc.nat(5), activations: list(fc.tuple(fc.nat(), text, fc.integer())) })),
    answers,
  },
  [],
);

describe("the binary form of frames", () => {
  it("gives back any run of frames exactly", () => {
    const property = fc.property(fc.array(frame), (frames) => {
      const [writer, writing, reading] = [new Writer(), new FrameCodec(), new FrameCodec()];
      for (const each of frames) writing.code(writer, each);
      const reader = new Reader(writer.bytes());
      expect(frames.map(() => reading.code(reader))).to.eql(frames);
      expect(reader.isAtEnd).to.equal(true);
    });
    fc.assert(property, { seed: 4, numRuns: 150 });
  });
});

describe("a replay file", () => {
  it("holds mouse play at under 1 MB an hour, with each move also heard as an event", async () => {
    const minutes = 5;
    const scene = defineScene({ setup: () => ({ sum: 0 }), onEvent: (_, { x }, state) => void (state.sum += x) });
    const game = await open({ scene });
    const recording = recordReplay(game);
    const random = new Random(1);
    const hand = { windowX: 900, windowY: 500, dx: 0, dy: 0 };
    for (let tick = 0; tick < minutes * 3600; tick++) {
      // A hand that never rests, in a window of 1920 by 1080 that shows 800 by 600.
      hand.windowX += hand.dx = Math.round(0.9 * hand.dx + random.range(-8, 8) + (960 - hand.windowX) / 200);
      hand.windowY += hand.dy = Math.round(0.9 * hand.dy + random.range(-8, 8) + (540 - hand.windowY) / 200);
      const at = { ...hand, x: (hand.windowX - 240) / 1.8, y: hand.windowY / 1.8, pointerType: "mouse", pointerId: 1 };
      game.dispatch({ type: "pointermove", ...at });
      if (tick % 15 === 0)
        game.dispatch({ type: tick % 30 ? "pointerup" : "pointerdown", ...at, dx: undefined, dy: undefined });
      game.step();
    }
    const file = await recording.save();
    expect(file.length * (60 / minutes)).to.be.below(1e6);
    await (await playReplay(await open({ scene }), file)).finish();
  });

  it("ends, with a warning, before a tick that could not be read back", async () => {
    const lines = [];
    const scene = defineScene({ onEvent() {} });
    const game = await open({ scene, logSink: (_, line) => lines.push(line) });
    const recording = recordReplay(game);
    game.step(600);
    game.dispatch({ type: "textinput", text: "a".repeat(2 ** 20) });
    game.step(600);
    const replay = await readReplay(await recording.save());
    expect([replay.ticks, lines.length]).to.eql([600, 1]);
    expect(lines[0]).to.include("The recording ends at tick 600");
    await (await playReplay(game, replay)).finish();
  });

  it("is read or refused with a code, whatever is done to its content", async () => {
    const game = await createArcade();
    const recording = recordReplay(game);
    for (let x = 0; x < 50; x++) (game.dispatch({ type: "pointerdown", x, y: 20 }), game.step());
    const content = gunzipSync((await recording.save()).subarray(5));
    game.destroy();
    const property = fc.asyncProperty(fc.nat(content.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await readReplay(fileOf(2, content.with(at, byte))).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.code).to.equal("INVALID_FILE");
    });
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });

  it("of the first release plays to its outcome, and says that it could not be verified", async () => {
    const lines = [];
    const game = await createArcade({ logSink: (_, line) => lines.push(line) });
    await (await playReplay(game, readFileSync("test/compatibility/fixtures/0.1.0/stored/round.replay"))).finish();
    expect([game.ticks, game.scenes.stateOf(play)]).to.eql([120, OUTCOME]);
    expect(lines.join()).to.include("could not be verified");
    game.destroy();
  });

  it("of format 1 is refused at the first frame that its ticks have no room for", async () => {
    const facts = '"engineVersion":"0.1.0","seed":0,"ticks":10,"tickRate":60,"hashes":[]';
    for (const [frames, cause] of [
      ["[1,{}],[0,{}]", "the frame after tick 1"],
      ["[11,{}]", "input for tick 11"],
      [`[1,{"input":[${"{},".repeat(1e6)}{}]}]`, "more than"],
    ]) {
      const error = await rejectionOf(readReplay(fileOf(1, `{${facts},"frames":[${frames}]}`)));
      expect([error.code, error.message.includes(cause)], error.message).to.eql(["INVALID_FILE", true]);
    }
  });
});
