// What a saved game keeps of sound: each scene's music and loops, which `setup` is not there to start again.

import type { Vec2 } from "../common/geometry.js";
import type { Audio } from "./audio.js";
import type { MusicOptions, VoiceOptions } from "./options.js";
import { Sound } from "./sound.js";
import { Voice } from "./voice.js";

/** Something that is to sound again after a load. */
export interface Loop {
  readonly voice: Voice | undefined;
  readonly position?: Vec2 | undefined;
  /** Set if it is the scene's music. There is no `voice` while a later scene's plays in its place. */
  readonly music?: { sound: Sound; options: MusicOptions };
}

export function loopsOf(owner: Audio): Loop[] {
  const { player } = owner.mixer;
  if (!player) return [];
  const voices = player.voicesOf(owner).filter(({ loop, isPlaying }) => loop && isPlaying);
  const loops: Loop[] = voices.map((voice) => ({
    voice,
    position: voice.placement.position?.isDestroyed ? undefined : voice.position,
  }));
  const music = player.music.requestOf(owner);
  if (!music || music.options.loop === false) return loops;
  const { voice } = player.music;
  const isHeard = voice?.sound === music.sound;
  return isHeard && !voice.isLive ? loops : [...loops, { voice: isHeard ? voice : undefined, music }];
}

export function resumeLoop(owner: Audio, { voice, position, music }: Loop): void {
  const player = (music ?? voice)!.sound.playerFor(owner.mixer);
  if (music) return void player.music.play(owner, music.sound, music.options, voice);
  voice!.position = position;
  player.start(voice!, 0, 0);
}

export function describeVoice({ sound, owner, loop, bus, volume, pitch, pan, priority, placement }: Voice): object {
  return { sound, owner, loop, bus, volume, pitch, pan, priority, range: placement.range };
}

/** One that has ended, until `resumeLoop`; or the music, if that is the same piece. `audio` is the game's own. */
export function reviveVoice(audio: Audio, { sound, owner, ...options }: Record<string, unknown>): Voice {
  if (!(sound instanceof Sound)) throw new TypeError("A voice has no sound.");
  const player = sound.playerFor(audio.mixer);
  const { voice: music } = player.music;
  if (!owner && music?.isLive && music.sound === sound) return music;
  const scene = owner as Audio | undefined;
  return new Voice(player, scene, sound, (scene ?? audio).listener, options as VoiceOptions);
}
