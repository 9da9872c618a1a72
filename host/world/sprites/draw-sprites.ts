import { WHITE } from "../../common/color.js";
import { NONE } from "../../core/generated/memory.js";
import { LayerChoice, PenField, SpritesField } from "../../core/generated/sprites.js";
import type { Camera, CameraLayers } from "../camera/camera.js";
import { isActive } from "../physics/makeup.js";
import type { QuadBatch } from "./batch.js";
import { paintImage } from "./paint-image.js";
import { paintBox, paintRect, paintShape } from "./paint-shape.js";
import type { Sprite } from "./sprite.js";
import type { SpriteStore } from "./store.js";

const pivot = { x: 0, y: 0 };

/** Adds the sprites in the batch's view that a camera shows, in order. Returns how many they are. */
export function drawSprites(store: SpriteStore, batch: QuadBatch, camera: Camera): number {
  const { wasm, address } = store;
  store.frames.prepare(batch);
  const scenery = store.sceneryOf(camera.set.all.indexOf(camera));
  if (wasm.beginSprites(address, batch.address, scenery, chooseLayers(store, camera.layers))) {
    for (let slot; (slot = wasm.emitSprites(address, batch.address)) !== NONE;) paint(store.handles.get(slot)!, batch);
  }
  return store.core.i32[(address >> 2) + SpritesField.seen];
}

function chooseLayers(store: SpriteStore, layers: CameraLayers | undefined): LayerChoice {
  if (!layers) return LayerChoice.All;
  const listed = "except" in layers ? layers.except : layers;
  const items = store.resize(SpritesField.incoming, listed.length);
  store.f32.set(listed, items);
  return listed === layers ? LayerChoice.Only : LayerChoice.Except;
}

/** The nearest mask among a sprite and its ancestors applies them all. */
function applyMasks(sprite: Sprite, batch: QuadBatch): void {
  while (!sprite.mask) sprite = sprite.parent!;
  sprite.mask.applyToSprite(batch, sprite);
}

/** Draws a sprite that is more than one plain image. Wasm has set the pen's transform, color and look. */
function paint(sprite: Sprite, batch: QuadBatch): void {
  const extras = sprite.store.extrasOf(sprite);
  const { drawable, shape, shader, stroke = 0 } = extras;
  if (shader) batch.setShader(shader);
  if (batch.core.i32[batch.pen + PenField.mask]) applyMasks(sprite, batch);
  if (drawable) return drawable.draw(batch);

  const { image } = sprite;
  if (!image && shape) return paintShape(batch, shape, stroke, WHITE);
  if (!image && !sprite.isRectangle) {
    const parts = sprite.body?.makeup.parts;
    for (let index = 0; parts && index < parts.length; index++) {
      if (isActive(parts[index])) paintShape(batch, parts[index].shape, stroke, WHITE);
    }
    return;
  }
  const { width, height } = sprite;
  const { x, y } = sprite.readPivot(pivot);
  batch.move(-x * width, -y * height, 0, 1, 1);
  if (batch.snaps) batch.move(batch.snapX(0), batch.snapY(0), 0, 1, 1);
  if (image) paintImage(batch, image, extras, width, height, WHITE);
  else if (stroke || !batch.isUpright)
    paintBox(batch, width / 2, height / 2, 1, 0, width / 2, height / 2, 0, stroke, WHITE);
  else paintRect(batch, 0, 0, width, height, WHITE);
}
