import type { Bytes } from "../../resources/data/bytes.js";
import type { SoundHeader } from "./header.js";

/** The boxes inside `parent` at the end of a path of types. */
function boxesAt(parent: Bytes, [type, ...rest]: string[]): Bytes[] {
  return parent.boxes(type).flatMap((box) => (rest.length > 0 ? boxesAt(box, rest) : box));
}

/** Undefined if it has no track of sound. */
export function readMp4(file: Bytes): SoundHeader | undefined {
  const [movie] = boxesAt(file, ["moov", "mvhd"]);
  // A file that is cut off between two boxes has lost this one, which comes last unless it was moved.
  if (!movie) file.require(Infinity);
  const media = boxesAt(file, ["moov", "trak", "mdia"]).find((track) => track.boxes("hdlr")[0]?.has("soun", 8));
  const [format] = media ? boxesAt(media, ["minf", "stbl", "stsd"]) : [];
  if (!format) return undefined;
  const isWide = movie.big(0, 1) === 1;
  const seconds = isWide ? movie.big(24, 8) / movie.big(20, 4) : movie.big(16, 4) / movie.big(12, 4);
  // A rate that does not fit in 16 bits is written as 0, and the track's clock then has it.
  const sampleRate = format.big(40, 2) || (media!.boxes("mdhd")[0]?.big(isWide ? 20 : 12, 4) ?? 0);
  return { sampleRate, channels: format.big(32, 2), length: Math.round(seconds * sampleRate) };
}
