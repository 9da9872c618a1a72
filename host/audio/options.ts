import type { Vec2 } from "../common/geometry.js";

/** A group of sounds that are mixed together: a built-in one, or one from `addBus`. All play into `"master"`. */
export type AudioBus = "sound" | "music" | "master" | (string & {});

/** How one playing of a sound starts. */
export interface VoiceOptions {
  /** 1 is as recorded. */
  volume?: number;
  /** Speed and pitch together: 2 is an octave up. */
  pitch?: number;
  /** From -1, left, to 1, right. */
  pan?: number;
  /** Where in the world it comes from. A body, a sprite or any other moving point is followed. */
  position?: Vec2;
  /** The distance from the camera at which a sound with a `position` falls silent: 1,000 by default. */
  range?: number;
  /** Repeats it until it is stopped. */
  loop?: boolean;
  /** Seconds to rise from silence. */
  fadeIn?: number;
  /** Seconds to wait before starting. */
  delay?: number;
  /** Seconds into the sound to start from. */
  offset?: number;
  /** "sound" by default. */
  bus?: AudioBus;
  /** At the voice limit, the oldest of the lowest priority gives way. 0 by default, and 1 for a loop. */
  priority?: number;
  /** The most voices of this sound at once. */
  limit?: number;
  /** Lets it play on after its scene has ended, as the click of a "Start" button should. */
  outlivesScene?: boolean;
}

/** How a piece of music starts. */
export interface MusicOptions extends Pick<VoiceOptions, "volume" | "pitch" | "offset"> {
  /** "music" by default. */
  bus?: AudioBus;
  /** True by default. */
  loop?: boolean;
  /** Seconds to cross-fade from the music before, and to fade out when the scene ends. */
  fade?: number;
}

/** Where the world is heard from. A camera is one. */
export interface Listener extends Vec2 {
  angle?: number;
}

/** What a headless game would have played. */
export interface PlayedSound {
  /** The sound's URL, as its description gave it. */
  readonly name: string;
  /** The game's time at the start, in seconds. */
  readonly time: number;
  /** When it was stopped, or reached its end. Null until then. */
  endTime: number | null;
  /** The bus that it played into. */
  readonly bus: AudioBus;
  /** With distance and the volumes of its buses applied. */
  readonly volume: number;
  /** Its speed and pitch, as a factor. */
  readonly pitch: number;
  /** With its position applied. */
  readonly pan: number;
  /** Whether it repeats. */
  readonly loop: boolean;
}
