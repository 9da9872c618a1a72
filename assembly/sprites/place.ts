// Finds where one sprite is drawn, through its parents, body and parallax.

import { wrapAngle } from "../math/angle";
import { NONE } from "../memory/pool";
import { optionsOf } from "./derive";
import { Pen } from "./pen";
import { Sprites } from "./store";
import { View } from "./view";

/** @inline */
function blend(from: f32, to: f32, alpha: f32): f32 {
  return to + (from - to) * (1 - alpha);
}

/** Sets the pen to a body's frame. */
export function placeBody(sprites: Sprites, slot: i32, pen: Pen, alpha: f32): void {
  const body = sprites.bodies[slot];
  pen.resetTransform();
  pen.x = blend(body.previousX, body.x, alpha);
  pen.y = blend(body.previousY, body.y, alpha);
  if (body.previousAngle == body.angle) pen.axes = f32x4(body.cos, body.sin, -body.sin, body.cos);
  else pen.rotate(blend(body.previousAngle, body.angle, alpha));
}

/** Sets the pen to a sprite's frame, before its own scale. */
export function place(sprites: Sprites, slot: i32, pen: Pen, view: View): void {
  const sprite = sprites.records[slot];
  if (sprite.parent != NONE) {
    const parent = sprites.records[sprite.parent];
    place(sprites, sprite.parent, pen, view);
    pen.axes = pen.scaled(parent.signedScaleX, parent.signedScaleY);
  } else if (sprite.body != NONE) placeBody(sprites, sprite.body, pen, view.alpha);
  else pen.resetTransform();

  let x = sprites.x[slot];
  let y = sprites.y[slot];
  let angle = sprites.angle[slot];
  if (!isNaN(sprites.previousX[slot])) {
    x = blend(sprites.previousX[slot], x, view.alpha);
    y = blend(sprites.previousY[slot], y, view.alpha);
    angle += wrapAngle(sprites.previousAngle[slot] - angle) * (1 - view.alpha);
  }
  // Offsets are rounded apart from what they are added to, or they would flicker by a pixel as that moves.
  if (view.snaps && sprite.body != NONE) snapPen(pen, view);
  pen.translate(x, y);
  pen.rotate(angle);

  if (sprite.parent == NONE) {
    const options = optionsOf(sprites, sprite.layer);
    pen.x += view.scrollX * (1 - sprite.parallaxX * (options ? options.parallaxX : 1));
    pen.y += view.scrollY * (1 - sprite.parallaxY * (options ? options.parallaxY : 1));
  }
  if (view.snaps) snapPen(pen, view);
}

/** @inline */
function snapPen(pen: Pen, view: View): void {
  pen.x = view.snap(pen.x);
  pen.y = view.snap(pen.y);
}

/** The pen of a body or, if that is NONE, of a sprite, without parallax or snapping. */
export function locate(sprites: Sprites, body: i32, slot: i32, alpha: f32): Pen {
  sprites.view.alpha = alpha;
  if (body != NONE) placeBody(sprites, body, sprites.pen, alpha);
  else place(sprites, slot, sprites.pen, sprites.view);
  return sprites.pen;
}

/** The pen of a sprite as it is drawn in a view, with its own scale. */
export function locateInView(sprites: Sprites, slot: i32, view: View): Pen {
  const pen = sprites.pen;
  place(sprites, slot, pen, view);
  pen.axes = pen.scaled(sprites.records[slot].signedScaleX, sprites.records[slot].signedScaleY);
  return pen;
}

/** The same, without parallax or snapping. */
export function locateScaled(sprites: Sprites, slot: i32, alpha: f32): Pen {
  sprites.view.alpha = alpha;
  return locateInView(sprites, slot, sprites.view);
}
