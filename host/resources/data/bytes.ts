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

  /** Fails unless the boxes of an ISO media file, such as an M4A or an AVIF, are all there. */
  requireBoxes(): void {
    for (let box = 0; box < this.length;) {
      // A size of 0 means the rest of the file, and 1 that a longer one follows.
      const size = this.big(box, 4);
      if (size === 0) return;
      this.require((box += Math.max(size === 1 ? this.big(box + 8, 8) : size, 8)));
    }
  }

  slice(offset: number, size: number): Uint8Array {
    this.require(offset + size);
    return this.data.subarray(offset, offset + size);
  }
}
