import { nonNegative, refuse } from "../common/check.js";
import type { Ownership } from "../common/ownership.js";
import { Resource } from "../resources/resource.js";
import type { Mixer } from "./mixer.js";
import type { Listener, MusicOptions, PlayedSound, VoiceOptions } from "./options.js";
import type { Conductor } from "./player.js";
import type { Sound } from "./sound.js";
import type { Voice } from "./voice.js";

/** Plays sounds for a scene, or for the game. A scene's sounds end with it; the volumes are the whole game's. */
export class Audio extends Resource {
  /** @internal */
  constructor(
    /** @internal */
    readonly mixer: Mixer,
    /** @internal */
    readonly listener: () => Listener | undefined,
    private readonly ownership?: Ownership,
  ) {
    super("audio");
  }

  /** Scales everything. */
  get masterVolume(): number {
    return this.getVolume("master");
  }

  set masterVolume(volume: number) {
    this.setVolume("master", volume);
  }

  /** Scales effects. It starts as the config's `sound_volume`. */
  get soundVolume(): number {
    return this.getVolume("sound");
  }

  set soundVolume(volume: number) {
    this.setVolume("sound", volume);
  }

  /** Scales music. It starts as the config's `music_volume`. */
  get musicVolume(): number {
    return this.getVolume("music");
  }

  set musicVolume(volume: number) {
    this.setVolume("music", volume);
  }

  /** Silences everything, and keeps the volumes. */
  get muted(): boolean {
    return this.mixer.gate.read("muted", () => this.mixer.muted);
  }

  set muted(muted: boolean) {
    this.mixer.gate.commit(() => {
      this.mixer.muted = muted;
      this.mixer.player?.applyVolumes();
    });
  }

  /** Whether the browser is holding sound back until the player's next key press, click or touch. */
  get isLocked(): boolean {
    return this.mixer.player?.isLocked ?? false;
  }

  /** In a headless game, what any scene would have played, oldest first. A test may empty it. */
  get played(): PlayedSound[] {
    return this.mixer.played;
  }

  /** Starts a sound. A loop that an entity's `setup` starts ends with that entity. */
  play(sound: Sound, options: VoiceOptions = {}): Voice {
    const voice = this.playerOf(sound).play(this, sound, options);
    return voice.loop && this.ownership ? this.ownership.claim(voice) : voice;
  }

  /** Changes the music. If `sound` is the music already, it plays on. */
  playMusic(sound: Sound, options: MusicOptions = {}): Voice {
    return this.playerOf(sound).music.play(this, sound, options);
  }

  /** Stops the music, whichever scene started it, over `fade` seconds. */
  stopMusic({ fade = 0 }: { fade?: number } = {}): void {
    this.mixer.player?.music.stop(fade);
  }

  /** Stops the sounds that were started here, over `fade` seconds. The music plays on. */
  stopAll({ fade = 0 }: { fade?: number } = {}): void {
    this.mixer.player?.stopAll(this, fade);
  }

  /** @internal The scene has ended. If a restore brings it back, this can be used again. */
  close(): void {
    this.mixer.player?.close(this);
  }

  private getVolume(bus: keyof Mixer["volumes"]): number {
    return this.mixer.gate.read(`volume ${bus}`, () => this.mixer.volumes[bus]);
  }

  private setVolume(bus: keyof Mixer["volumes"], volume: number): void {
    nonNegative(volume, `${bus}Volume`);
    this.mixer.gate.commit(() => {
      this.mixer.volumes[bus] = volume;
      this.mixer.player?.applyVolumes();
    });
  }

  private playerOf(sound: Sound): Conductor {
    return sound?.playerFor?.(this.mixer) ?? refuse("What is played", "a loaded sound, such as assets.hit", sound);
  }
}
