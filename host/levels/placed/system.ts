import { SprocketError } from "../../common/errors.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import { NONE } from "../../core/generated/memory.js";
import tilesModule from "../../core/generated/tiles.binary.js";
import { type Exports, TilesField } from "../../core/generated/tiles.js";
import type { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import { declareSystem, type WorldSystem } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import type { Tilemap } from "../model/tilemap.js";
import { Level, type LevelOptions } from "./level.js";
import type { Sheet } from "./sheet.js";

/** A level, as its world knows it. */
export interface Placement {
  readonly level: Level;
  readonly map: Tilemap;
  readonly sheets: readonly Sheet[];
}

/** A world's tile layers in wasm memory. What comes straight from the maps is no state, and is written again at need. */
export class TileSystem implements WorldSystem {
  readonly core: Core;
  readonly address: number;
  /** Replaced, never changed, so that snapshots can share it. */
  placements: readonly Placement[] = [];

  private exports: Exports | undefined;
  private readonly looks = new Map<Tilemap, { first: number; textures: Texture[] }>();

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    this.core = arena.core;
    this.exports = this.core.exportsOf<Exports>(tilesModule);
    this.address = this.wasm.createTiles(arena.address);
  }

  get isHashed(): boolean {
    return this.placements.length > 0;
  }

  get wasm(): Exports {
    if (!this.exports) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  /** The address of one of the lists. */
  list(field: TilesField): number {
    return this.core.u32[(this.address >> 2) + field];
  }

  addLevel(options: LevelOptions): Level {
    return new Level(this, options);
  }

  add(placement: Placement): void {
    this.placements = [...this.placements, placement];
    this.write(placement);
  }

  remove(placement: Placement): void {
    for (const { slot } of placement.sheets) this.wasm.removeSheet(this.address, slot);
    this.restore(this.placements.filter((other) => other !== placement));
  }

  step(dt: number): void {
    this.wasm.stepSheets(this.address, dt);
  }

  draw(batch: QuadBatch, map: Tilemap, slot: number): void {
    const { first, textures } = this.looks.get(map)!;
    const ids = this.core.itemsOf(this.list(TilesField.textureIds));
    for (let at = 0; at < textures.length; at++) this.core.i32[ids + at] = batch.textureId(textures[at]);
    this.wasm.drawSheet(this.address, batch.address, slot, first);
  }

  restore(placements: readonly Placement[]): void {
    if (placements === this.placements) return;
    this.placements = placements;
    this.looks.clear();
    this.wasm.clearOriginals(this.address);
    for (const placement of placements) this.write(placement);
  }

  destroy(): void {
    this.exports = undefined;
    this.placements = [];
    this.looks.clear();
  }

  private write({ map, sheets }: Placement): void {
    if (!this.looks.has(map)) this.writeLooks(map);
    const chunkCount = sheets.reduce((count, { cells }) => count + cells.chunks.size, 0);
    this.wasm.reserveOriginals(this.address, chunkCount);
    for (const {
      slot,
      cells: { chunks },
    } of sheets) {
      for (const { x, y, cells } of chunks.values()) {
        const chunk = this.wasm.addOriginal(this.address, slot, x, y);
        this.core.u32.set(cells, chunk >> 2);
      }
    }
  }

  private writeLooks(map: Tilemap): void {
    const { wasm, address, core } = this;
    const first = core.lengthOf(this.list(TilesField.looks));
    const numbers = new Map<Texture, number>();
    for (const { image, width, height, placement, frames, properties } of map.tiles) {
      if (image && !numbers.has(image.texture)) numbers.set(image.texture, numbers.size);
      const { x: u, y: v, width: uWidth, height: vHeight } = image?.region ?? { x: 0, y: 0, width, height };
      const { x, y, scaleX, scaleY, alpha = 1 } = placement;
      const texture = image ? numbers.get(image.texture)! : NONE;
      const sortOffset = Number(properties.sortOffset) || 0;
      wasm.addLook(address, texture, u, v, uWidth, vHeight, x, y, width * scaleX, height * scaleY, sortOffset, alpha);
      let end = 0;
      for (const { index, duration } of frames) wasm.addFrame(address, index, (end += duration));
    }
    core.heap.reserveList(this.list(TilesField.textureIds), numbers.size);
    this.looks.set(map, { first, textures: [...numbers.keys()] });
  }
}

declareSystem(TileSystem, {
  name: "tiles",
  module: tilesModule,
  save: (system) => system.placements,
  restore: (system, placements) => system.restore(placements),
});
