// A local scene. It is this machine's own, so it may know which seat is played here.

import { defineScene } from "sprocket2d";
import type { Match } from "sprocket2d/online";
import { arena, COLORS } from "./arena.js";

const NOTES = {
  playing: "To join in, open this page's address in another window.",
  "catching-up": "",
  reconnecting: "Reconnecting…",
  ended: "The match has ended. Reload the page to play again.",
};

export const hud = defineScene({
  local: true,
  below: "tick",
  setup: (_, match: Match) => match,
  draw({ screen, scenes }, match) {
    const state = scenes.stateOf(arena);
    state?.cogs.forEach((cog, seat) => {
      const name = seat === match.player ? "You" : `Player ${seat + 1}`;
      if (cog)
        screen.text(`${name}: ${state.scores[seat]}`, {
          x: 24 + 230 * seat,
          y: 16,
          size: 28,
          color: COLORS[seat],
          outline: 3,
        });
    });
    screen.text(NOTES[match.status], { x: 480, y: 500, size: 20, align: "center", outline: 3 });
  },
});
