import { clamp } from "../../math/scalar.js";

/** How many round trips are remembered. A change in the line is followed within a few seconds. */
const SAMPLES = 10;
/** The share of inputs that should arrive in time. The rest are a tick or two late, and cost only their owner a rollback. */
const IN_TIME = 0.8;
/** In ticks: the longest delay that a slow line alone brings, and the farthest that is ever predicted. */
const MAX_LINE_DELAY = 2;
export const MAX_PREDICTION = 40;
/** Input is made for a tick this far after its arrival: the next whole one, and half a tick for the wait for a frame. */
const MARGIN = 1.5;
/** The share of a tick's time that running ticks again may take. */
const ROLLBACK_SHARE = 0.65;
/** The cost of a tick is averaged over about this many. */
const COST_MEMORY = 128;
/** A spectator stays this many ticks behind what has arrived, since quiet ticks are confirmed a few at a time. */
const SPECTATOR_BUFFER = 8;
/** The most that the game's speed is changed by, and how much for each tick that it is off. */
const MAX_NUDGE = 0.05;
const NUDGE_GAIN = 0.02;
/** Off by more ticks than this, a nudge would take too long. */
const FAR = 6;

const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

/** Decides which tick this machine should be showing, from the server's clock and the measured line. */
export class Timing {
  /** The tick to be at after this step, if nothing holds the simulation back. */
  cursor = 0;
  /** Ticks from reading a press to its tick. */
  delay = 0;
  /** Milliseconds. */
  roundTrip = 0;
  /** Scales the game's speed. */
  pace = 1;
  /** The milliseconds that one predicted tick takes, smoothed. */
  tickCost = 0;
  private readonly roundTrips: number[] = [];
  private readonly offsets: number[] = [];
  /** Add the time in ticks, and it gives the server's clock when something that is sent now arrives. */
  private offset: number | undefined;
  private isResting = false;

  constructor(
    /** Milliseconds. */
    private readonly tickTime: number,
    private readonly isSpectator: boolean,
  ) {}

  /** A ping that was sent at one time found the server at `position`, and took `roundTrip` to be answered. */
  measure(sentAt: number, position: number, roundTrip: number): void {
    if (this.roundTrips.push(roundTrip) > SAMPLES) this.roundTrips.shift();
    if (this.offsets.push(position - sentAt / this.tickTime) > SAMPLES) this.offsets.shift();
    this.roundTrip = percentile(this.roundTrips, 0.5);
    // Pings that a stall held up say nothing of the line once it has cleared.
    const least = Math.min(...this.offsets);
    this.offset = percentile(
      this.offsets.filter((offset) => offset < least + 2 * FAR),
      IN_TIME,
    );
    this.chooseDelay();
  }

  /** Says what some ticks took. A rollback's many count for more than a lone one, which bears a whole step's overhead. */
  noteTicks(ticks: number, milliseconds: number): void {
    // A pause of the collector's is not the game's cost.
    const cost = Math.min(milliseconds / ticks, 3 * this.tickCost + 0.5);
    this.tickCost += (cost - this.tickCost) * Math.min(ticks / COST_MEMORY, 1);
  }

  /** Moves the cursor on for one step. It is never behind what the server has confirmed, unless spectating. */
  step(now: number, confirmed: number): void {
    if (this.offset === undefined) return void (this.cursor = confirmed);
    const arrival = now / this.tickTime + this.offset;
    const wanted = this.isSpectator
      ? arrival - this.roundTrip / this.tickTime - SPECTATOR_BUFFER
      : arrival + MARGIN - this.delay;
    const error = wanted - (this.cursor + 1);
    this.pace = 1 + clamp(error * NUDGE_GAIN, -MAX_NUDGE, MAX_NUDGE);
    // Far ahead, it goes at half speed, and so never stands still.
    this.isResting = error < -FAR && !this.isResting;
    if (error > FAR || error < -MAX_PREDICTION) this.cursor = Math.round(wanted);
    else if (!this.isResting) this.cursor++;
    if (!this.isSpectator) this.cursor = Math.max(this.cursor, confirmed);
  }

  /** A machine that cannot run the whole round trip again within a frame delays its own input by the rest. */
  private chooseDelay(): void {
    const trip = this.roundTrip / this.tickTime;
    const affordable = Math.max((ROLLBACK_SHARE * this.tickTime) / this.tickCost - MARGIN - 1, 0);
    const wanted = Math.max(Math.min(trip / 3, MAX_LINE_DELAY), Math.min(trip - affordable, MAX_PREDICTION));
    if (Math.abs(wanted - this.delay) > 0.75) this.delay += Math.sign(wanted - this.delay);
  }
}
