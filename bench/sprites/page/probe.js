// Runs in the page. An engine is `async (scene, variant) => ({ gl, frame, stats? })`.
import { HEIGHT, makeScene, WIDTH } from "./scenes.js";

const DRAWS = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
const QUAD_VERTICES = 6;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

function bufferBytes(data, offset = 0, length = 0) {
  if (typeof data === "number") return 0;
  const unit = data.BYTES_PER_ELEMENT ?? 1;
  return length ? length * unit : data.byteLength - offset * unit;
}

/**
 * Cuts every draw to `limit.vertices`, so that calls and uploads are real but a software GPU has next to nothing to do.
 * With none, it does not clear either.
 */
function shortenDraws(gl, limit) {
  const { clear, drawArrays, drawElements, drawArraysInstanced, drawElementsInstanced } = gl;
  gl.clear = (mask) => clear.call(gl, limit.vertices && mask);
  gl.drawArrays = (mode, first, n) => drawArrays.call(gl, mode, first, Math.min(n, limit.vertices));
  gl.drawElements = (mode, n, type, at) => drawElements.call(gl, mode, Math.min(n, limit.vertices), type, at);
  gl.drawArraysInstanced = (mode, first, n) => drawArraysInstanced.call(gl, mode, first, n, limit.vertices && 1);
  gl.drawElementsInstanced = (mode, n, type, at) =>
    drawElementsInstanced.call(gl, mode, n, type, at, limit.vertices && 1);
  return () => Object.assign(gl, { clear, drawArrays, drawElements, drawArraysInstanced, drawElementsInstanced });
}

export async function createProbe(engine, sceneName, variant) {
  const scene = makeScene(sceneName);
  const { gl, frame, stats } = await engine(scene, variant);
  const pixel = new Uint8Array(4);
  const step = () => (scene.advance(), frame());
  // gl.finish() does not wait in Chromium; reading a pixel does.
  const drain = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  const limit = { vertices: QUAD_VERTICES };
  const restoreDraws = shortenDraws(gl, limit);

  return {
    restoreDraws: () => void restoreDraws(),

    /** Wall milliseconds of each frame, without and with the wait for the GPU. The marks give thread time in a trace. */
    async time({ frames, minFrames, budgetMs }) {
      const times = { wall: [], whole: [], batch: [] };
      const deadline = performance.now() + budgetMs;
      for (let done = 0; done < frames && (done < minFrames || performance.now() < deadline); done++) {
        performance.mark("frame-start");
        const start = performance.now();
        step();
        const end = performance.now();
        performance.mark("frame-end");
        drain();
        times.wall.push(end - start);
        times.batch.push(stats?.batchTime ?? NaN);
        times.whole.push(performance.now() - start);
        await nextTask();
      }
      return times;
    },

    /** Even one quad may fill the view. Without it, every case has time for the frames that V8 needs to optimize. */
    skipDraws: (skips) => void (limit.vertices = skips ? 0 : QUAD_VERTICES),

    /** Returns how many frames there was time for. */
    spin(frames, budgetMs = Infinity) {
      const deadline = performance.now() + budgetMs;
      let done = 0;
      for (; done < frames && performance.now() < deadline; done++) {
        step();
        drain();
      }
      return done;
    },

    /** Wraps the context for good, so call it last. */
    count() {
      const totals = { drawCalls: 0, uploadBytes: 0 };
      const spy = (name, note) => {
        const original = gl[name];
        if (original) gl[name] = (...args) => (note(args), original.apply(gl, args));
      };
      for (const name of DRAWS) spy(name, () => totals.drawCalls++);
      spy("bufferData", (a) => (totals.uploadBytes += bufferBytes(a[1], a[3], a[4])));
      spy("bufferSubData", (a) => (totals.uploadBytes += bufferBytes(a[2], a[3], a[4])));
      spy("texSubImage2D", (a) => (totals.uploadBytes += a[8] ? 4 * a[4] * a[5] * a[8].BYTES_PER_ELEMENT : 0));
      step();

      // The share of pixels that are lit shows that the engines draw the same picture.
      const pixels = new Uint8Array(WIDTH * HEIGHT * 4);
      gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      let lit = 0;
      for (let at = 0; at < pixels.length; at += 4) if (pixels[at] + pixels[at + 1] + pixels[at + 2] > 48) lit++;
      return { ...totals, lit: lit / (WIDTH * HEIGHT), glError: gl.getError() };
    },
  };
}
