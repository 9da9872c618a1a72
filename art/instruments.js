// What the games' effects and music are played on.

import { melody, mix, pluck, render, SAMPLE_RATE, tone } from "./synth.js";

export const BELL = [1, 0.2, 0, 0.15];
export const SQUARE = [1, 0, 0.33, 0, 0.2];
export const SAW = [1, 0.5, 0.33, 0.25, 0.2];

/** Hiss that takes a new level `rate` times a second: the lower, the darker. */
const noise = (time, rate) => (Math.sin(Math.floor(time * rate) ** 2 * 0.37) * 1000) % 1;

/** A note that slides between two frequencies as it dies away. */
export const slide = (seconds, from, to, volume, harmonics) =>
  render(seconds, (time) => {
    const meanFrequency = from + ((to - from) * time) / (2 * seconds);
    return volume * pluck(time, seconds) * tone(meanFrequency, time, harmonics);
  });

export const hiss = (seconds, rate, volume) =>
  render(seconds, (time) => volume * pluck(time, seconds) * noise(time, rate));

export const silence = (seconds) => render(seconds, () => 0);

/** Adds an echo. That of the end falls on the start, so a loop has no seam. */
export function echo(samples, seconds) {
  const delay = Math.round(seconds * SAMPLE_RATE);
  return samples.map(
    (sample, index) => sample + 0.35 * samples.at(index - delay) + 0.12 * samples.at(index - 2 * delay),
  );
}

export const jingle = (notes, beat, harmonics = BELL) =>
  echo([...melody(notes, { beat, volume: 0.35, harmonics }), ...silence(3 * beat)], 1.5 * beat);

const CHORDS = { Am: "A C E", F: "F A C", C: "C E G", G: "G B D", Dm: "D F A", E: "E G# B", Em: "E G B" };

/** Plays `pattern` on each chord. Its steps are "-" or a chord's note and an octave: "04" is the root in the fourth. */
export function accompany(chords, pattern) {
  const bar = (notes) => pattern.replace(/(\d)(\d)/g, (_, note, octave) => notes[note] + octave);
  return chords.replace(/\S+/g, (chord) => bar(CHORDS[chord].split(" ")));
}

/** Strokes such as "kick hat snare -", one a `beat`. */
export function drums(strokes, beat) {
  const kit = {
    kick: slide(0.14, 150, 30, 0.4),
    snare: mix(hiss(0.13, 7000, 0.2), slide(0.08, 220, 140, 0.12)),
    hat: hiss(0.04, 20_000, 0.08),
    tick: slide(0.03, 1900, 1700, 0.13),
    tock: slide(0.04, 950, 800, 0.17),
    "-": [],
  };
  return strokes.split(" ").flatMap((stroke) => mix(silence(beat), kit[stroke]));
}
