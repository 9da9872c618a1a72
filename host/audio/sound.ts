import { Resource } from "../resources/resource.js";
import type { Mixer } from "./mixer.js";
import { Conductor } from "./player.js";

/** Samples, and the seconds of them that loop. A take that plays once ends at `end`. */
export interface Take {
  buffer: AudioBuffer;
  start: number;
  end: number;
}

/** What a sound file gave. Headless, it has neither samples nor a stream. */
export interface SoundData {
  duration: number;
  loopStart: number;
  loopEnd: number;
  /** At the device's rate: for playing once, and for looping. They mostly share one buffer. */
  once?: Take;
  looped?: Take;
  streamUrl?: string;
}

/** A loaded sound, which can play any number of times at once. */
export class Sound extends Resource {
  /** @internal */
  constructor(
    name: string,
    /** @internal Replaced when the file changes. */
    public recording: SoundData,
  ) {
    super(name);
  }

  /** In seconds, with the intro. */
  get duration(): number {
    return this.recording.duration;
  }

  /** Where a loop comes back to, in seconds. What lies before is its intro. */
  get loopStart(): number {
    return this.recording.loopStart;
  }

  /** Where a loop turns back, in seconds. */
  get loopEnd(): number {
    return this.recording.loopEnd;
  }

  /** @internal Sounds carry the player, so that a silent game downloads none and opens no device. */
  playerFor(mixer: Mixer): Conductor {
    return Conductor.of(mixer);
  }
}
