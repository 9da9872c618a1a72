// Keeps the output within full scale, and leaves anything that already is untouched.
//
// Web Audio's compressor would delay and color all sound and still let peaks through, and a worklet needs a secure
// page and a script of its own. So the gain is worked out by plain nodes:
//
//   excess = how far the louder side is over 1 -> its recent peak -> eased off -> gain = 1 / (1 + excess)

import type { Patch } from "./patch.js";

/** The loudest input that it can hold down, as a multiple of full scale. Shapers take signals only up to 1. */
const HEADROOM = 64;
/**
 * In seconds. Each step takes the greater of a signal and its own past, so six see 64 moments of the last 13 ms:
 * a whole wave of any note. They are uneven, so that no pitch hides between them.
 */
const HOLDS = [0.00015, 0.00035, 0.00077, 0.00165, 0.0034, 0.0069];
const RELEASE_SECONDS = 0.25;
/** Makes up for the straight lines between the points of the gain's curve, which lie a little above it. */
const MARGIN = 1.02;
const CURVE_POINTS = 8193;

/** Connects `input` to the speakers through the limiter. */
export function limit(input: AudioNode, patch: Patch): void {
  const { context } = patch;
  /** max(a, b) = b + max(a - b, 0) */
  const greater = (a: AudioNode, b: AudioNode): AudioNode => {
    const [surplus, sum] = [patch.shaper((x) => Math.max(x, 0)), patch.gain()];
    b.connect(patch.gain(-1)).connect(surplus);
    a.connect(surplus).connect(sum);
    return b.connect(sum);
  };

  const excess = patch.shaper((x) => Math.max(Math.abs(x) - 1 / HEADROOM, 0), 2 * HEADROOM + 1);
  const sides = patch.add(context.createChannelSplitter(2));
  input
    .connect(patch.gain(1 / HEADROOM))
    .connect(excess)
    .connect(sides);
  let peak = greater(sides.connect(patch.gain(), 0), sides.connect(patch.gain(), 1));
  for (const seconds of HOLDS) peak = greater(peak, peak.connect(patch.delay(seconds)));
  const eased = greater(peak, peak.connect(patch.smoother(RELEASE_SECONDS)));

  const output = patch.gain();
  const cut = patch.shaper((x) => 1 / (1 + MARGIN * HEADROOM * Math.max(x, 0)) - 1, CURVE_POINTS);
  eased.connect(cut).connect(output.gain);
  input.connect(output).connect(context.destination);
}
