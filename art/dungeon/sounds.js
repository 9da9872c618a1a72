import { accompany, BELL, drums, echo, hiss, jingle, SAW, slide, SQUARE } from "../instruments.js";
import { melody, mix } from "../synth.js";

function village() {
  const [beat, chords] = [0.26, "C G Am Em F C Dm G"];
  const tune = "E5 G5 C6 B5 - G5 A5 E5 C5 B4 - E5 F5 A5 F5 E5 G5 C5 D5 F5 A5 G5 - -";
  const lute = melody(accompany(chords, "03 23 14 23 04 23"), { beat, volume: 0.17, harmonics: BELL });
  return echo(mix(lute, melody(tune, { beat: 2 * beat, volume: 0.2, harmonics: [1, 0.1, 0.1] })), 1.5 * beat);
}

function depths() {
  const [beat, chords] = [0.19, "Dm Dm Am Am F Dm E E"];
  const tune = `D5 - - F5 E5 - D5 - A4 - - - D5 E5 F5 - E5 - - C5 A4 - C5 - E5 - - - - - - -
    F5 - - A5 G5 - F5 - D5 - F5 - A5 - - - G#5 - - E5 B4 - D5 - E5 - - - G#4 - B4 -`.replace(/\s+/g, " ");
  const bar = drums("kick - tock kick snare - tock hat", beat);
  return mix(
    melody(accompany(chords, "02 - 02 03 - 02 22 02"), { beat, volume: 0.2, harmonics: SAW }),
    echo(melody(tune, { beat, volume: 0.14, harmonics: SQUARE }), 3 * beat),
    chords.split(" ").flatMap(() => bar),
  );
}

export const sounds = () => ({
  village: village(),
  depths: depths(),
  swing: mix(hiss(0.13, 14_000, 0.22), slide(0.12, 900, 300, 0.08)),
  hit: mix(hiss(0.08, 4200, 0.35), slide(0.08, 260, 90, 0.4, SQUARE)),
  hurt: mix(slide(0.26, 380, 70, 0.4, SAW), hiss(0.12, 2200, 0.3)),
  dash: mix(hiss(0.18, 9000, 0.2), slide(0.16, 160, 700, 0.16)),
  blast: mix(hiss(0.7, 1100, 0.45), slide(0.5, 110, 22, 0.55)),
  coin: jingle("B5 E6", 0.045),
  loot: jingle("G4 C5 E5 G5", 0.06),
  roar: mix(slide(0.8, 120, 45, 0.45, SAW), hiss(0.8, 700, 0.25)),
  select: slide(0.04, 520, 560, 0.18, SQUARE),
});
