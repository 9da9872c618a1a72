import { SprocketError } from "../../common/errors.js";
import { type Channel, type ChannelListener, type Clock, wait } from "../protocol/channel.js";
import { decodePackets, encodePackets, GRACE, type Hello, type MatchEnd } from "../protocol/packets.js";
import type { Packet, Welcome } from "../protocol/packets.js";

/** Opens a line to a room. It rejects with `MATCH_REFUSED` if trying again would not help. */
export type Dial = (room: string | undefined, listener: ChannelListener) => Promise<Channel>;

export interface LinkListener {
  /** What to say on connecting. */
  hello(): Hello;
  welcomed(welcome: Welcome): void;
  receive(packet: Packet): void;
  /** Called a few times a second while connected, also when no ticks run. */
  beat(): void;
  ended(end: MatchEnd): void;
}

/** In milliseconds. */
const BEAT = 200;
const RETRY = 500;
/** After this many beats with no word, the line counts as cut. Beats, not time: a stalled page has not been listening. */
const SILENT_BEATS = 20;
/** How many lines may be cut before their welcome, as when either side stalls while it starts. */
const FALSE_STARTS = 2;

/** A client's line to its room. When that is cut, it dials again for as long as the seat is kept. */
export class Link {
  /** False from a cut to the next welcome. */
  isConnected = false;
  bytesSent = 0;
  bytesReceived = 0;
  /** Milliseconds added to each round trip, for trying a game out. */
  private addedLatency = 0;
  private channel: Channel | undefined;
  /** Counts the lines, so that an old one's news is ignored. */
  private serial = 0;
  private outbox: Packet[] = [];
  private silentBeats = 0;
  private cutAt: number | undefined;
  /** The one asked for and, from the first welcome, the one joined. */
  private room: string | undefined;
  private readonly nonce = crypto.getRandomValues(new Uint32Array(3)).join();
  private wasWelcomed = false;
  private falseStarts = 0;
  private hasEnded = false;
  private stopBeating = (): void => {};
  private readonly delayed: { due: number; work: () => void }[] = [];

  constructor(
    private readonly dial: Dial,
    private readonly clock: Clock,
    private readonly listener: LinkListener,
  ) {}

  /** Resolves once hello has been said. */
  async open(room: string | undefined): Promise<void> {
    const serial = ++this.serial;
    this.room = room;
    const whileCurrent = (work: () => void): void => this.delay(() => serial === this.serial && work());
    const channel = await this.dial(room, {
      receive: (bytes) => whileCurrent(() => this.receive(bytes)),
      closed: () => whileCurrent(() => this.cut()),
    });
    if (serial !== this.serial) return channel.close();
    this.channel = channel;
    this.silentBeats = 0;
    this.outbox = [{ type: "hello", text: JSON.stringify({ ...this.listener.hello(), nonce: this.nonce }) }];
    this.flush();
    this.stopBeating = this.clock.after(BEAT, this.beat);
  }

  addLatency(milliseconds: number): void {
    this.addedLatency = milliseconds;
  }

  /** It goes with the next `flush`. While the line is cut, it is dropped. */
  post(packet: Packet): void {
    if (this.isConnected) this.outbox.push(packet);
  }

  flush(): void {
    const { channel } = this;
    if (!channel || this.outbox.length === 0) return;
    const bytes = encodePackets(this.outbox);
    this.outbox = [];
    this.bytesSent += bytes.length;
    this.delay(() => channel.send(bytes));
  }

  /** Ends it for good. The listener hears of that once. */
  end(end: MatchEnd): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.hangUp();
    this.listener.ended(end);
  }

  private readonly beat = (): void => {
    if (++this.silentBeats > SILENT_BEATS) return this.cut();
    this.stopBeating = this.clock.after(BEAT, this.beat);
    if (this.isConnected) this.listener.beat();
    this.flush();
  };

  private receive(bytes: Uint8Array): void {
    const { serial } = this;
    this.bytesReceived += bytes.length;
    this.silentBeats = 0;
    try {
      for (const packet of decodePackets(bytes)) {
        if (packet.type === "closed") this.end(JSON.parse(packet.text));
        else if (packet.type === "welcome") this.welcomed(JSON.parse(packet.text));
        else this.listener.receive(packet);
        if (serial !== this.serial) return;
      }
    } catch (error) {
      return this.end({ code: "invalid", message: `The server sent what could not be read (${error}).` });
    }
    this.flush();
  }

  private welcomed(welcome: Welcome): void {
    this.room = welcome.room;
    this.wasWelcomed = true;
    this.cutAt = undefined;
    this.isConnected = true;
    this.listener.welcomed(welcome);
  }

  private hangUp(): void {
    const { channel } = this;
    this.serial++;
    this.stopBeating();
    this.isConnected = false;
    this.channel = undefined;
    if (channel) this.delay(() => channel.close());
  }

  private cut(): void {
    this.hangUp();
    if (!this.wasWelcomed) return this.startAgain();
    const isAgain = this.cutAt !== undefined;
    this.cutAt ??= this.clock.now();
    void this.redial(isAgain);
  }

  private startAgain(): void {
    if (++this.falseStarts > FALSE_STARTS) {
      return this.end({ code: "connection", message: "The server closed the connection." });
    }
    this.open(this.room).catch(({ code, message }) =>
      this.end({ code: code === "MATCH_REFUSED" ? "expired" : "connection", message }),
    );
  }

  private async redial(mustWait: boolean): Promise<void> {
    const lost: MatchEnd = { code: "connection", message: `The server could not be reached for ${GRACE / 1000} s.` };
    // Also ends a dial that hangs.
    const stopWaiting = this.clock.after(Math.max(this.cutAt! + GRACE - this.clock.now(), RETRY * 4), () =>
      this.end(lost),
    );
    for (; !this.hasEnded && !this.channel; mustWait = true) {
      if (mustWait) await wait(this.clock, RETRY);
      try {
        if (!this.hasEnded) await this.open(this.room);
      } catch (error) {
        if (error instanceof SprocketError && error.code === "MATCH_REFUSED") {
          this.end({ code: "expired", message: error.message });
        }
      }
    }
    stopWaiting();
  }

  /** Does work after half the added latency, and in order. */
  private delay(work: () => void): void {
    const { delayed, clock } = this;
    if (this.addedLatency === 0 && delayed.length === 0) return work();
    const runFirst = (): void => {
      delayed[0].work();
      delayed.shift();
      if (delayed.length > 0) clock.after(delayed[0].due - clock.now(), runFirst);
    };
    if (delayed.push({ due: clock.now() + this.addedLatency / 2, work }) === 1)
      clock.after(this.addedLatency / 2, runFirst);
  }
}
