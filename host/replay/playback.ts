import { SprocketError } from "../common/errors.js";
import type { Game } from "../game/game.js";
import { IDLE_FRAME } from "../game/input-frame.js";
import { restartGame } from "../game/restart.js";
import type { Scene } from "../game/scenes/scene.js";
import type { Beginning, FrameSource } from "../game/simulation.js";
import { hashOf } from "../game/state/game-snapshot.js";
import { applySave } from "../save/load-game.js";
import { DesyncError } from "./desync.js";
import { ReelCursor } from "./file/reel.js";
import { readReplay, type Replay } from "./file/replay-file.js";

/** What {@link playReplay} takes. */
export interface PlayReplayOptions {
  /** Whether the game fails when it differs from the recording. By default it does, unless the replay has a `warning`. */
  verify?: boolean;
  /** The scene that the recorded run began with, if that is not the game's first. */
  scene?: Scene<unknown, never>;
}

/** A replay that is feeding a game in place of the player. */
export class ReplayPlayback {
  /** @internal */
  readonly source: FrameSource = {
    kind: "watched",
    step: (isPaused) => {
      this.game.simulation.services.input.sample(true);
      if (!isPaused && !this.isFinished) this.step();
    },
    stop: () => this.stop(),
  };
  private lastEqualTick = 0;
  private readonly cursor: ReelCursor;

  /** @internal */
  constructor(
    private readonly game: Game,
    /** What is being played. */
    readonly replay: Replay,
    /** Whether the game's hashes are compared with the recorded ones. */
    readonly isVerifying: boolean,
  ) {
    this.cursor = new ReelCursor(replay.chunks);
  }

  /** Whether every recorded tick has run. The game then stands still until {@link stop}. */
  get isFinished(): boolean {
    return this.game.ticks >= this.replay.ticks;
  }

  /** Runs the rest at full speed, and then stops. Rejects with a {@link DesyncError} if the run diverges. */
  async finish(): Promise<void> {
    const { game } = this;
    while (!this.isFinished && game.simulation.source === this.source) {
      if (game.status === "quit" && !this.isVerifying) break;
      if (game.status === "quit") throw new DesyncError(game.ticks, "The game quit here, but the recording goes on.");
      game.checkUsable("finish()");
      // Not by the loop, which a viewer's menu may have paused.
      const loading = game.loop.run(() => this.step());
      if (loading) await loading;
    }
    this.stop();
  }

  /** Hands the game back to the player, from where it is. */
  stop(): void {
    const { simulation } = this.game;
    if (simulation.source !== this.source) return;
    simulation.useSource(undefined);
    simulation.services.input.releaseAll();
  }

  /** Runs the next tick, or gives the load that it waits for. */
  private step(): Promise<void> | undefined {
    const { simulation } = this.game;
    const { frame = IDLE_FRAME, hash } = this.cursor.at(simulation.ticks + 1) ?? {};
    const loading = simulation.prepare(frame, "watched");
    if (loading) return loading;
    simulation.advance(frame, "watched");
    if (this.isVerifying && hash !== undefined) this.compare(hash);
    return undefined;
  }

  private compare(recorded: number): void {
    const { game, replay } = this;
    if (recorded === hashOf(game.simulation, { lenient: true })) {
      this.lastEqualTick = game.ticks;
      return;
    }
    const since = this.lastEqualTick ? `They were still equal at tick ${this.lastEqualTick}. ` : "";
    const causes = this.lastEqualTick
      ? "If the code has not changed, run syncTest() to find the cause."
      : "They were never equal, so the replay is probably of another game, or of another version of this one.";
    throw new DesyncError(game.ticks, `The game differs from the recording. ${since}${replay.warning ?? causes}`);
  }
}

/**
 * Starts a game as a replay began, afresh or from its save, and feeds it the recorded input.
 * Watch it with `game.start()`, or run it at full speed with `await playback.finish()`.
 */
export async function playReplay(
  game: Game,
  source: Replay | Uint8Array | ArrayBuffer | Blob,
  { verify, scene = game.options.scene }: PlayReplayOptions = {},
): Promise<ReplayPlayback> {
  const replay = "chunks" in Object(source) ? (source as Replay) : await readReplay(source as Blob);
  if (game.status === "destroyed") game.checkUsable();
  const { tick_rate } = game.config.performance;
  if (replay.tickRate !== tick_rate) {
    const message = `The replay has ${replay.tickRate} ticks a second, but the game's config has ${tick_rate}.`;
    throw new SprocketError("INVALID_CONFIG", message);
  }
  if (replay.warning) game.log.warn(replay.warning);

  const { simulation } = game;
  const playback = new ReplayPlayback(game, replay, verify ?? replay.warning === undefined);
  const beginning = { ...replay.beginning, scene, seats: replay.beginning.seats ?? simulation.beginning.seats };
  simulation.director.closeMenus();
  const { save } = replay;
  if (save && beginning.isOnline) {
    // The save knows the match's scene by the beginning.
    await restartGame(game, beginning, playback.source, () => applySave(game, save));
    return playback;
  }
  if (save) {
    await applySave(game, save, () => {
      // While the devices are still the source, so that a player's scene can save as it ends.
      simulation.endScenes();
      simulation.useSource(playback.source);
    });
    return playback;
  }
  // A game that has not ticked may have been set up by hand, as the recorded one was.
  if (game.ticks === 0 && isSameBeginning(beginning, simulation.beginning)) simulation.useSource(playback.source);
  else await restartGame(game, beginning, playback.source);
  return playback;
}

function isSameBeginning(a: Beginning, b: Beginning): boolean {
  const factsOf = ({ seed, args, seats, isOnline, answers }: Beginning): string =>
    JSON.stringify([seed, args, seats, isOnline, answers]);
  return a.scene === b.scene && !b.isLoaded && factsOf(a) === factsOf(b);
}
