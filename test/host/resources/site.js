// Files for a test, on disk or behind a server, and a headless game that loads them.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { createGame, LoadError } from "sprocket2d";
import { Raster } from "../../../art/raster.js";
import { encodeWav } from "../../../art/wav.js";
import { serve } from "../../../tools/browser/server.js";

export const png = (width, height, color = 0xff0000ff) => new Raster(width, height).paint(() => color).toPng();
export const wav = (seconds, rate = 8000) => encodeWav([new Array(Math.round(seconds * rate)).fill(0.5)], rate);
export const fixture = (name) => readFileSync(new URL(`../../fixtures/${name}`, import.meta.url));
export const frame = (x, y, w, h, more) => ({ frame: { x, y, w, h }, ...more });

const encode = (contents) =>
  typeof contents === "string" || contents instanceof Uint8Array ? contents : JSON.stringify(contents);

/** Call inside `describe`. Whatever a test opens is closed after it. */
export function useSites() {
  const closers = [];
  afterEach(() => closers.splice(0).forEach((close) => close()));

  async function open(baseUrl, options) {
    const warnings = [];
    const logSink = (level, message) => level === "warn" && warnings.push(message);
    const game = await createGame({ baseUrl, logSink, ...options });
    closers.push(() => game.destroy());
    return { game, assets: game.assets, warnings };
  }

  return {
    /** Each file is text, bytes, or data to save as JSON. */
    async onDisk(files, options) {
      const folder = mkdtempSync(join(tmpdir(), "sprocket-"));
      closers.push(() => rmSync(folder, { recursive: true }));
      const write = (name, contents) => {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), encode(contents));
      };
      for (const [name, contents] of Object.entries(files)) write(name, contents);
      return { folder, write, ...(await open(folder, options)) };
    },

    /** `answer(request, response)` serves every path. */
    async onServer(answer, options) {
      const requests = [];
      const server = await serve({
        "/*": (request, response) => (requests.push(request.path), answer(request, response)),
      });
      closers.push(() => server.close());
      return { origin: server.origin, requests, ...(await open(server.origin, options)) };
    },
  };
}

/** The error of a load that must fail with `code`, and a message that has each of `parts`. */
export async function expectFailure(load, code, ...parts) {
  const error = await load.then(
    () => expect.fail("It loaded."),
    (thrown) => thrown,
  );
  expect(error).to.be.instanceOf(LoadError);
  expect(error.code, error.message).to.equal(code);
  for (const part of parts) expect(error.message).to.include(part);
  return error;
}
