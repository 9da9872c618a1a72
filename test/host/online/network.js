// A network and a clock that a test runs as fast as it likes, with a real relay and real clients on them.

import { Logger } from "../../../host/common/logger.js";
import { Match } from "../../../host/online/match.js";
import { DEFAULT_LIMITS } from "../../../host/server/limits.js";
import { Relay } from "../../../host/server/relay/relay.js";

export const TICK = 1000 / 60;
const turn = () => new Promise(setImmediate);

export class Time {
  now = 0;
  /** Soonest last. */
  #events = [];

  at(time, work) {
    const event = { time: Math.max(time, this.now), work };
    this.#events.splice(this.#events.findLastIndex((other) => other.time > event.time) + 1, 0, event);
    return () => (event.work = undefined);
  }

  /** A machine's own, which runs fast or slow by `drift`. */
  clock(drift = 1) {
    return { now: () => this.now * drift, after: (delay, work) => this.at(this.now + delay / drift, work) };
  }

  /** Promises run every few ticks. Time stands still for `realWork`, such as loading. */
  async run(milliseconds, realWork) {
    const end = this.now + milliseconds;
    while (this.now < end) {
      const pause = Math.min(this.now + 3 * TICK, end);
      while (this.#events.at(-1)?.time <= pause) {
        const { time, work } = this.#events.pop();
        this.now = time;
        work?.();
      }
      this.now = pause;
      await turn();
      await realWork();
    }
  }
}

/** One machine's way to the server. Like TCP, it never loses or reorders, but it delays, stalls and is cut. */
export class Line {
  stalledUntil = 0;
  downUntil = 0;
  /** Changes what goes each way, for a machine or a server that misbehaves. */
  tamperUp = (bytes) => bytes;
  tamperDown = (bytes) => bytes;
  #sever = () => {};

  constructor(room, { delay = 0, jitter = () => 0 }) {
    Object.assign(this, { room, time: room.time, delay, jitter });
  }

  stall(milliseconds) {
    this.stalledUntil = this.time.now + milliseconds;
  }

  /** What is on its way is lost. `silently`, neither side is told. */
  cut(milliseconds, { silently = false } = {}) {
    this.downUntil = this.time.now + milliseconds;
    this.#sever(silently);
  }

  dial = async (_, client) => {
    const { time } = this;
    await new Promise((resolve) => time.at(time.now + 2 * this.delay, resolve));
    if (time.now < this.downUntil) throw new Error("There is no route.");
    let isCut = false;
    const pipe = (ends) => {
      let last = 0;
      const carry = (work) => {
        last = Math.max(last, time.now + this.delay + this.jitter(), this.stalledUntil);
        time.at(last, () => isCut || work());
      };
      return {
        send: (bytes) => carry(() => ends().listener.receive(ends().tamper(bytes))),
        close: () => carry(() => ends().listener.closed()),
      };
    };
    const server = this.room.relay.accept(pipe(() => ({ listener: client, tamper: this.tamperDown })));
    this.#sever = (silently) => {
      if (!isCut && !silently) for (const side of [server, client]) side.closed();
      isCut = true;
    };
    return pipe(() => ({ listener: server, tamper: this.tamperUp }));
  };
}

/** A relay, and the machines that play in it. */
export class Room {
  time = new Time();
  machines = [];
  warnings = [];
  isEmpty = false;

  constructor({ scene, seats = 4, seed = 1, limits, args, ...options }) {
    const terms = { build: "test", seats, tickRate: 60, args };
    const log = new Logger("warn", (_, line) => this.warnings.push(line));
    const [now, onEmpty] = [() => this.time.now, () => (this.isEmpty = true)];
    this.scene = scene;
    this.relay = new Relay({
      room: "TEST",
      terms,
      seed,
      limits: { ...DEFAULT_LIMITS, ...limits },
      log,
      now,
      onEmpty,
      ...options,
    });
    const update = () => {
      this.relay.update();
      this.time.at(this.relay.dueAt, update);
    };
    update();
  }

  /** Starts to join. The machine's `isJoined` or `error` then says how that went. */
  add(game, { players = 1, data = null, build = "test", token, drift = 1, frameTime = TICK, ...line } = {}) {
    const machine = { game, line: new Line(this, line), hashes: new Map(), isJoined: false, isHidden: false };
    const hello = { build, brought: Array(players).fill(JSON.stringify(data)), token };
    const clock = (machine.clock = this.time.clock(drift));
    const match = (machine.match = new Match(game, { scene: this.scene, hello, dial: machine.line.dial, clock }));
    match.onConfirmed((tick, hash) => machine.hashes.set(tick, hash));
    match.onEnd((end) => (machine.end = end));
    const frame = () => {
      if (machine.end) return;
      clock.after(frameTime, frame);
      if (machine.isHidden) return;
      machine.beforeFrame?.();
      game.frame(frameTime / 1000);
    };
    match.join().then(
      () => ((machine.isJoined = true), clock.after(0, frame)),
      (error) => (machine.error = error),
    );
    this.machines.push(machine);
    return machine;
  }

  /** Resolves once it has joined or failed to. */
  async join(game, options) {
    const machine = this.add(game, options);
    const deadline = this.time.now + 60_000;
    while (!machine.isJoined && !machine.error && this.time.now < deadline) await this.run(TICK);
    return machine;
  }

  run(milliseconds) {
    return this.time.run(milliseconds, () => Promise.all(this.machines.map(({ match }) => match.session?.work)));
  }
}
