// sprocket2d/online: matches over a network. A game that does not import it carries none of its code.

export type { Desync, Match, MatchStats, MatchStatus } from "./match.js";
export { type OnlineOptions, playOnline } from "./play-online.js";
export type { MatchEnd } from "./protocol/packets.js";
