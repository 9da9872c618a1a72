import { nonNegative } from "../common/check.js";
import { checkOptionNames } from "../common/option-names.js";
import type { Audio } from "./audio.js";
import type { MusicOptions } from "./options.js";
import type { Conductor } from "./player.js";
import type { Sound } from "./sound.js";
import { Voice } from "./voice.js";

interface Request {
  sound: Sound;
  options: MusicOptions;
}

/** One piece at a time: that of the scene that asked last. When that scene ends, the one before it comes back. */
export class Music {
  voice: Voice | undefined;

  /** Each scene's latest, oldest first. */
  private readonly requests = new Map<Audio, Request>();
  /** The fade of a piece whose scene has just ended. */
  private partingFade: number | undefined;

  constructor(private readonly player: Conductor) {}

  requestOf(owner: Audio): Request | undefined {
    return this.requests.get(owner);
  }

  /** `loaded` is the voice to use, which a saved game has brought or a predicted tick has been given. */
  play(owner: Audio, sound: Sound, options: MusicOptions, loaded?: Voice): Voice {
    checkOptionNames(options, ["volume", "pitch", "offset", "loop", "fade", "bus"], "audio.playMusic()");
    const { fade = 0, loop = true, volume = 1, bus = "music" } = options;
    const next = loaded ?? new Voice(this.player, undefined, sound, owner.listener, { ...options, loop, bus });
    nonNegative(fade, "fade");
    if (!this.player.admits(next)) return next;
    if (this.player.gate.kind === "predicted") {
      this.player.gate.whenSure(() => this.play(owner, sound, options, next));
      return this.voice?.isLive && this.voice.sound === sound ? this.voice : next;
    }
    // A piece that the game stopped itself is not to come back.
    if (this.voice?.loop && !this.voice.isLive && this.partingFade === undefined)
      this.requests.delete(this.lastOwner()!);
    this.partingFade = undefined;
    this.requests.delete(owner);
    this.requests.set(owner, { sound, options });
    if (this.voice?.isLive && this.voice.sound === sound && this.voice.loop === loop && this.voice.bus === bus) {
      if (volume !== this.voice.volume) this.voice.fadeTo(volume, fade);
      if (options.pitch) this.voice.pitch = options.pitch;
      // A tick that is run again does not know of a pause that came later.
      if (!this.player.isSilenced) this.voice.resume();
      return this.voice;
    }
    this.voice?.stop({ fade });
    this.player.start((this.voice = next), 0, fade);
    return next;
  }

  stop(fade: number): void {
    this.player.gate.whenSure(() => {
      this.voice?.stop({ fade });
      this.voice = undefined;
      this.requests.clear();
    });
  }

  /** The piece plays on until the next update, so that a scene that follows with the same one has no break. */
  withdraw(owner: Audio): void {
    if (owner === this.lastOwner()) this.partingFade ??= this.requests.get(owner)!.options.fade ?? 0;
    this.requests.delete(owner);
  }

  update(): void {
    const fade = this.partingFade;
    if (fade === undefined) return;
    const owner = this.lastOwner();
    const request = owner && this.requests.get(owner)!;
    if (request && request.options.loop !== false) this.play(owner, request.sound, { fade, ...request.options });
    else {
      this.voice?.stop({ fade });
      this.voice = this.partingFade = undefined;
    }
  }

  private lastOwner(): Audio | undefined {
    return [...this.requests.keys()].at(-1);
  }
}
