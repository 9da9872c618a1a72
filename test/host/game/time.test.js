import { expect } from "chai";
import { defineScene, keepHistory, panel, playReplay, recordReplay, syncTest } from "sprocket2d";
import { Pacer } from "../../../host/game/time/pacer.js";
import { clock, run } from "./clock.js";
import { open, silence } from "./helpers.js";

function easedAt(ease, fraction) {
  const time = clock(fraction);
  const target = { x: 0 };
  time.tween(target, { x: 1 }, { duration: 1, ease });
  time.advance();
  return target.x;
}

describe("timers", () => {
  it("fire once, in the tick that reaches their time", () => {
    const time = clock();
    const fired = [];
    const timer = time.after(1, () => fired.push(time.ticks));
    run(time, 15);
    expect(timer.remaining).to.be.closeTo(0.75, 1e-9);
    run(time, 200);
    expect([fired, timer.isActive]).to.eql([[60], false]);
  });

  it("repeat without drift, even when faster than the tick", () => {
    const time = clock();
    const counts = [0, 0];
    time.every(0.11, () => counts[0]++);
    time.every(0.005, () => counts[1]++);
    run(time, 6600);
    expect(counts).to.eql([1000, 22000]);
  });

  it("can be cancelled and started from a callback", () => {
    const time = clock();
    const calls = [];
    const first = time.every(0.001, () => {
      calls.push(`first ${time.ticks}`);
      first.cancel();
      second.cancel();
      time.after(0, () => calls.push(`third ${time.ticks}`));
    });
    const second = time.after(0, () => calls.push("second"));
    run(time, 5);
    expect(calls).to.eql(["first 1", "third 2"]);
  });

  it("follow pause and time scale", () => {
    const time = clock();
    const fired = [];
    time.after(1, () => fired.push(time.ticks));
    time.paused = true;
    run(time, 100);
    Object.assign(time, { paused: false, scale: 0.5 });
    run(time, 200);
    expect(fired).to.eql([220]);
  });

  it("call a method with its arguments, unless its target is destroyed", () => {
    const time = clock();
    const [heard, doomed] = [[], []];
    time.after(0.5, [heard, "push", 1, 2]);
    const timer = time.every(0.25, [doomed, "push", "beat"]);
    run(time, 15);
    doomed.isDestroyed = true;
    run(time, 60);
    expect([heard, doomed.length, timer.isActive]).to.eql([[1, 2], 1, false]);
    expect(() => time.after(1, [heard, "psuh"])).to.throw('Did you mean "push"?');
    expect(() => time.after(1, [undefined, "push"])).to.throw('[target, "method", ...arguments]');
  });

  it("are let go of when cancelled in a pause", () => {
    const time = clock();
    time.paused = true;
    time.tween({ x: 0 }, { x: 1 }, { duration: 1 }).cancel();
    time.advance();
    expect([time.clock.timers, time.clock.tweens.size]).to.eql([[], 0]);
  });

  it("refuse a time scale that no step could take", () => {
    const time = clock();
    time.scale = 60;
    expect(() => (time.scale = 61)).to.throw("60 at most");
  });

  it("refuse an interval of zero and a delay of NaN", () => {
    expect(() => clock().every(0, () => {})).to.throw("The interval must be 0.001 or more");
    expect(() => clock().after(NaN, () => {})).to.throw("The delay");
  });
});

describe("tweens", () => {
  it("blend a tint a channel at a time, and keep an overshoot within each", () => {
    const time = clock(0.5);
    const [even, overshot] = [{ tint: 0xff0020 }, { tint: 0xff0020 }];
    time.tween(even, { tint: 0x01c820 }, { duration: 1 });
    time.tween(overshot, { tint: 0x00ff20 }, { duration: 1, ease: () => 1.2 });
    time.advance();
    expect([even.tint, overshot.tint]).to.eql([0x806420, 0x00ff20]);
  });

  it("start from the value after the delay, land exactly and then call back once", () => {
    const time = clock();
    const target = { x: 0 };
    const completed = [];
    time.tween(
      target,
      { x: 0.3 },
      { duration: 1, delay: 0.5, onComplete: () => completed.push([time.ticks, target.x]) },
    );
    run(time, 20);
    target.x = 0.1;
    run(time, 40);
    expect(target.x).to.be.closeTo(0.2, 1e-9);
    run(time, 100);
    expect(completed).to.eql([[90, 0.3]]);
  });

  it("go there and back for each play of a yoyo", () => {
    const time = clock(0.5);
    const target = { x: 0 };
    const tween = time.tween(target, { x: 8 }, { duration: 1, yoyo: true, repeat: 1 });
    const path = Array.from({ length: 9 }, () => (time.advance(), target.x));
    expect([path, tween.isActive]).to.eql([[4, 8, 4, 0, 4, 8, 4, 0, 0], false]);
  });

  it("stop when their target is destroyed", () => {
    const time = clock(0.25);
    const target = { x: 0, isDestroyed: false };
    time.tween(target, { x: 8 }, { duration: 1, onComplete: () => expect.fail() });
    time.advance();
    target.isDestroyed = true;
    run(time, 100);
    expect(target.x).to.equal(2);
  });

  it("follow the usual easing formulas", () => {
    const cases = [
      ["quadIn", 0.3, 0.09],
      ["cubicOut", 0.3, 1 - 0.7 ** 3],
      ["quartInOut", 0.75, 1 - 8 * 0.25 ** 4],
      ["sineInOut", 0.3, (1 - Math.cos(0.3 * Math.PI)) / 2],
      ["expoOut", 0.3, 1 - 2 ** -3],
      ["circIn", 0.6, 0.2],
      ["backIn", 0.5, 2.70158 / 8 - 1.70158 / 4],
      ["elasticOut", 0.2, 1 + 2 ** -2 * Math.sin((1.25 * 2 * Math.PI) / 3)],
      ["bounceOut", 0.2, 7.5625 * 0.04],
      ["bounceOut", 1.5 / 2.75, 0.75],
      ["bounceOut", 2.25 / 2.75, 0.9375],
      ["bounceOut", 2.625 / 2.75, 0.984375],
      [Math.sqrt, 0.25, 0.5],
    ];
    for (const [ease, at, expected] of cases) expect(easedAt(ease, at), `${ease}`).to.be.closeTo(expected, 1e-12);
  });

  it("give a property up to a newer tween as that starts, and keep their others", () => {
    const time = clock(0.25);
    const target = { x: 0, y: 0 };
    const both = time.tween(target, { x: 8, y: 8 }, { duration: 2 });
    time.tween(target, { x: 0 }, { duration: 0.25, delay: 0.5 });
    const path = Array.from({ length: 5 }, () => (time.advance(), `${target.x} ${target.y}`));
    expect([path, both.isActive]).to.eql([["1 1", "2 2", "0 3", "0 4", "0 5"], true]);
  });

  it("end without calling back when newer ones have taken all, also while they wait", () => {
    const time = clock();
    const tip = { alpha: 0.5 };
    const older = time.tween(tip, { alpha: 1 }, { duration: 0.1, delay: 0.5, onComplete: () => expect.fail() });
    time.tween(tip, { alpha: 0 }, { duration: 0.1 });
    expect(older.isActive).to.equal(false);
    run(time, 60);
    expect([tip.alpha, time.clock.timers, time.clock.tweens.size]).to.eql([0, [], 0]);
  });

  it("wait between plays, but not at a yoyo's turn or after the last", () => {
    const time = clock(0.5);
    const target = { x: 0 };
    const tween = time.tween(target, { x: 8 }, { duration: 1, yoyo: true, repeat: 1, repeatDelay: 1 });
    const path = Array.from({ length: 10 }, () => (time.advance(), target.x));
    expect([path, tween.isActive]).to.eql([[4, 8, 4, 0, 0, 0, 4, 8, 4, 0], false]);
  });

  it("never stop a game by overshooting between two legal values", async () => {
    const eases = ["back", "elastic"].flatMap((name) => ["In", "Out", "InOut"].map((ends) => name + ends));
    const scene = defineScene({
      setup: ({ world, ui, time }) =>
        eases.flatMap((ease) =>
          [
            [world.addSprite({ width: 100, height: 0 }), { width: 0, height: 100 }],
            [world.addCamera({ zoom: 4 }), { zoom: 0.125 }],
            [world.addBody({ linearDamping: 5 }), { linearDamping: 0 }],
            [ui.add(panel({ width: 20, height: 0, alpha: 0 })), { alpha: 1, height: 50 }],
          ].map(([target, to]) => (time.tween(target, to, { duration: 0.5, ease }), [target, to])),
        ),
    });
    const game = await open({ scene });
    for (let tick = 0; tick < 30; tick++) game.frame(1 / 60);
    for (const [target, to] of game.scenes.stateOf(scene)) expect(target).to.include(to);
  });

  it("let go of those that they retire at once", () => {
    const [time, score] = [clock(), { shown: 0 }];
    for (let kill = 1; kill <= 50; kill++) time.tween(score, { shown: kill }, { duration: 0.1 });
    expect(time.clock.tweens.get(score)).to.have.length(1);
    run(time, 6);
    expect([score.shown, time.clock.tweens.size]).to.eql([50, 0]);
  });

  it("can fade a sound in a game that is rewound, checked and replayed", async () => {
    const scene = defineScene({
      assets: { hum: silence() },
      setup: ({ audio, assets }) => ({ hum: audio.play(assets.hum, { loop: true }) }),
      tick: ({ time }, { hum }) => void (time.ticks === 3 && time.tween(hum, { volume: 0 }, { duration: 0.2 })),
    });
    const game = await open({ scene });
    const [recording, history] = [recordReplay(game, { hashInterval: 1 }), keepHistory(game)];
    syncTest(game);
    game.step(9);
    history.rewind(8);
    game.step(20);
    expect(game.scenes.stateOf(scene).hum.volume).to.equal(0);
    await (await playReplay(game, await recording.save())).finish();
  });

  it("name a misspelled property or easing", () => {
    expect(() => clock().tween({ x: 0 }, { y: 1 }, { duration: 1 })).to.throw("The y of the tween's target");
    expect(() => easedAt("qaudOut", 0)).to.throw('Did you mean "quad"?');
  });
});

describe("the cap on drawing", () => {
  function drawsInTenSeconds(displayRate, cap, jitter = 0) {
    const pacer = new Pacer(60, 0.05, cap);
    const frames = Array.from(
      { length: 10 * displayRate },
      (_, frame) => 1 / displayRate + (frame % 2 ? jitter : -jitter),
    );
    return frames.filter((elapsed) => pacer.isDrawDue(elapsed)).length;
  }

  it("holds faster displays to the target", () => {
    for (const rate of [75, 120, 144, 240]) expect(drawsInTenSeconds(rate, 60)).to.be.closeTo(600, 1);
    expect(drawsInTenSeconds(60, 30)).to.be.closeTo(300, 1);
  });

  it("drops no frame of a display that jitters around the target", () => {
    expect(drawsInTenSeconds(60, 60, 0.001)).to.equal(600);
  });
});
