import { damaged } from "./refusals.js";

export const wordAligned = (bytes: number): number => bytes + (-bytes & 3);

/** The part of a save that is not JSON, as it is being written. Each piece starts on a word. */
export class BinaryPart {
  readonly pieces: Uint8Array[] = [];
  length = 0;

  /** Gives zeros to fill in, and where they will start. */
  add(size: number): { start: number; bytes: Uint8Array } {
    const piece = { start: this.length, bytes: new Uint8Array(wordAligned(size)) };
    this.pieces.push(piece.bytes);
    this.length += piece.bytes.length;
    return piece;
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
