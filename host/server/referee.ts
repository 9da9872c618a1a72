import type { Logger } from "../common/logger.js";
import { createGame } from "../game/create-game.js";
import type { Game } from "../game/game.js";
import type { Dial } from "../online/client/link.js";
import { Match } from "../online/match.js";
import { REAL_CLOCK, wait } from "../online/protocol/channel.js";
import { describeBuild } from "../online/terms.js";
import type { RefereeOptions } from "./options.js";
import type { Relay } from "./relay/relay.js";

/** How long a referee may take to run the last ticks once its room is empty, in milliseconds. */
const FINISH_TIMEOUT = 2000;

function gameFor({ scene, build, onEnd, ...options }: RefereeOptions, log: Logger): Promise<Game> {
  return createGame({ logLevel: log.level, logSink: (level, message) => log[level](message), ...options });
}

/** The only build that a server with this referee serves. Making the game once also finds a bad config at once. */
export async function buildOfReferee(options: RefereeOptions, log: Logger): Promise<string> {
  const game = await gameFor(options, log);
  try {
    return describeBuild(game, options.scene, options.build);
  } finally {
    game.destroy();
  }
}

/** A line within this process. */
function dialRelay(relay: Relay): Dial {
  return async (_, client) => {
    const server = relay.accept(
      { send: (bytes) => queueMicrotask(() => client.receive(bytes)), close: () => queueMicrotask(client.closed) },
      { isReferee: true },
    );
    return { send: (bytes) => queueMicrotask(() => server.receive(bytes)), close: () => queueMicrotask(server.closed) };
  };
}

/** Runs a room's game on the server. It is a spectator whose hashes and states are the ones that count. */
export class Referee {
  private constructor(
    private readonly game: Game,
    private readonly match: Match,
    private readonly relay: Relay,
    private readonly options: RefereeOptions,
  ) {}

  static async join(relay: Relay, options: RefereeOptions, log: Logger, onLost: () => void): Promise<Referee> {
    const game = await gameFor(options, log);
    const hello = { build: describeBuild(game, options.scene, options.build), brought: [] };
    const match = new Match(game, {
      scene: options.scene,
      room: undefined,
      hello,
      dial: dialRelay(relay),
      clock: REAL_CLOCK,
    });
    try {
      await match.join();
    } catch (error) {
      game.destroy();
      throw error;
    }
    match.onEnd(onLost);
    game.start();
    return new Referee(game, match, relay, options);
  }

  /** Runs what is left, reports the result, and frees the game. */
  async finish(): Promise<void> {
    const { game, match, relay, options } = this;
    const [last, deadline] = [relay.published, REAL_CLOCK.now() + FINISH_TIMEOUT];
    const isAtWork = (): boolean => game.status === "running" && match.status !== "ended";
    while (game.ticks < last && isAtWork() && REAL_CLOCK.now() < deadline) await wait(REAL_CLOCK, 10);
    game.stop();
    try {
      if (game.status !== "failed") await options.onEnd?.(game, match.room);
    } finally {
      game.destroy();
    }
  }
}
