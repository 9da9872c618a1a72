import type { Bytes } from "../../resources/data/bytes.js";
import { readLoopTags } from "./comments.js";
import type { SoundHeader } from "./header.js";

const CRC_POLYNOMIAL = 0x8005;
const ID3V1_SIZE = 128;
const [COMMENT_BLOCK, LAST_BLOCK] = [4, 0x80];
/** Samples may look like the start of a frame, but not this many times in a row. */
const MOST_FALSE_STARTS = 16;

export function readFlac(file: Bytes): SoundHeader {
  // 20 bits of rate, 3 of channels, 5 of depth and 36 of length.
  const form = file.big(18, 3);
  if (!endsWithWholeFrame(file)) file.require(Infinity);
  const header = { sampleRate: form >> 4, channels: ((form >> 1) & 7) + 1, length: file.big(21, 5) % 2 ** 36 };
  for (let block = 4; ; block += 4 + file.big(block + 1, 3)) {
    const type = file.big(block, 1);
    if ((type & ~LAST_BLOCK) === COMMENT_BLOCK) return { ...header, ...readLoopTags(file, block + 4) };
    if (type & LAST_BLOCK) return header;
  }
}

/** Nothing states the file's size, but each frame ends in a checksum. */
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
