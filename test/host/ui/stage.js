import { createGame, defineScene } from "sprocket2d";

const games = [];

/** A headless 800 x 600 game with one scene, whose state is what `setup` returns, and ways to work it. */
export async function stage(setup, { config = {}, ...options } = {}) {
  let context;
  const scene = defineScene({ context: "UI", ...options, setup: (given) => setup((context = given)) });
  const game = await createGame({ config: { window: { width: 800, height: 600 }, ...config }, scene, seed: 1 });
  games.push(game);

  /** Events with no tick between them. A point is `[x, y]`, or a widget's center. */
  const send = (type, at, fields) => {
    const { x, y, width, height } = at?.bounds ?? { x: at?.[0], y: at?.[1], width: 0, height: 0 };
    game.dispatch({ type, ...(at && { x: x + width / 2, y: y + height / 2 }), ...fields });
  };
  const pointer = (type) => (at, fields) => {
    send(type, at, fields);
    game.step();
  };
  const [move, down, up] = ["pointermove", "pointerdown", "pointerup"].map(pointer);
  const click = (at, fields) => [down, up].forEach((action) => action(at, fields));
  const key = (...codes) => {
    for (const code of codes) {
      for (const type of ["keydown", "keyup"]) {
        const parts = type === "keydown" ? code.split("+") : code.split("+").reverse();
        for (const part of parts) game.dispatch({ type, code: part });
        game.step();
      }
    }
  };
  const pad = (button, ticks = 1) => {
    for (const value of [1, 0]) {
      game.dispatch({ type: "gamepadbutton", gamepad: 0, button, value });
      game.step(value ? ticks : 1);
    }
  };
  return { pad, ...context, ...game.scenes.stateOf(scene), game, send, move, down, up, click, key };
}

/** A widget, or a UI, and all that it holds. */
const allIn = (widget) => [widget, ...widget.children.flatMap(allIn)];

/** The widgets of the topmost scene. */
export const topWidgets = (game) => allIn(game.simulation.director.layers.at(-1).context.ui);

export function destroyGames() {
  for (const game of games.splice(0)) game.destroy();
}

export const finger = (pointerId = 1) => ({ pointerType: "touch", pointerId });
