// What a sound file says of itself: all that Node needs, and in a browser a check before the costly decoding.
// Every machine must find the same duration, so browsers read it too. Libraries that do this add 70 kB to a game.

import { Bytes } from "../../resources/data/bytes.js";
import { readFlac } from "./flac.js";
import { readMp3 } from "./mp3.js";
import { readMp4 } from "./mp4.js";
import { readOgg } from "./ogg.js";
import { readWav } from "./wav.js";
import { readWebm } from "./webm.js";

export interface SoundHeader {
  sampleRate: number;
  channels: number;
  /** Samples in each channel. 0 if the file does not say. */
  length: number;
  /** Loop points that the editor stored, in samples. */
  loopStart?: number;
  loopEnd?: number;
}

/** Undefined for a format that is not known here. Throws if the file is cut off, which decoders forgive. */
export function readSoundHeader(data: Uint8Array): SoundHeader | undefined {
  const file = new Bytes(withoutId3Tags(data));
  if (file.has("RIFF") && file.has("WAVE", 8)) return readWav(file);
  if (file.has("OggS")) return readOgg(file);
  if (file.has("fLaC")) return readFlac(file);
  if (file.has("ftyp", 4)) return readMp4(file);
  if (file.has("\x1a\x45\xdf\xa3")) return readWebm(file);
  return readMp3(file);
}

function withoutId3Tags(data: Uint8Array): Uint8Array {
  const file = new Bytes(data);
  let start = 0;
  // The size is in four bytes of seven bits each.
  while (file.has("ID3", start)) start += 10 + file.slice(start + 6, 4).reduce((size, byte) => size * 128 + byte, 0);
  file.require(start);
  return data.subarray(start);
}
