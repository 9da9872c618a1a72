/* global device, game, sounds, stage, loudness, idle */
import { expect } from "chai";
import { fixture } from "../../host/resources/site.js";
import { openPage, takeErrors } from "../../support/browser.js";
import { RATE, samples, wavOf } from "./studio.js";

const level = (value, seconds) => wavOf(samples(RATE * seconds, () => value));

/**
 * A real context that starts locked, whatever this browser's policy, and can be interrupted as a phone's is.
 * It counts the nodes that are connected, and gives the level at its output.
 */
function installDevice() {
  const { connect, disconnect } = AudioNode.prototype;
  const connected = new Set();
  AudioNode.prototype.connect = function (target, ...ports) {
    connected.add(this);
    return connect.call(this, target instanceof AudioDestinationNode ? this.context.meter : target, ...ports);
  };
  AudioNode.prototype.disconnect = function () {
    connected.delete(this);
    disconnect.call(this);
  };
  globalThis.AudioContext = class extends AudioContext {
    meter = new AnalyserNode(this, { fftSize: 32768 });
    connected = connected;
    lockedAs = "suspended";

    constructor() {
      super();
      connect.call(this.meter, this.destination);
      this.suspend();
      globalThis.contexts.push((globalThis.device = this));
    }

    get state() {
      return super.state === "closed" ? "closed" : (this.lockedAs ?? super.state);
    }

    async interrupt() {
      this.lockedAs = "interrupted";
      await this.suspend();
    }

    async resume() {
      if (!globalThis.event?.isTrusted || !/key|pointer|click|touch/.test(globalThis.event.type)) return;
      this.lockedAs = undefined;
      await super.resume();
    }
  };
  /** The latest level and the peak of the last two thirds of a second. */
  globalThis.loudness = () => {
    const wave = new Float32Array(device.meter.fftSize);
    device.meter.getFloatTimeDomainData(wave);
    return { now: Number(wave.at(-1).toFixed(2)), peak: Number(Math.max(...wave).toFixed(2)) };
  };
}

const TONES = ["tone.mp3", "tone.ogg", "tone.opus", "tone.flac", "tone.m4a", "tone.webm"];

const ROUTES = {
  "/effect.wav": level(0.25, 2),
  "/music.wav": level(0.1, 2),
  "/noise.wav": "This is no sound.",
  "/page.wav": "<!doctype html><p>Not found",
  ...Object.fromEntries(TONES.map((name) => [`/${name}`, fixture(name)])),
};

/** In the page: a new game, with a device of its own, in place of the last test's. */
async function startGame() {
  const { createGame, defineScene, sound } = sprocket;
  const assets = {
    effect: sound("effect.wav"),
    music: sound("music.wav"),
    stream: sound("music.wav", { stream: true }),
  };
  const setup = (context) => void Object.assign(globalThis, { stage: context, sounds: context.assets });
  globalThis.game?.destroy();
  globalThis.contexts = [];
  globalThis.scene = defineScene({ assets, setup });
  globalThis.game = await createGame({ canvas: document.querySelector("canvas"), scene: globalThis.scene });
  globalThis.idle = device.connected.size;
}

const levelReaches = (page, value) =>
  page.waitForFunction((value) => loudness().now === value, value, { polling: 10, timeout: 8000 });

describe("the sound device", () => {
  let page;
  before(
    async () => (page = await openPage({ init: installDevice, routes: ROUTES, viewport: { width: 16, height: 16 } })),
  );
  beforeEach(() => page.evaluate(startGame));

  it("starts at the first gesture and after each interruption, with the music and none of the old effects", async () => {
    const burst = () =>
      page.evaluate(() => void Array.from({ length: 5 }, () => stage.audio.play(sounds.effect, { delay: 0.02 })));
    await page.evaluate(() => void stage.audio.playMusic(sounds.music));
    for (const gesture of [
      () => page.keyboard.press("KeyA"),
      () => page.mouse.click(5, 5),
      () => page.keyboard.press("KeyB"),
    ]) {
      await burst();
      await page.waitForTimeout(300);
      expect(await page.evaluate(() => game.audio.isLocked)).to.equal(true);
      const lockedAt = await page.evaluate(() => device.currentTime);
      await gesture();
      await page.waitForFunction((time) => device.currentTime > time + 0.15, lockedAt, { polling: 10 });
      const [isLocked, { now, peak }] = await page.evaluate(() => [game.audio.isLocked, loudness()]);
      expect([isLocked, now]).to.eql([false, 0.1]);
      // The music's sudden start overshoots a little at the device's rate. One effect would add 0.25.
      expect(peak).to.be.below(0.125);
      await page.evaluate(() => (stage.audio.play(sounds.effect, { delay: 0.1 }), device.interrupt()));
    }
  });

  it("asks an iPhone to play through its silent switch, unless the page has chosen otherwise", async () => {
    for (const [before, after] of Object.entries({ auto: "playback", ambient: "ambient" })) {
      await page.evaluate((type) => void (navigator.audioSession = { type }), before);
      await page.evaluate(startGame);
      expect(await page.evaluate(() => navigator.audioSession.type)).to.equal(after);
    }
  });

  it("takes the first of several files that the browser claims and then decodes", async () => {
    const asked = [];
    page.on("request", (request) => asked.push(request.url().split("/").at(-1)));
    const duration = await page.evaluate(async () => {
      const { canPlayType } = HTMLMediaElement.prototype;
      HTMLMediaElement.prototype.canPlayType = (type) => (type.includes("ogg") ? "" : "maybe");
      const asset = sprocket.sound(["tone.ogg", "noise.wav", "tone.flac", "tone.mp3"]);
      HTMLMediaElement.prototype.canPlayType = canPlayType;
      return (await game.assets.load(asset)).duration;
    });
    expect(duration).to.be.above(0);
    expect(asked).to.eql(["noise.wav", "tone.flac"]);
  });

  it("plays the effect of the very gesture that unlocks it", async () => {
    await page.waitForTimeout(300);
    await page.evaluate(() => addEventListener("keydown", () => stage.audio.play(sounds.effect), { once: true }));
    await page.keyboard.press("KeyA");
    await levelReaches(page, 0.25);
  });

  it("streams a track through the music bus, from the first gesture until it is stopped", async () => {
    expect(await page.evaluate(() => sounds.stream.duration)).to.equal(2);
    await page.evaluate(() => void (globalThis.voice = stage.audio.playMusic(sounds.stream, { offset: 1.7 })));
    await page.keyboard.press("KeyA");
    await levelReaches(page, 0.1);
    await page.waitForFunction(() => globalThis.voice.time < 1, null, { polling: 10 });
    await page.evaluate(() => (game.audio.musicVolume = 0.5));
    await levelReaches(page, 0.05);
    await page.evaluate(() => stage.audio.stopMusic({ fade: 0.05 }));
    await page.waitForFunction(() => device.connected.size === idle && loudness().now === 0, null, { polling: 10 });
  });

  it("rejects a missing file, a web page and noise, decoded or streamed, with the URL and the cause", async () => {
    const causes = { "absent.wav": "404", "page.wav": "HTML page", "noise.wav": "cannot decode" };
    for (const stream of [false, true]) {
      for (const [url, cause] of Object.entries(causes)) {
        const message = await page.evaluate(
          ([url, stream]) => game.assets.load(sprocket.sound(url, { stream })).catch(String),
          [url, stream],
        );
        expect(message).to.include(`/${url}`).and.include(cause).and.include("referred to by game.assets.load()");
      }
    }
    expect(takeErrors(page).filter((error) => !error.includes("404"))).to.eql([]);
    await page.route("**/noise.wav", (route) => route.fulfill({ body: level(0.1, 1) }));
    expect(await page.evaluate(async () => (await game.assets.load(sprocket.sound("noise.wav"))).duration)).to.equal(1);
    await page.unrouteAll();
  });

  it("decodes each format to the length that a headless game reads from its header", async () => {
    const gaps = await page.evaluate(async (names) => {
      const { assets } = game;
      const loaded = await Promise.all(names.map((name) => assets.load(sprocket.sound(name))));
      return loaded.map(({ duration, recording }) => Math.abs(duration - recording.once.end));
    }, TONES);
    gaps.forEach((gap, index) => expect(gap, TONES[index]).to.be.below(0.03));
  });

  it("is left with only its buses after 200 restarts, and with nothing after 50 games", async () => {
    await page.keyboard.press("KeyA");
    await page.evaluate(async () => {
      for (let restart = 0; restart < 200; restart++) {
        stage.audio.play(sounds.effect, { loop: true });
        stage.audio.playMusic(restart % 2 ? sounds.music : sounds.effect, { fade: 0.01 });
        game.scenes.replace(globalThis.scene);
        await game.scenes.ready();
      }
      game.step();
    });
    await page.waitForFunction(() => device.connected.size === idle, null, { polling: 10 });

    const session = await page.context().newCDPSession(page);
    const countListeners = async () => {
      const { result } = await session.send("Runtime.evaluate", { expression: "window" });
      return (await session.send("DOMDebugger.getEventListeners", { objectId: result.objectId })).listeners.length;
    };
    await page.evaluate(() => game.destroy());
    const baseline = await countListeners();
    await page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      for (let cycle = 0; cycle < 50; cycle++) {
        const game = await sprocket.createGame({ canvas });
        game.audio.playMusic(await game.assets.load(sprocket.sound("music.wav")));
        game.destroy();
      }
    });
    expect(await page.evaluate(() => [globalThis.contexts.length, device.connected.size])).to.eql([51, 0]);
    await page.waitForFunction(() => globalThis.contexts.every(({ state }) => state === "closed"));
    expect(await countListeners()).to.equal(baseline);
  });
});
