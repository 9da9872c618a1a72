import { positive } from "../common/check.js";
import type { Game } from "../game/game.js";
import { type InputFrame, isIdle } from "../game/input-frame.js";
import type { Beginning, TickObserver } from "../game/simulation.js";
import { hashOf } from "../game/state/game-snapshot.js";
import { captureGame } from "../save/save-game.js";
import { wholeNumber } from "./check.js";
import { encodeTape } from "./file/replay-file.js";
import { Tape } from "./file/tape.js";

/** What {@link recordReplay} takes. */
export interface RecordReplayOptions {
  /** Ticks between the hashes by which playback notices that it has diverged: 60 by default. */
  hashInterval?: number;
  /** Keeps only the end of the run: at least this long, and at most twice. The game must be one that can be saved. */
  seconds?: number;
}

/** A recording under way. */
export interface ReplayRecording {
  /** The replay file of the run so far. The recording goes on. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
  /** Ends the recording here. It can still be saved. */
  stop(): void;
}

/** A stretch of a run that can be played on its own. It is replaced, never changed, so that snapshots can keep it. */
interface Take {
  readonly firstTick: number;
  /** The game at `firstTick`. With none, it starts from the game's beginning. */
  readonly save?: Uint8Array;
  readonly tape: Tape;
}

class Recorder implements TickObserver {
  /** Oldest first. The first is what is saved, and the second takes over when it is long enough. */
  private takes: readonly Take[];
  /** Set once it has stopped. */
  private ending: { ticks: number; beginning: Beginning } | undefined;
  /** Whether the last jump was to a moment that this recording has seen. */
  private isRestored = false;
  /** The tick at which a new take last failed to start. The game may be fit to save again later. */
  private failedAt: number | undefined;
  private readonly unobserve: () => void;

  constructor(
    private readonly game: Game,
    private readonly hashInterval: number,
    private readonly keptTicks: number,
  ) {
    this.takes = [this.newTake()];
    this.unobserve = game.simulation.observe(this);
  }

  ticked(frame: InputFrame): void {
    const tick = this.game.ticks;
    const isHashed = tick === 1 || tick % this.hashInterval === 0;
    if (!isHashed && isIdle(frame)) return;
    const hash = isHashed ? hashOf(this.game.simulation, { lenient: true }) : undefined;
    this.goOn((tape) => tape.with({ tick, frame: isIdle(frame) ? undefined : frame, hash }));
  }

  afterTick(): void {
    this.isRestored = false;
    const latest = this.takes[this.takes.length - 1];
    const { ticks } = this.game;
    if (ticks - latest.firstTick < this.keptTicks || Math.abs(ticks - (this.failedAt ?? Infinity)) < this.keptTicks)
      return;
    try {
      this.takes = [latest, this.newTake()];
    } catch (error) {
      const message = `The recording cannot drop its oldest part for now. ${(error as Error).message}`;
      if (this.failedAt === undefined) this.game.log.warn(message);
      this.failedAt = ticks;
    }
  }

  threw(frame: InputFrame): void {
    this.goOn((tape) => tape.with({ tick: this.game.ticks, frame }));
  }

  intruded(how: string): void {
    this.goOn((tape) => tape.endingAt({ ticks: this.game.ticks, reason: `${how} itself, and not by game.send()` }));
  }

  /** After a restart, a load, or going back to before the recording began, it starts again. */
  jumped(): void {
    const { isRestored } = this;
    this.isRestored = false;
    if (isRestored) return;
    try {
      this.takes = [this.newTake()];
    } catch (error) {
      const reason = `the game went elsewhere, and cannot be saved there (${(error as Error).message})`;
      this.goOn((tape) => tape.endingAt({ ticks: this.takes[0].firstTick, reason }));
    }
  }

  save(): () => void {
    const { takes } = this;
    return () => {
      this.takes = takes;
      this.isRestored = true;
    };
  }

  destroy(): void {
    this.unobserve();
    if (this.ending) return;
    this.takes = [this.upToNow()];
    this.ending = { ticks: this.game.ticks, beginning: this.game.simulation.beginning };
  }

  async file(): Promise<Uint8Array<ArrayBuffer>> {
    const { simulation, config } = this.game;
    // Lets a tick that called this finish first.
    if (simulation.isTicking) await Promise.resolve();
    const { ticks, beginning } = this.ending ?? simulation;
    const { firstTick, save, tape } = this.ending ? this.takes[0] : this.upToNow();
    const whole = tape.seal();
    this.warnOfCut(whole);
    return encodeTape(whole, { firstTick, ticks, tickRate: config.performance.tick_rate, beginning, save });
  }

  private newTake(): Take {
    const { game } = this;
    const isAtBeginning = game.ticks === 0 && !game.simulation.beginning.isLoaded;
    return { firstTick: game.ticks, save: isAtBeginning ? undefined : captureGame(game), tape: new Tape() };
  }

  private goOn(change: (tape: Tape) => Tape): void {
    const takes = this.takes.map((take) => ({ ...take, tape: change(take.tape) }));
    this.warnOfCut(takes[0].tape);
    this.takes = takes;
  }

  private warnOfCut({ cut }: Tape): void {
    if (!cut || cut === this.takes[0].tape.cut) return;
    this.game.log.warn(`The recording ends at tick ${cut.ticks}, since ${cut.reason}.`);
  }

  /** The take to save, with the hash of the present tick if that can be had. */
  private upToNow(): Take {
    const { simulation, status, ticks } = this.game;
    const [take] = this.takes;
    // A game that has ended may have run code since its last tick, and `ready()` may have changed scenes.
    const isLive = status === "running" || status === "stopped";
    if (!isLive || !simulation.isAtTickEnd || ticks === take.firstTick) return take;
    return { ...take, tape: take.tape.with({ tick: ticks, hash: hashOf(simulation, { lenient: true }) }) };
  }
}

/**
 * Records a game from now on. What a rewind or a restore undoes is left out. Once the game has ticked, the recording
 * starts from a save, so the game must be one that {@link saveGame} can save.
 */
export function recordReplay(game: Game, { hashInterval = 60, seconds }: RecordReplayOptions = {}): ReplayRecording {
  game.checkUsable(game.ticks > 0 ? "recordReplay()" : undefined);
  wholeNumber(hashInterval, "hashInterval");
  const keptTicks = seconds === undefined ? Infinity : positive(seconds, "seconds") * game.config.performance.tick_rate;
  const recorder = new Recorder(game, hashInterval, keptTicks);
  return { save: () => recorder.file(), stop: () => game.loop.whenIdle(() => recorder.destroy()) };
}
