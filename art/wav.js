import { SAMPLE_RATE } from "./synth.js";

/** A 16-bit WAV file of one list of samples, from -1 to 1, for each channel. */
export function encodeWav(channels, sampleRate) {
  const HEADER_SIZE = 44;
  const frameSize = channels.length * 2;
  const size = channels[0].length * frameSize;
  const file = Buffer.alloc(HEADER_SIZE + size);
  file.write("RIFF    WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20);
  file.writeUInt16LE(channels.length, 22);
  file.writeUInt32LE(sampleRate, 24);
  file.writeUInt32LE(sampleRate * frameSize, 28);
  file.writeUInt16LE(frameSize, 32);
  file.writeUInt16LE(16, 34);
  file.write("data", 36);
  file.writeUInt32LE(size, 40);
  channels.forEach((samples, channel) =>
    samples.forEach((sample, index) => {
      const value = Math.round(Math.max(-1, Math.min(sample, 1)) * 32767);
      file.writeInt16LE(value, HEADER_SIZE + index * frameSize + channel * 2);
    }),
  );
  return file;
}

/**
 * A mono file for each synthesized sound.
 *
 * @param {Record<string, number[]>} sounds
 * @returns {Record<string, Buffer>}
 */
export const waveFiles = (sounds) =>
  Object.fromEntries(
    Object.entries(sounds).map(([name, samples]) => [`${name}.wav`, encodeWav([samples], SAMPLE_RATE)]),
  );
