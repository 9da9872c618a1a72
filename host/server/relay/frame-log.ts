import type { InputFrame } from "../../game/input-frame.js";
import type { Packet } from "../../online/protocol/packets.js";
import { Lane, Writer } from "../../replay/codec/stream.js";
import { CHUNK_TICKS, chunkIndexOf, EntryCodec } from "../../replay/file/reel.js";

/**
 * Quiet ticks are confirmed up to this many at a time, and at least this often a second. Clients have guessed them
 * right, so they lose nothing by the wait.
 */
const QUIET_TICKS = 6;
const QUIET_RATE = 10;

/** A room's confirmed frames, as the bytes that every client is sent. It drops its oldest when it is full. */
export class FrameLog {
  /** The last tick in it, and the last that has been published. */
  tick = 0;
  published = 0;
  byteLength = 0;
  /** The chunks that are complete, from `firstIndex` on. */
  private readonly sealed: Uint8Array[] = [];
  private firstIndex = 0;
  private writer = new Writer();
  private codec = new EntryCodec(0);
  /** How much of the writer has been published. */
  private publishedLength = 0;

  private readonly quietTicks: number;

  constructor(
    private readonly maxBytes: number,
    tickRate: number,
  ) {
    this.quietTicks = Math.min(QUIET_TICKS, tickRate / QUIET_RATE);
  }

  /** Whether it has every frame after `tick`. */
  covers(tick: number): boolean {
    return chunkIndexOf(tick + 1) >= this.firstIndex;
  }

  /** Adds the next tick. Gives the packet for all who follow, if one is due. */
  append(frame: InputFrame | undefined): Packet | undefined {
    const tick = ++this.tick;
    const endsChunk = tick % CHUNK_TICKS === 0;
    if (frame) this.codec.code(this.writer, { tick, frame });
    else if (!endsChunk && tick < this.published + this.quietTicks) return undefined;

    const bytes = this.writer.bytes(Lane.Plain, this.publishedLength);
    const isFirst = Number(this.published % CHUNK_TICKS === 0);
    this.published = tick;
    this.publishedLength += bytes.length;
    this.byteLength += bytes.length;
    if (endsChunk) this.seal();
    return { type: "frames", tick, isFirst, bytes };
  }

  /** The packets that bring a client from `tick` up to what has been published. */
  *since(tick: number): Generator<Packet> {
    const open = this.firstIndex + this.sealed.length;
    for (let index = chunkIndexOf(tick + 1); index < open; index++) {
      yield {
        type: "frames",
        tick: (index + 1) * CHUNK_TICKS,
        isFirst: 1,
        bytes: this.sealed[index - this.firstIndex],
      };
    }
    if (this.published % CHUNK_TICKS === 0) return;
    yield { type: "frames", tick: this.published, isFirst: 1, bytes: this.writer.bytes() };
  }

  private seal(): void {
    this.sealed.push(this.writer.bytes());
    this.writer = new Writer();
    this.codec = new EntryCodec(this.firstIndex + this.sealed.length);
    this.publishedLength = 0;
    for (; this.byteLength > this.maxBytes; this.firstIndex++) this.byteLength -= this.sealed.shift()!.length;
  }
}
