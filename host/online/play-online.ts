import { refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { checkOptionNames } from "../common/option-names.js";
import type { Game } from "../game/game.js";
import { optionsOf, type Scene } from "../game/scenes/scene.js";
import { toJson } from "../game/storage/json.js";
import { takeKept } from "../platform/page-session.js";
import { MAX_SEATS } from "../replay/codec/frame-codec.js";
import { dialColyseus, type Seeking } from "./client/colyseus.js";
import { Match } from "./match.js";
import { REAL_CLOCK } from "./protocol/channel.js";
import { MAX_DATA_LENGTH, type Terms } from "./protocol/packets.js";
import { describeBuild } from "./terms.js";

/** What {@link playOnline} takes. */
export interface OnlineOptions<Args = undefined> {
  /** The address of a Sprocket server, such as `"http://127.0.0.1:2567"`. */
  server: string | URL;
  /** The shared scene that the match starts with. */
  scene: Scene<unknown, Args>;
  /** How many seats a new room has, from 1 to 16. */
  players: number;
  /** The code of the room to join, or a link that holds one. With none, a private room is made. */
  room?: string;
  /** With no `room`, joins any public room of the same game that has a seat free, or makes one. */
  quick?: boolean;
  /** JSON data for the scene. The room's maker decides it. */
  args?: NoInfer<Args>;
  /** How many of the config's `input_players` play at this machine: 1 by default, and 0 to spectate. */
  localPlayers?: number;
  /** JSON data that each of them brings, such as a name. Every machine has it as `input.player(seat).data`. */
  data?: unknown;
  /** The game's version. Machines whose builds differ are kept apart. */
  build?: string;
  /** For the server's `authenticate` hook. */
  auth?: string;
  /** Hears how far a late joiner has come in catching up, from 0 to 1. */
  onProgress?: (progress: number) => void;
}

const OPTIONS = "server scene players room quick args localPlayers data build auth onProgress";
/** Others may take a quick match's last seats first. After this many tries, a new room is made. */
const QUICK_TRIES = 8;

/**
 * Joins a match, or makes one, and starts `scene` afresh in it. It resolves once this machine has caught up, and
 * `game.start()` then plays. If it rejects, with `CONNECTION_FAILED` or `MATCH_REFUSED`, the game goes on offline.
 */
export async function playOnline<Args = undefined>(game: Game, options: OnlineOptions<Args>): Promise<Match> {
  checkOptionNames(options, OPTIONS.split(" "), "playOnline");
  const { players, localPlayers = 1, quick, auth, onProgress } = options;
  const scene = options.scene as Scene<unknown, never>;
  game.checkUsable();
  if (optionsOf(scene).local) refuse("The match's scene", "a shared scene", "a local one");
  const server = serverOf(options.server);
  const room = codeIn(options.room);
  const seats = wholeUpTo(players, 1, MAX_SEATS, "players");
  const count = wholeUpTo(
    localPlayers,
    0,
    Math.min(game.simulation.services.input.players.length, seats),
    "localPlayers",
  );
  const brought = Array<string>(count).fill(limitedJson(options.data ?? null, "data"));
  const build = describeBuild(game, scene, options.build);
  const args = options.args === undefined ? undefined : limitedJson(options.args, "args");
  const terms: Terms = { build, seats, tickRate: game.config.performance.tick_rate, args };

  let seeking: Seeking = quick ? "quick" : "private";
  const dial = dialColyseus(server, terms, auth, () => seeking);
  const key = `sprocket2d/match/${server}/${build}/${count}`;
  let kept = takeKept<{ room: string; token: string }>(key);
  if (room !== undefined && room !== kept?.room) kept = undefined;

  for (let tries = 1; ; tries++) {
    const hello = { build, brought, token: kept?.token };
    const match = new Match(game, { scene, room: kept?.room ?? room, hello, dial, clock: REAL_CLOCK, onProgress });
    try {
      await match.join();
      match.keepSeatAs(key);
      return match;
    } catch (error) {
      const wasTooLate = match.ending?.code === "full" && seeking === "quick" && room === undefined;
      const hasLostSeat = kept && error instanceof SprocketError && error.code === "MATCH_REFUSED";
      await match.leave();
      if (!wasTooLate && !hasLostSeat) throw error;
      if (tries >= QUICK_TRIES) seeking = "public";
      kept = undefined;
    }
  }
}

function serverOf(server: string | URL): string {
  const url = URL.canParse(server) ? new URL(server) : undefined;
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    refuse("server", 'an address such as "http://127.0.0.1:2567"', server);
  return url.href;
}

/** A code as someone may have typed it, or the one in a link. A link with none names no room. */
function codeIn(room: string | undefined): string | undefined {
  if (room === undefined) return undefined;
  if (typeof room !== "string") refuse("room", "a code or a link", room);
  const typed = URL.canParse(room.trim()) ? /[#?&]room=([^&]*)/.exec(room)?.[1] : room;
  const code = typed?.replaceAll(/[\s-]/g, "").toUpperCase();
  return code === undefined || /^[A-Z0-9]{1,64}$/.test(code)
    ? code
    : refuse("room", "a code of letters and digits", room);
}

function wholeUpTo(value: number, least: number, most: number, name: string): number {
  const isFine = Number.isInteger(value) && value >= least && value <= most;
  return isFine ? value : refuse(name, `a whole number from ${least} to ${most}`, value);
}

function limitedJson(data: unknown, name: string): string {
  const json = toJson(data as object, name);
  if (json.length <= MAX_DATA_LENGTH) return json;
  throw new SprocketError("LIMIT_EXCEEDED", `${name} may be up to ${MAX_DATA_LENGTH} characters of JSON.`);
}
