// What a sound file says of itself: all that Node needs, and in a browser a check before the costly decoding.

import { Bytes } from "../../resources/data/bytes.js";
import { type Container, readContainer } from "./containers.js";
import { readMp3 } from "./mp3.js";
import { readWav } from "./wav.js";

export interface SoundHeader {
  sampleRate: number;
  channels: number;
  /** Samples in each channel. 0 if the file does not say. */
  length: number;
  /** Loop points that the editor stored, in samples. */
  loopStart?: number;
  loopEnd?: number;
}

const SIGNATURES: [Container, tag: string, offset: number][] = [
  ["ogg", "OggS", 0],
  ["flac", "fLaC", 0],
  ["mp4", "ftyp", 4],
  ["webm", "\x1a\x45\xdf\xa3", 0],
];

/** Undefined for a format that is not known here. Throws if the file is cut off, which decoders forgive. */
export async function readSoundHeader(data: Uint8Array): Promise<SoundHeader | undefined> {
  const file = new Bytes(withoutId3Tags(data));
  // The library knows neither a WAV's loop points nor the silence that an MP3's decoder drops.
  if (file.has("RIFF") && file.has("WAVE", 8)) return readWav(file);
  const [container] = SIGNATURES.find(([, tag, offset]) => file.has(tag, offset)) ?? [];
  return container ? readContainer(file, container) : readMp3(file);
}

function withoutId3Tags(data: Uint8Array): Uint8Array {
  const file = new Bytes(data);
  let start = 0;
  // The size is in four bytes of seven bits each.
  while (file.has("ID3", start)) start += 10 + file.slice(start + 6, 4).reduce((size, byte) => size * 128 + byte, 0);
  file.require(start);
  return data.subarray(start);
}
