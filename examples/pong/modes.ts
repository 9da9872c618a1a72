// A local scene that lies over the game and switches between one player, two, and two online.

import {
  type Button,
  button,
  column,
  defineScene,
  type Game,
  type GameEvent,
  type Label,
  label,
  row,
} from "sprocket2d";
import { type Match, playOnline } from "sprocket2d/online";
import { INK } from "./court.js";
import { duel } from "./duel.js";
import { rally } from "./scenes.js";

interface Modes {
  match?: Match;
  isJoining: boolean;
  news: Label;
}

const placeIn = ({ player }: Match): string => `You are ${["on the left", "on the right"][player] ?? "watching"}`;

/** For `game.onEvent`: changes the shared scenes as the messages from below say. */
export function changeMode({ scenes }: Game, event: GameEvent): void {
  if (event.type === "message" && event.data === "alone") scenes.replaceAll(rally);
  if (event.type === "message" && event.data === "duel") scenes.replaceAll(duel, true);
}

/** Joins the room in the page's address or, if it names none, makes one. `npm start` serves the matches. */
async function goOnline(game: Game, state: Modes): Promise<void> {
  if (state.isJoining || state.match) return;
  state.isJoining = true;
  try {
    const server = new URL("/play", location.href);
    const match = (state.match = await playOnline(game, { server, scene: duel, players: 2, room: location.href }));
    state.news.text = placeIn(match);
    match.onEnd(({ code, message }) => {
      state.match = undefined;
      state.news.text = code === "left" ? "" : message;
      history.replaceState(null, "", "#");
      // Or the game would stand still for good.
      if (code !== "left") void match.leave();
    });
    history.replaceState(null, "", match.link);
  } catch (error) {
    const isRefused = (error as { code?: string }).code === "MATCH_REFUSED";
    state.news.text = isRefused ? (error as Error).message : "Online play needs the match server that npm start runs.";
    history.replaceState(null, "", "#");
  }
  state.isJoining = false;
}

async function goOffline(game: Game, state: Modes, mode: string): Promise<void> {
  if (state.isJoining) return;
  await state.match?.leave();
  state.news.text = mode === "duel" ? "W and S on the left, the arrows on the right" : "";
  game.send(mode);
}

async function copyLink(match: Match, news: Label): Promise<void> {
  try {
    await navigator.clipboard.writeText(match.link);
    news.text = `Copied. ${placeIn(match)}`;
  } catch {
    news.text = match.link;
  }
}

export const modes = defineScene({
  local: true,
  below: "tick",
  context: "Modes",
  setup({ game, ui }) {
    const news = label({ color: "#fff", outline: 3, outlineColor: INK, live: true, align: "center", width: "fill" });
    const state: Modes = { isJoining: false, news };
    const choose = (text: string, onClick: () => Promise<void>): Button =>
      button({ text, focusable: false, alpha: 0.85, onClick: () => void onClick() });
    const buttons = {
      alone: choose("1 player", () => goOffline(game, state, "alone")),
      duel: choose("2 players", () => goOffline(game, state, "duel")),
      online: choose("Online", () => (state.match ? copyLink(state.match, state.news) : goOnline(game, state))),
    };
    ui.theme = { fontSize: 22, buttonColor: INK };
    ui.adaptive = true;
    const children = [news, row({ children: Object.values(buttons) })];
    ui.add(column({ anchor: "bottom", y: -28, width: "fill", align: "center", children }));
    if (location.hash.includes("room=")) void goOnline(game, state);
    return Object.assign(state, { buttons });
  },
  tick({ input, game }, state) {
    state.buttons.online.text = state.match ? "Copy the link" : "Online";
    for (const mode of ["alone", "duel"]) if (input.isPressed(mode)) void goOffline(game, state, mode);
    if (input.isPressed("online")) void goOnline(game, state);
  },
});
