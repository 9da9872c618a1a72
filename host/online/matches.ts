import type { Game } from "../game/game.js";
import type { Match } from "./match.js";

/** Each game's latest match. It is apart from the rest, so that the inspector does not bring in the network. */
export const matches = /* @__PURE__ */ new WeakMap<Game, Match>();
