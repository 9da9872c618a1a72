import { expect } from "chai";
import fc from "fast-check";
import { clock, run } from "./clock.js";
import { expectCode } from "./helpers.js";

describe("sequences", () => {
  let time, log;
  const note = (name) => ({ call: () => log.push(`${name}${time.ticks}`) });
  beforeEach(() => ([time, log] = [clock(0.25), []]));

  it("wait, tween, call and watch in turn, and then call back", () => {
    const door = { y: 0 };
    const steps = [note("a"), { wait: 0.5 }, { tween: door, to: { y: 4 }, duration: 1 }, note("b")];
    time.sequence([steps, { until: () => time.ticks >= 9 }, note("c")], { onComplete: [log, "push", "end"] });
    const path = Array.from({ length: 10 }, () => (time.advance(), door.y));
    expect([path.join(""), log]).to.eql(["0012344444", ["a1", "b6", "c9", "end"]]);
  });

  it("end when a random nest of steps says that they should, however the ticks fall", () => {
    const { step } = fc.letrec((tie) => ({
      list: fc.array(tie("step"), { maxLength: 3 }),
      step: fc.oneof(
        { maxDepth: 3 },
        fc.record({ wait: fc.integer({ min: 0, max: 40 }).map((n) => n / 100) }),
        fc.record({ tween: fc.constant({ x: 0 }), to: fc.constant({ x: 1 }), duration: fc.constant(0.07) }),
        fc.record({ parallel: tie("list") }),
        fc.record({ repeat: tie("list"), times: fc.integer({ min: 0, max: 3 }) }),
      ),
    }));
    const total = (steps) => steps.reduce((sum, each) => sum + lengthOf(each), 0);
    const lengthOf = ({ wait, duration, parallel, repeat, times }) =>
      wait ?? duration ?? (parallel ? Math.max(0, ...parallel.map(lengthOf)) : times * total(repeat));
    const endsOnTime = (steps, rate) => {
      const time = clock(1 / rate);
      for (const timer = time.sequence(steps); timer.isActive;) time.advance();
      expect([time.ticks, time.clock.tweens.size]).to.eql([Math.max(Math.ceil(total(steps) * rate - 1e-6), 1), 0]);
    };
    fc.assert(fc.property(fc.array(step), fc.constantFrom(7, 60, 144), endsOnTime), { seed: 1, numRuns: 300 });
  });

  it("go round an endless loop that takes no time once a tick, and a counted one at once", () => {
    time.sequence([{ repeat: [note("a")], times: 2 }, { repeat: [note("b")] }]);
    run(time, 3);
    expect(log).to.eql(["a1", "a1", "b1", "b2", "b3"]);
  });

  it("take one press for one condition, and for one in each parallel branch", () => {
    const press = { until: () => time.ticks % 3 === 0 };
    const both = {
      parallel: [
        [press, note("b")],
        [press, note("c")],
      ],
    };
    time.sequence([press, note("a"), both, { repeat: [press, note("d")] }]);
    run(time, 12);
    expect(log).to.eql(["a3", "b6", "c6", "d9", "d12"]);
  });

  it("land their tweens and make their calls in the order of time when they are skipped", () => {
    const actor = { x: 0 };
    const late = [{ wait: 9 }, { tween: actor, to: { x: 5 }, duration: 1 }, note("late")];
    const soon = [{ tween: actor, to: { x: 2 }, duration: 2 }, note("soon")];
    const endless = { repeat: [{ tween: { x: 0 }, to: { x: 1 }, duration: 1, repeat: Infinity }, note("loop")] };
    const scene = time.sequence([{ parallel: [late, soon] }, { until: () => false }, endless], {
      onComplete: note("end").call,
    });
    time.advance();
    scene.skip();
    expect([actor.x, log, scene.isActive]).to.eql([5, ["soon1", "late1", "loop1", "end1"], false]);
  });

  it("can be cancelled or skipped by their own steps", () => {
    const actor = { x: 0 };
    const move = { tween: actor, to: { x: 8 }, duration: 2 };
    const first = time.sequence([{ parallel: [move, [{ call: () => first.cancel() }, note("never")]] }]);
    const second = time.sequence([{ call: () => second.skip() }, { wait: 99 }, note("once")]);
    run(time, 4);
    expect([actor.x, log, time.clock.tweens.size]).to.eql([1, ["once1"], 0]);
  });

  it("keep their timing when a target is destroyed, and end when all are", () => {
    const [bat, owl] = [{ x: 0 }, []];
    const timer = time.sequence([{ repeat: [{ tween: bat, to: { x: 4 }, duration: 1 }, { call: [owl, "push", 1] }] }]);
    time.advance();
    bat.isDestroyed = true;
    run(time, 7);
    expect([bat.x, owl.length, timer.isActive]).to.eql([1, 2, true]);
    owl.isDestroyed = true;
    expect(timer.isActive).to.equal(false);
  });

  it("refuse a bad step by its place, before any has run", () => {
    const refused = (steps, code, text) => expectCode(() => time.sequence(steps), code, text);
    refused([note("a"), { parallel: [{ wait: -1 }] }], "INVALID_ARGUMENT", "steps[1].parallel[0].wait");
    refused([{ wiat: 1 }], "UNKNOWN_NAME", 'Did you mean "wait"?');
    refused([{ wait: 1, call() {} }], "INVALID_ARGUMENT", "wait and call");
    refused([() => {}], "INVALID_ARGUMENT", "a step");
    const loop = [];
    loop.push(loop);
    refused(loop, "LIMIT_EXCEEDED", "nested");
    expect(time.clock.timers).to.eql([]);
  });
});
