import { finite, nonNegative, positive, refuse } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { Resource } from "../resources/resource.js";
import type { Audio } from "./audio.js";
import type { Bus } from "./mixing/bus.js";
import type { AudioBus, PlayedSound, VoiceOptions } from "./options.js";
import type { Channel } from "./output/channel.js";
import { Panning } from "./placement.js";
import type { Conductor } from "./player.js";
import type { SoundData, Sound } from "./sound.js";

/** Media elements play no slower or faster than this. */
const PITCH_RANGE = 16;

/** One playing of a sound. Once it has ended, changing it does nothing. */
export class Voice extends Resource {
  /** Whether it repeats. */
  readonly loop: boolean;
  /** The bus that it plays into. */
  readonly bus: AudioBus;
  /** @internal The bus of that name. */
  readonly group: Bus;
  /** @internal */
  readonly priority: number;
  /** @internal */
  readonly placement: Panning;
  /** @internal */
  record: PlayedSound | undefined;
  /** @internal The tick that asked for it. */
  askedAt = -Infinity;

  private state: "playing" | "paused" | "stopping" | "ended" = "ended";
  private channel: Channel | undefined;
  private recording: SoundData;
  private level: number;
  private rate: number;
  /** It was `offset` seconds into the sound when the player's clock read `since`. */
  private offset: number;
  private since = 0;
  private stopsAt = Infinity;

  /** @internal */
  constructor(
    private readonly player: Conductor,
    /** @internal The scene that it ends with. */
    readonly owner: Audio | undefined,
    /** What it plays. */
    readonly sound: Sound,
    listener: Audio["listener"],
    options: VoiceOptions,
  ) {
    super(sound.name);
    const { volume = 1, pitch = 1, loop = false, offset = 0, bus = "sound", priority = loop ? 1 : 0 } = options;
    this.group = player.buses.get(bus);
    this.loop = loop;
    this.bus = bus;
    this.priority = finite(priority, "priority");
    this.placement = new Panning(listener, options);
    this.recording = sound.recording;
    this.level = nonNegative(volume, "volume");
    this.rate = checkPitch(pitch);
    this.offset = nonNegative(offset, "offset");
  }

  /** False once it is paused, stopped or over. It follows the sound device, so a tick must not depend on it. */
  get isPlaying(): boolean {
    return this.state === "playing";
  }

  /** Whether it waits for `resume()`. */
  get isPaused(): boolean {
    return this.state === "paused";
  }

  /** Seconds into the sound. It follows the sound device, so a tick must not depend on it. */
  get time(): number {
    const { duration, loopStart, loopEnd } = this.recording;
    const isMoving = this.state === "playing" || this.state === "stopping";
    const time =
      this.channel?.time ?? this.offset + (isMoving ? Math.max(this.player.now - this.since, 0) * this.rate : 0);
    if (!this.loop) return Math.min(time, duration);
    return time < loopEnd ? time : loopStart + ((time - loopStart) % (loopEnd - loopStart));
  }

  /** During a fade, the volume that it leads to. */
  get volume(): number {
    return this.level;
  }

  set volume(volume: number) {
    this.fadeTo(volume, 0);
  }

  /** Speed and pitch together, from 1/16 to 16. */
  get pitch(): number {
    return this.rate;
  }

  set pitch(pitch: number) {
    this.mark();
    this.rate = checkPitch(pitch);
    this.channel?.setPitch(pitch);
  }

  /** Added to the pan that `position` gives. */
  get pan(): number {
    return this.placement.ownPan;
  }

  set pan(pan: number) {
    this.placement.ownPan = finite(pan, "pan");
    this.place();
  }

  /** The point that it follows. */
  get position(): Vec2 | undefined {
    return this.placement.position;
  }

  set position(position: Vec2 | undefined) {
    this.placement.follow(position);
    this.place();
  }

  /** @internal Whether it has been neither stopped nor played out. */
  get isLive(): boolean {
    return this.isPlaying || this.isPaused;
  }

  /** @internal */
  get isMusic(): boolean {
    return this.group.isWithin("music");
  }

  /** Moves the volume in a straight line. */
  fadeTo(volume: number, seconds: number): void {
    nonNegative(seconds, "A fade");
    this.level = nonNegative(volume, "volume");
    if (this.isLive) this.channel?.fadeTo(volume, seconds);
  }

  /** Holds it where it is, until `resume`. */
  pause(): void {
    this.player.gate.whenSure(() => {
      if (!this.isPlaying) return;
      this.mark();
      this.state = "paused";
      this.letGo();
    });
  }

  /** Plays on from where it was paused. */
  resume(): void {
    this.player.gate.whenSure(() => this.isPaused && this.start(0, 0));
  }

  /** Ends it, over `fade` seconds. */
  stop({ fade = 0 }: { fade?: number } = {}): void {
    nonNegative(fade, "fade");
    this.player.gate.whenSure(() => this.cut(fade));
  }

  /** @internal As `stop`, but now, whatever tick is running. */
  cut(fade = 0): void {
    this.stopsAt = Math.min(this.stopsAt, this.player.now + nonNegative(fade, "fade"));
    if (this.state === "ended") return;
    const seconds = this.stopsAt - this.player.now;
    if (seconds > 0 && !this.isPaused) {
      this.state = "stopping";
      this.channel?.stop(seconds);
    } else this.end();
  }

  /** @internal Its entity has ended. */
  destroy(): void {
    this.stop();
  }

  /** @internal */
  start(delay: number, fadeIn: number): void {
    this.since = this.player.now + delay;
    this.recording = this.sound.recording;
    this.offset = this.time;
    this.state = "playing";
    this.channel = this.player.output?.open(this, delay, fadeIn);
  }

  /** @internal Its channel has fallen silent by itself. */
  channelEnded(channel: Channel): void {
    if (channel === this.channel) this.end();
  }

  /** @internal */
  update(): void {
    const isOver = !this.loop && this.time >= this.recording.duration;
    if (!this.player.output && (isOver || this.player.now >= this.stopsAt)) return this.end();
    if (this.position) this.place();
    if (this.loop && this.isPlaying && this.recording !== this.sound.recording) {
      // The file has changed under the dev server.
      this.pause();
      this.resume();
    }
  }

  private place(): void {
    if (this.placement.update()) this.channel?.place(this.placement);
  }

  private mark(): void {
    this.offset = this.time;
    this.since = Math.max(this.since, this.player.now);
  }

  private end(): void {
    this.mark();
    this.state = "ended";
    this.letGo();
    this.player.remove(this);
  }

  /** The channel takes a moment more to fall silent, and then frees itself. */
  private letGo(): void {
    const { channel } = this;
    this.channel = undefined;
    channel?.stop(0);
  }
}

function checkPitch(pitch: number): number {
  const isInRange = positive(pitch, "pitch") >= 1 / PITCH_RANGE && pitch <= PITCH_RANGE;
  return isInRange ? pitch : refuse("pitch", `from 1/${PITCH_RANGE} to ${PITCH_RANGE}`, pitch);
}
