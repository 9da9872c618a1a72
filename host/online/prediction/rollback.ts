import { IDLE_FRAME, type InputFrame } from "../../game/input-frame.js";
import { rehearse } from "../../game/rehearse.js";
import { isSameArgs } from "../../game/scenes/same-args.js";
import type { Simulation } from "../../game/simulation.js";
import { GameSnapshot, hashOf } from "../../game/state/game-snapshot.js";
import type { Feed } from "../client/feed.js";
import { type Input, takeDue } from "../protocol/inputs.js";
import type { EffectLedger } from "./ledger.js";
import { MAX_PREDICTION } from "./timing.js";

/** A tick that is this far behind the newest confirmed one is too old to be heard. */
const LATE_TICKS = 30;
/**
 * A re-run of more than `LONG_RERUN` ticks takes a snapshot before only one in so many. The next rollback then runs a
 * tick more on average, which costs less than the snapshots did.
 */
const SNAPSHOT_STRIDE = 3;
const LONG_RERUN = 5;

/** The state after a tick at which hashes are compared. */
export interface Checkpoint {
  tick: number;
  hash: number;
  /** Left out while catching up, when nobody will ask for it. */
  snapshot?: GameSnapshot;
}

/** A tick that has been run ahead of the server. */
interface Guess {
  tick: number;
  frame: InputFrame;
  /** The first guess always has one. */
  before: GameSnapshot | undefined;
  checkpoint?: Checkpoint;
  /** It ended with a change of scene due. That is made only once, so the tick must run again when it is confirmed. */
  isHeld: boolean;
}

export interface RollbackListener {
  /** A tick has run with its confirmed frame, and will not run again. The listener disposes of the checkpoint. */
  settled(tick: number, frame: InputFrame, checkpoint: Checkpoint | undefined): void;
  /** The present is about to be replaced, and then has been. */
  willCorrect(): void;
  corrected(): void;
}

/** Runs a simulation ahead of the confirmed frames, and runs it again from wherever they prove it wrong. */
export class Rollback {
  /** True in a tick that is run ahead of the server. */
  isGuessing = false;
  rollbacks = 0;
  rolledBackTicks = 0;
  /** All that it has run, confirmed or not. */
  ticksRun = 0;
  private readonly guesses: Guess[] = [];

  constructor(
    private readonly simulation: Simulation,
    private readonly ledger: EffectLedger,
    private readonly hashInterval: number,
    private readonly listener: RollbackListener,
  ) {}

  /** The latest tick that has been run with its confirmed frame. */
  get settled(): number {
    return this.simulation.ticks - this.guesses.length;
  }

  /**
   * Brings the simulation up to `target`, or as near as `hasTime` allows. Beyond the feed it guesses that the others do
   * nothing new, and that the server puts `pending` where it should.
   */
  advance(feed: Feed, pending: readonly Input[], target: number, hasTime: () => boolean): void {
    const { simulation, guesses } = this;
    const present = simulation.ticks;
    const predicted = predict(pending, feed.last, Math.min(Math.max(target, present), feed.last + MAX_PREDICTION));
    const isRight = ({ tick, frame, isHeld }: Guess): boolean =>
      tick > feed.last
        ? isSameArgs(frame, predicted[tick - feed.last - 1])
        : !isHeld && isSameArgs(frame, feed.at(tick));
    const wrong = guesses.find((guess) => !isRight(guess));
    this.settleBefore(Math.min(wrong?.tick ?? Infinity, feed.last + 1), feed);
    if (wrong) {
      this.listener.willCorrect();
      this.undo(this.restorableAt(wrong.tick));
      this.rollbacks++;
      this.rolledBackTicks += present - simulation.ticks;
    }

    const stride = present - simulation.ticks > LONG_RERUN ? SNAPSHOT_STRIDE : 1;
    const end = Math.min(Math.max(target, present), feed.last + predicted.length);
    for (let isFirst = true; simulation.ticks < end && (isFirst || hasTime()); isFirst = false) {
      const tick = simulation.ticks + 1;
      const hasRun =
        tick <= feed.last
          ? this.runConfirmed(tick, feed)
          : this.guess(tick, predicted[tick - feed.last - 1], tick > present || tick % stride === 0);
      if (!hasRun) break;
      this.ticksRun++;
      if (wrong && tick === present) this.listener.corrected();
    }
    if (simulation.ticks >= Math.max(present, feed.last))
      this.ledger.caughtUp(simulation.ticks, this.settled, pending[0]?.tick);
  }

  /** Goes back to the last settled tick. */
  dropGuesses(): void {
    const present = this.simulation.ticks;
    if (this.guesses.length > 0) this.undo(0);
    this.ledger.caughtUp(present, this.settled);
  }

  /** The index of the latest guess, up to `tick`, that can be gone back to. Past the last guess, their count. */
  private restorableAt(tick: number): number {
    const { guesses } = this;
    if (tick > this.simulation.ticks) return guesses.length;
    return guesses.findLastIndex((guess) => guess.tick <= tick && guess.before);
  }

  /** The guesses before `end` are confirmed and right. Those that a rollback may yet need stay. */
  private settleBefore(end: number, feed: Feed): void {
    for (const { tick, frame, before, checkpoint } of this.guesses.splice(0, Math.max(this.restorableAt(end), 0))) {
      before?.dispose();
      feed.forget(tick);
      this.listener.settled(tick, frame, checkpoint);
    }
  }

  private undo(from: number): void {
    const undone = this.guesses.splice(from);
    rehearse(this.simulation, () => undone[0].before!.restore());
    this.ledger.rollBackTo(this.simulation.ticks);
    for (const { before, checkpoint } of undone) {
      before?.dispose();
      checkpoint?.snapshot?.dispose();
    }
  }

  /** False if it must wait for a load. */
  private runConfirmed(tick: number, feed: Feed): boolean {
    const { simulation, ledger } = this;
    const frame = feed.at(tick);
    const isLate = tick < feed.last - LATE_TICKS;
    const kind = ledger.isPast(tick) ? "rerun" : "predicted";
    ledger.beginTick(tick, isLate);
    if (simulation.prepare(frame, kind)) return false;
    simulation.advance(frame, kind);
    feed.forget(tick);
    this.listener.settled(tick, frame, this.checkpoint(tick, tick > feed.last - 2 * this.hashInterval));
    return true;
  }

  /** False if the tick before is held. */
  private guess(tick: number, frame: InputFrame, wantsSnapshot: boolean): boolean {
    const { simulation, guesses } = this;
    if (guesses.at(-1)?.isHeld) return false;
    const before = wantsSnapshot || guesses.length === 0 ? new GameSnapshot(simulation) : undefined;
    const guess: Guess = { tick, frame, before, isHeld: false };
    guesses.push(guess);
    this.ledger.beginTick(tick, false);
    this.isGuessing = true;
    try {
      simulation.advance(frame, "predicted");
    } finally {
      this.isGuessing = false;
    }
    guess.isHeld = simulation.stack.isDue(false);
    guess.checkpoint = this.checkpoint(tick, true);
    return true;
  }

  private checkpoint(tick: number, isKept: boolean): Checkpoint | undefined {
    const { simulation } = this;
    if (tick % this.hashInterval !== 0) return undefined;
    return { tick, hash: hashOf(simulation), snapshot: isKept ? new GameSnapshot(simulation) : undefined };
  }
}

/** The frames after `confirmed`, up to `last`. When a loaded scene starts is not guessed at. */
function predict(pending: readonly Input[], confirmed: number, last: number): InputFrame[] {
  const queue = [...pending];
  const frames: InputFrame[] = [];
  for (let tick = confirmed + 1; tick <= last; tick++) {
    const { changes, ...frame } = takeDue(queue, tick) ?? IDLE_FRAME;
    frames.push(frame);
  }
  return frames;
}
