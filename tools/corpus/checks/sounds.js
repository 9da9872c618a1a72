/* global sprocket */

import assert from "node:assert/strict";
import { sound } from "../../../host/index.js";

/** An MP3 frame is up to this many seconds, and decoders differ by one at each end. */
const TOLERANCE = 0.075;

/** Every sound loads in Node and in Chromium, as long as Chromium's decoder finds it, and not silent. */
export default async function (corpus) {
  const { assets } = await corpus.game();
  const page = await corpus.page();
  for (const file of corpus.files(/\.(wav|mp3|ogg|opus|flac|m4a)$/)) {
    await corpus.check(file, async () => {
      const { duration } = await assets.load(sound(file));
      const browser = await page.evaluate(async (url) => {
        const game = await sprocket.createGame();
        const { duration, recording } = await game.assets.load(sprocket.sound(url));
        const streamed = await game.assets.load(sprocket.sound(url, { stream: true }));
        game.destroy();
        const isAudible = recording.once.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
        return { duration, decoded: recording.once.end, streamed: streamed.duration, isAudible };
      }, `/corpus/${file}`);
      assert.equal(browser.duration, duration);
      assert.ok(Math.abs(browser.decoded - duration) < TOLERANCE, `${duration} s, but decodes to ${browser.decoded} s`);
      assert.ok(browser.isAudible && browser.streamed > 0, "It is silent.");
      return `${duration.toFixed(4)} s by its header, ${browser.decoded.toFixed(4)} s decoded`;
    });
  }
}
