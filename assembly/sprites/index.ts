// The sprite module: a world's sprites and their animation, and the batch of quads that a frame is drawn from.

import { Batch } from "./batch";
import { Pen } from "./pen";
import { Fill } from "./quad";
import { Box } from "./view";

export { addAnimationStep, playAnimation, setAnimationSpeed, stepAnimations, stopAnimation } from "./animation";
export { createBatch } from "./batch";
export { setLayer } from "./derive";
export { splitIntoDraws } from "./draws";
export { beginSprites, emitSprites } from "./emit";
export { attach, firstSpriteOf, generationsUnder, removeSprite } from "./family";
export { areWithin, copyFloats } from "./floats";
export { locate, locateInView, locateScaled } from "./place";
export { createScenery } from "./scenery";
export { addSprite, countSprites, createSprites, keepPoses, reserveSprites, touchSprites } from "./store";

export function addRegion(
  batch: Batch,
  fill: Fill,
  texture: i32,
  u0: f32,
  v0: f32,
  u1: f32,
  v1: f32,
  radius: f32,
  stroke: f32,
): i32 {
  return batch.region(fill, texture, u0, v0, u1, v1, radius, stroke);
}

export function addQuad(
  batch: Batch,
  region: i32,
  x: f32,
  y: f32,
  ax: f32,
  ay: f32,
  bx: f32,
  by: f32,
  color: u32,
): void {
  batch.quad(region, x, y, ax, ay, bx, by, color);
}

export function viewInPen(batch: Batch): Box {
  return batch.viewInPen();
}

/** Moves, then turns, then scales. */
export function movePen(pen: Pen, x: f32, y: f32, angle: f32, scaleX: f32, scaleY: f32): void {
  pen.translate(x, y);
  pen.rotate(angle);
  pen.axes = pen.scaled(scaleX, scaleY);
}
