import { oneOf, positive, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { Resource } from "../resource.js";
import { Image } from "./image.js";

/** The order in which a clip's frames play. */
export type AnimationDirection = "forward" | "reverse" | "pingpong" | "pingpong-reverse";

/** How a list of frames plays. */
export interface AnimationClipOptions {
  /** Seconds for every frame, or for each. 0.1 by default. */
  duration?: number | readonly number[];
  /** "forward" by default. */
  direction?: AnimationDirection;
  /** How many passes to play; a ping-pong's way back is a pass of its own. For ever by default. */
  repeat?: number;
  /** What messages and `sprite.animation.name` call it. */
  name?: string;
}

/** In seconds. */
export const DEFAULT_FRAME_DURATION = 0.1;

const DIRECTIONS: Record<AnimationDirection, { backward: boolean; bounces: boolean }> = {
  forward: { backward: false, bounces: false },
  reverse: { backward: true, bounces: false },
  pingpong: { backward: false, bounces: true },
  "pingpong-reverse": { backward: true, bounces: true },
};

export function checkRepeat(repeat: number): number {
  const isCount = repeat === Infinity || (Number.isInteger(repeat) && repeat > 0);
  return isCount ? repeat : refuse("repeat", "a count from 1", repeat);
}

/** The order in which one loop shows `count` frames. */
export function sequenceOf(count: number, direction: AnimationDirection): number[] {
  const { backward, bounces } = oneOf(DIRECTIONS, direction, "direction");
  const pass = Array.from({ length: count }, (_, index) => (backward ? count - 1 - index : index));
  return bounces ? pass.concat(pass.slice(1, -1).reverse()) : pass;
}

/** Frames, each with its own duration. */
export class AnimationClip extends Resource {
  /** As drawn, whatever the direction. */
  readonly frames: readonly Image[];
  /** Seconds, one for each of `frames`. */
  readonly durations: readonly number[];
  /** The order in which its frames play. */
  readonly direction: AnimationDirection;
  /** How many passes to play, or Infinity. */
  readonly repeat: number;
  /** Indices into `frames` for one loop. A ping-pong of three frames is 0, 1, 2, 1. */
  readonly sequence: readonly number[];
  /** The seconds that one loop takes. */
  readonly duration: number;

  /** @internal */
  constructor(frames: readonly Image[], options: AnimationClipOptions = {}) {
    const { duration = DEFAULT_FRAME_DURATION, direction = "forward", repeat = Infinity, name = "clip" } = options;
    super(name);
    checkOptionNames(options, ["duration", "direction", "repeat", "name"], "A clip");
    if (!frames?.length) refuse("A clip's frames", "a list of at least one image", frames);
    const durations = Array.isArray(duration) ? duration : frames.map(() => duration);
    if (durations.length !== frames.length) refuse("The number of durations", `${frames.length}`, durations.length);
    this.frames = [...frames];
    this.durations = durations.map((seconds) => positive(seconds, "A frame's duration"));
    this.direction = direction;
    this.repeat = checkRepeat(repeat);
    this.sequence = sequenceOf(frames.length, direction);
    this.duration = this.sequence.reduce((sum, index) => sum + this.durations[index], 0);
  }
}

/** A clip made of any images. */
export function animationClip(frames: readonly Image[], options?: AnimationClipOptions): AnimationClip {
  const clip = new AnimationClip(frames, options);
  for (const frame of frames) if (!(frame instanceof Image)) refuse("A clip's frame", "a loaded image", frame);
  return clip;
}
