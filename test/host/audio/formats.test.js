import { expect } from "chai";
import { parseBuffer } from "music-metadata";
import { sound } from "sprocket2d";
import { readSoundHeader } from "../../../host/audio/formats/header.js";
import { expectFailure, fixture, png, useSites, wav } from "../resources/site.js";

describe("sound files without a browser", () => {
  const { onDisk } = useSites();
  const load = async (contents, options) =>
    (await onDisk({ a: contents, "intro.wav": wav(0.5) })).assets.load(sound("a", options));

  // Containers count the silence that an encoder adds, which the others leave out.
  const tolerances = { mp3: 0, ogg: 0, opus: 0, flac: 0, m4a: 0.05, webm: 0.05 };
  for (const [extension, tolerance] of Object.entries(tolerances)) {
    it(`give the duration of a quarter of a second of ${extension}`, async () => {
      expect((await load(fixture(`tone.${extension}`))).duration).to.be.closeTo(0.25, tolerance);
    });

    it(`give the rate and the channels that music-metadata finds in ${extension}`, async () => {
      const file = fixture(`tone.${extension}`);
      const { codec, sampleRate, numberOfChannels: channels } = (await parseBuffer(file)).format;
      expect(readSoundHeader(file)).to.include({ sampleRate: /opus/i.test(codec) ? 48_000 : sampleRate, channels });
    });

    it(`are refused as ${extension} that is cut off`, async () => {
      const whole = fixture(`tone.${extension}`);
      await expectFailure(load(whole.subarray(0, whole.length * 0.7)), "INVALID_FILE", "cut off");
    });
  }

  it("are refused as a WAV that is cut off or empty, or as no sound at all", async () => {
    await expectFailure(load(wav(1).subarray(0, -2)), "INVALID_FILE", "cut off");
    await expectFailure(load(wav(0)), "INVALID_FILE", "no samples");
    await expectFailure(load(png(8, 8)), "INVALID_FILE", "not a WAV");
  });

  it("take a WAV whose writer never filled in its size", async () => {
    const piped = wav(1);
    piped.writeUInt32LE(0xffffffff, 40);
    expect((await load(piped)).duration).to.equal(1);
  });

  it("keep the loop points that an editor stored, unless the game gives its own", async () => {
    const sampler = Buffer.alloc(68);
    sampler.write("smpl");
    for (const [offset, value] of [
      [4, 60],
      [36, 1],
      [52, 2000],
      [56, 5999],
    ])
      sampler.writeUInt32LE(value, offset);
    const looped = Buffer.concat([wav(1), sampler]);
    expect(await load(looped)).to.include({ loopStart: 0.25, loopEnd: 0.75 });
    expect(await load(looped, { loopStart: 0.5, intro: "intro.wav" })).to.include({
      duration: 1.5,
      loopStart: 1,
      loopEnd: 1.25,
    });
    expect(await load(fixture("tone.ogg"))).to.include({ loopStart: 2205 / 44100, loopEnd: 6615 / 44100 });
    await expectFailure(load(looped, { loopStart: 2 }), "INVALID_FILE", "start at 2 s");
  });

  it("are refused when too long to decode, and load as a stream", async () => {
    const hours = Buffer.from(fixture("tone.flac"));
    hours.writeUInt32BE(44100 * 3600 * 3, 22);
    await expectFailure(load(hours), "LIMIT_EXCEEDED", "stream: true");
    expect((await load(hours, { stream: true })).duration).to.equal(3600 * 3);
  });
});
