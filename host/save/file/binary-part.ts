import { damaged } from "./refusals.js";

export const wordAligned = (bytes: number): number => bytes + (-bytes & 3);

/** The part of a save that is not JSON, as it is being written. Each piece starts on a word. */
export class BinaryPart {
  private readonly pieces: { start: number; size: number; fill(bytes: Uint8Array): void }[] = [];
  length = 0;

  /** Gives where a piece will start. `fill` writes it later, straight into the file, over zeros. */
  add(size: number, fill: (bytes: Uint8Array) => void): number {
    const start = this.length;
    this.pieces.push({ start, size, fill });
    this.length += wordAligned(size);
    return start;
  }

  writeTo(target: Uint8Array): void {
    for (const { start, size, fill } of this.pieces) fill(target.subarray(start, start + size));
  }
}

/** Reads the pieces back. Together they may not be more than all there is, so a small file cannot claim much memory. */
export class BinaryReader {
  private left: number;

  constructor(private readonly binary: Uint8Array) {
    this.left = binary.length;
  }

  take(start: unknown, size: unknown): Uint8Array {
    const [from, length] = [Number(start), Number(size)];
    const isWithin =
      from >= 0 && from % 4 === 0 && Number.isInteger(length) && length >= 0 && from + length <= this.binary.length;
    if (!isWithin || (this.left -= length) < 0) damaged("it refers to bytes that it does not have");
    return this.binary.subarray(from, from + length);
  }
}
