import { SprocketError } from "../../common/errors.js";
import { type Chunk, chunkIndexOf, ChunkWriter, type Entry, MAX_UNPACKED_BYTES } from "./reel.js";

/** What a file needs besides its chunks: the header, the beginning and the index. */
const RESERVED_BYTES = 24 * 2 ** 20;

interface Link<Value> {
  readonly value: Value;
  readonly previous?: Link<Value>;
}

function oldestFirst<Value>(newest: Link<Value> | undefined): Value[] {
  const values: Value[] = [];
  for (let link = newest; link; link = link.previous) values.push(link.value);
  return values.reverse();
}

/** Where a tape ends early, and why. */
export interface Cut {
  ticks: number;
  reason: string;
}

/** A reel that is being recorded. It never changes, so a snapshot keeps its whole past by keeping it. */
export class Tape {
  constructor(
    private readonly sealed?: Link<[index: number, chunk: Chunk]>,
    /** The entries of the newest chunk. */
    private readonly open?: Link<Entry>,
    private readonly byteLength = 0,
    /** Set once it takes no more. */
    readonly cut?: Cut,
  ) {}

  /** By index. Seal it first. */
  get chunks(): (Chunk | undefined)[] {
    const chunks: (Chunk | undefined)[] = [];
    for (const [index, chunk] of oldestFirst(this.sealed)) chunks[index] = chunk;
    return chunks;
  }

  /** An entry for the same tick as the last adds to that one. */
  with(entry: Entry): Tape {
    const { sealed, open, byteLength, cut } = this;
    if (cut) return this;
    if (open && chunkIndexOf(open.value.tick) !== chunkIndexOf(entry.tick)) return this.seal().with(entry);
    const isSameTick = open?.value.tick === entry.tick;
    const link = isSameTick ? { ...open, value: { ...open.value, ...entry } } : { value: entry, previous: open };
    return new Tape(sealed, link, byteLength);
  }

  endingAt(cut: Cut): Tape {
    return this.cut ? this : new Tape(this.sealed, this.open, this.byteLength, cut);
  }

  /** Turns the open entries into bytes. It is cut at the first that could not be read back. */
  seal(): Tape {
    if (!this.open) return this;
    let { cut } = this;
    const room = MAX_UNPACKED_BYTES - RESERVED_BYTES - this.byteLength;
    const writer = new ChunkWriter(chunkIndexOf(this.open.value.tick), room);
    for (const entry of oldestFirst(this.open)) {
      try {
        writer.add(entry);
      } catch (error) {
        if (!(error instanceof SprocketError)) throw error;
        cut = { ticks: entry.tick - 1, reason: error.message };
        break;
      }
    }
    const { chunk, index } = writer;
    const byteLength = this.byteLength + chunk[0].length + chunk[1].length;
    return new Tape({ value: [index, chunk], previous: this.sealed }, undefined, byteLength, cut);
  }
}
