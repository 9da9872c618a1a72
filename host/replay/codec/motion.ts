// Numbers are stored as their difference from a guess, which takes a byte or two where a float takes eight.

import { PIXEL_STEPS, toPixelSteps } from "../../input/frame.js";
import { Lane, type Stream } from "./stream.js";

const MOST_STEPS = 2 ** 40;
/** The code of a number that is no whole count of steps from its guess, and follows as a float. */
const FLOAT = 1;

/** Any finite number, exactly. Even codes are whole pixels from the guess, and odd ones are steps. */
export function codeNumber(stream: Stream, value: number | undefined, guess = 0, lane = Lane.Plain): number {
  let code = FLOAT;
  const steps = (value! - guess) * PIXEL_STEPS;
  if (Number.isInteger(steps) && Math.abs(steps) < MOST_STEPS && Object.is(guess + steps / PIXEL_STEPS, value)) {
    code = steps % PIXEL_STEPS === 0 ? 2 * fold(steps / PIXEL_STEPS) : 2 * fold(steps) + 1;
  }
  code = stream.count(code, 4 * MOST_STEPS + 1, lane);
  if (code === FLOAT) return stream.float(value);
  return guess + (code % 2 ? unfold((code - 1) / 2) / PIXEL_STEPS : unfold(code / 2));
}

/** 0, -1, 1, -2 become 0, 1, 2, 3. */
const fold = (value: number): number => (value < 0 ? -2 * value - 1 : 2 * Math.abs(value));
const unfold = (code: number): number => (code % 2 ? -(code + 1) / 2 : code / 2);

type Motion = Record<string, number | undefined>;

/** Follows a pointer along one axis. Its motion in the window is stored, and the rest is guessed from that. */
export class Axis {
  /** In the window, and in logical pixels. */
  inWindow = 0;
  logical = 0;
  /** Logical pixels to one of the window's, as measured over a move of `span`. */
  private scale = 1;
  private span = 0;
  /** How far events have moved it since the last tick's pointer. */
  private moved = 0;

  constructor(
    private readonly windowField: string,
    private readonly logicalField: string,
    private readonly motionField: string,
  ) {}

  /** Codes the fields that `into` has, taking them from `given`. A tick's motion is the sum of its events'. */
  code(stream: Stream, given: Motion, into: Motion, isEvent: boolean): void {
    const { windowField, logicalField, motionField } = this;
    if (!(logicalField in into)) return;
    const field = windowField in into ? windowField : logicalField;
    const inWindow = (into[field] = codeNumber(stream, given[field], this.inWindow, Lane.Noisy));
    const step = inWindow - this.inWindow;
    if (field === windowField) {
      const guess = orZero(toPixelSteps(this.logical + step * this.scale));
      const logical = (into[logicalField] = codeNumber(stream, given[logicalField], guess));
      const isOff = Math.abs(logical - guess) > 2 / PIXEL_STEPS;
      if (Math.abs(step) >= 1 && (isOff || Math.abs(step) > this.span)) {
        this.scale = (logical - this.logical) / step;
        this.span = Math.abs(step);
      }
    }
    this.inWindow = inWindow;
    this.logical = into[logicalField]!;
    let motion = orZero(isEvent ? step : this.moved + step);
    if (motionField in into) motion = into[motionField] = codeNumber(stream, given[motionField], motion);
    this.moved = isEvent ? orZero(this.moved + motion) : 0;
  }
}

/** A guess must be finite, whatever numbers came before it. */
const orZero = (guess: number): number => (Math.abs(guess) < MOST_STEPS ? guess : 0);

export const createAxes = (): [x: Axis, y: Axis] => [new Axis("windowX", "x", "dx"), new Axis("windowY", "y", "dy")];
