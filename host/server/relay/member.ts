import type { InputFrame } from "../../game/input-frame.js";
import { type ActionChange, ActionLevel, type SeatFrame } from "../../input/frame.js";
import type { Channel } from "../../online/protocol/channel.js";
import { type Input, takeDue } from "../../online/protocol/inputs.js";
import { encodePackets, type Packet, type PacketOf } from "../../online/protocol/packets.js";
import { FrameCodec } from "../../replay/codec/frame-codec.js";
import { Reader } from "../../replay/codec/stream.js";
import { Allowance, type ServerLimits } from "../limits.js";
import { Breach } from "./breach.js";
import { MAX_ACTIONS, vetInput } from "./vet.js";

const BURST_SECONDS = 5;
const MAX_WAITING_INPUTS = 1024;

/** One client of a room, through cuts and reconnections. */
export class Member {
  /** Undefined while the line is cut. */
  channel: Channel | undefined;
  /** When the line was cut or, until it is ready, when it joined. */
  waitingSince: number;
  /** From its first hello. */
  nonce: string | undefined;
  /** Whether its players have entered. */
  isReady = false;
  /** Whether it is sent frames. It is not until it has been told where to start. */
  isFollowing = false;
  /** Counts the times that it has been told to start, so that hashes from before are ignored. */
  epoch = 0;
  /** How many of its inputs have come. */
  received = 0;
  /** How many of them are in confirmed frames, and how many it has been told are. */
  private confirmed = 0;
  private acknowledged: number | undefined;
  private readonly queue: (Input & { isOwn: boolean })[] = [];
  private held: { pong: PacketOf<"pong">; since: number } | undefined;
  private codec = new FrameCodec();
  /** For each seat, where its inputs so far leave it. */
  private readonly latest: { actions: Map<string, ActionChange>; pointer?: SeatFrame["pointer"] }[];
  private readonly packets: Allowance;
  private readonly input: Allowance;

  constructor(
    readonly token: string,
    readonly seats: readonly number[],
    private readonly brought: readonly string[],
    readonly isReferee: boolean,
    { packetsPerSecond, inputPerSecond }: ServerLimits,
    now: number,
  ) {
    this.waitingSince = now;
    this.latest = seats.map(() => ({ actions: new Map() }));
    this.packets = new Allowance(packetsPerSecond, BURST_SECONDS * packetsPerSecond, now);
    this.input = new Allowance(inputPerSecond, BURST_SECONDS * inputPerSecond, now);
  }

  get hasInput(): boolean {
    return this.queue.length > 0;
  }

  connect(channel: Channel): void {
    this.channel = channel;
    this.codec = new FrameCodec();
    this.held = undefined;
  }

  /** Nothing stays held down by a player who cannot let go. */
  disconnect(now: number): void {
    this.channel = undefined;
    this.isFollowing = false;
    this.waitingSince = now;
    const seats = this.latest.map(({ actions, pointer }, index): SeatFrame => {
      const held = [...actions.values()].filter(
        ([, level, x, y]) => level === ActionLevel.Down || level === ActionLevel.Held || x || y,
      );
      const released = held.map(([action]): ActionChange => [action, ActionLevel.Cancelled, 0, 0]);
      const still = pointer && { pointer: { ...pointer, dx: 0, dy: 0, wheelX: 0, wheelY: 0 } };
      return { seat: this.seats[index], actions: released, touches: [], ...still };
    });
    if (this.isReady && seats.length > 0) this.enqueue({ seats });
  }

  send(...packets: Packet[]): void {
    this.channel?.send(encodePackets(packets));
  }

  countPacket(now: number): void {
    if (!this.packets.spend(1, now)) throw new Breach("limit", "It sent too many packets a second.");
  }

  enter(): void {
    this.isReady = true;
    const seats = this.seats.map((seat, index) => ({
      seat,
      presence: { isPresent: true, brought: this.brought[index] },
    }));
    if (seats.length > 0) this.enqueue({ seats });
  }

  /** What it has sent still counts, and then its seats are empty. */
  leave(): void {
    const seats = this.seats.map((seat) => ({ seat, presence: { isPresent: false } }));
    if (this.isReady && seats.length > 0) this.enqueue({ seats });
  }

  receiveInput(tick: number, bytes: Uint8Array, now: number): void {
    const frame = this.codec.code(new Reader(bytes));
    const size = Math.max(bytes.length, vetInput(frame, this.seats));
    if (!this.input.spend(size, now) || this.queue.length >= MAX_WAITING_INPUTS) {
      throw new Breach("limit", "It sent too much input a second.");
    }
    this.note(frame);
    if (this.latest.some(({ actions }) => actions.size > MAX_ACTIONS)) {
      throw new Breach("limit", `It used more than ${MAX_ACTIONS} actions.`);
    }
    this.received++;
    this.queue.push({ tick, frame, isOwn: true });
  }

  /** Its part of a tick's frame. */
  take(tick: number): InputFrame | undefined {
    const { queue } = this;
    if (queue.length === 0 || queue[0].tick > tick) return undefined;
    const ownWaiting = (): number => queue.reduce((count, { isOwn }) => count + Number(isOwn), 0);
    const before = ownWaiting();
    const frame = takeDue(queue, tick);
    this.confirmed += before - ownWaiting();
    return frame;
  }

  /** It is sent frames from now on. Its next news has an ack even if the count is the same, since it waits for one. */
  follow(): void {
    this.isFollowing = true;
    this.acknowledged = undefined;
  }

  /** Keeps the answer to a ping for the next frames, since each message costs the server far more than its bytes do. */
  holdPong(pong: PacketOf<"pong">, now: number): void {
    if (this.isFollowing && pong.position > 0) this.held = { pong, since: now };
    else this.send(pong);
  }

  /** What goes with the next frames: how many of its inputs are confirmed, if that is news, and any answer to a ping. */
  takeNews(now: number): Packet[] {
    const { held, confirmed } = this;
    const news: Packet[] = held ? [{ ...held.pong, held: Math.round(now - held.since) }] : [];
    if (this.acknowledged !== confirmed) news.push({ type: "ack", count: confirmed });
    this.acknowledged = confirmed;
    this.held = undefined;
    return news;
  }

  private enqueue(frame: InputFrame): void {
    this.note(frame);
    this.queue.push({ tick: 0, frame, isOwn: false });
  }

  private note({ seats = [] }: InputFrame): void {
    for (const { seat, actions = [], pointer } of seats) {
      const latest = this.latest[this.seats.indexOf(seat)];
      for (const change of actions) latest.actions.set(change[0], change);
      latest.pointer = pointer ?? latest.pointer;
    }
  }
}
