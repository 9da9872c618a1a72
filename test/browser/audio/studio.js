// A page whose games play into an OfflineAudioContext, so that tests can read every sample.

import { encodeWav } from "../../../art/wav.js";
import { openPage } from "../../support/browser.js";

/** A power of two, so that the context's blocks of 128 samples start at round times. */
export const RATE = 32_768;

export const samples = (length, at) => Array.from({ length }, (_, index) => at(index));
export const wavOf = (...channels) => encodeWav(channels, RATE);

export async function openStudio(routes) {
  const page = await openPage({ routes, viewport: { width: 16, height: 16 } });
  await page.evaluate((usualRate) => {
    /**
     * Renders `seconds` of a game whose scene loads `sounds`. `script` has what to do at each time.
     * No frame is drawn and no tick runs unless the script asks.
     */
    globalThis.record = async ({ seconds = 1, sounds, config, rate = usualRate, options }, script) => {
      const context = new OfflineAudioContext(2, seconds * rate, rate);
      globalThis.AudioContext = function () {
        return context;
      };
      const assets = Object.fromEntries(sounds.map((url) => [url, sprocket.sound(`${url}.wav`, options)]));
      let stage;
      const scene = sprocket.defineScene({ assets, setup: (given) => void (stage = given) });
      const game = await sprocket.createGame({ canvas: document.querySelector("canvas"), config, scene });
      const tools = { game, audio: stage.audio, camera: stage.camera, ...stage.assets };
      for (const [time, action] of Object.entries(script)) {
        if (time === "0") await action(tools);
        else context.suspend(Number(time)).then(async () => (await action(tools), context.resume()));
      }
      const buffer = await context.startRendering();
      game.destroy();
      const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
      const round = (value) => Math.round(value * 1000) / 1000 + 0;
      const at = (time) => [round(left[Math.round(time * rate)]), round(right[Math.round(time * rate)])];
      return { left, right, at };
    };
  }, RATE);
  return page;
}
