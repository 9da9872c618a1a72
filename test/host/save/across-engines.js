// What each JavaScript engine is asked, so that their answers can be compared.

import { createGame, createSaveSlots, loadGame } from "sprocket2d";
import { fairWith } from "./fair.js";

function goOn(game) {
  const hashes = Array.from({ length: 60 }, () => (game.step(), game.hash()));
  game.destroy();
  return hashes;
}

/** Plays, saves through a slot, and plays on. Gives the file as numbers, the slot's card, and the later hashes. */
export async function saveFair(canvas) {
  const game = await createGame({ ...fairWith(), canvas, seed: 19 });
  game.step(120);
  const slots = createSaveSlots({ name: "fair" });
  await slots.save(game, "a", { label: "At the fair" });
  return { file: [...(await slots.export("a"))], cards: await slots.list(), hashes: goOn(game) };
}

export async function continueFair(file) {
  const game = await createGame(fairWith());
  await loadGame(game, Uint8Array.from(file));
  return goOn(game);
}
