import { melody, mix, pluck, render, SAMPLE_RATE, tone } from "../synth.js";
import { encodeWav } from "../wav.js";

const LEAD = { volume: 0.25, harmonics: [1, 0, 0.3, 0, 0.15] };
const BASS = { volume: 0.35, harmonics: [1, 0.4, 0.1] };

const tune = (beat, lead, bass) => mix(melody(lead, { ...LEAD, beat }), melody(bass, { ...BASS, beat: beat * 2 }));
const wav = (samples) => encodeWav([samples], SAMPLE_RATE);

export default () => ({
  "day-intro.wav": wav(tune(0.2, "G3 C4 E4 G4 - E4 G4 -", "C3 - G2 G2")),
  "day.wav": wav(tune(0.2, "C5 G4 E4 G4 A4 E4 C4 E4 F4 A4 C5 A4 G4 B4 D5 B4", "C3 C3 A2 A2 F2 F2 G2 G2")),
  "night.wav": wav(tune(0.3, "A4 - E4 C5 - A4 F4 - G#4 - E4 B4", "A2 E3 A2 D3 E2 E3")),
  "blip.wav": wav(render(0.25, (time) => 0.5 * pluck(time, 0.25) * tone(520 + 300 * time, time, [1, 0.3]))),
  // Whole numbers of every wave, so that its end meets its start.
  "bee.wav": wav(render(0.5, (time) => 0.12 * (1 + 0.3 * tone(12, time)) * tone(180, time, [1, 0.7, 0.5, 0.4, 0.3]))),
});
