/** Steps in a trial. The first only moves the data to where it is needed. */
const TRIAL = 3;
/** Steps between trials. Each that changes nothing doubles the wait. */
const SHORTEST_WAIT = 16;
const LONGEST_WAIT = 256;
/** A trial must take less than this share of the usual time to win. */
const CLEARLY_BETTER = 0.97;
/** Steps this much slower than at the last trial call for another at once. */
const SLOWDOWN = 1.4;

/**
 * Decides whether a world's steps are shared, by now and then timing them the other way. Threads can lose: on a busy
 * machine, or on cores that share no cache. The results are the same either way, so the clock decides nothing else.
 */
export class Pace {
  private prefersSharing = true;
  private wait = SHORTEST_WAIT;
  /** Steps since the last trial. */
  private steps = 0;
  private lastTime = Infinity;
  /** The shorter of two steps' times: before the running trial, and of the last one's winner. */
  private usual = Infinity;
  private expected = Infinity;

  /** Whether the next step should be shared. */
  get isSharing(): boolean {
    return this.prefersSharing !== this.steps >= this.wait;
  }

  /** Takes the milliseconds of a step. */
  record(time: number): void {
    const recent = Math.min(time, this.lastTime);
    this.lastTime = time;
    this.steps++;
    if (this.steps <= this.wait) {
      this.usual = recent;
      if (this.steps >= SHORTEST_WAIT && recent > SLOWDOWN * this.expected) this.wait = this.steps;
    } else if (this.steps === this.wait + TRIAL) {
      const isWon = recent < CLEARLY_BETTER * this.usual;
      if (isWon) this.prefersSharing = !this.prefersSharing;
      this.wait = isWon ? SHORTEST_WAIT : Math.min(2 * this.wait, LONGEST_WAIT);
      this.expected = Math.min(recent, this.usual);
      this.steps = 0;
    }
  }
}
