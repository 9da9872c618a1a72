// What each JavaScript engine does in a match that they all play.

import { createGame } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { config, registry, tally } from "./tally.js";

let game, match;
const hashes = {};
const desyncs = [];

/** Gives the room and the seat. */
export async function join(server, room, data) {
  game = await createGame({ config, registry });
  match = await playOnline(game, { server, scene: tally, players: 3, room, data });
  match.onConfirmed((tick, hash) => (hashes[tick] = hash));
  match.onDesync(({ tick }) => desyncs.push(tick));
  game.start();
  return [match.room, match.player];
}

export function press() {
  for (const code of ["Space", "KeyD"]) for (const type of ["keydown", "keyup"]) game.dispatch({ type, code });
}

export const report = () => ({ hashes, desyncs, ticks: game.ticks, presses: game.scenes.stateOf(tally).presses });

export const quit = () => game?.destroy();
