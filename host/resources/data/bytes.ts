import { invalidFile } from "../load-error.js";

/** Numbers and tags at offsets in a binary file. Reading past the end means that the file is cut off. */
export class Bytes {
  readonly length: number;

  constructor(readonly data: Uint8Array) {
    this.length = data.length;
  }

  /** Fails unless the file is at least `end` bytes long. */
  require(end: number): void {
    if (!(end <= this.length)) throw invalidFile(`It is cut off after ${this.length} bytes.`);
  }

  /** An unsigned integer of `size` bytes, most significant first. */
  big(offset: number, size: number): number {
    return this.slice(offset, size).reduce((value, byte) => value * 256 + byte, 0);
  }

  /** An unsigned integer of `size` bytes, least significant first. */
  little(offset: number, size: number): number {
    return this.slice(offset, size).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  /** Whether the bytes at `offset` are the character codes of `tag`. */
  has(tag: string, offset = 0): boolean {
    for (let index = 0; index < tag.length; index++) {
      if (this.data[offset + index] !== tag.charCodeAt(index)) return false;
    }
    return true;
  }

  /** The contents of the boxes of a type in an ISO media file, such as an M4A or an AVIF. Fails if any box is cut off. */
  boxes(type: string): Bytes[] {
    const found: Bytes[] = [];
    for (let box = 0, end; box < this.length; box = end) {
      // A size of 0 means the rest of the file, and 1 that a longer one follows.
      const size = this.big(box, 4) || this.length - box;
      const start = box + (size === 1 ? 16 : 8);
      this.require((end = Math.max(box + (size === 1 ? this.big(box + 8, 8) : size), start)));
      if (this.has(type, box + 4)) found.push(new Bytes(this.data.subarray(start, end)));
    }
    return found;
  }

  slice(offset: number, size: number): Uint8Array {
    this.require(offset + size);
    return this.data.subarray(offset, offset + size);
  }
}
