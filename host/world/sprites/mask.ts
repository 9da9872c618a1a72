import { refuse } from "../../common/check.js";
import type { QuadBatch } from "./batch.js";
import type { Sprite } from "./sprite.js";

/** A shape or an image made by `mask()`, outside of which a sprite or a camera shows nothing. */
export interface Mask {
  /** Where it is, from its owner. */
  x: number;
  /** Where it is, downwards from its owner. */
  y: number;
  /** In radians, clockwise. */
  angle: number;
  /** 1 by default. Animate this to open or close it. */
  scale: number;
  /** Whether it hides what is inside it, and not what is outside. */
  inverted: boolean;
  /** @internal Sets the pen's masks to those of `owner`, whose own this is, and of its ancestors. */
  applyToSprite(batch: QuadBatch, owner: Sprite): void;
}

export function checkMask(mask: Mask | undefined, name: string): Mask | undefined {
  return mask === undefined || typeof mask?.applyToSprite === "function" ? mask : refuse(name, "made by mask()", mask);
}
