import { defineScene } from "sprocket2d";
import { open } from "../game/helpers.js";
import { config } from "../replay/workshop.js";

/** A game of one scene, named "level", and that scene's state. */
export async function gameWith(setup, options) {
  const scene = defineScene({ name: "level", setup, ...options });
  const game = await open({ config, scene });
  return [game, game.scenes.stateOf(scene)];
}
