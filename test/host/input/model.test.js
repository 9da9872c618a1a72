// Random play against a model that is written straight from the rules, with sets and no care for speed.

import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import fc from "fast-check";
import { controlsOf } from "sprocket2d";
import { Logger } from "../../../host/common/logger.js";
import { loadConfig } from "../../../host/game/config/load.js";
import { InputSystem } from "../../../host/input/input-system.js";

const KEYS = ["KeyA", "KeyB", "KeyC"];
const ACTIONS = ["jump", "fire", "walk"];
const CONTEXTS = ["Gameplay", "Menu", "Car"];

class Model {
  stack = ["Gameplay"];
  down = new Set();
  events = [];
  /** "action key" pairs: those live at the last tick, and those holding their action down. */
  wasLive = new Set();
  holding = new Set();
  /** By action: the presses that have not ended in a tick, oldest first. */
  presses = Object.fromEntries(ACTIONS.map((action) => [action, []]));

  constructor(config) {
    this.config = structuredClone(config);
  }

  order() {
    return this.stack
      .toReversed()
      .toSorted((a, b) => this.config.contexts[b].priority - this.config.contexts[a].priority);
  }

  live() {
    const [live, decided, consumed] = [new Set(), new Set(), new Set()];
    for (const name of this.order()) {
      const { enabled_actions, overrides, consume, blocking } = this.config.contexts[name];
      const pairs = ACTIONS.filter(
        (action) => !decided.has(action) && (overrides[action] || enabled_actions.includes(action)),
      )
        .map((action) => (decided.add(action), action))
        .flatMap((action) => (overrides[action] ?? this.config.input_mappings[action]).map((key) => [action, key]));
      for (const [action, key] of pairs) if (!consumed.has(key)) live.add(`${action} ${key}`);
      if (consume) for (const [, key] of pairs) consumed.add(key);
      if (blocking) break;
    }
    return live;
  }

  feed(event, taken) {
    const live = this.live();
    for (const earlier of this.events) earlier.liveSince = earlier.liveSince.filter((pair) => live.has(pair));
    this.events.push({ ...event, taken, liveSince: [...live] });
  }

  press(pair) {
    const queue = this.presses[pair.split(" ")[0]];
    if (!queue.at(-1) || queue.at(-1).end) queue.push({ pairs: new Set() });
    queue.at(-1).pairs.add(pair);
    this.holding.add(pair);
  }

  lift(pair, end) {
    const [action] = pair.split(" ");
    if (!this.holding.delete(pair) || [...this.holding].some((other) => other.startsWith(action))) return;
    this.presses[action].at(-1).end = end;
  }

  tick() {
    const live = this.live();
    const resumes = (pair) => this.config.resume_actions.includes(pair.split(" ")[0]);
    for (const pair of live)
      if (!this.wasLive.has(pair) && resumes(pair) && this.down.has(pair.split(" ")[1])) this.press(pair);
    for (const pair of this.wasLive) if (!live.has(pair)) this.lift(pair, "cancelled");
    for (const action of ACTIONS) {
      this.presses[action] = this.presses[action].filter((press) => {
        if ((press.pairs = new Set([...press.pairs].filter((pair) => live.has(pair)))).size > 0) return true;
        press.end = "cancelled";
        return press.seen;
      });
    }

    for (const { type, code, repeat, taken, liveSince } of this.events.splice(0)) {
      const pairs = [...live].filter((pair) => pair.endsWith(code));
      if (type === "blur") {
        this.down.clear();
        for (const pair of this.holding) this.lift(pair, "cancelled");
        for (const action of ACTIONS) this.presses[action] = this.presses[action].filter(({ seen }) => seen);
      } else if (type === "keyup") {
        this.down.delete(code);
        for (const pair of pairs) this.lift(pair, "released");
      } else if (!repeat && !taken && !this.down.has(code)) {
        this.down.add(code);
        for (const pair of pairs)
          if (this.wasLive.has(pair) || liveSince.includes(pair) || resumes(pair)) this.press(pair);
      }
    }
    this.wasLive = live;

    return ACTIONS.map((action) => {
      const [first] = this.presses[action];
      if (!first) return "inactive";
      if (!first.seen) {
        first.seen = true;
        return "pressed";
      }
      return first.end ? this.presses[action].shift().end : "held";
    });
  }
}

const keys = fc.subarray(KEYS, { maxLength: 2 });
const record = (names, value, options) => fc.record(Object.fromEntries(names.map((name) => [name, value])), options);
const context = fc.record({
  priority: fc.constantFrom(0, 0, 1),
  enabled_actions: fc.subarray(ACTIONS),
  overrides: record(ACTIONS, keys, { requiredKeys: [] }),
  consume: fc.boolean(),
  blocking: fc.constantFrom(false, false, true),
});
const configs = fc.record({
  input_mappings: record(ACTIONS, keys),
  contexts: record(CONTEXTS, context),
  resume_actions: fc.subarray(ACTIONS, { maxLength: 1 }),
});
const rarely = fc.integer({ min: 0, max: 9 }).map((roll) => roll === 9);
const keyEvents = fc.record({
  type: fc.constantFrom("keydown", "keyup"),
  code: fc.constantFrom(...KEYS),
  repeat: rarely,
});
const moves = fc.oneof(
  { weight: 14, arbitrary: fc.record({ event: keyEvents, taken: rarely }) },
  { weight: 6, arbitrary: fc.constant({ tick: true }) },
  { weight: 2, arbitrary: fc.record({ push: fc.constantFrom(...CONTEXTS) }) },
  { weight: 1, arbitrary: fc.constant({ pop: true }) },
  { weight: 1, arbitrary: fc.record({ rebind: fc.constantFrom(...ACTIONS), keys }) },
  { weight: 1, arbitrary: fc.constant({ event: { type: "blur" } }) },
);

const load = (config) => loadConfig(config, new Logger("silent"));
function systemFor(config) {
  const system = new InputSystem(config);
  system.input.pushContext("Gameplay");
  return system;
}
/** Gives the tick's frames. */
function runTick(system) {
  system.sample();
  const frames = [system.players[0].frameFor(0, system.input.seat.state)].filter(Boolean);
  system.apply(frames);
  return frames;
}
const statesOf = ({ input }) =>
  ACTIONS.map((action) => (input.isCancelled(action) ? "cancelled" : input.state(action)));
const check = (arbitraries, test) => fc.assert(fc.asyncProperty(...arbitraries, test), { seed: 3, numRuns: 300 });

describe("Input under random play", () => {
  it("agrees with the model, alternates its edges, has nothing down after blur, and replays from its frames", () =>
    check([configs, fc.array(moves, { minLength: 40, maxLength: 120 })], async (config, script) => {
      const loaded = await load(config);
      const [system, replay, model] = [systemFor(loaded), systemFor(loaded), new Model(config)];
      let history = ACTIONS.map(() => "");
      let isBlurred = false;
      for (const { event, taken, tick, push, pop, rebind, keys } of script) {
        if (event) {
          system.feed(event).taken = taken;
          model.feed(event, taken);
          isBlurred = event.type === "blur" || (isBlurred && event.type === "keyup");
        }
        for (const { input } of [system, replay]) {
          if (push) input.pushContext(push);
          if (pop) input.popContext();
        }
        if (push) model.stack.push(push);
        if (pop) model.stack.pop();
        if (rebind) controlsOf(system.input).rebind(rebind, (model.config.input_mappings[rebind] = keys));
        if (!tick) continue;

        replay.apply(JSON.parse(JSON.stringify(runTick(system))));
        const states = statesOf(system);
        // Node's comparison is the quicker in a loop as hot as this.
        deepStrictEqual(states, model.tick());
        deepStrictEqual(system.input.activeContexts(), model.order());
        deepStrictEqual([statesOf(replay), replay.hash()], [states, system.hash()]);
        if (isBlurred) deepStrictEqual(ACTIONS.filter(system.input.isDown, system.input), []);
        history = history.map((letters, index) => letters + states[index][0]);
      }
      for (const letters of history) expect(letters).to.match(/^(i|ph*[rc])*(ph*)?$/);
    }));

  it("loses no tap, however events and ticks interleave and whatever happens to other actions", async () => {
    const config = await load({
      input_mappings: { jump: "A", fire: "B" },
      contexts: { Menu: { overrides: { fire: [] } } },
    });
    await check(
      [fc.array(fc.constantFrom("toggle", "toggle", "toggle", "tick", "push", "pop"), { maxLength: 80 })],
      async (script) => {
        const system = systemFor(config);
        const { input } = system;
        let [toggles, presses] = [0, 0];
        for (const move of [...script, ...script.map(() => "tick")]) {
          if (move === "toggle") system.feed({ type: toggles++ % 2 ? "keyup" : "keydown", code: "KeyA" });
          if (move === "push") input.pushContext("Menu");
          if (move === "pop" && input.activeContexts().length > 1) input.popContext();
          if (move === "tick") (runTick(system), (presses += input.isPressed("jump")));
        }
        expect(presses).to.equal(Math.ceil(toggles / 2));
      },
    );
  });

  it("goes the same way again from a restored moment", () =>
    check(
      [configs, fc.array(moves, { maxLength: 30 }), fc.array(moves, { minLength: 20 })],
      async (config, before, after) => {
        const system = systemFor(await load(config));
        const run = (script) =>
          script.map(({ event, taken, tick, push, pop }) => {
            if (event) system.feed(event).taken = taken;
            if (push) system.input.pushContext(push);
            if (pop) system.input.popContext();
            if (tick) runTick(system);
            return [statesOf(system), system.hash()];
          });
        run(before);
        const [seats, restoreDevices] = [system.saveSeats(), system.saveDevices()];
        const first = run(after);
        system.restoreSeats(seats);
        restoreDevices();
        deepStrictEqual(run(after), first);
      },
    ));
});
