// Turns the records of changed sprites into the columns that the batcher streams through.

import { mul, splat } from "../math/wide";
import { NONE } from "../memory/pool";
import { GROUND } from "../physics/body";
import { packColor, unpackColor } from "./color";
import { hasOwnLook, isMasked } from "./look";
import { keyOf } from "./order";
import { Blend } from "./quad";
import { Layer, Route, Sprite, SpriteFlag } from "./sprite";
import { BLOCK, Sprites, touchAll } from "./store";

/** Far beyond any view, yet finite when turned and scaled. */
const UNBOUNDED: f32 = 1e18;

/** A child's layer counts from its parent's. */
function layerOf(sprites: Sprites, sprite: Sprite): f32 {
  return sprite.parent == NONE ? sprite.layer : sprite.layer + layerOf(sprites, sprites.records[sprite.parent]);
}

function depthOf(sprites: Sprites, sprite: Sprite): f32 {
  return sprite.parent == NONE ? sprite.depth : sprite.depth + depthOf(sprites, sprites.records[sprite.parent]);
}

/** The least by which its ancestors scale it. */
function inheritedScaleOf(sprites: Sprites, sprite: Sprite): f32 {
  if (sprite.parent == NONE) return 1;
  const parent = sprites.records[sprite.parent];
  return min(abs(parent.scaleX), abs(parent.scaleY)) * inheritedScaleOf(sprites, parent);
}

export function optionsOf(sprites: Sprites, layer: f32): Layer | null {
  for (let index = 0; index < sprites.layers.length; index++) {
    if (sprites.layers[index].layer == layer) return sprites.layers[index];
  }
  return null;
}

export function setLayer(sprites: Sprites, layer: f32, sortsByY: i32, parallaxX: f32, parallaxY: f32): void {
  const known = optionsOf(sprites, layer);
  const options = known ? known : sprites.layers.add();
  options.layer = layer;
  options.sortsByY = sortsByY;
  options.parallaxX = parallaxX;
  options.parallaxY = parallaxY;
  sprites.isStale = 1;
}

/** Its tint and alpha times those of its ancestors, premultiplied. */
export function colorOf(sprites: Sprites, sprite: Sprite): v128 {
  let color = sprite.blend == Blend.Additive ? f32x4(1, 1, 1, 0) : splat(1);
  while (true) {
    color = mul(mul(color, unpackColor(sprite.tint)), splat(sprite.flags & SpriteFlag.Hidden ? 0 : sprite.alpha));
    if (sprite.parent == NONE) return color;
    sprite = sprites.records[sprite.parent];
  }
}

function deriveQuad(sprites: Sprites, slot: i32, sprite: Sprite): void {
  if (sprite.flags & SpriteFlag.Unbounded || sprite.frame == NONE) {
    const reach = sprite.shapeReach ? sprite.shapeReach * max(abs(sprite.scaleX), abs(sprite.scaleY)) : UNBOUNDED;
    sprites.left[slot] = sprites.top[slot] = -reach;
    sprites.width[slot] = sprites.height[slot] = 2 * reach;
    return;
  }
  const frame = sprites.frames[sprite.frame];
  const width = (sprite.flags & SpriteFlag.OwnWidth ? sprite.width : frame.width) * sprite.signedScaleX;
  const height = (sprite.flags & SpriteFlag.OwnHeight ? sprite.height : frame.height) * sprite.signedScaleY;
  const pivotX = sprite.flags & SpriteFlag.OwnPivot ? sprite.pivotX : frame.pivotX;
  const pivotY = sprite.flags & SpriteFlag.OwnPivot ? sprite.pivotY : frame.pivotY;
  // Slices and tiles may cover the trimmed margin.
  const isWhole = sprite.flags & SpriteFlag.Painted;
  sprites.left[slot] = ((isWhole ? 0 : frame.trimLeft) - pivotX) * width;
  sprites.top[slot] = ((isWhole ? 0 : frame.trimTop) - pivotY) * height;
  sprites.width[slot] = (isWhole ? 1 : frame.trimWidth) * width;
  sprites.height[slot] = (isWhole ? 1 : frame.trimHeight) * height;
  if (isWhole) return;

  const u = frame.u1 - frame.u0;
  const v = frame.v1 - frame.v0;
  const density = max(abs((u < 0 ? v : u) / sprites.width[slot]), abs((u < 0 ? u : v) / sprites.height[slot]));
  const inherited = inheritedScaleOf(sprites, sprite);
  if (density > frame.density * inherited) frame.density = density / inherited;
}

/** @inline */
function reachOf(sprites: Sprites, slot: i32): f32 {
  const x = max(abs(sprites.left[slot]), abs(sprites.left[slot] + sprites.width[slot]));
  const y = max(abs(sprites.top[slot]), abs(sprites.top[slot] + sprites.height[slot]));
  return sqrt(x * x + y * y);
}

function hasParentOrParallax(sprite: Sprite, options: Layer | null): bool {
  if (sprite.parent != NONE || sprite.parallaxX != 1 || sprite.parallaxY != 1) return true;
  return options ? options.parallaxX != 1 || options.parallaxY != 1 : false;
}

/** @inline */
function routeOf(sprites: Sprites, sprite: Sprite, options: Layer | null): i32 {
  if (sprite.frame == NONE && !(sprite.flags & SpriteFlag.Painted)) return 0;
  let route = Route.Shown;
  if (sprite.flags & SpriteFlag.Painted || isMasked(sprites, sprite)) route |= Route.Painted;
  else if (hasOwnLook(sprites, sprite)) route |= Route.OwnLook;
  if (sprite.body != NONE || hasParentOrParallax(sprite, options)) route |= Route.Indirect;
  if (!options || !options.sortsByY) return route;
  const isInterleaved = route & Route.Painted && sprite.flags & SpriteFlag.Interleaved;
  return route | Route.SortedByY | (isInterleaved ? Route.Interleaved : 0);
}

function derive(sprites: Sprites, slot: i32): void {
  const sprite = sprites.records[slot];
  const layer = layerOf(sprites, sprite);
  const color = packColor(colorOf(sprites, sprite));
  const options = optionsOf(sprites, layer);
  const route = sprite.flags && color ? routeOf(sprites, sprite, options) : 0;
  const layerKey = keyOf(layer);
  const depthKey = keyOf(depthOf(sprites, sprite));
  const keepsPlace =
    route == sprites.route[slot] &&
    layerKey == sprites.layerKey[slot] &&
    depthKey == sprites.depthKey[slot] &&
    sprite.birth == sprites.birthKey[slot];
  if (route && !keepsPlace) sprites.isStreamed = sprites.isOrderKnown = 0;

  sprites.route[slot] = route;
  sprites.routes |= route;
  sprites.layerKey[slot] = layerKey;
  sprites.depthKey[slot] = depthKey;
  sprites.birthKey[slot] = sprite.birth;
  sprites.color[slot] = color;
  sprites.frame[slot] = sprite.frame;
  if (route) deriveQuad(sprites, slot, sprite);
  const reach = reachOf(sprites, slot);
  const isCarried = route && !hasParentOrParallax(sprite, options);
  sprites.reach[slot] = !route ? -Infinity : route & Route.Indirect ? Infinity : reach;
  sprites.carrier[slot] = isCarried && sprite.body != NONE ? sprite.body : GROUND;
  sprites.carriedReach[slot] = isCarried ? reach : Infinity;

  sprites.changed[slot] = 0;
  sprites.touch(slot);
  for (let child = sprite.firstChild; child != NONE; child = sprites.records[child].next) derive(sprites, child);
}

export function deriveChanged(sprites: Sprites): void {
  const count = sprites.records.length;
  const changed = sprites.changed.items;
  if (sprites.isStale) {
    sprites.isStale = sprites.isStreamed = sprites.isOrderKnown = 0;
    touchAll(sprites);
    memory.fill(changed.address(0), 1, count);
    // A restore may have left sprites of the abandoned future here.
    for (let slot = count; slot < sprites.x.length; slot++) sprites.reach[slot] = -Infinity;
  }
  for (let first = 0; first < count; first += BLOCK) {
    if (!v128.any_true(v128.load(changed.address(first)))) continue;
    for (let slot = first, end = min(first + BLOCK, count); slot < end; slot++)
      if (changed[slot]) derive(sprites, slot);
  }
}
