import { expect } from "chai";
import { animationClip, createWorld } from "sprocket2d";
import { blankImage } from "./support.js";

const frames = [blankImage(), blankImage(), blankImage()];
const clip = animationClip(frames, { duration: 0.1 });

describe("frame animation", () => {
  let world, sprite;
  beforeEach(async () => (sprite = (world = await createWorld()).addSprite()));
  afterEach(() => world.destroy());

  /** The frame that shows in each of `count` tenths of a second. */
  const watch = (count) =>
    Array.from({ length: count }, () => {
      const shown = frames.indexOf(sprite.image);
      for (let tick = 0; tick < 6; tick++) world.step(1 / 60);
      return shown;
    }).join("");

  for (const [options, expected] of [
    [{}, "01201201"],
    [{ repeat: 1 }, "01222222"],
    [{ repeat: 2, direction: "reverse" }, "21021000"],
    [{ direction: "pingpong" }, "01210121"],
    [{ direction: "pingpong", repeat: 2 }, "01210000"],
    [{ direction: "pingpong-reverse", repeat: 3 }, "21012100"],
    [{ speed: 0.5 }, "00112200"],
    [{ speed: 4 }, "01201201"],
  ]) {
    it(`shows ${expected} with ${JSON.stringify(options)}`, () => {
      sprite.play(clip, options);
      expect(watch(8)).to.equal(expected);
    });
  }

  it("gives each frame its own duration, with no drift over a thousand loops", () => {
    sprite.play(animationClip(frames, { duration: [1, 0.05, 0.05] }));
    let wrong = 0;
    for (let tick = 0; tick < 66 * 1000; tick++) {
      if (sprite.image !== frames[tick % 66 < 60 ? 0 : tick % 66 < 63 ? 1 : 2]) wrong++;
      world.step(1 / 60);
    }
    expect(wrong).to.equal(0);
  });

  it("calls onEnd once, when the last frame's time is up", () => {
    const ends = [];
    let tick = 0;
    sprite.play(clip, { repeat: 1, onEnd: (ended) => ends.push([ended === sprite, tick, ended.isPlaying]) });
    while (++tick < 60) world.step();
    expect(ends).to.deep.equal([[true, 18, false]]);
  });

  it("lets onEnd destroy a sprite that ended in the same step", () => {
    const other = world.addSprite();
    let calls = 0;
    for (const one of [sprite, other])
      one.play(clip, { repeat: 1, onEnd: () => (calls++, sprite.destroy(), other.destroy()) });
    world.step(1);
    expect(calls).to.equal(1);
  });

  it("goes on when asked to play the same clip, unless told to restart", () => {
    sprite.play(clip);
    watch(1);
    sprite.play(clip);
    expect(sprite.image).to.equal(frames[1]);
    sprite.play(clip, { restart: true });
    expect(sprite.image).to.equal(frames[0]);
  });

  it("stops when an image is set", () => {
    sprite.play(clip);
    sprite.image = frames[2];
    expect([watch(3), sprite.animation]).to.deep.equal(["222", undefined]);
  });

  /** Plays the clip, and returns the list that its events go into. */
  function listen(options) {
    const heard = [];
    const [onLoop, onEnd] = [() => heard.push("L"), () => heard.push("E")];
    sprite.play(clip, { onFrame: (index) => heard.push(index), onLoop, onEnd, ...options });
    return heard;
  }

  for (const [options, expected] of [
    [{}, "012L012L012L01"],
    [{ repeat: 2 }, "012L012E"],
    [{ repeat: 1, direction: "reverse" }, "210E"],
    [{ repeat: 3, direction: "pingpong" }, "0121L012E"],
  ]) {
    it(`reports ${expected} with ${JSON.stringify(options)}, however long the steps are`, () => {
      for (const steps of [1, 3, 60]) {
        const heard = listen({ ...options, restart: true });
        for (let step = 0; step < steps; step++) world.step(1 / steps);
        expect(heard.join(""), `in ${steps} steps`).to.equal(expected);
      }
    });
  }

  it("gives the index of the frame in the clip, also after the end", () => {
    sprite.play(clip, { direction: "reverse", repeat: 1 });
    expect([sprite.frameIndex, watch(1), sprite.frameIndex]).to.eql([2, "2", 1]);
    sprite.play(clip, { repeat: 1 });
    world.step(1);
    expect([sprite.isPlaying, sprite.frameIndex]).to.eql([false, 2]);
  });

  it("reports no more of an animation that one of its callbacks has stopped", () => {
    const heard = listen({ repeat: 1, onFrame: (index) => heard.push(index) === 2 && sprite.stop() });
    world.step(1);
    expect(heard).to.eql([0, 1]);
  });

  it("reports only the last thousand frames at an absurd speed", () => {
    const heard = listen({ speed: 1e12, onLoop: undefined });
    world.step();
    expect([heard.length, heard.at(-1)]).to.eql([1001, sprite.frameIndex]);
  });

  it("gives a method its own arguments and the frame, but not the sprite", () => {
    const calls = [];
    const idle = animationClip(frames);
    sprite.play(clip, { repeat: 1, onFrame: [calls, "push", "frame"], onEnd: [sprite, "play", idle] });
    world.step(0.35);
    expect([calls.join(), sprite.animation]).to.eql(["frame,0,frame,1,frame,2", idle]);
  });

  it("forgets the images and clips that no sprite shows, and the others play on", () => {
    const [still, busy] = [world.addSprite({ image: frames[2] }), world.addSprite()];
    sprite.play(clip);
    const snapshot = world.snapshot();
    const run = () => {
      for (let tick = 0; tick < 1800; tick++) {
        expect(sprite.image).to.equal(frames[Math.floor(tick / 6) % 3]);
        busy.play(animationClip([blankImage()]));
        world.step();
      }
      return world.hash();
    };
    const hash = run();
    expect(still.image).to.equal(frames[2]);
    expect(world.spriteStore.frames.images.length).to.be.below(600);
    world.restore(snapshot);
    expect(run()).to.equal(hash);
  });

  it("rewinds with the world, to the same hash", () => {
    const snapshot = world.snapshot();
    const run = () => [sprite.play(clip, { direction: "pingpong" }), watch(5), world.hash()];
    const first = run();
    sprite.play(animationClip([blankImage()]));
    world.restore(snapshot);
    expect(run()).to.deep.equal(first);
  });
});
