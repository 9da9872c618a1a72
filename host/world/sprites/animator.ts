import { type Callback, checkOptionalCallback, invokeAbout } from "../../common/callback.js";
import { nonNegative, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import { NONE } from "../../core/generated/memory.js";
import { AnimationReportField, PlaybackField, SpriteField, SpritesField } from "../../core/generated/sprites.js";
import { noteWrite } from "../../core/paged-list.js";
import type { AnimationClip, AnimationDirection } from "../../resources/images/animation-clip.js";
import { checkImage } from "./frames.js";
import type { Sprite } from "./sprite.js";
import type { SpriteStore } from "./store.js";
import { addTrack, isTrackOf, type Track } from "./track.js";

/** How a sprite plays a clip. The callbacks run in the world's step. */
export interface PlayAnimationOptions {
  /** The clip's own by default. */
  direction?: AnimationDirection;
  /** How many passes: 1 plays it once, and Infinity loops. The clip's own by default. */
  repeat?: number;
  /** 1 by default. */
  speed?: number;
  /** Starts from the first frame even if this clip is playing. */
  restart?: boolean;
  /** Called for each frame that it comes to: the first too, and those that pass too quickly to be drawn. */
  onFrame?: Callback<[frameIndex: number, sprite: Sprite]>;
  /** Called each time that it is back at its first frame, before `onFrame`. */
  onLoop?: Callback<[sprite: Sprite]>;
  /** Called when the last pass ends. The last frame stays. */
  onEnd?: Callback<[sprite: Sprite]>;
}

export type AnimationListeners = Readonly<Pick<PlayAnimationOptions, "onFrame" | "onLoop" | "onEnd">>;

const OPTION_NAMES = ["direction", "repeat", "speed", "restart", "onFrame", "onLoop", "onEnd"];
/** Images and tracks that are no longer shown are forgotten once there may be this many of them. */
const SWEEP_MARGIN = 512;

function listenersIn({ onFrame, onLoop, onEnd }: PlayAnimationOptions): AnimationListeners | undefined {
  if (!onFrame && !onLoop && !onEnd) return undefined;
  return {
    onFrame: checkOptionalCallback(onFrame, "onFrame"),
    onLoop: checkOptionalCallback(onLoop, "onLoop"),
    onEnd: checkOptionalCallback(onEnd, "onEnd"),
  };
}

/** Starts animations, and reports their frames, loops and ends. */
export class Animator {
  private tracks: Track[] = [];
  private sweepAt = SWEEP_MARGIN;
  /** Indices into `tracks`. */
  private readonly byClip = new Map<AnimationClip, number[]>();

  constructor(private readonly store: SpriteStore) {}

  /** Undefined if the sprite is not playing. */
  trackOf(slot: number): Track | undefined {
    const playback = this.playbackOf(slot);
    return playback === NONE ? undefined : this.tracks[this.store.core.i32[playback + PlaybackField.track]];
  }

  play(sprite: Sprite, clip: AnimationClip, options: PlayAnimationOptions): void {
    if (!clip?.sequence) refuse("An animation", "a clip from an atlas or from animationClip()", clip);
    checkOptionNames(options, OPTION_NAMES, "play()");
    const { direction = clip.direction, repeat = clip.repeat, speed = 1, restart } = options;
    const { wasm, address } = this.store;
    nonNegative(speed, "An animation's speed");
    if (restart || !sprite.isPlaying || !isTrackOf(this.trackOf(sprite.slot)!, clip, direction, repeat)) {
      const listeners = listenersIn(options);
      clip.frames.forEach(checkImage);
      const index = this.indexOf(clip, direction, repeat);
      const { firstStep, sequence, laterSteps } = this.tracks[index];
      wasm.playAnimation(address, sprite.slot, index, firstStep, sequence.length, laterSteps, listeners ? 1 : 0);
      this.setListeners(sprite, listeners);
    }
    wasm.setAnimationSpeed(address, sprite.slot, speed);
  }

  stop(sprite: Sprite): void {
    if (sprite.isPlaying) this.store.wasm.stopAnimation(this.store.address, sprite.slot);
    this.setListeners(sprite, undefined);
  }

  step(dt: number): void {
    const { store } = this;
    if (store.frames.images.length + this.tracks.length > this.sweepAt) this.sweep();
    const count = store.wasm.stepAnimations(store.address, dt);
    if (count > 0) this.report(count);
  }

  /** Follows a change of `tracks` by a restore. */
  reindex(): void {
    this.byClip.clear();
    for (const track of this.tracks.splice(0)) this.remember(track);
  }

  /** The word index of a sprite's playback, or NONE. */
  private playbackOf(slot: number): number {
    const { store } = this;
    const index = store.core.i32[store.records + slot * SpriteField.STRIDE + SpriteField.playback];
    return index === NONE ? NONE : store.itemsOf(SpritesField.playbacks) + index * PlaybackField.STRIDE;
  }

  private setListeners(sprite: Sprite, listeners: AnimationListeners | undefined): void {
    if (listeners !== this.store.extrasOf(sprite).listeners) this.store.setExtras(sprite, { listeners });
  }

  private report(count: number): void {
    const { store } = this;
    const { i32 } = store.core;
    // Gathered first, since a callback may destroy sprites or start other animations.
    const reports = Array.from({ length: count }, (_, index) => {
      const at = store.itemsOf(SpritesField.reports) + index * AnimationReportField.STRIDE;
      const sprite = store.handles.get(i32[at + AnimationReportField.sprite])!;
      const first = i32[at + AnimationReportField.step] + 1;
      const end = first + i32[at + AnimationReportField.count];
      const hasEnded = i32[at + AnimationReportField.hasEnded] !== 0;
      const { sequence } = this.tracks[i32[at + AnimationReportField.track]];
      return { sprite, first, end, hasEnded, sequence, ...store.extrasOf(sprite).listeners };
    });
    for (const { sprite, first, end, hasEnded, sequence, onFrame, onLoop, onEnd } of reports) {
      const { listeners } = store.extrasOf(sprite);
      // Once one of its own callbacks has changed the animation, the rest of the old one never happened.
      const goesOn = (): boolean => !sprite.isDestroyed && store.extrasOf(sprite).listeners === listeners;
      for (let step = first; step < end; step++) {
        if (step > 0 && step % sequence.length === 0 && goesOn()) invokeAbout(sprite, onLoop);
        if (goesOn()) invokeAbout(sprite, onFrame, sequence[step % sequence.length]);
      }
      if (!hasEnded || !goesOn()) continue;
      if (!sprite.isPlaying) this.setListeners(sprite, undefined);
      invokeAbout(sprite, onEnd);
    }
  }

  private indexOf(clip: AnimationClip, direction: AnimationDirection, repeat: number): number {
    const known = this.byClip.get(clip)?.find((index) => isTrackOf(this.tracks[index], clip, direction, repeat));
    return known ?? this.remember(addTrack(this.store, clip, direction, repeat));
  }

  private remember(track: Track): number {
    this.byClip.set(track.clip, [...(this.byClip.get(track.clip) ?? []), this.tracks.length]);
    return this.tracks.push(track) - 1;
  }

  private forgetTracks(): void {
    this.tracks = [];
    this.byClip.clear();
  }

  /** Numbers the images and tracks afresh, from what the sprites show now, so that the others can be collected. */
  private sweep(): void {
    const { store, tracks } = this;
    const { frames, core } = store;
    const { images } = frames;
    const sprites = store.handles.all();
    frames.images = [];
    frames.reindex();
    this.forgetTracks();
    store.resize(SpritesField.steps, 0);
    for (const { slot } of sprites) {
      const frame = store.records + slot * SpriteField.STRIDE + SpriteField.frame;
      if (core.i32[frame] !== NONE) core.i32[frame] = frames.numberOf(images[core.i32[frame]]);
      noteWrite(core, frame);
      const playback = this.playbackOf(slot);
      if (playback === NONE) continue;
      const { clip, direction, repeat } = tracks[core.i32[playback + PlaybackField.track]];
      const index = this.indexOf(clip, direction, repeat);
      core.i32[playback + PlaybackField.track] = index;
      core.i32[playback + PlaybackField.firstStep] = this.tracks[index].firstStep;
    }
    // The margin grows with the cost of a sweep, so that each new image pays for a constant share of one.
    this.sweepAt = 2 * (frames.images.length + this.tracks.length) + Math.max(SWEEP_MARGIN, sprites.length >> 2);
  }
}

declareState(Animator, { name: "Animator", state: ["tracks", "sweepAt"], restore: (animator) => animator.reindex() });
