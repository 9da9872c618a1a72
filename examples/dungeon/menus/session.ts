// What outlasts a scene on this machine: the saved game, and the match.

import { createSaveSlots, type Game } from "sprocket2d";
import { type Match, playOnline } from "sprocket2d/online";
import { newJourney, SEATS } from "../play/journey.js";
import { town } from "../scenes/places.js";

export const SLOT = "journey";
export const saves = createSaveSlots({ name: "embervault" });
export const matches = new WeakMap<Game, Match>();

/** Joins the room in the page's address or, if it names none, makes one. `npm start` serves the matches. */
export async function goOnline(game: Game): Promise<void> {
  const terms = { scene: town, args: newJourney(true), players: SEATS };
  const room = location.href;
  history.replaceState(null, "", "#");
  const match = await playOnline(game, { server: new URL("/play", room), room, ...terms });
  history.replaceState(null, "", match.link);
  matches.set(game, match);
  match.onEnd(() => {
    history.replaceState(null, "", "#");
    matches.delete(game);
    void match.leave();
  });
}
