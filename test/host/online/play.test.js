import { expect } from "chai";
import { button, createStore, defineAsset, defineScene, playReplay } from "sprocket2d";
import { rehearse } from "../../../host/game/rehearse.ts";
import { CHUNK_TICKS } from "../../../host/replay/file/reel.ts";
import { keyDown, keyUp, memoryStorage, open, silence } from "../game/helpers.js";
import { Room, TICK } from "./network.js";
import { config, quirks, registry, tally } from "./tally.js";

const gameFor = (options) => open({ config, registry, logLevel: "silent", ...options });
const press = (game, code = "Space") => (keyDown(game, code), keyUp(game, code));
const presenceAt = ({ game }) => game.input.players.map(({ isPresent }) => isPresent);
const stateAt = ({ game }) => game.scenes.stateOf(tally);

/** A room with a machine on each of the lines given. */
async function roomWith(lines, options) {
  const room = new Room({ scene: tally, ...options });
  for (const line of lines) await room.join(await gameFor(), line);
  await room.run(1500);
  return [room, ...room.machines];
}

function expectAgreement(...machines) {
  const last = Math.min(...machines.map(({ hashes }) => Math.max(...hashes.keys())));
  expect(new Set(machines.map(({ hashes }) => hashes.get(last))).size, `hashes at tick ${last}`).to.equal(1);
  expect(last).to.be.above(machines[0].line.room.relay.tick - 90);
}

describe("a match", () => {
  it("seats players in order, with what they bring, and frees the seats of those who leave", async () => {
    const [room, ada, twins, watcher] = await roomWith([{ data: "<b>Ada" }, { players: 2 }, { players: 0 }]);
    expect([ada, twins, watcher].map(({ match }) => match.localPlayers)).to.eql([[0], [1, 2], []]);
    expect([presenceAt(watcher), watcher.game.input.player(0).data]).to.eql([[true, true, true, false], "<b>Ada"]);
    press(twins.game, "Enter");
    await room.run(500);
    expect(stateAt(ada).presses).to.eql({ "null at 2": 1 });
    expect((await room.join(await gameFor(), { players: 2 })).error.message).to.include("4 seats are taken");
    await twins.match.leave();
    await room.run(500);
    expect([presenceAt(ada), twins.game.input.players.length]).to.eql([[true, false, false, false], 2]);
  });

  it("hears nothing from a player, even in a guess, before it knows what they brought", async () => {
    const heard = new Set();
    const loads = [];
    const scene = defineScene({
      assets: { slow: defineAsset({ kind: "slow", load: () => new Promise((resolve) => loads.push(resolve)) }) },
      onEvent: ({ input }, { player }) => void heard.add(`message from ${input.player(player).data}`),
      tick: ({ input }) => input.players.forEach((each) => each.isPressed("fire") && heard.add(`shot by ${each.data}`)),
    });
    const room = new Room({ scene });
    const runWhileLoading = () => room.time.run(1500, () => {});
    // Bo has measured the line by the end of the load, and all that Bo then says arrives in one tick.
    for (const data of ["Ada", "Bo"]) {
      const machine = room.add(await gameFor(), { data, delay: 50 });
      await runWhileLoading();
      machine.line.stall(500);
      machine.beforeFrame = () => {
        if (data === "Bo") (machine.game.send("Hello"), press(machine.game));
        machine.beforeFrame = undefined;
      };
      loads.pop()({});
      await runWhileLoading();
    }
    expect([...heard].sort()).to.eql(["message from Bo", "shot by Bo"]);
  });

  it("refuses another build by name", async () => {
    const [room] = await roomWith([{}]);
    const { error } = await room.join(await gameFor(), { build: "beta 2" });
    expect([error.code, error.message]).to.eql(["MATCH_REFUSED", "The room plays test, but this is beta 2."]);
  });

  it("shows your own press within three ticks on a slow line, and keeps every clock in step", async () => {
    const lines = [0.995, 1, 1.005].map((drift) => ({ delay: 75, jitter: () => 15, drift }));
    const [room, ...machines] = await roomWith(lines);
    await room.run(20_000);
    for (const [seat, machine] of machines.entries()) {
      const { ticks } = machine.game;
      press(machine.game);
      let shownAt;
      quirks.set(machine.game, (state, game) => state.presses[`null at ${seat}`] && (shownAt ??= game.ticks));
      await room.run(5 * TICK);
      expect(shownAt - ticks).to.be.at.most(3);
    }
    const ticks = machines.map(({ game }) => game.ticks);
    expect(Math.max(...ticks) - Math.min(...ticks)).to.be.at.most(2);
  });

  it("never makes the others wait for a stalled player, whose presses all arrive", async () => {
    const [room, good, bad] = await roomWith([{ delay: 10 }, { delay: 10 }]);
    const { ticks } = good.game;
    bad.line.stall(3000);
    for (let count = 0; count < 20; count++) (press(bad.game), await room.run(100));
    expect(good.game.ticks - ticks).to.be.closeTo(120, 2);
    await room.run(2500);
    expect(stateAt(good).presses).to.eql({ "null at 1": 20 });
    expectAgreement(good, bad);
  });

  it("keeps a seat through a silent cut, lets go of its keys meanwhile, and gives it up after 30 s", async () => {
    const [room, other, cut] = await roomWith([{ delay: 10 }, { delay: 10 }]);
    const isHeld = () => other.game.input.player(1).isDown("right");
    keyDown(cut.game, "KeyD");
    await room.run(300);
    cut.line.cut(6000, { silently: true });
    await room.run(5000);
    expect(cut.match.status).to.equal("reconnecting");
    await room.run(3000);
    expect([cut.match.status, cut.match.player, isHeld()]).to.eql(["playing", 1, true]);
    expectAgreement(other, cut);

    cut.line.cut(60_000);
    await room.run(29_000);
    expect([isHeld(), presenceAt(other)[1]]).to.eql([false, true]);
    await room.run(2000);
    expect([presenceAt(other)[1], cut.end.code]).to.eql([false, "connection"]);
  });

  it("corrects a wrong guess that it learns of only after it has predicted as far as it may", async () => {
    const [room, stalled, other] = await roomWith([{ delay: 10 }, { delay: 10 }]);
    stalled.line.stall(2000);
    press(other.game);
    await room.run(1900);
    expect([stalled.match.stats.predictedTicks, stateAt(stalled).presses]).to.eql([40, {}]);
    await room.run(1500);
    expect(stateAt(stalled).presses).to.eql({ "null at 1": 1 });
    expectAgreement(stalled, other);
  });

  it("empties a seat at the same tick on every machine, however far each has predicted", async () => {
    const [room, leaver, ...others] = await roomWith([{ delay: 10 }, { delay: 0 }, { delay: 150 }]);
    for (const { game } of others) {
      quirks.set(game, (state) => game.input.player(0).isPresent || (state.emptiedAt ??= game.ticks));
    }
    const { tick } = room.relay;
    await leaver.match.leave();
    await room.run(1500);
    expect(stateAt(others[0]).emptiedAt).to.equal(stateAt(others[1]).emptiedAt).and.be.above(tick);
  });

  it("is not hurried through a shared fade by one machine's wait for its scenes", async () => {
    const next = defineScene({});
    const scene = defineScene({
      tick: ({ scenes, game }) => game.ticks > 60 && scenes.replace(next, undefined, { fade: 2 }),
    });
    const [room, waiter, other] = await roomWith([{}, {}], { scene });
    await waiter.game.scenes.ready();
    expect(waiter.game.scenes.stack).to.eql([scene]);
    await room.run(3000);
    expect([waiter.game.scenes.stack, room.warnings]).to.eql([[next], []]);
    expectAgreement(waiter, other);
  });

  it("allows ten fingers on the screen, with a quarter of the usual limit on input", async () => {
    const [room, pianist] = await roomWith([{}], { limits: { inputPerSecond: 16_384 } });
    const fingers = (type) => {
      for (let id = 0; id < 10; id++) {
        const [x, y] = [70 * id + (pianist.game.ticks % 50) / 3, 100 + (pianist.game.ticks % 70) / 7];
        pianist.game.dispatch({ type, pointerType: "touch", pointerId: id, x, y });
      }
    };
    fingers("pointerdown");
    pianist.beforeFrame = () => fingers("pointermove");
    await room.run(8000);
    expect([pianist.end, pianist.game.input.player(0).touches.length]).to.eql([undefined, 10]);
  });

  it("is joined, in its last seat, though the line stalls or is cut before the welcome", async () => {
    for (const trouble of [(line) => line.stall(10_000), (line) => line.time.at(0, () => line.cut(0))]) {
      const [room] = await roomWith([{}], { seats: 2 });
      const guest = room.add(await gameFor(), { delay: 100 });
      // The server has had its hello, and the welcome is yet to arrive.
      const { admit } = room.relay;
      room.relay.admit = (...given) => {
        room.relay.admit = admit;
        trouble(guest.line);
        return room.relay.admit(...given);
      };
      await room.run(12_000);
      expect([guest.error, guest.match.status, guest.match.player]).to.eql([undefined, "playing", 1]);
    }
  });

  it("keeps the seat of one who is cut off just after the welcome, while another joins", async () => {
    const [room] = await roomWith([{}]);
    const guest = room.add(await gameFor(), { delay: 200 });
    while (!guest.match.welcome) await room.run(10);
    guest.line.cut(1500);
    const late = await room.join(await gameFor());
    await room.run(5000);
    expect([guest.error, guest.match.status, guest.match.player, late.match.player]).to.eql([
      undefined,
      "playing",
      1,
      2,
    ]);
  });

  it("gives a reloaded page its seat back", async () => {
    const [room, other, before] = await roomWith([{}, { data: "Bo" }]);
    press(before.game);
    await room.run(200);
    before.match.connection.end({ code: "left" });
    const after = await room.join(await gameFor(), { token: before.match.welcome.token });
    press(after.game);
    await room.run(1500);
    expect([after.match.player, stateAt(other).presses]).to.eql([1, { "Bo at 1": 2 }]);
    expectAgreement(other, after);
  });

  it("is saved as a replay that verifies, also by one who joined late", async () => {
    const [room, first] = await roomWith([{ delay: 40 }, { delay: 40 }]);
    first.game.send("talk");
    await room.run(8000);
    const late = await room.join(await gameFor());
    press(first.game);
    await room.run(1000);
    for (const { match } of [first, late]) {
      const viewer = await gameFor();
      await (await playReplay(viewer, await match.saveReplay(), { scene: tally })).finish();
      expect(viewer.scenes.stateOf(tally).presses).to.eql({ "null at 0": 1 });
    }
  });
});

describe("a backlog that arrives bit by bit", () => {
  /** The server has a press, but its sender hears so only at the end of frames that span two chunks. */
  async function pressBefore(interrupt) {
    const [room, , , machine] = await roomWith([{}, {}, { delay: 50 }]);
    const { relay } = room;
    const { game, line } = machine;
    await room.run((CHUNK_TICKS - 100 - relay.tick) * TICK);
    let mostShown = 0;
    quirks.set(game, ({ presses }) => (mostShown = Math.max(mostShown, presses["null at 2"] ?? 0)));
    press(game);
    while (!relay.members[2].hasInput) await room.run(1);
    const { follow } = relay.starts;
    relay.starts.follow = (...given) => {
      let wait = 0;
      line.jitter = () => (wait += 400);
      follow.apply(relay.starts, given);
      line.jitter = () => 0;
    };
    await interrupt(room, line, relay.members[2]);
    await room.run(6000);
    expectAgreement(...room.machines);
    return { shown: mostShown, heard: game.audio.played.length };
  }

  it("repeats no press after a cut", async () => {
    expect(await pressBefore((_, line) => line.cut(2000))).to.eql({ shown: 1, heard: 1 });
  });

  it("repeats no press that is in the state which it follows", async () => {
    const restartLater = async (room, _, member) => {
      member.isFollowing = false;
      await room.run(2000);
      room.relay.starts.add(member, { reason: "repair" });
    };
    expect(await pressBefore(restartLater)).to.eql({ shown: 1, heard: 1 });
  });
});

describe("joining late", () => {
  const firstTickOf = ({ hashes }) => Math.min(...hashes.keys());

  it("takes a state that two players agree on, and otherwise runs every frame", async () => {
    const [room, first] = await roomWith([{}]);
    await room.run(10_000);
    const second = await room.join(await gameFor());
    await room.run(2000);
    const third = await room.join(await gameFor());
    await room.run(1000);
    expect([firstTickOf(second), firstTickOf(third) > 600]).to.eql([30, true]);
    expectAgreement(first, second, third);
  });

  it("runs every frame of a game that cannot be saved", async () => {
    const scene = defineScene({ setup: () => ({ closure: () => {} }) });
    const [room, first] = await roomWith([{}, {}], { scene });
    await room.run(8000);
    const late = await room.join(await gameFor());
    await room.run(1000);
    expect(firstTickOf(late)).to.equal(30);
    expectAgreement(first, late);
  });

  it("takes a state in which a change of scene is under way", async () => {
    const scene = defineScene({
      setup: () => ({}),
      tick: ({ scenes }) => scenes.replace(tally, undefined, { fade: 24 }),
    });
    const room = new Room({ scene });
    const gameWithTally = () => gameFor({ registry: { tally } });
    for (const wait of [0, 8000, 5000]) (await room.join(await gameWithTally()), await room.run(wait));
    expect([firstTickOf(room.machines[2]) > 300, stateAt(room.machines[2]).presses]).to.eql([true, {}]);
    expectAgreement(...room.machines);
  });

  it("starts the music and the loops of the first setup, whether from the beginning or from a state", async () => {
    const scene = defineScene({
      assets: { tune: silence() },
      setup: ({ audio, assets }) => void (audio.playMusic(assets.tune), audio.play(assets.tune, { loop: true })),
      teardown: ({ audio }) => audio.stopMusic(),
    });
    const room = new Room({ scene });
    for (const wait of [1000, 8000, 1000]) {
      const game = await gameFor();
      game.step(10);
      await room.join(game);
      await room.run(wait);
    }
    const heard = ({ game }) => game.audio.played.filter(({ endTime }) => endTime === null).map(({ bus }) => bus);
    const expectBoth = () => room.machines.forEach((each) => expect(heard(each)).to.have.members(["music", "sound"]));
    expect(room.machines.map(firstTickOf)).to.satisfy(([, second, third]) => second < 90 && third > 300);
    expectBoth();
    room.relay.repair(room.relay.members[0], room.relay.tick);
    await room.run(4000);
    expectBoth();
  });

  it("does not take a state that has been tampered with", async () => {
    const [room, cheat, honest] = await roomWith([{}, {}]);
    await room.run(8000);
    const { checkpoints } = cheat.match.session;
    const { at } = checkpoints;
    checkpoints.at = () => {
      const present = cheat.game.snapshot();
      stateAt(cheat).presses.forged = 1;
      const snapshot = cheat.game.snapshot();
      rehearse(cheat.game.simulation, () => present.restore());
      checkpoints.at = at;
      return { snapshot };
    };
    const late = await room.join(await gameFor());
    await room.run(1000);
    expect([checkpoints.at === at, stateAt(late).presses, firstTickOf(late) > 300]).to.eql([true, {}, true]);
    expectAgreement(honest, late);
  });

  it("goes on working once the stored input has passed its limit", async () => {
    const [room, first] = await roomWith([{}, {}], { limits: { storedInput: 2000 } });
    first.beforeFrame = () => first.game.dispatch({ type: "pointermove", x: first.game.ticks % 700, y: 0 });
    await room.run(30_000);
    expect([room.relay.frames.covers(0), room.relay.frames.byteLength < 8000]).to.eql([false, true]);
    const late = await room.join(await gameFor());
    await room.run(1000);
    expectAgreement(first, late);
  });
});

describe("a desync", () => {
  /** Spoils one machine's state at one tick, in its first run only. */
  async function spoil(room, machine) {
    const reports = room.machines.map(() => []);
    room.machines.forEach(({ match }, index) => match.onDesync((desync) => reports[index].push(desync)));
    const tick = 30 * Math.ceil(room.relay.tick / 30) + 20;
    quirks.set(machine.game, (state, game) => game.ticks === tick && state.luck++);
    await room.run(1100);
    quirks.delete(machine.game);
    await room.run(4000);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return { reports, tick: tick + 10 };
  }

  it("is reported to the odd one out, with its tick and a replay, and is put right", async () => {
    const [room, ...machines] = await roomWith([{ delay: 30 }, { delay: 30 }, { delay: 30 }]);
    const { reports, tick } = await spoil(room, machines[2]);
    expect(reports.map((each) => each.map(({ tick }) => tick))).to.eql([[], [], [tick]]);
    expectAgreement(...machines);
    const playback = await playReplay(await gameFor(), reports[2][0].replay, { scene: tally });
    expect(await playback.finish().catch((error) => error.tick)).to.equal(tick);
  });

  it("between two players takes both back to where they last agreed", async () => {
    const [room, ...machines] = await roomWith([{ delay: 30 }, { delay: 30 }]);
    const { luck } = stateAt(machines[1]);
    const { reports, tick } = await spoil(room, machines[0]);
    expect(reports.map((each) => each.map(({ tick }) => tick))).to.eql([[tick], [tick]]);
    expect(machines.map((machine) => stateAt(machine).luck)).to.eql([luck, luck]);
    expectAgreement(...machines);
  });
});

describe("a predicted tick", () => {
  /** Seat 0 is hit at tick 200 unless seat 1 has fired by then, which the first machine learns too late. */
  async function nearMiss(onHit, options, beforeDodge = () => {}) {
    const scene = defineScene({
      ...options,
      setup: ({ world }) => ({ hasDodged: false, body: world.addBody({}), sprite: world.addSprite({}) }),
      tick(context, state) {
        state.hasDodged ||= context.input.player(1).isPressed("fire");
        if (context.game.ticks === 200) onHit(context, state);
      },
    });
    const [room, first, second] = await roomWith([{ delay: 100 }, { delay: 0 }], { scene });
    second.beforeFrame = () => second.game.ticks === 197 && press(second.game);
    beforeDodge(first);
    await room.run(3000);
    expect(first.match.stats.rollbacks).to.be.above(0);
    return first;
  }

  it("saves, calls afterTick and changes scene only as the confirmed tick does, and once", async () => {
    const store = createStore({ name: "results", defaults: {}, storage: memoryStorage() });
    const calls = [];
    const [lost, won] = ["lost", "won"].map((name) => defineScene({ setup: () => void calls.push(name) }));
    const guesses = new Set();
    await nearMiss(({ game, scenes }, { hasDodged }) => {
      guesses.add(hasDodged);
      store.save({ [hasDodged]: true });
      game.afterTick(() => calls.push(hasDodged));
      scenes.replace(hasDodged ? won : lost);
    });
    expect([guesses.size, store.load(), calls]).to.eql([2, { true: true }, ["won", true, "won", true]]);
  });

  it("stops a loop that it turns out not to have started, and keeps the music", async () => {
    const assets = { alarm: silence() };
    const { game } = await nearMiss(
      ({ audio, assets }, { hasDodged }) => {
        if (hasDodged) return;
        audio.play(assets.alarm, { loop: true });
        audio.playMusic(assets.alarm);
      },
      { assets },
    );
    expect(game.audio.played.map(({ bus, endTime }) => [bus, endTime !== null])).to.eql([["sound", true]]);
  });

  it("closes a local scene that it turns out not to have opened", async () => {
    let opened = 0;
    const ouch = defineScene({ local: true, below: "tick", setup: () => void opened++ });
    const { game } = await nearMiss(({ scenes }, { hasDodged }) => hasDodged || scenes.push(ouch));
    expect([opened, game.scenes.stack.length]).to.eql([1, 1]);
  });

  it("is corrected gradually in the picture, and at once in the simulation", async () => {
    const drawn = [];
    const draw = ({ game }, { body, sprite }) => game.probe?.push([body.x, sprite.x]);
    const { game } = await nearMiss(
      (_, { hasDodged, body, sprite }) => hasDodged && (body.x = sprite.x = 100),
      { draw },
      ({ game }) => (game.probe = drawn),
    );
    for (const column of [0, 1]) {
      const between = drawn.map((xs) => xs[column]).filter((x) => x > 5 && x < 95);
      expect(between)
        .to.have.length.above(4)
        .and.eql(between.toSorted((a, b) => a - b));
    }
    expect([drawn.at(-1), game.simulation.stack.state.running[0].state.body.x]).to.eql([[100, 100], 100]);
  });

  for (const [what, ask] of [
    ["read a store", () => createStore({ name: "any", defaults: {} }).load()],
    ["ask which seat is local", (match) => match.player],
  ]) {
    it(`may not ${what}`, async () => {
      const [room, machine] = await roomWith([{}]);
      quirks.set(machine.game, () => ask(machine.match));
      expect((await room.run(100).catch((error) => error)).code).to.equal("INVALID_STATE");
    });
  }
});

describe("a machine whose ticks are slow", () => {
  it("delays its own input and predicts less, where it would otherwise fall ever further behind", async () => {
    const [room, slow, busy] = await roomWith([{ delay: 100 }, { delay: 10 }]);
    // Each tick costs it 4 ms of its own clock, which the wait for the next frame then makes up.
    const { now } = slow.clock;
    let spent = 0;
    slow.clock.now = () => now() + spent;
    slow.beforeFrame = () => room.time.at(room.time.now, () => (spent = 0));
    quirks.set(slow.game, () => (spent += 4));
    busy.beforeFrame = () => busy.game.ticks % 4 === 0 && press(busy.game);
    await room.run(8000);
    const before = slow.match.stats;
    await room.run(2000);
    const { inputDelay, rollbacks, rolledBackTicks } = slow.match.stats;
    expect(inputDelay).to.be.within(8, 13);
    expect(rolledBackTicks - before.rolledBackTicks).to.be.at.most(3 * (rollbacks - before.rollbacks));
    expectAgreement(slow, busy);
  });
});

describe("what is one player's own", () => {
  it("a menu stops nobody, and a shared button works from any machine", async () => {
    const scene = defineScene({
      setup({ ui }) {
        const state = { clicks: 0 };
        ui.add(button({ x: 0, y: 0, width: 100, height: 100, text: "Go", onClick: () => state.clicks++ }));
        return state;
      },
    });
    const [room, paused, other] = await roomWith([{ delay: 30 }, { delay: 30 }], { scene });
    paused.game.scenes.push(defineScene({ local: true, context: "UI" }));
    for (const type of ["pointerdown", "pointerup"]) other.game.dispatch({ type, x: 50, y: 50 });
    await room.run(2000);
    expect(paused.game.scenes.stateOf(scene).clicks).to.equal(1);
    expectAgreement(paused, other);
  });

  it("each pointer is placed by its own seat's camera, which only that machine draws", async () => {
    const scene = defineScene({
      setup: ({ world }) => ({ cameras: [0, 1].map((player) => world.addCamera({ player, x: 1000 * (player + 1) })) }),
      tick: ({ input }, state) => (state.aims = [0, 1].map((seat) => input.player(seat).pointer.worldX)),
    });
    const [room, ...machines] = await roomWith([{}, {}], { scene });
    for (const { game } of machines) game.dispatch({ type: "pointermove", x: 410, y: 0 });
    await room.run(500);
    for (const [seat, { game }] of machines.entries()) {
      expect(game.scenes.stateOf(scene).aims).to.eql([1010, 2010]);
      expect([0, 1].filter(game.simulation.services.display.isLocalSeat)).to.eql([seat]);
    }
  });
});
