import { createGame } from "sprocket2d";
import { changeMode, modes } from "./modes.js";
import { rally } from "./scenes.js";

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: "assets/pong/config.json", scene: rally });
game.onEvent((event) => changeMode(game, event));
game.scenes.push(modes);
game.start();
