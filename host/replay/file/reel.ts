// A run's frames and hashes, kept as bytes in chunks, each of which can be read without the others.

import type { InputFrame } from "../../game/input-frame.js";
import { FrameCodec } from "../codec/frame-codec.js";
import { Lane, Reader, type Stream, unfit, Writer } from "../codec/stream.js";

/** Chunk `n` has the ticks after `n * CHUNK_TICKS`. */
export const CHUNK_TICKS = 512;
/** 46 hours at 60 ticks a second. */
export const MAX_TICKS = 10_000_000;
export const MAX_UNPACKED_BYTES = 128 * 2 ** 20;

/** What is known of one tick. A tick with neither frame nor hash has no entry. */
export interface Entry {
  tick: number;
  frame?: InputFrame;
  /** The game's, after the tick. */
  hash?: number;
}

/** The two lanes of one chunk. */
export type Chunk = readonly [plain: Uint8Array, noisy: Uint8Array];

export const chunkIndexOf = (tick: number): number => Math.floor((tick - 1) / CHUNK_TICKS);

/** Codes one chunk's entries, in the order of their ticks. */
export class EntryCodec {
  private readonly frames = new FrameCodec();
  private tick: number;

  constructor(private readonly index: number) {
    this.tick = index * CHUNK_TICKS;
  }

  code(stream: Stream, given?: Entry): Entry {
    const left = (this.index + 1) * CHUNK_TICKS - this.tick;
    const parts = +(given?.frame !== undefined) + 2 * +(given?.hash !== undefined);
    const head = stream.count(given && 4 * (given.tick - this.tick - 1) + parts, 4 * left - 1);
    const entry: Entry = { tick: (this.tick += (head >> 2) + 1) };
    if (head & 1) entry.frame = this.frames.code(stream, given?.frame);
    if (head & 2) entry.hash = stream.count(given?.hash, 2 ** 32 - 1, Lane.Noisy);
    return entry;
  }
}

/** Writes one chunk. */
export class ChunkWriter {
  private readonly writer = new Writer(2);
  private readonly codec: EntryCodec;
  /** Of the lanes, after the last entry that fitted. */
  private lengths = [0, 0];

  constructor(
    readonly index: number,
    private readonly room: number,
  ) {
    this.codec = new EntryCodec(index);
  }

  get chunk(): Chunk {
    const { writer, lengths } = this;
    return [writer.bytes(Lane.Plain).subarray(0, lengths[0]), writer.bytes(Lane.Noisy).subarray(0, lengths[1])];
  }

  /** If this throws, the entry is left out, and no more may be added. */
  add(entry: Entry): void {
    if (entry.tick > MAX_TICKS) unfit(`it is longer than ${MAX_TICKS} ticks`);
    this.codec.code(this.writer, entry);
    const { lengths } = this.writer;
    if (lengths[0] + lengths[1] > this.room) unfit(`it unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MiB`);
    this.lengths = lengths;
  }
}

export function* entriesOf(chunk: Chunk | undefined, index: number): Generator<Entry, undefined> {
  if (!chunk) return;
  const reader = new Reader(...chunk);
  const codec = new EntryCodec(index);
  while (!reader.isAtEnd) yield codec.code(reader);
}

/** Finds ticks' entries. It holds one at a time, and is quickest when asked in order. */
export class ReelCursor {
  private entries: Iterator<Entry, undefined> | undefined;
  private next: Entry | undefined;
  private tick = Infinity;

  constructor(private readonly chunks: readonly (Chunk | undefined)[]) {}

  at(tick: number): Entry | undefined {
    const index = chunkIndexOf(tick);
    if (tick < this.tick || index !== chunkIndexOf(this.tick)) {
      this.entries = entriesOf(this.chunks[index], index);
      this.next = this.entries.next().value;
    }
    this.tick = tick;
    while (this.next && this.next.tick < tick) this.next = this.entries!.next().value;
    return this.next?.tick === tick ? this.next : undefined;
  }
}
