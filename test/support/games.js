// The finished games, and a player who presses things at random. A game listed here gets the sync test, the soak,
// the leak census and the test of sharing a page. This file runs in Node and in the page.

/**
 * `file` exports the first scene as `title`. Each of `openings` is the keys that lead from there into play, the
 * lightest first. `keys` are what the random player presses: repeat one to have it pressed more often.
 */
export const GAMES = [
  {
    name: "survivors",
    file: "examples/survivors/menus/title.ts",
    config: "assets/survivors/config.json",
    openings: [["Enter"], ["ArrowDown", "Enter"]],
    keys: [..."KeyW KeyA KeyS KeyD Space ".repeat(6).trim().split(" "), "ArrowUp", "Enter", "Tab", "Escape"],
  },
  {
    name: "platformer",
    file: "examples/platformer/scenes/title.ts",
    config: "assets/platformer/config.json",
    openings: [["Enter"]],
    keys: [
      ..."ArrowRight Space ".repeat(8).trim().split(" "),
      "ArrowLeft",
      "ArrowUp",
      "ArrowDown",
      "KeyR",
      "Enter",
      "Escape",
    ],
  },
  {
    name: "dungeon",
    file: "examples/dungeon/scenes/title.ts",
    config: "assets/dungeon/config.json",
    // The keys after the first pass the time while the title fades.
    openings: [["Enter", ...Array(12).fill("KeyL")]],
    keys: [..."KeyW KeyA KeyS KeyD KeyJ KeyK KeyL ".repeat(4).trim().split(" "), "ArrowUp", "Enter", "KeyI", "Escape"],
  },
];

/** Runs ticks, and completes any change of scene after each. */
export async function advance(game, ticks, beforeTick = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    beforeTick();
    game.step();
    if (game.scenes.isChanging) await game.scenes.ready();
  }
}

export async function press(game, codes) {
  for (const code of codes) {
    game.dispatch({ type: "keydown", code });
    game.dispatch({ type: "keyup", code });
    await advance(game, 3);
  }
}

/** Gives a function that sends one tick's events: keys, a gamepad, the mouse, a finger and losses of focus. */
export function randomPlayer(game, { keys }, random) {
  const { width, height } = game.config.window;
  const held = new Set();
  /** True if it goes down, and false if it comes up. */
  const toggle = (input) => !held.delete(input) && Boolean(held.add(input));

  function key() {
    const code = random.pick(keys);
    return { type: toggle(code) ? "keydown" : "keyup", code };
  }
  function stick() {
    return { type: "gamepadstick", gamepad: 0, stick: 0, x: random.range(-1, 1), y: random.range(-1, 1) };
  }
  function button() {
    const button = random.integer(0, 15);
    return { type: "gamepadbutton", gamepad: 0, button, value: Number(toggle(button)) };
  }
  function pointer() {
    const [pointerId, pointerType] = random.pick([
      [1, "mouse"],
      [2, "touch"],
    ]);
    const place = { x: random.range(0, width), y: random.range(0, height), pointerId, pointerType };
    if (random.chance(0.5)) return { type: "pointermove", ...place };
    return { type: toggle(pointerType) ? "pointerdown" : "pointerup", button: 0, ...place };
  }
  const focus = () => ({ type: toggle("focus") ? "blur" : "focus" });
  const chances = [
    [0.1, key],
    [0.02, stick],
    [0.01, button],
    [0.02, pointer],
    [0.0005, focus],
  ];

  game.dispatch({ type: "gamepadconnected", gamepad: 0, id: "Random pad" });
  return () => {
    for (const [chance, event] of chances) if (random.chance(chance)) game.dispatch(event());
  };
}
