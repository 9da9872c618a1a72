// Brings samples to the device's rate. A source node would do so by straight lines, which is heard as grit.

import { resampleAudio } from "../platform/audio.js";
import type { Take } from "./sound.js";

/** In samples: more than any resampler looks to either side. */
const REACH = 512;
/** A short loop is written out several times, up to this many seconds, so that it comes to a whole number of samples. */
const MAX_UNROLLED_SECONDS = 0.5;

const greatestDivisor = (a: number, b: number): number => (b === 0 ? a : greatestDivisor(b, a % b));

/** The takes of a sound that loops between two times, at `rate`. */
export async function takesOf(
  source: AudioBuffer,
  loopStart: number,
  loopEnd: number,
  rate: number,
): Promise<{ once: Take; looped: Take }> {
  const { sampleRate, duration } = source;
  const whole = (buffer: AudioBuffer): Take => ({ buffer, start: 0, end: duration });
  if (rate === sampleRate) return { once: whole(source), looped: { buffer: source, start: loopStart, end: loopEnd } };

  // A resampler blurs the ends of what it is given. So the loop is written on past its end, and is played from a
  // little way in, where every sample has its true neighbors.
  const [first, last] = [Math.round(loopStart * sampleRate), Math.round(loopEnd * sampleRate)];
  const period = Math.max(last - first, 1);
  const repeatsToFit = sampleRate / greatestDivisor(period * rate, sampleRate);
  const span = period * Math.min(repeatsToFit, Math.ceil((MAX_UNROLLED_SECONDS * sampleRate) / period));
  const buffer = await resampled(source, rate, (samples) => {
    const unrolled = new Float32Array(first + span + 2 * REACH);
    unrolled.set(samples.subarray(0, last));
    for (let index = last; index < unrolled.length; index++) unrolled[index] = unrolled[index - period];
    return unrolled;
  });
  const start = Math.round(((first + REACH) * rate) / sampleRate) / rate;
  return {
    once: whole(last === source.length ? buffer : await resampled(source, rate, (samples) => samples)),
    looped: { buffer, start, end: start + span / sampleRate },
  };
}

async function resampled(
  source: AudioBuffer,
  sampleRate: number,
  prepare: (samples: Float32Array<ArrayBuffer>) => Float32Array<ArrayBuffer>,
): Promise<AudioBuffer> {
  const { numberOfChannels } = source;
  let buffer: AudioBuffer | undefined;
  for (let channel = 0; channel < numberOfChannels; channel++) {
    const samples = await resampleAudio(prepare(source.getChannelData(channel)), source.sampleRate, sampleRate);
    buffer ??= new AudioBuffer({ numberOfChannels, length: samples.length, sampleRate });
    buffer.copyToChannel(samples, channel);
  }
  return buffer!;
}
