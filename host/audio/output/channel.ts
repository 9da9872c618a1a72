import type { Panning } from "../placement.js";
import type { Voice } from "../voice.js";
import type { Output } from "./output.js";
import { DECLICK, Ramp } from "./ramp.js";
import { bufferSource, type AudioSource, streamSource } from "./sources.js";

/** Seconds over which a new position is reached: a little over a tick, so that motion is heard without steps. */
const GLIDE = 0.02;

/** The nodes of one voice: source -> volume -> distance -> pan -> bus. */
export class Channel {
  readonly source: AudioSource;
  /** Whether it is of no use later, should the device stop now. */
  isPerishable: boolean;

  private readonly nodes: AudioNode[];
  private readonly volume: Ramp;
  private readonly distance: Ramp;
  private readonly pan: Ramp;
  private readonly startTime: number;
  /** A panner gives each side 1/√2 of a mono sound in the middle. This makes that 1, as it is for stereo. */
  private readonly makeUp: number;

  constructor(
    private readonly output: Output,
    private readonly voice: Voice,
    delay: number,
    fadeIn: number,
  ) {
    const { context } = output;
    const open = voice.sound.recording.streamUrl ? streamSource : bufferSource;
    const [volume, distance, panner] = [context.createGain(), context.createGain(), context.createStereoPanner()];
    this.startTime = context.currentTime + delay;
    this.isPerishable = !voice.loop && !voice.isMusic;
    this.source = open(context, voice, this.startTime, (problem?: unknown) => this.end(problem));
    this.makeUp = this.source.isMono ? Math.SQRT2 : 1;
    if (!this.source.isMono) volume.channelCountMode = "explicit";
    this.volume = new Ramp(volume.gain, fadeIn ? 0 : voice.volume);
    this.distance = new Ramp(distance.gain, voice.placement.gain * this.makeUp);
    this.pan = new Ramp(panner.pan, voice.placement.pan);
    if (fadeIn) this.volume.moveTo(voice.volume, this.startTime, fadeIn);
    this.nodes = [this.source.node, volume, distance, panner];
    this.nodes.forEach((node, index) => node.connect(this.nodes[index + 1] ?? output.stripOf(voice.group).input));
  }

  get time(): number | undefined {
    return this.source.time;
  }

  private get hasSounded(): boolean {
    return this.output.now > this.startTime;
  }

  fadeTo(volume: number, seconds: number): void {
    this.volume.moveTo(volume, this.output.now, this.hasSounded ? Math.max(seconds, DECLICK) : seconds);
  }

  place({ gain, pan }: Panning): void {
    const seconds = this.hasSounded ? GLIDE : 0;
    this.distance.moveTo(gain * this.makeUp, this.output.now, seconds);
    this.pan.moveTo(pan, this.output.now, seconds);
  }

  setPitch(pitch: number): void {
    this.source.setPitch(pitch);
  }

  /** Fades out and frees itself. */
  stop(fade: number): void {
    if (!this.output.channels.has(this)) return;
    if (!this.output.isRunning || !(fade > 0 || this.hasSounded)) return this.end();
    this.isPerishable = true;
    this.fadeTo(0, fade);
    this.source.stopAt(this.output.now + Math.max(fade, DECLICK));
  }

  end(problem?: unknown): void {
    if (!this.output.channels.delete(this)) return;
    if (typeof problem === "string") this.output.logger.error(`${this.voice.name} stopped streaming: ${problem}.`);
    this.source.dispose();
    for (const node of this.nodes) node.disconnect();
    this.voice.channelEnded(this);
  }
}
