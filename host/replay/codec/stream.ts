// Reading and writing share one interface, so that a format is described once and both obey the same limits.

import { SprocketError } from "../../common/errors.js";

/** Unpredictable numbers go in a lane of their own, since the rest then compresses to almost nothing. */
export const enum Lane {
  Plain,
  Noisy,
}

/** Each method takes the value to write, which a reader ignores, and gives the value that is in the bytes. */
export interface Stream {
  readonly isReading: boolean;
  /** A whole number from 0 to `most`. */
  count(value: number | undefined, most: number, lane?: Lane): number;
  float(value: number | undefined): number;
  /** Of up to `most` bytes. */
  text(value: string | undefined, most: number): string;
  blob(value: Uint8Array | undefined): Uint8Array;
}

/** The bytes do not follow the format, or the value would not fit it. */
export function unfit(what: string): never {
  throw new SprocketError("INVALID_FILE", what);
}

const checked = (value: number, most: number): number =>
  Number.isInteger(value) && value >= 0 && value <= most ? value : unfit(`it has ${value} where ${most} is the most`);

const finite = (value: number): number => (Number.isFinite(value) ? value : unfit(`it has ${value} for a number`));

class ByteList {
  length = 0;
  private buffer = new Uint8Array(64);

  from(start: number): Uint8Array<ArrayBuffer> {
    return this.buffer.slice(start, this.length);
  }

  push(byte: number): void {
    this.reserve(1);
    this.buffer[this.length++] = byte;
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + more));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** With one lane, everything goes in it in order. */
export class Writer implements Stream {
  readonly isReading = false;
  private readonly lanes: ByteList[];

  constructor(lanes: 1 | 2 = 1) {
    this.lanes = Array.from({ length: lanes }, () => new ByteList());
  }

  get lengths(): number[] {
    return this.lanes.map(({ length }) => length);
  }

  /** A copy of what is in a lane, from `start` on. */
  bytes(lane = Lane.Plain, start = 0): Uint8Array<ArrayBuffer> {
    return this.lanes[lane].from(start);
  }

  count(value: number | undefined, most: number, lane = Lane.Plain): number {
    const list = this.lanes[lane] ?? this.lanes[0];
    let rest = checked(value!, most);
    for (; rest >= 128; rest = Math.floor(rest / 128)) list.push(128 + (rest % 128));
    list.push(rest);
    return value!;
  }

  float(value: number | undefined): number {
    const view = new DataView(new ArrayBuffer(8));
    view.setFloat64(0, finite(value!));
    this.raw(new Uint8Array(view.buffer));
    return value!;
  }

  text(value: string | undefined, most: number): string {
    const bytes = new TextEncoder().encode(value);
    this.count(bytes.length, most);
    this.raw(bytes);
    return value!;
  }

  blob(value: Uint8Array | undefined): Uint8Array {
    this.count(value!.length, Infinity);
    this.raw(value!);
    return value!;
  }

  raw(bytes: Uint8Array): void {
    this.lanes[0].append(bytes);
  }
}

export class Reader implements Stream {
  readonly isReading = true;
  private readonly lanes: { bytes: Uint8Array; at: number }[];

  constructor(...lanes: Uint8Array[]) {
    this.lanes = lanes.map((bytes) => ({ bytes, at: 0 }));
  }

  get isAtEnd(): boolean {
    return this.lanes[0].at === this.lanes[0].bytes.length;
  }

  count(_: unknown, most: number, lane = Lane.Plain): number {
    const source = this.lanes[lane] ?? this.lanes[0];
    let value = 0;
    for (let weight = 1; weight <= Number.MAX_SAFE_INTEGER; weight *= 128) {
      const byte = source.bytes[source.at++] ?? unfit("it ends too soon");
      value += weight * (byte % 128);
      if (byte < 128) return checked(value, most);
    }
    return unfit("it has a number that never ends");
  }

  float(): number {
    const { buffer, byteOffset } = this.raw(8);
    return finite(new DataView(buffer, byteOffset).getFloat64(0));
  }

  text(_: unknown, most: number): string {
    return new TextDecoder().decode(this.raw(this.count(0, most)));
  }

  blob(): Uint8Array {
    return this.raw(this.count(0, Infinity));
  }

  /** A view of the next bytes; by default, of all that are left. */
  raw(length = this.lanes[0].bytes.length - this.lanes[0].at): Uint8Array {
    const [source] = this.lanes;
    if (source.at + length > source.bytes.length) unfit("it ends too soon");
    return source.bytes.subarray(source.at, (source.at += length));
  }
}
