import { NONE } from "../memory/pool";
import { Sprites } from "./store";

/** Sums of ticks and of durations round differently. This much, in seconds, keeps a frame from ending a tick late. */
const TOLERANCE = 1e-7;
/** Only an absurd speed passes more frames in one step, and then only this many of the last are reported. */
const MAX_REPORTED = 1000;

/** One frame of a track, which is a clip's loop in playing order. */
@unmanaged
export class AnimationStep {
  /** Seconds from the start of the loop to the end of this frame. */
  end!: f64;
  frame!: i32;
  /** Its place among the clip's frames. */
  frameIndex!: i32;
}

const enum PlaybackFlag {
  /** The game wants to hear of it. */
  Heard = 1 << 0,
  /** Its first frame has yet to be reported. */
  Fresh = 1 << 1,
}

/** An animation that is running. @host */
@unmanaged
export class Playback {
  /** Seconds into the present loop. */
  time!: f64;
  /** How many more frames it will show, which may be no end of them. */
  stepsLeft!: f64;
  speed!: f64;
  /** NONE in a free slot. */
  sprite!: i32;
  /** The host's number for the track, and the track's steps. */
  track!: i32;
  firstStep!: i32;
  stepCount!: i32;
  /** Within the track. */
  step!: i32;
  flags!: i32;
}

/** What one animation has done in a step of the world. @host */
@unmanaged
export class AnimationReport {
  sprite!: i32;
  track!: i32;
  /** It has come to `count` frames since the one at `step` of its track, which is -1 before its first. */
  step!: i32;
  count!: i32;
  hasEnded!: i32;
}

/** Returns the step's index. */
export function addAnimationStep(sprites: Sprites, frame: i32, frameIndex: i32, end: f64): i32 {
  const step = sprites.steps.add();
  step.frame = frame;
  step.frameIndex = frameIndex;
  step.end = end;
  return sprites.steps.length - 1;
}

/** @inline */
function show(sprites: Sprites, playback: Playback): void {
  const step = sprites.steps[playback.firstStep + playback.step];
  sprites.records[playback.sprite].frame = step.frame;
  sprites.records[playback.sprite].frameIndex = step.frameIndex;
  sprites.changed[playback.sprite] = 1;
}

export function playAnimation(
  sprites: Sprites,
  slot: i32,
  track: i32,
  firstStep: i32,
  stepCount: i32,
  stepsLeft: f64,
  isHeard: bool,
): void {
  sprites.playbacks.reserveMore(1);
  stopAnimation(sprites, slot);
  const index = sprites.playbacks.take();
  const playback = sprites.playbacks[index];
  playback.sprite = slot;
  playback.speed = 1;
  playback.track = track;
  playback.firstStep = firstStep;
  playback.stepCount = stepCount;
  playback.stepsLeft = stepsLeft;
  playback.flags = isHeard ? PlaybackFlag.Heard | PlaybackFlag.Fresh : 0;
  sprites.records[slot].playback = index;
  show(sprites, playback);
}

export function setAnimationSpeed(sprites: Sprites, slot: i32, speed: f64): void {
  const index = sprites.records[slot].playback;
  if (index != NONE) sprites.playbacks[index].speed = speed;
}

export function stopAnimation(sprites: Sprites, slot: i32): void {
  const sprite = sprites.records[slot];
  if (sprite.playback == NONE) return;
  sprites.playbacks[sprite.playback].sprite = NONE;
  sprites.playbacks.give(sprite.playback);
  sprite.playback = NONE;
}

/** How many frames have run out. It takes whole loops off the playback's time. */
function stepsDue(sprites: Sprites, playback: Playback): f64 {
  const steps = sprites.steps.items.from<AnimationStep>(playback.firstStep);
  const last = playback.stepCount - 1;
  const loops = floor((playback.time + TOLERANCE) / steps[last].end);
  playback.time -= loops * steps[last].end;
  let step = loops > 0 ? 0 : playback.step;
  while (step < last && playback.time + TOLERANCE >= steps[step].end) step++;
  return loops * playback.stepCount + (step - playback.step);
}

function advance(sprites: Sprites, playback: Playback): void {
  const due = stepsDue(sprites, playback);
  const hasEnded = due > playback.stepsLeft;
  const count = min(due, playback.stepsLeft);
  const reported = i32(min<f64>(count, MAX_REPORTED));
  const from = i32((i64(min(count, f64.MAX_SAFE_INTEGER)) + playback.step - reported) % playback.stepCount);
  playback.step = (from + reported) % playback.stepCount;
  playback.stepsLeft -= count;
  show(sprites, playback);

  if (playback.flags & PlaybackFlag.Heard) {
    const first = i32((playback.flags & PlaybackFlag.Fresh) != 0);
    playback.flags &= ~PlaybackFlag.Fresh;
    const report = sprites.reports.add();
    report.sprite = playback.sprite;
    report.track = playback.track;
    report.step = from - first;
    report.count = reported + first;
    report.hasEnded = i32(hasEnded);
  }
  if (hasEnded) stopAnimation(sprites, playback.sprite);
}

/** Returns how many reports it has made. */
export function stepAnimations(sprites: Sprites, dt: f64): i32 {
  sprites.reports.clear();
  for (let index = 0; index < sprites.playbacks.length; index++) {
    const playback = sprites.playbacks[index];
    if (playback.sprite == NONE) continue;
    playback.time += dt * playback.speed;
    const isDue = playback.time + TOLERANCE >= sprites.steps[playback.firstStep + playback.step].end;
    if (isDue || playback.flags & PlaybackFlag.Fresh) advance(sprites, playback);
  }
  return sprites.reports.length;
}
