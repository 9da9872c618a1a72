// One machine's part in a match of bots. It runs in Node and in a page.

import { createGame } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { EMBERVAULT } from "../../../examples/dungeon/game.ts";
import { newJourney } from "../../../examples/dungeon/play/journey.ts";
import { floor, town } from "../../../examples/dungeon/scenes/places.ts";
import { createBot } from "./bot.js";

/** Its `ending` gives the confirmed hashes, and how many knights went down the stairs: none if they fell. */
export async function joinDungeon({ canvas, server, room }) {
  const game = await createGame({ ...EMBERVAULT, canvas });
  const args = { ...newJourney(true), floor: 1 };
  // Three games and a software GPU on one machine slow the bots' reactions, so they set out with a bag of potions.
  args.bag.fill("potion");
  const match = await playOnline(game, { server, room, scene: floor, args, players: 4 });
  const hashes = {};
  const playing = setInterval(createBot(game, match.player), 16);
  const ending = new Promise((resolve, reject) => {
    match.onDesync(({ tick }) => reject(new Error(`A desync at tick ${tick}`)));
    match.onConfirmed((tick, hash) => {
      hashes[tick] = hash;
      const party = game.scenes.stateOf(floor);
      if (game.scenes.stateOf(town)) resolve({ hashes, knights: 0 });
      else if (party.journey.floor === 2) resolve({ hashes, knights: party.heroes.filter(Boolean).length });
    });
  }).finally(() => clearInterval(playing));
  game.start();
  return { game, room: match.room, ending };
}
