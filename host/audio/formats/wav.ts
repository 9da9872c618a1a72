import type { Bytes } from "../../resources/data/bytes.js";
import { invalidFile } from "../../resources/load-error.js";
import type { SoundHeader } from "./header.js";

/** Programs that write to a pipe cannot go back to fill in the size, and leave one of at least this. */
const UNKNOWN_SIZE = 0x7fff0000;

/** Whether the samples from `start` on are all there, though their size says otherwise in a way that writers are known to. */
function isMisstated(file: Bytes, start: number, stated: number): boolean {
  const whole = file.little(4, 4);
  const present = file.length - start;
  if (stated === 0) return whole + 8 <= start;
  // Sound generators have counted each 16-bit sample twice, and have counted the header in.
  const isKnownSlip = stated === 2 * present || stated === file.length || stated === file.length - 8;
  return stated > present && (stated >= UNKNOWN_SIZE || isKnownSlip || whole === file.length - 8);
}

export function readWav(file: Bytes): SoundHeader {
  const chunks = new Map<string, { start: number; size: number }>();
  for (let start = 20; start <= file.length;) {
    const tag = ["fmt ", "fact", "data", "smpl"].find((known) => file.has(known, start - 8));
    const stated = file.little(start - 4, 4);
    const size = tag === "data" && isMisstated(file, start, stated) ? file.length - start : stated;
    if (tag) chunks.set(tag, { start, size });
    start += size + (size % 2) + 8;
  }
  const [format, data, sampler] = [chunks.get("fmt "), chunks.get("data"), chunks.get("smpl")];
  if (!format || !data) throw invalidFile("It is a WAV file that is cut off before its samples, or has none.");
  file.require(data.start + data.size);
  const sampleRate = file.little(format.start + 4, 4);
  const channels = file.little(format.start + 2, 2);
  const bytesPerSample = file.little(format.start + 14, 2) / 8;
  // Compressed samples take less than a byte each. A chunk counts them, or else their rate in bytes must tell.
  const isCompressed = bytesPerSample < 1;
  const frameSize = isCompressed ? file.little(format.start + 8, 4) / sampleRate : channels * Math.ceil(bytesPerSample);
  const counted = isCompressed && chunks.has("fact") ? file.little(chunks.get("fact")!.start, 4) : 0;
  const header = { sampleRate, channels, length: counted || Math.floor(data.size / frameSize) };
  if (!sampler || sampler.size < 60 || file.little(sampler.start + 28, 4) === 0) return header;
  // A sampler's loop includes its last sample.
  return { ...header, loopStart: file.little(sampler.start + 44, 4), loopEnd: file.little(sampler.start + 48, 4) + 1 };
}
