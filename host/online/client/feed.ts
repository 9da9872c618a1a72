import { IDLE_FRAME, type InputFrame } from "../../game/input-frame.js";
import { Reader } from "../../replay/codec/stream.js";
import { chunkIndexOf, EntryCodec } from "../../replay/file/reel.js";
import type { PacketOf } from "../protocol/packets.js";

/** The confirmed frames that have arrived and have not been settled. A long backlog stays as bytes until it is needed. */
export class Feed {
  private readonly packets: PacketOf<"frames">[] = [];
  private readonly frames = new Map<number, InputFrame>();
  private codec: EntryCodec | undefined;
  private decoded: number;

  /** `last` is the latest confirmed tick that is known. */
  constructor(public last: number) {
    this.decoded = last;
  }

  add(packet: PacketOf<"frames">): void {
    this.packets.push(packet);
    this.last = Math.max(this.last, packet.tick);
  }

  /** The frame of a tick up to `last`. */
  at(tick: number): InputFrame {
    while (this.decoded < tick) this.decode(this.packets.shift()!);
    return this.frames.get(tick) ?? IDLE_FRAME;
  }

  forget(tick: number): void {
    this.frames.delete(tick);
  }

  private decode({ tick, isFirst, bytes }: PacketOf<"frames">): void {
    if (isFirst) this.codec = new EntryCodec(chunkIndexOf(tick));
    for (const reader = new Reader(bytes); !reader.isAtEnd;) {
      const entry = this.codec!.code(reader);
      // A chunk is always sent from its start.
      if (entry.tick > this.decoded && entry.frame) this.frames.set(entry.tick, entry.frame);
    }
    this.decoded = Math.max(this.decoded, tick);
  }
}
