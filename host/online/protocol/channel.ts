/** An ordered, reliable line to the other side. It is all that matches and relays know of the network. */
export interface Channel {
  send(bytes: Uint8Array): void;
  /** What has been sent still arrives. The listener hears no more. */
  close(): void;
}

export interface ChannelListener {
  receive(bytes: Uint8Array): void;
  /** The line has gone, and not by our own `close`. */
  closed(): void;
}

/** Real time, or a test's. */
export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** Returns the way to cancel. */
  after(milliseconds: number, callback: () => void): () => void;
}

export const REAL_CLOCK: Clock = {
  now: () => performance.now(),
  after(milliseconds, callback) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};

export const wait = (clock: Clock, milliseconds: number): Promise<void> =>
  new Promise((resolve) => clock.after(milliseconds, resolve));
