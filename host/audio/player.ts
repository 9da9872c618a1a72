import { nonNegative, positive } from "../common/check.js";
import { currentGate, type Gate } from "../common/gate.js";
import { checkOptionNames } from "../common/option-names.js";
import { hasAudioDevice } from "../platform/audio.js";
import type { Audio } from "./audio.js";
import type { Mixer } from "./mixer.js";
import { Buses } from "./mixing/buses.js";
import { Music } from "./music.js";
import type { VoiceOptions } from "./options.js";
import { Output } from "./output/output.js";
import type { Sound } from "./sound.js";
import { Voice } from "./voice.js";

// prettier-ignore
const VOICE_OPTIONS = [
  "volume", "pitch", "pan", "position", "range", "loop", "fadeIn", "delay", "offset", "bus", "priority", "limit",
  "outlivesScene",
];
const DEFAULT_MAX_VOICES = 32;
/** A headless server may run for days, so the record forgets its older half at this length. */
const MAX_RECORDS = 20_000;

/** Decides which voices sound, the same way with a device and without. */
export class Conductor {
  readonly music = new Music(this);
  readonly buses: Buses;
  /** Undefined when headless. */
  output: Output | undefined;

  /** Oldest first. */
  private readonly voices: Voice[] = [];

  private constructor(private readonly mixer: Mixer) {
    this.buses = new Buses(mixer);
    if (!mixer.options.headless && hasAudioDevice()) this.output = new Output(mixer, this.buses);
  }

  /** A game's player, which is made at its first use. */
  static of(mixer: Mixer): Conductor {
    return (mixer.player ??= new Conductor(mixer));
  }

  /** In seconds. */
  get now(): number {
    return this.output?.now ?? this.mixer.time;
  }

  get gate(): Gate {
    return this.mixer.gate;
  }

  /** True while ticks are simulated again, so that nothing is heard twice. */
  get isSilenced(): boolean {
    return this.gate.kind === "rerun";
  }

  /** The tick that a sound started now belongs to. A local scene's belongs to none, so a rewind leaves it alone. */
  private get askingTick(): number {
    return currentGate() && !this.gate.isSimulating ? -Infinity : this.mixer.tick;
  }

  get isLocked(): boolean {
    return this.output?.isRunning === false;
  }

  /** Starts an effect, unless it has been heard already, could not be heard now, or loses to the voice limit. */
  play(owner: Audio, sound: Sound, options: VoiceOptions): Voice {
    checkOptionNames(options, VOICE_OPTIONS, "audio.play()");
    const { limit = Infinity, delay = 0, fadeIn = 0, outlivesScene } = options;
    const voice = new Voice(this, outlivesScene ? undefined : owner, sound, owner.listener, options);
    nonNegative(delay, "delay");
    nonNegative(fadeIn, "fadeIn");
    if (limit !== Infinity) positive(limit, "limit");
    // Simulated again, a tick gets back the loop that it started, so that the game can still stop it.
    const twin = this.isSilenced && this.voices.findLast((other) => isTwin(other, voice));
    if (twin) return twin;
    const begin = (): Voice => {
      const maxVoices = this.mixer.options.maxVoices ?? DEFAULT_MAX_VOICES;
      if (this.admits(voice) && this.makeRoom(voice, limit, sound) && this.makeRoom(voice, maxVoices)) {
        this.start(voice, delay, fadeIn);
      }
      return voice;
    };
    if (this.isSilenced) return begin();
    return this.gate.perform(sound, begin, { stop: (unwanted) => unwanted.cut(), lasts: voice.loop }) ?? voice;
  }

  /** Loops and music can wait for the device. An effect belongs to its moment. */
  admits(voice: Voice): boolean {
    if (voice.loop) return true;
    return !this.isSilenced && (voice.isMusic || (this.output?.isAboutToRun() ?? true));
  }

  start(voice: Voice, delay: number, fadeIn: number): void {
    this.voices.push(voice);
    voice.start(delay, fadeIn);
    if (this.isSilenced) return;
    voice.askedAt = this.askingTick;
    if (!this.output) this.record(voice, delay);
  }

  remove(voice: Voice): void {
    this.voices.splice(this.voices.indexOf(voice), 1);
    if (voice.record) voice.record.endTime = this.now;
  }

  voicesOf(owner: Audio): Voice[] {
    return this.voices.filter((voice) => voice.owner === owner);
  }

  stopAll(owner: Audio, fade: number): void {
    // Only once, or a tick that is run again would also stop what its first run went on to start.
    const stop = (): void => this.voicesOf(owner).forEach((voice) => voice.cut(fade));
    if (this.gate.kind === "predicted") this.gate.perform(owner, stop, { stop() {}, lasts: true });
    else stop();
  }

  stopAfter(tick: number): void {
    const forgotten = this.voices.filter((voice) => voice.askedAt > tick && voice !== this.music.voice);
    for (const voice of forgotten) voice.stop();
  }

  close(owner: Audio): void {
    for (const voice of this.voicesOf(owner)) voice.cut();
    // The camera goes with the scene, so what plays on stays as it sounds now.
    for (const voice of this.voices) voice.placement.forget(owner.listener);
    this.music.withdraw(owner);
    this.buses.withdraw(owner);
  }

  applyVolumes(): void {
    this.output?.applyVolumes();
  }

  update(): void {
    this.music.update();
    for (let index = this.voices.length - 1; index >= 0; index--) this.voices[index].update();
  }

  destroy(): void {
    this.music.stop(0);
    for (const voice of [...this.voices]) voice.stop();
    this.output?.destroy();
    this.output = undefined;
  }

  /** Stops a voice, of `sound` if given, when there are `limit` of them. False if `voice` is the one to give way. */
  private makeRoom(voice: Voice, limit: number, sound?: Sound): boolean {
    let count = 0;
    let weakest: Voice | undefined;
    for (const other of this.voices) {
      if (!other.isLive || other === this.music.voice || (sound && other.sound !== sound)) continue;
      count++;
      if (!weakest || other.priority < weakest.priority) weakest = other;
    }
    if (!weakest || count < limit) return true;
    if (weakest.priority > voice.priority) return false;
    weakest.cut();
    return true;
  }

  private record(voice: Voice, delay: number): void {
    const { played } = this.mixer;
    const { name, bus, pitch, loop, placement } = voice;
    const volume = voice.volume * placement.gain * this.buses.totalVolumeOf(voice.group);
    if (played.length >= MAX_RECORDS) played.splice(0, MAX_RECORDS / 2);
    voice.record = { name, time: this.now + delay, endTime: null, bus, volume, pitch, pan: placement.pan, loop };
    played.push(voice.record);
  }
}

function isTwin(playing: Voice, asked: Voice): boolean {
  const isAlike = playing.sound === asked.sound && playing.owner === asked.owner;
  return isAlike && playing.loop && asked.loop && playing.isLive;
}
