// A local scene that lies over the game and switches between one player, two, and two online.

import { defineScene, type Game, type GameEvent } from "sprocket2d";
import { type Match, playOnline } from "sprocket2d/online";
import { BLUE, HEIGHT, WIDTH } from "./court.js";
import { duel } from "./duel.js";
import { rally } from "./scenes.js";

const KEYS = "1: alone     2: two at one keyboard     O: online";

interface Modes {
  match?: Match;
  isJoining: boolean;
  problem: string;
}

/** For `game.onEvent`: changes the shared scenes as the messages from below say. */
export function changeMode({ scenes }: Game, event: GameEvent): void {
  if (event.type === "message" && event.data === "alone") scenes.replaceAll(rally);
  if (event.type === "message" && event.data === "duel") scenes.replaceAll(duel);
}

/** Joins the room in the page's address or, if it names none, makes one. `npm start` serves the matches. */
async function goOnline(game: Game, state: Modes): Promise<void> {
  Object.assign(state, { isJoining: true, problem: "" });
  try {
    const server = new URL("/play", location.href);
    state.match = await playOnline(game, { server, scene: duel, players: 2, room: location.href });
    state.match.onEnd(({ code, message }) => (state.problem = code === "left" ? "" : message));
    history.replaceState(null, "", state.match.link);
  } catch (error) {
    const isRefused = (error as { code?: string }).code === "MATCH_REFUSED";
    state.problem = isRefused ? (error as Error).message : "Online play needs the match server that npm start runs.";
    history.replaceState(null, "", "#");
  }
  state.isJoining = false;
}

async function goOffline(game: Game, state: Modes, mode: string): Promise<void> {
  const { match } = state;
  state.match = undefined;
  if (match) history.replaceState(null, "", "#");
  await match?.leave();
  game.send(mode);
}

export const modes = defineScene({
  local: true,
  below: "tick",
  context: "Modes",
  setup({ game }) {
    const state: Modes = { isJoining: false, problem: "" };
    if (location.hash.includes("room=")) void goOnline(game, state);
    return state;
  },
  tick({ game, input }, state) {
    if (state.isJoining) return;
    if (input.isPressed("alone")) void goOffline(game, state, "alone");
    else if (input.isPressed("duel")) void goOffline(game, state, "duel");
    else if (input.isPressed("online") && !state.match) void goOnline(game, state);
  },
  draw({ screen }, { match, problem }) {
    const side = match?.status === "playing" ? `You are on the ${["left", "right"][match.player]}` : match?.status;
    const style = { x: WIDTH / 2, size: 22, color: BLUE, align: "center" } as const;
    screen.text(problem || (side ?? ""), { ...style, y: HEIGHT - 84 });
    screen.text(KEYS, { ...style, y: HEIGHT - 52 });
  },
});
