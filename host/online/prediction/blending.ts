import type { Simulation } from "../../game/simulation.js";
import { PoseOffsets } from "../../world/pose-offsets.js";
import type { World } from "../../world/world.js";

/** Seconds in which what is left of a correction halves. */
const HALF_LIFE = 0.04;

/** Makes what a rollback has moved glide to its new place in the picture, where it would jump. */
export class Blending {
  private readonly offsets = new WeakMap<World, PoseOffsets>();
  private readonly share: number;
  /** A game that is never drawn has nothing to blend. */
  private isShown = false;

  constructor(private readonly simulation: Simulation) {
    this.share = 0.5 ** (simulation.tickSeconds / HALF_LIFE);
  }

  notePoses(): void {
    this.each((offsets) => offsets.notePoses());
  }

  absorbChanges(): void {
    this.each((offsets) => offsets.absorbChanges());
  }

  /** Once a tick. */
  decay(): void {
    this.each((offsets) => offsets.scale(this.share));
  }

  during(paint: () => void): void {
    this.isShown = true;
    this.each((offsets) => offsets.apply());
    try {
      paint();
    } finally {
      this.each((offsets) => offsets.lift());
    }
  }

  private each(use: (offsets: PoseOffsets) => void): void {
    if (!this.isShown) return;
    for (const { context } of this.simulation.stack.state.running) {
      if (!this.offsets.has(context.world)) this.offsets.set(context.world, new PoseOffsets(context.world));
      use(this.offsets.get(context.world)!);
    }
  }
}
