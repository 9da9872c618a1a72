// Ogg, FLAC, M4A and WebM.

import type { Bytes } from "../../resources/data/bytes.js";
import { invalidFile } from "../../resources/load-error.js";
import { ENDS } from "./ends.js";
import type { SoundHeader } from "./header.js";

export type Container = keyof typeof ENDS;

/** Opus counts samples at this rate, whatever it was made from. */
const OPUS_RATE = 48_000;

/** Undefined for a codec that the library does not know. */
export async function readContainer(file: Bytes, container: Container): Promise<SoundHeader | undefined> {
  ENDS[container](file);
  const { parseBuffer } = await import("./library.js");
  const options = { duration: true, skipCovers: true };
  const { format, native } = await parseBuffer(file.data, `audio/${container}`, options).catch((cause: Error) => {
    throw invalidFile(`It is cut off, or its header is damaged: ${cause.message}.`, cause);
  });
  const { duration = 0, numberOfChannels: channels = 2, codec = "" } = format;
  const sampleRate = /opus/i.test(codec) ? OPUS_RATE : format.sampleRate;
  if (sampleRate === undefined) return undefined;

  // The comments by which game music commonly marks its loop.
  const tag = (name: string): number | undefined => {
    const value = String(native.vorbis?.find(({ id }) => id.toUpperCase() === `LOOP${name}`)?.value);
    return /^\d+$/.test(value) ? Number(value) : undefined;
  };
  const [loopStart, loopLength] = [tag("START"), tag("LENGTH")];
  const loopEnd = loopLength ? (loopStart ?? 0) + loopLength : tag("END");
  return { sampleRate, channels, length: Math.round(duration * sampleRate), loopStart, loopEnd };
}
