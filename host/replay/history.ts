import { positive } from "../common/check.js";
import { declareOutside } from "../common/state.js";
import type { Game } from "../game/game.js";
import type { InputFrame } from "../game/input-frame.js";
import type { StackState } from "../game/scenes/scene-stack.js";
import { GameSnapshot } from "../game/state/game-snapshot.js";
import { clamp } from "../math/scalar.js";
import { wholeNumber } from "./check.js";

/** What {@link keepHistory} takes. The oldest ticks are dropped when either limit is passed. */
export interface RewindHistoryOptions {
  /** How far back it reaches: 30 by default. */
  seconds?: number;
  /** 64 MiB by default. The newest snapshot is kept even if it is larger. */
  maxBytes?: number;
  /** Ticks between snapshots: 10 by default. A seek re-runs up to this many. */
  keyframeInterval?: number;
  /** @internal Makes a snapshot that fails end the history, and not the game. */
  onFailure?: (error: Error) => void;
}

/** A snapshot, and the input frames of the ticks that followed it. */
interface Stretch {
  keyframe: GameSnapshot;
  frames: InputFrame[];
}

/** An estimate; most frames are one shared, empty object. */
const BYTES_PER_FRAME = 64;

const bytesOf = ({ keyframe, frames }: Stretch): number => keyframe.byteLength + BYTES_PER_FRAME * frames.length;

/** A game's recent past, which it can go back to. */
export class RewindHistory {
  private readonly stretches: Stretch[] = [];
  private readonly maxTicks: number;
  private readonly maxBytes: number;
  private readonly interval: number;
  private readonly unobserve: () => void;
  /** The scene stack at the newest keyframe. */
  private stack?: StackState;
  private isSeeking = false;
  private readonly onFailure?: (error: Error) => void;

  /** @internal */
  constructor(
    private readonly game: Game,
    { seconds = 30, maxBytes = 64 * 2 ** 20, keyframeInterval = 10, onFailure }: RewindHistoryOptions,
  ) {
    game.checkUsable();
    this.maxTicks = positive(seconds, "seconds") * game.config.performance.tick_rate;
    this.maxBytes = positive(maxBytes, "maxBytes");
    this.interval = wholeNumber(keyframeInterval, "keyframeInterval");
    this.onFailure = onFailure;
    this.unobserve = game.simulation.observe({
      beforeTick: () => this.dropFuture(),
      afterTick: (frame) => this.append(frame),
      jumped: () => this.isSeeking || this.dropAll(),
      destroy: () => this.dropAll(),
    });
  }

  /** The earliest value of `game.ticks` that it can go to. */
  get first(): number {
    return this.stretches[0]?.keyframe.ticks ?? this.game.ticks;
  }

  /** The latest. After a seek this is ahead of the game, until the next tick starts a new future. */
  get last(): number {
    const newest = this.stretches.at(-1);
    return newest ? newest.keyframe.ticks + newest.frames.length : this.game.ticks;
  }

  /** Whether it has gone back and no tick has run since. A rewind undoes any flag in a scene's state, so draw by this. */
  get isRewinding(): boolean {
    return this.game.ticks < this.last;
  }

  /** An estimate of the memory that it holds. */
  get byteLength(): number {
    return this.stretches.reduce((sum, stretch) => sum + bytesOf(stretch), 0);
  }

  /** Goes to a tick, or the nearest that it has. Inside a tick, it does so when the tick is over. */
  seek(tick: number): void {
    wholeNumber(tick, "The tick", 0);
    this.game.loop.whenIdle(() => this.goTo(clamp(tick, this.first, this.last)));
  }

  /** Undoes ticks. Called in each tick with 2, it undoes that one and one more, so time runs backward. */
  rewind(ticks: number): void {
    this.seek(Math.max(this.game.ticks - wholeNumber(ticks, "The number of ticks", 0), 0));
  }

  /** Forgets the past, as at the start of a level. */
  clear(): void {
    this.game.loop.whenIdle(() => this.dropAll());
  }

  /** Forgets the past and keeps no more. */
  stop(): void {
    this.unobserve();
    this.clear();
  }

  private goTo(tick: number): void {
    const stretch = this.stretches.findLast(({ keyframe }) => keyframe.ticks <= tick);
    if (!stretch) return;
    const { keyframe, frames } = stretch;
    const { game } = this;
    this.isSeeking = true;
    try {
      keyframe.restore();
      game.revive();
      while (game.ticks < tick) game.simulation.tick(frames[game.ticks - keyframe.ticks], "rerun");
    } finally {
      this.isSeeking = false;
    }
  }

  private dropFuture(): void {
    const { stretches, game } = this;
    while (stretches.length > 0 && stretches.at(-1)!.keyframe.ticks > game.ticks) stretches.pop()!.keyframe.dispose();
    const newest = stretches.at(-1);
    if (newest) newest.frames.length = game.ticks - newest.keyframe.ticks;
    else this.addKeyframe();
  }

  private append(frame: InputFrame): void {
    const { stretches } = this;
    const frames = stretches.at(-1)?.frames;
    if (!frames) return;
    frames.push(frame);
    // A seek cannot wait for a load, so it must never have to re-run a change of scene.
    if (frames.length < this.interval && !frame.changes && this.game.simulation.stack.state === this.stack) return;
    this.addKeyframe();
    let bytes = this.byteLength;
    while (
      stretches.length > 1 &&
      (bytes > this.maxBytes || this.last - stretches[1].keyframe.ticks >= this.maxTicks)
    ) {
      bytes -= bytesOf(stretches[0]);
      stretches.shift()!.keyframe.dispose();
    }
  }

  private addKeyframe(): void {
    const { simulation } = this.game;
    try {
      this.stretches.push({ keyframe: new GameSnapshot(simulation), frames: [] });
      this.stack = simulation.stack.state;
    } catch (error) {
      if (!this.onFailure) throw error;
      this.stop();
      this.onFailure(error as Error);
    }
  }

  private dropAll(): void {
    for (const { keyframe } of this.stretches.splice(0)) keyframe.dispose();
  }
}

declareOutside(RewindHistory);

/** Starts keeping a game's recent past, as snapshots and the input frames between them. */
export function keepHistory(game: Game, options: RewindHistoryOptions = {}): RewindHistory {
  return new RewindHistory(game, options);
}
