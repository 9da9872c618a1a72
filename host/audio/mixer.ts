import { Gate } from "../common/gate.js";
import type { Logger } from "../common/logger.js";
import type { Ownership } from "../common/ownership.js";
import { Audio } from "./audio.js";
import type { Listener, PlayedSound } from "./options.js";
import type { Conductor } from "./player.js";

export interface MixerOptions {
  /** Records sounds and plays none. */
  headless: boolean;
  logger: Logger;
  gate?: Gate;
  maxVoices?: number;
}

/** What all of a game's scenes share. The code that plays sounds arrives with the first sound that is loaded. */
export class Mixer {
  readonly gate: Gate;
  /** The game's time in seconds: the clock of a headless game's sounds. */
  time = 0;
  player: Conductor | undefined;

  readonly volumes: Record<"master" | "sound" | "music", number> = { master: 1, sound: 1, music: 1 };
  muted = false;
  readonly played: PlayedSound[] = [];

  /** The latest to begin. */
  tick = 0;
  /** The seconds for which the simulation has stood still, while sounds went on. */
  private idleTime = 0;

  constructor(readonly options: MixerOptions) {
    this.gate = options.gate ?? new Gate();
  }

  /** The audio of one scene, or of the game itself. `listener` is asked only when a sound has a position. */
  scope(listener: () => Listener | undefined = () => undefined, ownership?: Ownership): Audio {
    return new Audio(this, listener, ownership);
  }

  /** A tick that is run again takes no time. */
  beginTick(clock: { ticks: number; tickSeconds: number }, isRerun: boolean): void {
    this.tick = clock.ticks;
    if (isRerun) return;
    this.time = clock.ticks * clock.tickSeconds + this.idleTime;
    this.update();
  }

  /** Lets time pass with no tick, as under a pause menu. */
  idle(seconds: number): void {
    this.idleTime += seconds;
    this.time += seconds;
    this.update();
  }

  /** Time has been turned back. The game has forgotten the loops that it started since, and could never stop them. */
  stopSoundsAfter(tick: number): void {
    this.player?.stopAfter(tick);
  }

  /** Follows positions, and changes the music of scenes that have ended. */
  update(): void {
    this.player?.update();
  }

  destroy(): void {
    this.player?.destroy();
  }
}
