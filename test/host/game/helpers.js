import { expect } from "chai";
import { createGame, defineAsset, sound, SprocketError } from "sprocket2d";

const games = [];

afterEach(() => games.splice(0).forEach((game) => game.destroy()));

/** `createGame`, destroyed after the test. */
export async function open(options) {
  const game = await createGame(options);
  games.push(game);
  return game;
}

export const keyDown = (game, code) => game.dispatch({ type: "keydown", code });
export const keyUp = (game, code) => game.dispatch({ type: "keyup", code });

/** Presses a key for one tick, and runs the tick of its release too. */
export function tap(game, code) {
  keyDown(game, code);
  keyUp(game, code);
  game.step(2);
}

/** Lets loads and other promises run. */
export const settle = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** An asset that writes its loads and disposals to `log`, and takes as long as `wait` does. */
export function trackedAsset(name, log = [], wait = () => {}) {
  return defineAsset({
    kind: name,
    async load() {
      await wait();
      log.push(`load ${name}`);
      return { name };
    },
    dispose: () => log.push(`dispose ${name}`),
  });
}

/** A tenth of a second of silence, as an 8-bit WAV file. */
export function silence() {
  const header = "52494646 44030000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 20030000";
  const bytes = Buffer.concat([Buffer.from(header.replaceAll(" ", ""), "hex"), Buffer.alloc(800, 128)]);
  return sound(`data:audio/wav;base64,${bytes.toString("base64")}`);
}

/** Storage of its own, for a store. */
export function memoryStorage(items = new Map()) {
  const setItem = (key, text) => void items.set(key, text);
  return { getItem: (key) => items.get(key) ?? null, setItem, removeItem: (key) => void items.delete(key) };
}

export function expectCode(action, code, text) {
  expect(action).to.throw(SprocketError, text).with.property("code", code);
}

export const rejectionOf = (promise) =>
  promise.then(
    () => expect.fail("It did not reject."),
    (error) => error,
  );
