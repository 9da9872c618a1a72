// What run.js bundles: the game as the gallery has it, and the tests' player.

export { hud } from "../../examples/survivors/menus/hud.ts";
export { WAVES } from "../../examples/survivors/night/waves.ts";
export { play, startNight } from "../../test/host/survivors/bot.js";
