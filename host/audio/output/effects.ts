import { Random } from "../../math/random.js";
import type { Bus } from "../mixing/bus.js";
import type { Patch } from "./patch.js";
import type { Output } from "./output.js";
import { Ramp } from "./ramp.js";
import type { Strip } from "./strip.js";

/** In decibels: the Q of a filter with no bump at its cutoff. */
const FLAT = -3.01;
/** In hertz: where a high-pass filter rests, far below hearing. */
const LOWEST = 2;
/** A bus louder than the inverse of this, -46 dB, counts as sounding. */
const SENSITIVITY = 200;
/** In seconds: about one block of samples. */
const LAG = 0.003;
/** An echo is over when it has fallen by 60 dB. */
const DIED_AWAY = 0.001;

/** A bus's filters, reverb and ducking. Each is made when it is first asked for, at a setting that changes nothing. */
export class Effects {
  private readonly patch: Patch;
  private readonly strip: Strip;
  /** Their distance from rest in cents, so that a fade is even to the ear. */
  private readonly filters: { lowpass?: Ramp; highpass?: Ramp } = {};
  private reverb: { wet: Ramp; send: GainNode; sum: GainNode; seconds?: number } | undefined;
  /** `smooth` goes from 0 while the bus is silent to 1 while it sounds, and follows `raw` in `seconds`. */
  private presence: { raw: AudioNode; smooth: GainNode; smoother?: AudioNode; seconds?: number } | undefined;
  /** By ducked bus: what full presence adds to its gain of 1. */
  private readonly ducks = new Map<string, Ramp>();

  constructor(
    private readonly output: Output,
    private readonly bus: Bus,
  ) {
    this.patch = output.patch;
    this.strip = output.stripOf(bus);
  }

  /** Moves to the bus's settings, over this many seconds. */
  apply(seconds: number): void {
    const { lowpass, highpass, reverb, reverbTime, ducks, duckTime } = this.bus.settings;
    const move = (ramp: Ramp | undefined, target: number): void => ramp?.approach(target, this.output.now, seconds);
    const highest = this.patch.context.sampleRate / 2;
    for (const [type, rest, wanted] of [
      ["lowpass", highest, lowpass],
      ["highpass", LOWEST, highpass],
    ] as const) {
      const cents = 1200 * Math.log2(Math.min(Math.max(wanted, LOWEST), highest) / rest);
      if (cents !== 0) this.filters[type] ??= this.addFilter(type, rest);
      move(this.filters[type], cents);
    }

    if (reverb > 0) this.setRoom(reverbTime);
    move(this.reverb?.wet, reverb);

    if (Object.keys(ducks).length > 0) this.setPresence(duckTime);
    for (const name of Object.keys(ducks)) if (!this.ducks.has(name)) this.ducks.set(name, this.addDuck(name));
    for (const [name, depth] of this.ducks) move(depth, (ducks[name] ?? 1) - 1);
  }

  private addFilter(type: BiquadFilterType, frequency: number): Ramp {
    const filter = this.patch.add(new BiquadFilterNode(this.patch.context, { type, frequency, Q: FLAT }));
    this.strip.insert({ first: filter, last: filter });
    return new Ramp(filter.detune, 0);
  }

  private setRoom(seconds: number): void {
    const { patch } = this;
    const { context } = patch;
    if (!this.reverb) {
      const [input, send, sum] = [patch.gain(), patch.gain(0), patch.gain()];
      input.connect(send);
      input.connect(sum);
      this.strip.insert({ first: input, last: sum });
      this.reverb = { wet: new Ramp(send.gain, 0), send, sum };
    }
    const { reverb } = this;
    if (reverb.seconds === seconds) return;
    // The old room hears nothing more, and its last echo dies away by itself.
    reverb.send.disconnect();
    const room = new ConvolverNode(context, { disableNormalization: true, buffer: echoOf(context, seconds) });
    reverb.send.connect(room).connect(reverb.sum);
    reverb.seconds = seconds;
  }

  /** It follows the sound itself, on the audio thread, so delays, pauses and a hidden tab need no thought. */
  private setPresence(seconds: number): void {
    const { patch } = this;
    if (!this.presence) {
      const mono = Object.assign(patch.gain(SENSITIVITY), { channelCount: 1, channelCountMode: "explicit" });
      // Two buses may duck each other, and Web Audio silences a circle that has no delay in it.
      const raw = this.strip.output.connect(mono).connect(patch.delay(LAG)).connect(patch.shaper(Math.abs));
      this.presence = { raw, smooth: patch.gain() };
    }
    const { presence } = this;
    if (presence.seconds === seconds) return;
    presence.raw.disconnect();
    presence.smoother?.disconnect();
    presence.smoother = presence.raw.connect(patch.smoother(seconds));
    presence.smoother.connect(presence.smooth);
    presence.seconds = seconds;
  }

  private addDuck(name: string): Ramp {
    const { patch, output } = this;
    const [depth, level] = [patch.gain(0), patch.gain()];
    this.presence!.smooth.connect(depth).connect(level.gain);
    output.stripOf(output.buses.get(name)).insert({ first: level, last: level });
    return new Ramp(depth.gain, 0);
  }
}

/** Noise that dies away, with as much energy as the click that it answers. */
function echoOf({ sampleRate }: BaseAudioContext, seconds: number): AudioBuffer {
  const length = Math.ceil(seconds * sampleRate);
  const buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
  const random = new Random(0);
  const decay = DIED_AWAY ** (1 / length);
  for (let channel = 0; channel < 2; channel++) {
    const samples = buffer.getChannelData(channel);
    // Uniform noise has a power of one third.
    let level = Math.sqrt(3 * (1 - decay * decay));
    for (let index = 0; index < length; index++, level *= decay) samples[index] = level * random.range(-1, 1);
  }
  return buffer;
}
