import { expect } from "chai";
import { openPage } from "../../support/browser.js";

const MODULES = ["test/browser/render/rig.js", "host/resources/images/image.ts", "host/text/fonts/font.ts"];

// The test runner wraps named functions in this, and they travel to the page as text.
const init = "globalThis.__name = (named) => named";

export const openRig = (options) =>
  openPage({ modules: MODULES, init, viewport: { width: 300, height: 200 }, ...options });

/** One page for a whole suite. Returns a function that runs code there, and hands it the engine and the rig. */
export function sharedRig() {
  let page;
  before(async () => (page = await openRig()));
  return (code, argument) => page.evaluate(`(${code})(sprocket, ${JSON.stringify(argument)})`);
}

export function expectColors(actual, expected, tolerance = 2) {
  const isNear = (color, index) => color.every((value, at) => Math.abs(value - expected[index]?.[at]) <= tolerance);
  expect(actual.map((color, index) => (isNear(color, index) ? expected[index] : color))).to.eql(expected);
}
