// The sprites that draw a level: one for each layer, and one for each tile or text among its objects.

import { declareState } from "../../common/state.js";
import { ALIGNS, BASELINES } from "../../text/style.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import type { Drawable } from "../../world/sprites/store.js";
import type { World } from "../../world/world.js";
import { turned } from "../colliders/parts.js";
import type { ImageLayer, MapLayer, MapObject, ObjectLayer } from "../model/types.js";
import type { Level } from "./level.js";
import type { TileSystem } from "./system.js";

/** `sheet` draws a tile layer. An object layer's sprite draws nothing itself. */
export function showLayer(
  system: TileSystem,
  level: Level,
  source: MapLayer,
  sheet: Drawable | undefined,
  order: { layer: number; depth: number },
): Sprite {
  const { world } = system;
  const { visible, alpha, tint, blend, parallax } = source;
  // A sprite's parallax counts from a view whose corner is at (0, 0).
  const start = { x: world.display.width / 2, y: world.display.height / 2 };
  const origin = level.map.parallaxOrigin ?? start;
  const x = level.x + source.x + (start.x - level.x - origin.x) * (1 - parallax.x);
  const y = level.y + source.y + (start.y - level.y - origin.y) * (1 - parallax.y);
  const options = { x, y, ...order, visible, alpha, tint, blend, parallax };
  const drawable = source.kind === "image" ? source.image && new Backdrop(system, source) : sheet;
  return drawable ? world.addDrawable(drawable, options) : world.addSprite(options);
}

/** Draws an image layer that has an image. */
class Backdrop implements Drawable {
  constructor(
    private readonly system: TileSystem,
    private readonly layer: ImageLayer,
  ) {}

  draw(batch: QuadBatch): void {
    const { image, repeatX, repeatY } = this.layer;
    const { texture } = image!;
    const { width, height } = texture;
    this.system.wasm.drawRepeated(batch.address, batch.textureId(texture), width, height, +repeatX, +repeatY);
  }
}

declareState(Backdrop, { name: "Backdrop", fixed: ["system", "layer"] });

/** Gives a layer's sprite a child for each picture. They stay between its depth and the next layer's. */
export function showObjects(world: World, layer: ObjectLayer, parent: Sprite, taken: ReadonlySet<MapObject>): void {
  layer.objects.forEach((object, at) => {
    const { x, y, width, height, angle, alpha, flipX, flipY, tile, text, style } = object;
    if (taken.has(object) || !object.visible) return;
    const common = { parent, angle, alpha, blend: layer.blend, depth: (at + 1) / (layer.objects.length + 1) };
    if (tile?.image) {
      world.addSprite({ ...common, x, y, width, height, flipX, flipY, image: tile.image, animation: tile.animation });
    } else if (text && style) {
      const anchor = { x: (ALIGNS[style.align!] - 0.5) * width, y: (BASELINES[style.baseline!] - 0.5) * height };
      world.addText({ ...common, ...turned(anchor, angle, object), text, style });
    }
  });
}
