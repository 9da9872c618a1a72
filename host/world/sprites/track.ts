import {
  type AnimationClip,
  type AnimationDirection,
  checkRepeat,
  sequenceOf,
} from "../../resources/images/animation-clip.js";
import type { SpriteStore } from "./store.js";

/** A clip played in one way, as wasm knows it. */
export interface Track {
  readonly clip: AnimationClip;
  readonly direction: AnimationDirection;
  readonly repeat: number;
  /** Indices into the clip's frames for one loop. */
  readonly sequence: readonly number[];
  readonly firstStep: number;
  /** How many frames follow the first, in all passes. */
  readonly laterSteps: number;
}

export function isTrackOf(track: Track, clip: AnimationClip, direction: AnimationDirection, repeat: number): boolean {
  return track.clip === clip && track.direction === direction && track.repeat === repeat;
}

export function addTrack(
  store: SpriteStore,
  clip: AnimationClip,
  direction: AnimationDirection,
  repeat: number,
): Track {
  const count = clip.frames.length;
  const sequence = sequenceOf(count, direction);
  // A ping-pong's passes share the frames at which it turns.
  const isBouncing = direction.startsWith("pingpong") && count > 1;
  const laterSteps = isBouncing ? checkRepeat(repeat) * (count - 1) : checkRepeat(repeat) * count - 1;
  const frames = clip.frames.map((image) => store.frames.numberOf(image));
  let end = 0;
  const [firstStep] = sequence.map((index) =>
    store.wasm.addAnimationStep(store.address, frames[index], index, (end += clip.durations[index])),
  );
  return { clip, direction, repeat, sequence, firstStep, laterSteps };
}
