import { addTouchControls, createGame } from "sprocket2d";
import { COLORS } from "./assets.js";
import { title } from "./menus/title.js";
import { registry } from "./registry.js";

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: "assets/survivors/config.json", scene: title, registry });
addTouchControls(
  game.input,
  { TouchStick: { x: 80, y: 270, radius: 46 }, TouchA: { x: 565, y: 275, radius: 32, label: "Dash" } },
  { color: COLORS.cream },
);
game.start();
