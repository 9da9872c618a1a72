// A layer's tile numbers, from any of the ways in which Tiled writes them.

import { Gunzip, Unzlib } from "fflate";
import { Decompress } from "fzstd";
import { SprocketError } from "../../common/errors.js";
import { Bytes } from "../../resources/data/bytes.js";
import { invalidFile } from "../../resources/load-error.js";
import { lookUp } from "../names.js";
import { MAX_CELLS, overLimit } from "../model/cells.js";

interface Inflater {
  push(chunk: Uint8Array, final: boolean): unknown;
}

const INFLATERS: Record<string, (take: (bytes: Uint8Array) => void) => Inflater> = {
  zlib: (take) => new Unzlib(take),
  gzip: (take) => new Gunzip(take),
  zstd: (take) => new Decompress(take),
};

/** Bytes. Deflate grows at most about a thousandfold, so a slice of this size is quickly seen to be too much. */
const SLICE = 4096;

export interface Encoding {
  encoding: string;
  compression: string;
}

/** Exactly `count` numbers. `where` names the layer in messages. */
export function readTileData(data: string | unknown[], format: Encoding, count: number, where: string): Uint32Array {
  const { encoding, compression } = format;
  if (Array.isArray(data)) return readNumbers(data, count, where);
  if (encoding === "csv") return readCsv(data, count, where);
  if (encoding !== "base64") unsupported(`${where} has the encoding "${encoding}"`, "CSV or Base64");

  let bytes = fromBase64(data, where);
  if (compression) bytes = inflate(bytes, compression, 4 * count, where);
  if (bytes.length !== 4 * count) refuseCount(bytes.length / 4, count, where);
  return new Uint32Array(bytes.buffer);
}

function unsupported(problem: string, choices: string): never {
  throw new SprocketError("UNSUPPORTED_FORMAT", `${problem}, which is not supported. Save it as ${choices}.`);
}

function refuseCount(found: number, count: number, where: string): never {
  throw invalidFile(`${where} has ${found} tiles, but its size calls for ${count}.`);
}

function refuseValue(value: unknown, where: string): never {
  throw invalidFile(`${where} has ${JSON.stringify(value)} where a tile's number belongs.`);
}

/** One number at a time: a list of them all as text would take ten times the room. */
function readCsv(text: string, count: number, where: string): Uint32Array {
  const numbers = new Uint32Array(count);
  let found = 0;
  for (const [digits] of text.matchAll(/[^\s,]+/g)) {
    const number = Number(digits);
    if (!/^\d+$/.test(digits) || number >>> 0 !== number) refuseValue(digits, where);
    numbers[found++] = number;
  }
  return found === count ? numbers : refuseCount(found, count, where);
}

function readNumbers(values: unknown[], count: number, where: string): Uint32Array {
  const bad = values.findIndex((value) => typeof value !== "number" || value >>> 0 !== value);
  if (bad >= 0) refuseValue(values[bad], where);
  if (values.length !== count) refuseCount(values.length, count, where);
  return new Uint32Array(values as number[]);
}

function fromBase64(text: string, where: string): Uint8Array {
  try {
    const binary = atob(text);
    return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  } catch (cause) {
    throw invalidFile(`${where} is not valid Base64.`, cause);
  }
}

/** Stops as soon as there is more than `size`. */
function inflate(packed: Uint8Array, compression: string, size: number, where: string): Uint8Array {
  const create = lookUp(INFLATERS, compression);
  if (!create) unsupported(`${where} has the compression "${compression}"`, "zlib, gzip or Zstandard");
  if (compression === "zstd" && windowOf(new Bytes(packed)) > 8 * MAX_CELLS) {
    overLimit(`${where} claims to inflate past the limit of ${MAX_CELLS} cells.`);
  }
  const bytes = new Uint8Array(size);
  let length = 0;
  const inflater = create((chunk) => {
    if (length + chunk.length > size) overLimit(`${where} inflates past the ${size} bytes that its size calls for.`);
    bytes.set(chunk, length);
    length += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += SLICE)
      inflater.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  } catch (cause) {
    throw cause instanceof SprocketError ? cause : invalidFile(`${where} is not valid ${compression} data.`, cause);
  }
  return bytes.subarray(0, length);
}

/** The bytes that a Zstandard frame's header has the decoder set aside (RFC 8878, section 3.1.1.1). */
function windowOf(frame: Bytes): number {
  if (!frame.has("\x28\xb5\x2f\xfd")) return 0;
  const descriptor = frame.little(4, 1);
  const isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) return 2 ** (10 + (frame.little(5, 1) >> 3));
  return frame.little(5 + [0, 1, 2, 4][descriptor & 3], 1 << (descriptor >> 6));
}
