/* global record, measure */
import { expect } from "chai";
import { encodeWav } from "../../../art/wav.js";
import { openStudio, RATE, samples, wavOf } from "./studio.js";

const tone = (hertz, length = RATE, rate = RATE) =>
  samples(length, (index) => 0.5 * Math.sin((2 * Math.PI * hertz * index) / rate));
const silence = (length) => samples(length, () => 0);
const decibels = (ratio) => 20 * Math.log10(ratio);

/** In the page: the amplitude of a tone between two times, and of all else that is there. */
function installMeter() {
  globalThis.measure = (wave, hertz, from, to, rate = 32_768) => {
    const part = wave.subarray(Math.round(from * rate), Math.round(to * rate));
    const phase = (index) => (2 * Math.PI * hertz * index) / rate;
    const share = (basis) => (2 / part.length) * part.reduce((sum, value, at) => sum + value * basis(phase(at)), 0);
    const [sin, cos] = [share(Math.sin), share(Math.cos)];
    const rest = part.map((value, at) => value - sin * Math.sin(phase(at)) - cos * Math.cos(phase(at)));
    const power = rest.reduce((sum, value) => sum + value * value, 0) / rest.length;
    const worst = rest.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return { level: Math.hypot(sin, cos), rest: Math.sqrt(2 * power), worst };
  };
}

describe("the mixer, rendered offline", () => {
  let page;
  before(async () => {
    page = await openStudio({
      "/low.wav": wavOf(tone(128)),
      "/high.wav": wavOf(tone(4096)),
      "/right.wav": wavOf(silence(RATE), tone(440)),
      "/word.wav": wavOf(tone(1024, RATE / 2)),
      "/blip.wav": wavOf(tone(1024, RATE / 32)),
      "/cd.wav": encodeWav([tone(8000, 44_100, 44_100)], 44_100),
      // Seven waves in a length that is no whole number of samples at 48,000 Hz.
      "/hum.wav": encodeWav([tone((7 * 44_100) / 1000, 1000, 44_100)], 44_100),
      "/verse.wav": encodeWav([[...silence(500), ...tone(7000, 630, 44_100), ...silence(500)]], 44_100),
    });
    await page.evaluate(installMeter);
  });

  it("multiplies the volumes of nested buses and the player's, and fades them in a straight line", async () => {
    const levels = await page.evaluate(async () => {
      const { left } = await record(
        { sounds: ["high"], config: { audio: { sound_volume: 0.5 } } },
        {
          0: ({ audio, high }) => {
            sprocket.addBus(audio, "world", { volume: 0.8 });
            sprocket.addBus(audio, "steps", { parent: "world", volume: 0.5 });
            audio.play(high, { bus: "steps" });
          },
          0.25: ({ audio }) => sprocket.mixBus(audio, "world", { volume: 0, fade: 0.5 }),
          0.375: ({ audio }) => sprocket.mixBus(audio, "world", { volume: 0, fade: 0.5 }),
        },
      );
      return [0.125, 0.5, 0.875].map((time) => measure(left, 4096, time - 1 / 64, time + 1 / 64).level);
    });
    [0.1, 0.05, 0].forEach((level, index) => expect(levels[index]).to.be.closeTo(level, 0.001));
  });

  it("muffles the music for as long as a scene that asks for it lasts", async () => {
    const [before, during, after] = await page.evaluate(async () => {
      const pause = sprocket.defineScene({
        setup: ({ audio }) => sprocket.mixBus(audio, "music", { lowpass: 512, fade: 0.1 }),
      });
      const { left } = await record(
        { sounds: ["low", "high"] },
        {
          0: ({ audio, low, high }) => (audio.playMusic(high), audio.play(low, { bus: "music", volume: 0.5 })),
          0.25: ({ game }) => (game.scenes.push(pause), game.scenes.ready()),
          0.625: ({ game }) => (game.scenes.pop(), game.scenes.ready()),
        },
      );
      return [0.125, 0.5, 0.875].map((time) => [128, 4096].map((hertz) => measure(left, hertz, time, time + 0.125)));
    });
    for (const [low, high] of [before, after])
      expect([low.level, high.level].map((x) => +x.toFixed(3))).to.eql([0.25, 0.5]);
    expect(during[0].level).to.be.closeTo(0.25, 0.002);
    // Twelve decibels for each of three octaves.
    expect(decibels(during[1].level / 0.5)).to.be.closeTo(-36, 1.5);
  });

  it("cuts the lows with a high-pass filter", async () => {
    const level = await page.evaluate(async () => {
      const start = ({ audio, low }) => (sprocket.mixBus(audio, "master", { highpass: 512 }), audio.play(low));
      return measure((await record({ sounds: ["low"] }, { 0: start })).left, 128, 0.5, 1).level;
    });
    expect(decibels(level / 0.5)).to.be.closeTo(-24, 0.5);
  });

  it("adds an echo that falls by 60 dB in its reverb time", async () => {
    const [early, late] = await page.evaluate(async () => {
      const start = ({ audio, blip }) => (
        sprocket.mixBus(audio, "sound", { reverb: 1, reverbTime: 1 }),
        audio.play(blip)
      );
      const { left } = await record({ sounds: ["blip"] }, { 0: start });
      return [0.1, 0.6].map((time) => measure(left, 8000, time, time + 0.3).rest);
    });
    expect(early).to.be.above(0.01);
    expect(decibels(late / early)).to.be.closeTo(-30, 4);
  });

  it("ducks one bus while another sounds, even if each ducks the other", async () => {
    const levels = await page.evaluate(async () => {
      const start = ({ audio, high, word }) => {
        sprocket.addBus(audio, "speech", { ducks: { music: 0.25 }, duckTime: 0.125 });
        sprocket.mixBus(audio, "music", { ducks: { speech: 0.9 } });
        audio.playMusic(high);
        audio.play(word, { bus: "speech", delay: 0.25 });
      };
      const { left } = await record({ seconds: 1.25, sounds: ["high", "word"] }, { 0: start });
      return [0.125, 0.5, 1.125].map((time) => measure(left, 4096, time, time + 0.0625).level / 0.5);
    });
    [1, 0.25, 1].forEach((level, index) => expect(levels[index]).to.be.closeTo(level, 0.03));
  });

  for (const [name, hertz] of Object.entries({ low: 128, right: 440, high: 4096 })) {
    it(`holds twenty tones of ${hertz} Hz within full scale without distorting them, and then lets go`, async () => {
      const { peak, loud, calm } = await page.evaluate(
        async ([name, hertz]) => {
          const start = (tools) => {
            for (let count = 1; count < 20; count++) tools.audio.play(tools[name]);
            tools.audio.play(tools[name], { loop: true });
          };
          const { right } = await record({ seconds: 2, sounds: [name] }, { 0: start });
          const peak = right.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
          return { peak, loud: measure(right, hertz, 0.5, 0.75), calm: measure(right, hertz, 1.75, 2) };
        },
        [name, hertz],
      );
      expect(peak).to.be.at.most(1);
      expect(loud.level).to.be.above(0.9);
      expect(decibels(loud.rest / loud.level)).to.be.below(-40);
      expect(calm.level).to.be.closeTo(0.5, 0.001);
    });
  }

  it("plays a game's own nodes through a bus, and a bus through them", async () => {
    const heard = await page.evaluate(async () => {
      let remove;
      const start = ({ audio }) => {
        const { context, input, insert } = sprocket.webAudio(audio);
        const source = new ConstantSourceNode(context, { offset: 0.8 });
        source.connect(input("music"));
        source.start();
        audio.musicVolume = 0.5;
        remove = insert("music", new GainNode(context, { gain: -1 }));
      };
      const { at } = await record({ sounds: [] }, { 0: start, 0.5: () => remove() });
      return [at(0.25)[0], at(0.75)[0]];
    });
    expect(heard).to.eql([-0.4, 0.4]);
  });

  describe("on a device of another rate than the file's", () => {
    const listen = (name, hertz, from, { loop = true, options } = {}) =>
      page.evaluate(
        async ([name, hertz, from, loop, options]) => {
          const setup = { seconds: 3, sounds: [name], rate: 48_000, options };
          const { left } = await record(setup, { 0: (tools) => tools.audio.play(tools[name], { loop }) });
          return {
            ...measure(left, hertz, ...from, 48_000),
            end: left.findLastIndex((value) => Math.abs(value) > 0.01),
          };
        },
        [name, hertz, from, loop, options],
      );

    it("plays a high tone cleanly, and stops where the file does", async () => {
      const { level, rest, end } = await listen("cd", 8000, [0.25, 0.75], { loop: false });
      expect(decibels(rest / level)).to.be.below(-75);
      expect(end).to.be.within(47_998, 47_999);
    });

    it("plays all of it and no more at another pitch", async () => {
      const end = await page.evaluate(async () => {
        const start = ({ audio, cd }) => audio.play(cd, { pitch: 0.5, offset: 0.5 });
        const { left } = await record({ seconds: 2, sounds: ["cd"], rate: 48_000 }, { 0: start });
        return left.findLastIndex((value) => Math.abs(value) > 0.01);
      });
      expect(end).to.be.closeTo(48_000, 3);
    });

    it("loops it with no click and no drift", async () => {
      const { level, worst } = await listen("cd", 8000, [0.25, 2.75]);
      expect(decibels(worst / level)).to.be.below(-70);
    });

    it("keeps the pitch of a short loop whose length falls between two samples", async () => {
      const { level, worst } = await listen("hum", 308.7, [0.1, 0.1 + 100_000 / 44_100]);
      expect(decibels(worst / level)).to.be.below(-60);
    });

    it("loops between points inside a file, and plays past them when it does not loop", async () => {
      const options = { loopStart: 500 / 44_100, loopEnd: 1130 / 44_100 };
      const { level, worst } = await listen("verse", 7000, [0.1, 2.9], { options });
      expect(decibels(worst / level)).to.be.below(-70);
      expect((await listen("verse", 7000, [0, 1], { options, loop: false })).end).to.be.closeTo(1230, 12);
    });
  });
});
