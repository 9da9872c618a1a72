import { addTouchControls, createGame, SprocketError } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { arena, SEATS } from "./arena.js";
import { hud } from "./hud.js";

/** `npm start` serves it here. When you publish the game, put your own server's address here, or proxy it there. */
const server = new URL("/play", location.href);

const game = await createGame({ canvas: document.querySelector("canvas")!, config: "config.json", scene: arena });
addTouchControls(game.input, { TouchStick: { x: 110, y: 430 } });
game.start();

// The page's address names a room if it came from another player. If that room is over or full, make a new one.
const options = { server, scene: arena, players: SEATS };
const match = await playOnline(game, { ...options, room: location.href }).catch((error) => {
  if (error instanceof SprocketError && error.code === "MATCH_REFUSED") return playOnline(game, options);
  throw error;
});
history.replaceState(null, "", match.link);
game.scenes.push(hud, match);
