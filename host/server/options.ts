import type { LogLevel, LogSink } from "../common/logger.js";
import type { GameOptions } from "../game/create-game.js";
import type { Game } from "../game/game.js";
import type { Scene } from "../game/scenes/scene.js";
import type { ServerLimits } from "./limits.js";

/** What {@link startServer} takes. */
export interface ServerOptions {
  /** 2567 by default. With 0, a free one is picked. */
  port?: number;
  /** The address to listen on: `"127.0.0.1"` by default, which only this machine can reach. */
  host?: string;
  /** Where clients reach this very process, such as `"one.example.com"`. By default they keep to the address they used. */
  publicAddress?: string;
  /** A Redis URL, through which several processes share their rooms. */
  redis?: string;
  /** The pages that may connect, such as `"https://example.com"`, or `"*"`. By default, those on this machine or host. */
  origins?: readonly string[];
  /** Decides who may join or make a room. Anyone may by default. */
  authenticate?: (attempt: JoinAttempt) => boolean | Promise<boolean>;
  /** A game to run in every room, as its referee. The server then serves that game alone. */
  game?: RefereeOptions;
  /** Limits in place of the defaults. */
  limits?: Partial<ServerLimits>;
  /** `"info"` by default. */
  logLevel?: LogLevel;
  /** Where messages go: the console by default. */
  logSink?: LogSink;
}

/** Someone who wants to join a room, or make one. */
export interface JoinAttempt {
  /** What they gave `playOnline` as `auth`. */
  auth: string | undefined;
  /** The headers of their HTTP request, such as cookies. */
  headers: Headers;
}

/** The game that a referee runs: `createGame`'s options, with `playOnline`'s `scene` and `build`. */
export interface RefereeOptions extends Omit<GameOptions, "canvas" | "scene" | "args" | "seed"> {
  /** The scene that clients give `playOnline`. */
  scene: Scene<unknown, never>;
  /** The `build` that clients give `playOnline`. Others are refused. */
  build?: string;
  /** Called when a room closes, with the game at its last confirmed tick, so that results can be read from it. */
  onEnd?: (game: Game, room: string) => void | Promise<void>;
}
