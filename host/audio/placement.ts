import { finite, positive } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { clamp, cos, sin } from "../math/index.js";
import type { Listener, VoiceOptions } from "./options.js";

/** The part of its range within which a sound is at full volume. */
const NEAR = 0.25;
/** The part of its range at which a sound is wholly to one side. */
const SIDE = 0.75;

/** How loud a voice is, and from which side, given where it and the camera are. */
export class Panning {
  gain = 1;
  pan = 0;
  ownPan: number;
  position: (Vec2 & { isDestroyed?: boolean }) | undefined;

  readonly range: number;
  private x = 0;
  private y = 0;

  constructor(
    private readonly listener: () => Listener | undefined,
    { pan = 0, range = 1000, position }: VoiceOptions,
  ) {
    this.ownPan = finite(pan, "pan");
    this.range = positive(range, "range");
    this.follow(position);
    this.update();
  }

  follow(position: Vec2 | undefined): void {
    if (position) {
      this.x = finite(position.x, "position.x");
      this.y = finite(position.y, "position.y");
    }
    this.position = position;
  }

  /** If it is heard from `listener`, it stops following. */
  forget(listener: () => Listener | undefined): void {
    if (listener === this.listener) this.position = undefined;
  }

  /** Returns whether the gain or the pan has changed. */
  update(): boolean {
    const { position, range } = this;
    const listener = position && this.listener();
    let gain = 1;
    let pan = this.ownPan;
    if (listener) {
      // The sound of a body that is destroyed stays where the body last was.
      if (!position.isDestroyed) this.follow(position);
      const dx = (this.x - listener.x) / range;
      const dy = (this.y - listener.y) / range;
      const angle = listener.angle ?? 0;
      gain = clamp((1 - Math.sqrt(dx * dx + dy * dy)) / (1 - NEAR), 0, 1);
      pan += (dx * cos(angle) + dy * sin(angle)) / SIDE;
    }
    pan = clamp(pan, -1, 1);
    const hasChanged = gain !== this.gain || pan !== this.pan;
    this.gain = gain;
    this.pan = pan;
    return hasChanged;
  }
}
