import { accompany, BELL, drums, echo, hiss, jingle, SAW, slide, SQUARE } from "../instruments.js";
import { melody, mix, pluck, render, tone } from "../synth.js";

/** A tune in eighth notes, over a bass, a broken chord and a bar of drums. */
function song({ eighth, chords, tune, lead, bass, strokes }) {
  const bar = drums(strokes, eighth);
  return mix(
    echo(melody(tune.replace(/\s+/g, " "), { beat: eighth, volume: 0.19, harmonics: lead }), 1.5 * eighth),
    melody(accompany(chords, bass), { beat: eighth, volume: 0.17, harmonics: SAW }),
    melody(accompany(chords, "- 14 24 14 - 14 24 04"), { beat: eighth, volume: 0.08, harmonics: BELL }),
    chords.split(" ").flatMap(() => bar),
  );
}

const OPENING = "E5 - G5 - C6 - G5 E5 D5 - G5 - B5 - G5 - C5 - E5 - A5 - G5 E5 F5 E5 D5 C5 A4 - - -";

export const sounds = () => ({
  theme: song({
    eighth: 0.28,
    chords: "C G Am F C G F C",
    tune: `${OPENING} E5 - G5 - C6 - D6 E6 D6 - B5 - G5 - - - A5 - C6 A5 F5 - D5 - C5 - - - - - - -`,
    lead: BELL,
    bass: "03 - - - 23 - - -",
    strokes: "tick - tock - tick - tock -",
  }),
  meadow: song({
    eighth: 0.2,
    chords: "C G Am F C G F C F G Em Am Dm F G G",
    tune: `${OPENING} E5 - G5 - C6 - D6 E6 D6 - B5 G5 - A5 B5 - A5 - C6 A5 F5 - D5 - C5 - E5 G5 C5 - - -
      A4 C5 F5 - F5 G5 A5 - G5 - D5 - B4 D5 G5 - G5 - E5 - B4 E5 G5 B5 A5 - - E5 C5 - E5 -
      F5 - D5 F5 A5 - F5 - A5 - F5 A5 C6 - A5 - B5 - G5 - D5 G5 B5 D6 - B5 G5 - F5 - D5 -`,
    lead: SQUARE,
    bass: "02 - 03 22 02 - 03 22",
    strokes: "kick hat snare hat kick kick snare hat",
  }),
  tower: song({
    eighth: 0.2,
    chords: "Am Am Dm E Am F Dm E F G Am Am Dm F E E",
    tune: `A4 - E5 - A4 - E5 F5 E5 - C5 - A4 - - - D5 - A5 - D5 - F5 A5 G#5 - E5 - B4 - - -
      A4 - E5 - A5 - B5 C6 A5 - F5 - C5 - F5 - F5 E5 D5 - A4 - D5 F5 E5 - - G#4 B4 - E5 -
      C6 - A5 - F5 A5 C6 - B5 - G5 - D5 G5 B5 - A5 - E5 - C5 E5 A5 B5 C6 B5 A5 - E5 - - -
      F5 - A5 - D6 - A5 - F5 - A5 - C6 - A5 - B5 - G#5 - E5 - D5 - C5 - B4 - G#4 - E4 -`,
    lead: [1, 0.5, 0, 0.3],
    bass: "02 02 - 02 03 - 22 -",
    strokes: "kick tick tock tick kick tick snare tock",
  }),
  jump: slide(0.16, 280, 760, 0.25, SQUARE),
  land: mix(hiss(0.07, 1800, 0.22), slide(0.07, 130, 60, 0.3)),
  cog: jingle("B5 E6", 0.06),
  gem: jingle("C5 E5 G5 C6 E6 G6", 0.06),
  stomp: mix(slide(0.16, 520, 90, 0.45, SQUARE), hiss(0.08, 5000, 0.25)),
  hurt: mix(slide(0.35, 380, 60, 0.35, SAW), hiss(0.18, 2600, 0.3)),
  splash: mix(hiss(0.45, 6000, 0.35), slide(0.2, 500, 120, 0.25)),
  spring: render(0.35, (time) => 0.4 * pluck(time, 0.35) * tone(180 + 600 * time, time + 0.001 * tone(30, time), BELL)),
  lamp: jingle("G4 C5 G5", 0.1),
  door: jingle("C5 E5 G5 C6 - G5 C6", 0.11, SQUARE),
  rewind: slide(0.1, 1300, 500, 0.25, BELL).reverse(),
  talk: slide(0.04, 420, 380, 0.18, SQUARE),
  hover: slide(0.04, 880, 900, 0.16, BELL),
  press: jingle("G5 C6", 0.05),
  chime: render(2, (time) => 0.25 * pluck(time, 2) * (tone(196, time, [1, 0.7, 0, 0.4]) + 0.4 * tone(466, time))),
  firework: mix(hiss(0.6, 2200, 0.25), slide(0.3, 140, 35, 0.35)),
});
