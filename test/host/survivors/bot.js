// A player for Mothlight that uses only a gamepad.

import { createGame } from "sprocket2d";
import { hud } from "../../../examples/survivors/menus/hud.ts";
import { night } from "../../../examples/survivors/night/night.ts";
import { Pickup } from "../../../examples/survivors/night/pickup.ts";

const HEADINGS = Array.from({ length: 12 }, (_, index) => [
  Math.cos((index * Math.PI) / 6),
  Math.sin((index * Math.PI) / 6),
]);
/** It decides this often, which is about as fast as a person reacts. */
const REACTION_TICKS = 12;

/** A headless game at the start of a wave, with a gamepad plugged in. */
export async function startNight({ wave = 0, seed = 1, config = "assets/survivors/config.json" } = {}) {
  const game = await createGame({ config, seed });
  game.dispatch({ type: "gamepadconnected", gamepad: 0, id: "Bot" });
  game.scenes.push(night, { wave });
  await game.scenes.ready();
  const { context } = game.simulation.stack.state.running[0];
  return { game, context, world: context.world, run: game.scenes.stateOf(night) };
}

export function pressA(game) {
  for (const value of [1, 0]) game.dispatch({ type: "gamepadbutton", gamepad: 0, button: 0, value });
}

/** Heads for gems and away from foes, and dashes when one is about to touch. */
function decide(game, { hero: { body }, foes, context }) {
  const from = (thing) => ({ x: thing.x - body.x, y: thing.y - body.y });
  const near = [...foes].map((foe) => from(foe.body)).filter(({ x, y }) => x * x + y * y < 70 * 70);
  const loot = [...context.entities.all(Pickup)].map(({ sprite }) => from(sprite));
  const scores = HEADINGS.map(([dx, dy]) => {
    const closeness = (things, power) =>
      things.reduce((sum, { x, y }) => sum + (Math.hypot(x - 14 * dx, y - 14 * dy) + 2) ** -power, 0);
    return closeness(loot, 1) - 900 * closeness(near, 3);
  });
  const [x, y] = HEADINGS[scores.indexOf(Math.max(...scores))];
  game.dispatch({ type: "gamepadstick", gamepad: 0, stick: 0, x, y });
  if (near.some((foe) => Math.hypot(foe.x, foe.y) < 16)) pressA(game);
}

/** Plays `run` until `isDone()`, taking the upgrade that each menu starts on. */
export async function play(game, run, isDone) {
  // The game's own ticks stand still under a menu.
  let steps = game.ticks;
  while (!isDone()) {
    if (steps++ % REACTION_TICKS === 0 && run.phase === "night") {
      if (game.scenes.stack.at(-1) === hud) decide(game, run);
      else {
        game.dispatch({ type: "gamepadstick", gamepad: 0, stick: 0, x: 0, y: 0 });
        pressA(game);
      }
    }
    game.step();
    if (game.scenes.isChanging) await game.scenes.ready();
  }
}
