/** What a server allows. Whoever passes a limit is refused or dropped, and is told which. */
export interface ServerLimits {
  /** Rooms in one process: 500 by default. */
  rooms: number;
  /** Seats in one room: 16 by default, which is also the most. */
  seats: number;
  /** Spectators in one room: 32 by default. */
  spectators: number;
  /** Packets a second from one client: 300 by default. Five seconds' worth may come at once. */
  packetsPerSecond: number;
  /** Bytes of input a second from one client: 65,536 by default. Five seconds' worth may come at once. */
  inputPerSecond: number;
  /** Bytes of confirmed input that a room keeps for late joiners: 8 MiB by default. */
  storedInput: number;
  /** Bytes in a saved state: 16 MiB by default. */
  stateSize: number;
  /** Requests to join or make a room, in a minute, from one address: 120 by default. This machine is exempt. */
  joinsPerMinute: number;
  /** Open connections from one address: 64 by default. This machine is exempt. */
  connections: number;
}

export const DEFAULT_LIMITS: Readonly<ServerLimits> = {
  rooms: 500,
  seats: 16,
  spectators: 32,
  packetsPerSecond: 300,
  inputPerSecond: 65_536,
  storedInput: 8 * 2 ** 20,
  stateSize: 16 * 2 ** 20,
  joinsPerMinute: 120,
  connections: 64,
};

/** The most bytes in one message from a client. */
export const MAX_PAYLOAD = 256 * 1024;

/** An allowance that refills at a steady rate, up to a burst. */
export class Allowance {
  private left: number;

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
    /** In milliseconds. */
    private time: number,
  ) {
    this.left = burst;
  }

  /** False if there is not that much. */
  spend(amount: number, now: number): boolean {
    this.left = Math.min(this.left + ((now - this.time) * this.perSecond) / 1000, this.burst);
    this.time = now;
    if (this.left < amount) return false;
    this.left -= amount;
    return true;
  }
}
