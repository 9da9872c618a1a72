// An image's size from its header: all that Node needs, and in a browser a check before the costly decoding.

import { imageMeta } from "image-meta";
import { Bytes } from "../data/bytes.js";
import { invalidFile } from "../load-error.js";

export interface ImageSize {
  width: number;
  height: number;
  isVector: boolean;
}

/** The orientations from this one on, in Exif, put a picture on its side. */
const FIRST_SIDEWAYS = 5;

/** For each format that browsers decode, a check that the file is all there. Decoders often forgive one that is not. */
const ENDS: Record<string, (file: Bytes) => void> = {
  png(file) {
    // Each chunk is a length, a tag, the data and a checksum.
    for (let chunk = 8; !file.has("IEND", chunk + 4);) chunk += file.big(chunk, 4) + 12;
  },
  jpg(file) {
    // Segments state their lengths until the scan, in which no byte pair but the end mark is FF D9.
    let at = 2;
    while (file.big(at, 2) !== 0xffda) at += file.big(at, 2) === 0xffff ? 1 : 2 + file.big(at + 2, 2);
    while (!file.has("\xff\xd9", at)) file.require((at = file.data.indexOf(0xff, at + 1)) < 0 ? Infinity : at);
  },
  gif(file) {
    // An empty block and a semicolon, after which some editors leave a little padding.
    const tail = file.data.subarray(-64);
    if (!tail.some((byte, at) => byte === 0x3b && tail[at - 1] === 0)) file.require(Infinity);
  },
  webp: (file) => file.require(file.little(4, 4) + 8),
  bmp: (file) => file.require(file.little(2, 4)),
  avif: (file) => void file.boxes("mdat"),
  svg() {},
};

/** Undefined for a format that is not known here. */
export function readImageSize(data: Uint8Array): ImageSize | undefined {
  let header;
  try {
    header = imageMeta(data);
  } catch (cause) {
    const { message } = cause as Error;
    if (message.startsWith("Unsupported file type")) return undefined;
    const isSvg = /svg/i.test(message);
    throw invalidFile(
      isSvg
        ? "The SVG has no size: give it a width and height, or a viewBox."
        : `It is cut off or damaged: ${message}.`,
      cause,
    );
  }
  const { type = "", width, height, orientation = 1 } = header;
  if (!ENDS[type]) return undefined;
  ENDS[type](new Bytes(data));
  const isTurned = type === "jpg" && orientation >= FIRST_SIDEWAYS;
  return { width: isTurned ? height : width, height: isTurned ? width : height, isVector: type === "svg" };
}
