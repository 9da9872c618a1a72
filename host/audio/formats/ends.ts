// Checks that a container is all there. Decoders forgive one that is cut off, and so does the library that reads them.

import type { Bytes } from "../../resources/data/bytes.js";

const CRC_POLYNOMIAL = 0x8005;
const ID3V1_SIZE = 128;
/** Samples may look like the start of a frame, but not this many times in a row. */
const MOST_FALSE_STARTS = 16;

export const ENDS = {
  ogg(file: Bytes): void {
    for (let page = 0; file.has("OggS", page);) {
      const sizes = file.slice(page + 27, file.little(page + 26, 1));
      file.require((page += 27 + sizes.length + sizes.reduce((sum, size) => sum + size, 0)));
    }
  },
  flac: (file: Bytes): void => file.require(endsWithWholeFrame(file) ? 0 : Infinity),
  mp4: (file: Bytes): void => file.requireBoxes(),
  /** A header and a segment, each a tag of four bytes and a size. */
  webm(file: Bytes): void {
    for (let element = 0, count = 0; count < 2; count++) {
      // The zeros before the first 1 count the bytes that follow it.
      const width = Math.min(Math.clz32(file.big(element + 4, 1)) - 23, 8);
      const bytes = [...file.slice(element + 4, width)].map((byte, at) => (at === 0 ? byte & (0xff >> width) : byte));
      // A recorder that could not know the size writes all ones.
      if (bytes.every((byte, at) => byte === (at === 0 ? 0xff >> width : 0xff))) return;
      file.require((element += 4 + width + bytes.reduce((size, byte) => size * 256 + byte, 0)));
    }
  },
};

/** Nothing states a FLAC file's size, but each frame ends in a checksum. */
function endsWithWholeFrame(file: Bytes): boolean {
  const { data } = file;
  const end = file.length - (file.has("TAG", file.length - ID3V1_SIZE) ? ID3V1_SIZE : 0);
  const earliest = Math.max(end - 2 ** 20, 0);
  for (let start = end - 2, tries = MOST_FALSE_STARTS; start > earliest && tries > 0; start--) {
    if (data[start] !== 0xff || (data[start + 1] & 0xfe) !== 0xf8) continue;
    if (data.subarray(start, end).reduce(addToChecksum, 0) === 0) return true;
    tries--;
  }
  return false;
}

function addToChecksum(checksum: number, byte: number): number {
  checksum ^= byte << 8;
  for (let bit = 0; bit < 8; bit++) checksum = ((checksum << 1) ^ (checksum & 0x8000 ? CRC_POLYNOMIAL : 0)) & 0xffff;
  return checksum;
}
