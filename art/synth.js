// A small synthesizer. A sound is a list of samples at SAMPLE_RATE.

export const SAMPLE_RATE = 22_050;

/** `seconds` of `sampleAt(time)`. */
export const render = (seconds, sampleAt) =>
  Array.from({ length: Math.round(seconds * SAMPLE_RATE) }, (_, index) => sampleAt(index / SAMPLE_RATE));

/** A wave with the given strength in each harmonic. */
export const tone = (frequency, time, harmonics = [1]) =>
  harmonics.reduce((sum, level, index) => sum + level * Math.sin(2 * Math.PI * frequency * (index + 1) * time), 0);

/** Rises in 4 ms and dies away by `seconds`. */
export const pluck = (time, seconds) => Math.min(time / 0.004, 1) * Math.max(1 - time / seconds, 0) ** 2;

/** "A4" is 440 Hz. */
export function frequencyOf(note) {
  const semitone = "C.D.EF.G.A.B".indexOf(note[0]) + Number(note[1] === "#") + 12 * Number(note.at(-1));
  return 440 * 2 ** ((semitone - 57) / 12);
}

/** Notes such as "C4 - G4", one a `beat`, where "-" is a rest. */
export function melody(notes, { beat, volume, harmonics }) {
  const play = (note) => (time) =>
    note === "-" ? 0 : volume * pluck(time, beat) * tone(frequencyOf(note), time, harmonics);
  return notes.split(" ").flatMap((note) => render(beat, play(note)));
}

/** As long as the first. */
export const mix = (first, ...others) =>
  first.map((sample, index) => others.reduce((sum, other) => sum + (other[index] ?? 0), sample));
