// Plays random matches on a simulated network, and checks each.

import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { createGame, Random } from "sprocket2d";
import { restartGame } from "../../../host/game/restart.ts";
import { Feed } from "../../../host/online/client/feed.js";
import { Room, TICK } from "./network.js";
import { config, registry, tally } from "./tally.js";

const SEATS = 4;
const MACHINES = 5;

/** The hashes of a game that knows nothing of prediction, and is simply given the relay's frames. */
async function runOffline(game, room, seed) {
  const { frames } = room.relay;
  const feed = new Feed(0);
  for (const packet of frames.since(0)) feed.add(packet);
  const source = { kind: "watched", step() {}, stop() {} };
  await restartGame(game, { seed, scene: tally, seats: SEATS, isOnline: true }, source);
  const hashes = new Map();
  for (let tick = 1; tick <= feed.last; tick++) {
    const frame = feed.at(tick);
    for (let loading; (loading = game.simulation.prepare(frame, "watched"));) await loading;
    game.simulation.advance(frame, "watched");
    if (tick % 30 === 0) hashes.set(tick, game.hash());
  }
  return hashes;
}

/** Works a machine's devices at random, and counts what must arrive. */
function addHands(machine, random, name, players, isCalm) {
  const { game, match } = machine;
  const down = new Set();
  Object.assign(machine, { presses: {}, sent: 0, pressedAt: -Infinity });
  machine.beforeFrame = () => {
    if (isCalm() || players === 0 || !match.connection.isConnected) return;
    const player = random.integer(0, players - 1);
    const [fire, right] = [
      ["Space", "KeyD"],
      ["Enter", "ArrowRight"],
    ][player];
    const isRested = machine.clock.now() > machine.pressedAt + 3 * TICK;
    if (random.chance(0.15) && isRested && !machine.isDoomed) {
      for (const type of ["keydown", "keyup"]) game.dispatch({ type, code: fire });
      const key = `${name} at ${match.localPlayers[player]}`;
      machine.presses[key] = (machine.presses[key] ?? 0) + 1;
      machine.pressedAt = machine.clock.now();
    }
    if (random.chance(0.05))
      game.dispatch({ type: down.delete(right) || !down.add(right) ? "keyup" : "keydown", code: right });
    if (random.chance(0.1)) {
      const type = random.pick(["pointermove", "pointermove", "pointerdown", "pointerup"]);
      game.dispatch({ type, x: random.range(0, 800), y: 9 });
    }
    if (random.chance(0.01) && !machine.isDoomed)
      (game.send(random.pick(["toast", "talk", name, name])), machine.sent++);
  };
}

/** Runs until something holds for every machine that is still in the match. */
async function runUntil(room, isDone) {
  for (let waits = 0; !room.machines.every((machine) => machine.end || isDone(machine)); waits++) {
    ok(waits < 400, "every machine comes to rest");
    await room.run(100);
  }
}

/** Gives the totals that show what the match went through. */
async function playMatch(games, seed) {
  const random = new Random(seed);
  const room = new Room({ scene: tally, seats: SEATS, seed });
  const [judge, ...free] = games;
  const totals = { rollbacks: 0, cuts: 0, leaves: 0, lateJoins: 0, fromState: 0, presses: 0, sounds: 0 };
  let isCalm = false;
  let seatsLeft = SEATS;

  function addMachine() {
    const players = Math.min(random.pick([0, 1, 1, 1, 1, 2]), seatsLeft) || Number(room.machines.length === 0);
    const [name, jitter] = [`m${room.machines.length}`, random.pick([0, 10, 60])];
    const line = { delay: random.pick([0, 15, 75, 160]), jitter: () => random.range(0, jitter) };
    const display = { drift: random.range(0.98, 1.02), frameTime: 1000 / random.pick([30, 60, 60, 144]) };
    const game = free.pop();
    game.audio.played.length = 0;
    const machine = room.add(game, { players, data: name, ...line, ...display });
    addHands(machine, random, name, players, () => isCalm);
    seatsLeft -= players;
    if (room.relay.tick > 0) totals.lateJoins++;
  }

  /** Presses stop a little before a cut or a goodbye, since one that is read only afterwards is not made while connected. */
  function soon(machine, work) {
    machine.isDoomed = true;
    room.time.at(room.time.now + 6 * TICK, () => ((machine.isDoomed = false), work()));
  }

  for (let count = random.integer(1, 3); count > 0; count--) addMachine();
  // Long enough that joiners are sent a state.
  if (seed % 8 === 0) await room.run(6000);
  for (let beat = random.integer(5, 12); beat > 0; beat--) {
    await room.run(250);
    const playing = room.machines.filter((each) => each.isJoined && !each.end && !each.isDoomed && !each.isHidden);
    if (playing.length === 0) continue;
    const machine = random.pick(playing);
    const roll = random.next();
    if (roll < 0.15) machine.line.stall(random.range(50, 900));
    else if (roll < 0.22) soon(machine, () => (machine.line.cut(random.range(0, 800)), totals.cuts++));
    else if (roll < 0.27) {
      soon(machine, () => (machine.isHidden = true));
      room.time.at(room.time.now + random.range(300, 1500), () => (machine.isHidden = false));
    } else if (roll < 0.42 && free.length > 0) addMachine();
    else if (roll < 0.47 && machine !== room.machines[0] && machine.match.connection.isConnected) {
      soon(machine, () => machine.match.connection.isConnected && (void machine.match.leave(), totals.leaves++));
    }
  }
  isCalm = true;
  await runUntil(room, ({ isJoined, isDoomed, isHidden, match }) => {
    return (
      isJoined && !isDoomed && !isHidden && match.status === "playing" && match.session.inputs.pending.length === 0
    );
  });
  // Those who left may have input on its way.
  const lastTick = 30 * Math.ceil((room.relay.tick + 10) / 30);
  await runUntil(
    room,
    ({ hashes }) =>
      hashes.has(lastTick) && room.relay.members.length === room.machines.filter(({ end }) => !end).length,
  );

  const expected = await runOffline(judge, room, seed);
  const state = judge.scenes.stateOf(tally);
  deepStrictEqual(room.warnings, []);
  deepStrictEqual(state.presses, Object.assign({}, ...room.machines.map(({ presses }) => presses)));
  strictEqual(
    state.messages.length,
    room.machines.reduce((sum, { sent }) => sum + sent, 0),
  );
  for (const { game, match, hashes, error, end } of room.machines) {
    strictEqual(error, undefined);
    for (const [tick, hash] of hashes) strictEqual(hash, expected.get(tick), `the hash at tick ${tick}`);
    if (end) strictEqual(end.code, "left");
    for (let seat = 0; seat < SEATS; seat++) {
      const heard = game.audio.played.filter(({ pitch }) => pitch === 1 + seat).length;
      const made = Object.entries(state.presses).reduce(
        (sum, [name, count]) => sum + (name.endsWith(seat) ? count : 0),
        0,
      );
      ok(heard <= made, `seat ${seat} fired ${made} times, but was heard ${heard} times`);
      totals.sounds += heard;
    }
    totals.rollbacks += match.stats.rollbacks;
    totals.fromState += Number(match.session.firstState !== undefined);
    await match.leave();
    game.dispatch({ type: "blur" });
    game.step();
  }
  totals.presses = Object.values(state.presses).reduce((sum, count) => sum + count, 0);
  return totals;
}

/**
 * A game rightly keeps the mouse's place and the fraction of a tick that is owed, but both change the course of the next
 * match. Gives a function that puts them back, so that a seed plays the same alone as in a series.
 */
function saveSurroundings({ loop, simulation }) {
  const restoreDevices = simulation.services.input.saveDevices();
  return () => {
    restoreDevices();
    loop.pacer.alpha = 0;
  };
}

/** Every match is played by the same few games, so that whatever else one leaves behind would spoil the next. */
export async function playMatches(firstSeed, count) {
  const warnings = [];
  const logSink = (_, line) => warnings.push(line);
  const games = await Promise.all(
    Array.from({ length: MACHINES + 1 }, () => createGame({ config, registry, logSink })),
  );
  const restorers = games.map(saveSurroundings);
  const sums = {};
  try {
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      for (const restore of restorers) restore();
      const totals = await playMatch(games, seed).catch((cause) => {
        throw new Error(`In the match with seed ${seed}: ${cause.message}`, { cause });
      });
      deepStrictEqual(warnings, [], `In the match with seed ${seed}: ${warnings}`);
      for (const [name, total] of Object.entries(totals)) sums[name] = (sums[name] ?? 0) + total;
    }
  } finally {
    for (const game of games) game.destroy();
  }
  return sums;
}
