import type { Logger } from "../common/logger.js";
import { Audio } from "./audio.js";
import type { Listener, PlayedSound } from "./options.js";
import type { Player } from "./player.js";

export interface MixerOptions {
  /** Records sounds and plays none. */
  headless: boolean;
  logger: Logger;
  maxVoices?: number;
}

/** What all of a game's scenes share. The code that plays sounds arrives with the first sound that is loaded. */
export class Mixer {
  /** While ticks are simulated again, so that nothing is heard twice. */
  silenced = false;
  /** The game's time in seconds: the clock of a headless game's sounds. */
  time = 0;
  player: Player | undefined;

  readonly volumes: Record<"master" | "sound" | "music", number> = { master: 1, sound: 1, music: 1 };
  muted = false;
  readonly played: PlayedSound[] = [];

  constructor(readonly options: MixerOptions) {}

  /** The audio of one scene, or of the game itself. `listener` is asked only when a sound has a position. */
  scope(listener: () => Listener | undefined = () => undefined): Audio {
    return new Audio(this, listener);
  }

  /** Once a tick: follows positions, and changes the music of scenes that have ended. */
  update(time: number): void {
    if (time < this.time) this.player?.stopSince(time);
    this.time = time;
    this.player?.update();
  }

  destroy(): void {
    this.player?.destroy();
  }
}
