// The sprites that draw a level: one for each layer, and one for each picture or text among its objects.

import { declareState } from "../../common/state.js";
import { ALIGNS, BASELINES } from "../../text/style.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import type { Drawable } from "../../world/sprites/store.js";
import { turned } from "../model/outline.js";
import type { MapLayer, MapObject } from "../model/types.js";
import type { Level } from "./level.js";
import type { PlacedSection } from "./section.js";
import { Sheet } from "./sheet.js";
import type { TileSystem } from "./system.js";

/** One of a map's layers in a world. Its sprite lasts as long as the level, and draws while its section is there. */
export class PlacedLayer implements Drawable {
  /** One for each plane of a tile layer. */
  readonly sheets: readonly Sheet[];
  sprite: Sprite | undefined;

  constructor(
    private readonly system: TileSystem,
    private readonly level: Level,
    readonly section: PlacedSection,
    readonly source: MapLayer,
  ) {
    this.sheets = source.kind === "tiles" ? source.planes.map((_, at) => new Sheet(system, level.map, source, at)) : [];
  }

  addSprite(order: { layer: number; depth: number }): void {
    const { level, source } = this;
    const { world } = level;
    const { visible, alpha, tint, blend, parallax, scale = 1 } = source;
    // A sprite's parallax counts from a view whose corner is at (0, 0).
    const start = { x: world.display.width / 2, y: world.display.height / 2 };
    const origin = source.parallaxOrigin ?? level.map.parallaxOrigin ?? start;
    const placeOn = (axis: "x" | "y"): number =>
      level[axis] +
      (source[axis] + (origin[axis] - source[axis]) * (1 - scale)) +
      (start[axis] - level[axis] - origin[axis]) * (1 - parallax[axis]);
    const options = { x: placeOn("x"), y: placeOn("y"), scale, ...order, visible, alpha, tint, blend, parallax };
    const isDrawn = source.kind === "tiles" || (source.kind === "image" && source.image && !source.pictures);
    this.sprite = isDrawn ? world.addDrawable(this, options) : world.addSprite(options);
  }

  draw(batch: QuadBatch): void {
    const { system, source, sheets } = this;
    if (!this.section.isPresent) return;
    for (let at = 0; at < sheets.length; at++) system.draw(batch, this.level.map, sheets[at].slot);
    if (source.kind !== "image") return;
    const { texture } = source.image!;
    const { width, height } = texture;
    system.wasm.drawRepeated(batch.address, batch.textureId(texture), width, height, +source.repeatX, +source.repeatY);
  }

  /** Gives its sprite a child for each picture. They stay between its depth and the next layer's. */
  addChildren(): Sprite[] {
    const { source, sprite: parent } = this;
    const { world } = this.level;
    const depthOf = (at: number, { length }: readonly unknown[]): number => (at + 1) / (length + 1);
    if (source.kind === "image") {
      return (source.pictures ?? []).map((picture, at, all) =>
        world.addSprite({ ...picture, parent, depth: depthOf(at, all) }),
      );
    }
    if (source.kind === "tiles") return [];
    const children: Sprite[] = [];
    source.objects.forEach((object, at, all) => {
      if (!object.pictures && !object.tile && !object.text) return;
      for (const child of this.childrenFor(object, depthOf(at, all))) children.push(child);
    });
    return children;
  }

  private childrenFor(object: MapObject, depth: number): Sprite[] {
    const { x, y, width, height, angle, alpha, flipX, flipY, tile, text, style, pictures } = object;
    const { world } = this.level;
    if (this.section.taken.has(object) || !object.visible) return [];
    const common = { parent: this.sprite, angle, alpha, blend: this.source.blend, depth };
    if (pictures)
      return pictures.map((picture) => world.addSprite({ ...common, ...picture, x: x + picture.x, y: y + picture.y }));
    if (tile?.image) {
      const { image, animation } = tile;
      return [world.addSprite({ ...common, x, y, width, height, flipX, flipY, image, animation })];
    }
    if (!text || !style) return [];
    const anchor = { x: (ALIGNS[style.align!] - 0.5) * width, y: (BASELINES[style.baseline!] - 0.5) * height };
    return [world.addText({ ...common, ...turned([anchor], angle, x, y)[0], text, style })];
  }
}

declareState(PlacedLayer, {
  name: "PlacedLayer",
  state: [],
  fixed: ["system", "level", "section", "source", "sheets", "sprite"],
});
