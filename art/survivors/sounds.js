import { accompany, BELL, drums, echo, hiss, jingle, SAW, slide, SQUARE } from "../instruments.js";
import { frequencyOf, melody, mix, pluck, render, tone } from "../synth.js";

function battle() {
  const EIGHTH = 0.2;
  const chords = "Am Am F G Am Am Dm E F G C Am Dm F E E";
  const tune = `A4 - C5 E5 - D5 C5 - B4 C5 A4 - - E4 G4 - A4 - C5 F5 - E5 C5 - D5 - B4 G4 - B4 D5 -
    A4 - C5 E5 - A5 G5 - E5 D5 E5 - - C5 E5 - F5 - E5 D5 - A4 D5 - B4 - G#4 B4 E5 - - -
    A5 - - G5 F5 - C5 - G5 - - F5 D5 - B4 - E5 - G5 C6 - B5 G5 - A5 - E5 - C5 D5 E5 -
    F5 - D5 A4 - D5 F5 - A5 - F5 C5 - F5 A5 - G#5 - E5 - B4 - E5 - G#5 - B5 - G#5 E5 B4 -`.replace(/\s+/g, " ");
  const bar = drums("kick hat snare hat kick kick snare hat", EIGHTH);
  return mix(
    echo(melody(tune, { beat: EIGHTH, volume: 0.17, harmonics: SQUARE }), 1.5 * EIGHTH),
    melody(accompany(chords, "02 02 03 02 02 03 02 23"), { beat: EIGHTH, volume: 0.17, harmonics: SAW }),
    melody(accompany(chords, "04 14 24 14 ".repeat(4).trim()), { beat: EIGHTH / 2, volume: 0.06, harmonics: BELL }),
    chords.split(" ").flatMap(() => bar),
  );
}

function lullaby() {
  const [beat, chords] = [0.3, "Am F C G Am Dm E E"];
  const tune = "E5 - A5 C5 - F5 E5 G5 E5 D5 - B4 C5 E5 A5 F5 - D5 B4 - G#4 B4 - -";
  const harp = melody(accompany(chords, "03 23 14 24 14 23"), { beat, volume: 0.16, harmonics: BELL });
  return echo(mix(harp, melody(tune, { beat: 2 * beat, volume: 0.22, harmonics: BELL })), 1.5 * beat);
}

export const sounds = () => ({
  battle: battle(),
  lullaby: lullaby(),
  shoot: slide(0.09, 1100, 420, 0.2, SQUARE),
  hit: mix(hiss(0.06, 5000, 0.3), slide(0.05, 320, 160, 0.3)),
  pop: mix(slide(0.1, 520, 110, 0.4, BELL), hiss(0.05, 9000, 0.15)),
  gem: slide(0.11, frequencyOf("A5"), frequencyOf("B5"), 0.25, BELL),
  dash: mix(hiss(0.22, 12_000, 0.25), slide(0.2, 200, 900, 0.2)),
  blast: mix(hiss(0.5, 1400, 0.35), slide(0.4, 130, 25, 0.55)),
  hurt: mix(slide(0.3, 300, 60, 0.4, SAW), hiss(0.15, 2500, 0.3)),
  select: slide(0.05, 660, 700, 0.2, SQUARE),
  confirm: jingle("E5 A5", 0.06),
  level: jingle("A4 C#5 E5 A5 C#6 E6", 0.07),
  bell: render(1.6, (time) => 0.25 * pluck(time, 1.6) * (tone(220, time, [1, 0.6, 0, 0.3]) + 0.4 * tone(528, time))),
  dawn: jingle("C5 E5 G5 C6 - G5 C6 E6 - D6 E6 G6", 0.16),
  dark: jingle("E4 D4 C4 B3 - A3", 0.2, SQUARE),
});
