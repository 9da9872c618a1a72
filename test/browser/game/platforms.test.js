// What other browsers and phones do differently, imitated in Chromium.

import { expect } from "chai";
import { openPage } from "../../support/browser.js";
import { wav } from "../../host/resources/site.js";

describe("a platform that differs", () => {
  let page;
  before(async () => (page = await openPage({ body: "<style>canvas { all: revert }</style><canvas></canvas>" })));
  afterEach(async () => (await page.reload(), page.waitForFunction("globalThis.sprocket")));

  it("gets less memory when it refuses 512 MiB, unless the game has asked for an amount", async () => {
    const outcomes = await page.evaluate(async () => {
      const { Memory } = WebAssembly;
      WebAssembly.Memory = function (options) {
        if (options.maximum > 2048) throw new RangeError("Out of memory");
        return new Memory(options);
      };
      const attempt = (options) =>
        sprocket.createGame(options).then(
          ({ status }) => status,
          ({ code }) => code,
        );
      return [await attempt({}), await attempt({ maxMemory: 2 ** 29 })];
    });
    expect(outcomes).to.eql(["stopped", "OUT_OF_MEMORY"]);
  });

  it("is called unsupported when it has no WebAssembly", async () => {
    const code = await page.evaluate(() => {
      delete globalThis.WebAssembly;
      return sprocket.createGame().catch(({ code }) => code);
    });
    expect(code).to.equal("UNSUPPORTED_PLATFORM");
  });

  it("loads a file that comes with a body and no status, as Capacitor's do", async () => {
    const duration = await page.evaluate(
      async (bytes) => {
        const noStatus = { status: { value: 0 }, ok: { value: false } };
        globalThis.fetch = async () => Object.defineProperties(new Response(Uint8Array.from(bytes)), noStatus);
        return (await (await sprocket.createGame()).assets.load(sprocket.sound("hit.wav"))).duration;
      },
      [...wav(0.5)],
    );
    expect(duration).to.equal(0.5);
  });

  it("gives an unstyled canvas its size without contain-intrinsic-size", async () => {
    const size = await page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      Object.defineProperty(canvas.style, "containIntrinsicSize", { value: "", writable: true });
      await sprocket.createGame({ canvas, config: { window: { width: 320, height: 200 } } });
      return [canvas.clientWidth, canvas.clientHeight];
    });
    expect(size).to.eql([320, 200]);
  });
});
