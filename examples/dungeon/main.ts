import { addTouchControls, createGame } from "sprocket2d";
import { EMBERVAULT } from "./game.js";

export const game = await createGame({ canvas: document.querySelector("canvas")!, ...EMBERVAULT });
addTouchControls(game.input, {
  TouchStick: { x: 62, y: 205, radius: 38 },
  TouchA: { x: 430, y: 215, radius: 26, label: "Cut" },
  TouchB: { x: 376, y: 236, radius: 20, label: "Dash" },
  TouchX: { x: 446, y: 162, radius: 20, label: "Duck" },
});
game.start();
