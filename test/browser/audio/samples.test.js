/* global record */
import { expect } from "chai";
import { encodeWav } from "../../../art/wav.js";
import { openStudio, RATE, samples, wavOf } from "./studio.js";

const level = (value) => samples(RATE, () => value);
/** Awkward lengths, and no two neighbors alike, so that a join that is off by one sample shows. */
const INTRO = samples(1237, (index) => ((index * 37) % 101) / 200);
const LOOP = samples(2011, (index) => -((index * 53) % 103) / 200);

describe("audio, rendered offline", () => {
  let page;
  before(async () => {
    page = await openStudio({
      "/half.wav": wavOf(level(0.5)),
      "/left.wav": wavOf(level(0.5), level(0)),
      "/right.wav": wavOf(level(0), level(0.5)),
      "/rise.wav": wavOf(samples(RATE, (index) => index / RATE)),
      "/intro.wav": wavOf(INTRO),
      "/loop.wav": wavOf(LOOP),
      "/both.wav": wavOf([...INTRO, ...LOOP, ...INTRO]),
      "/other-rate.wav": encodeWav([samples(2205, () => 0.5)], 22_050),
    });
  });

  it("scales each bus by the config's volume, and follows later changes and muting", async () => {
    const heard = await page.evaluate(async () => {
      const { at } = await record(
        { sounds: ["left", "right"], config: { audio: { sound_volume: 0.5, music_volume: 0.2 } } },
        {
          0: ({ audio, left, right }) => (audio.play(left, { volume: 0.8 }), audio.playMusic(right)),
          0.25: ({ audio }) => Object.assign(audio, { musicVolume: 1, masterVolume: 0.5 }),
          0.5: ({ audio }) => (audio.muted = true),
          0.75: ({ audio }) => (audio.muted = false),
        },
      );
      return [0, 0.3, 0.6, 0.8].map(at);
    });
    expect(heard).to.eql([
      [0.2, 0.1],
      [0.1, 0.25],
      [0, 0],
      [0.1, 0.25],
    ]);
  });

  it("plays at a pitch, after a delay and from an offset, and keeps its place through a pause", async () => {
    const heard = await page.evaluate(async () => {
      let voice;
      const { at } = await record(
        { sounds: ["rise"] },
        {
          0: ({ audio, rise }) => (voice = audio.play(rise, { pitch: 2, delay: 0.125, offset: 0.1 })),
          0.25: () => (voice.pitch = 1),
          0.375: () => voice.pause(),
          0.75: () => voice.resume(),
        },
      );
      return [0.12, 0.2, 0.3, 0.5, 0.85].map((time) => at(time)[0]);
    });
    expect(heard).to.eql([0, 0.25, 0.4, 0, 0.575]);
  });

  it("pans at constant power", async () => {
    const heard = await page.evaluate(async () => {
      let voice;
      const { at } = await record(
        { sounds: ["half"] },
        {
          0: ({ audio, half }) => (voice = audio.play(half, { pan: -1 })),
          0.25: () => (voice.pan = 0),
          0.5: () => (voice.pan = 1 / 3),
        },
      );
      return [0, 0.3, 0.6].map(at);
    });
    // √2 × 0.5 × the cosine and sine of 0°, 45° and 60°.
    expect(heard).to.eql([
      [0.707, 0],
      [0.5, 0.5],
      [0.354, 0.612],
    ]);
  });

  it("follows a position as it and the camera move", async () => {
    const heard = await page.evaluate(async () => {
      const position = { x: 0, y: 625 };
      const { at } = await record(
        { sounds: ["half"] },
        {
          0: ({ audio, half, camera }) => (Object.assign(camera, { x: 0, y: 0 }), audio.play(half, { position })),
          0.25: ({ game }) => (Object.assign(position, { x: 250, y: 0 }), game.step()),
          0.5: ({ game, camera }) => ((camera.x = 500), game.step()),
          0.75: ({ game, camera }) => ((camera.x = 1250), game.step()),
        },
      );
      return [0, 0.3, 0.6, 0.8].map(at);
    });
    expect(heard).to.eql([
      [0.25, 0.25],
      [0.354, 0.612],
      [0.612, 0.354],
      [0, 0],
    ]);
  });

  it("fades in a straight line, and turns back from wherever it had got to", async () => {
    const heard = await page.evaluate(async () => {
      let voice;
      const { at } = await record(
        { sounds: ["half"] },
        { 0: ({ audio, half }) => (voice = audio.play(half, { fadeIn: 1 })), 0.5: () => voice.stop({ fade: 0.25 }) },
      );
      return [0, 0.25, 0.5, 0.625, 0.8].map((time) => at(time)[0]);
    });
    expect(heard).to.eql([0, 0.125, 0.25, 0.125, 0]);
  });

  it("cross-fades from one piece of music to the next", async () => {
    const heard = await page.evaluate(async () => {
      const { at } = await record(
        { sounds: ["left", "right"] },
        {
          0: ({ audio, left }) => audio.playMusic(left),
          0.25: ({ audio, right }) => audio.playMusic(right, { fade: 0.5 }),
        },
      );
      return [0.2, 0.375, 0.5, 0.8].map(at);
    });
    expect(heard).to.eql([
      [0.5, 0],
      [0.375, 0.125],
      [0.25, 0.25],
      [0, 0.5],
    ]);
  });

  it("sounds no more voices than the limit, even when a thousand start at once", async () => {
    const peak = await page.evaluate(async () => {
      const burst = ({ audio, half }) => Array.from({ length: 1000 }, () => audio.play(half, { volume: 0.1 }));
      const { left } = await record({ sounds: ["half"], config: { audio: { max_voices: 4 } } }, { 0.25: burst });
      return Math.max(...left);
    });
    expect(peak).to.be.closeTo(4 * 0.05, 1e-4);
  });

  it("falls silent with its scene, without a click", async () => {
    const { heard, steepest } = await page.evaluate(async () => {
      const { left, at } = await record(
        { sounds: ["half"] },
        {
          0: ({ audio, half }) => audio.play(half, { loop: true }),
          0.5: ({ game }) => (game.scenes.replace(sprocket.defineScene({})), game.scenes.ready()),
        },
      );
      return {
        heard: [0.49, 0.51].map(at),
        steepest: Math.max(...left.slice(1).map((sample, index) => left[index] - sample)),
      };
    });
    expect(heard).to.eql([
      [0.5, 0.5],
      [0, 0],
    ]);
    expect(steepest).to.be.below(0.01);
  });

  const intros = {
    "a file of its own": ["loop.wav", { intro: "intro.wav" }],
    "the start of the file": [
      "both.wav",
      { loopStart: INTRO.length / RATE, loopEnd: (INTRO.length + LOOP.length) / RATE },
    ],
  };
  for (const [where, description] of Object.entries(intros)) {
    it(`joins an intro from ${where} and its loops exactly, with no frames running`, async () => {
      const heard = await page.evaluate(async (description) => {
        const play = async ({ game, audio }) => audio.playMusic(await game.assets.load(sprocket.sound(...description)));
        return [...(await record({ sounds: [], seconds: 0.5 }, { 0: play })).left];
      }, description);
      const expected = (index) => INTRO[index] ?? LOOP[(index - INTRO.length) % LOOP.length];
      expect(heard.length).to.be.above(INTRO.length + 3 * LOOP.length);
      expect(heard.findIndex((sample, index) => Math.abs(sample - expected(index)) > 1e-4)).to.equal(-1);
    });
  }

  it("loops a file of another sample rate with no dip at the join", async () => {
    const [lowest, highest] = await page.evaluate(async () => {
      const { left } = await record(
        { sounds: ["other-rate"] },
        { 0: (tools) => tools.audio.playMusic(tools["other-rate"]) },
      );
      return [Math.min(...left.slice(256)), Math.max(...left.slice(256))];
    });
    expect([lowest, highest].map((sample) => sample.toFixed(3))).to.eql(["0.500", "0.500"]);
  });

  it("plays a changed file in a loop that is running", async () => {
    await page.route("**/half.wav", (route) => route.fulfill({ body: wavOf(level(0.5)) }));
    await page.exposeFunction("save", () =>
      page.route("**/half.wav", (route) => route.fulfill({ body: wavOf(level(0.25)) })).then(() => {}),
    );
    const heard = await page.evaluate(async () => {
      const change = async ({ game }) => {
        await globalThis.save();
        await game.assets.reload("half.wav");
        game.step();
      };
      const { at } = await record({ sounds: ["half"] }, { 0: ({ audio, half }) => audio.playMusic(half), 0.5: change });
      return [0.4, 0.6].map((time) => at(time)[0]);
    });
    await page.unrouteAll();
    expect(heard).to.eql([0.5, 0.25]);
  });
});
