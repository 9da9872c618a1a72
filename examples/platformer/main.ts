import { createGame } from "sprocket2d";
import { registry } from "./registry.js";
import { title } from "./scenes/title.js";

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: "assets/platformer/config.json", scene: title, registry });
game.start();
