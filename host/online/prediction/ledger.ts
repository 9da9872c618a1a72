import type { Ledger, Undoing } from "../../common/gate.js";

/** For this many ticks, an effect that a re-run dropped still stands for the same one at a later tick. */
const LINGER = 15;

interface Effect {
  key: unknown;
  tick: number;
  handle: unknown;
  undoing: Undoing<never> | undefined;
  /** False from a rollback past it, until a re-run causes it again. */
  isClaimed: boolean;
  /** The tick at which it was found to be no longer caused. */
  droppedAt?: number;
}

/** The effects of ticks that are not settled yet. */
export class EffectLedger implements Ledger {
  private tick = 0;
  private isLate = false;
  private deferred: { tick: number; effect: () => void }[] = [];
  private effects: Effect[] = [];
  /** Lasting effects up to this tick have had their turn, or came before this machine joined. */
  private doneUntil: number;

  constructor(doneUntil: number) {
    this.doneUntil = doneUntil;
  }

  /** Whether a tick is history to this machine, so that it should run in silence. */
  isPast(tick: number): boolean {
    return tick <= this.doneUntil;
  }

  /** `isLate` says that the tick's moment is long gone, as after a hidden tab, so its sounds are left out. */
  beginTick(tick: number, isLate: boolean): void {
    this.tick = tick;
    this.isLate = isLate;
  }

  defer(effect: () => void, isOnce = false): void {
    if (!isOnce || !this.isPast(this.tick)) this.deferred.push({ tick: this.tick, effect });
  }

  /** Drops what is waiting to be done. */
  dropDeferred(): void {
    this.deferred = [];
  }

  claim<Handle>(key: unknown, start: () => Handle, undoing?: Undoing<Handle>): Handle | undefined {
    const { tick } = this;
    let nearest: Effect | undefined;
    let oldest: Effect | undefined;
    for (const effect of this.effects) {
      if (effect.isClaimed || effect.key !== key) continue;
      if (!nearest || Math.abs(effect.tick - tick) < Math.abs(nearest.tick - tick)) nearest = effect;
      if (!oldest || effect.tick < oldest.tick) oldest = effect;
    }
    // Late input lands in order, so the effects that are left stand for the later presses, and wait for those.
    if (nearest && oldest && nearest.tick < tick) oldest.tick = nearest.tick;
    if (nearest) return Object.assign(nearest, { tick, isClaimed: true, droppedAt: undefined }).handle as Handle;
    if (this.isLate && !undoing?.lasts) return undefined;
    const handle = start();
    this.effects.push({ key, tick, handle, undoing, isClaimed: true });
    return handle;
  }

  /** The ticks after this one are about to be run again. */
  rollBackTo(tick: number): void {
    this.deferred = this.deferred.filter((entry) => entry.tick <= tick);
    for (const effect of this.effects) if (effect.tick > tick) effect.isClaimed = false;
  }

  /**
   * The simulation is back in the present. What it has not caused again is stopped. `waitingSince` is the tick for which
   * this machine's oldest unconfirmed input was made: however late that lands, what it causes has been heard.
   */
  caughtUp(present: number, settled: number, waitingSince = Infinity): void {
    if (this.effects.length === 0) return;
    this.effects = this.effects.filter((effect) => {
      if (effect.isClaimed) return effect.tick > settled;
      // The re-run has stopped short of it, at a change of scene.
      if (effect.tick > present) return true;
      if (effect.droppedAt === undefined) effect.undoing?.stop(effect.handle as never);
      if (effect.droppedAt === undefined || waitingSince <= effect.tick) effect.droppedAt = present;
      return !effect.undoing?.lasts && present < effect.droppedAt + LINGER;
    });
  }

  /** Gives the lasting effects of the ticks up to one that is now confirmed. */
  settle(tick: number): (() => void)[] {
    this.doneUntil = Math.max(this.doneUntil, tick);
    const count = this.deferred.findLastIndex((entry) => entry.tick <= tick) + 1;
    return this.deferred.splice(0, count).map(({ effect }) => effect);
  }
}
