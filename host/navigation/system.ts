import { SprocketError } from "../common/errors.js";
import type { Rect } from "../common/geometry.js";
import type { Arena } from "../core/arena.js";
import type { Core } from "../core/core.js";
import { NONE } from "../core/generated/memory.js";
import navigationModule from "../core/generated/navigation.binary.js";
import type { Exports, NavigationField } from "../core/generated/navigation.js";
import { HandleTable } from "../core/handles.js";
import type { Crowd } from "../levels/characters/crowd.js";
import type { Level } from "../levels/placed/level.js";
import type { Body } from "../world/physics/body.js";
import { declareSystem, type WorldSystem } from "../world/systems.js";
import type { World } from "../world/world.js";
import type { FlowField } from "./flow-field.js";
import type { NavGrid } from "./nav-grid.js";
import { readTiles } from "./tile-rules.js";

/** A world's grids and flow fields in wasm memory. */
export class Navigation implements WorldSystem {
  readonly core: Core;
  readonly address: number;
  readonly grids = new HandleTable<NavGrid>();
  readonly fields = new HandleTable<FlowField>();
  /** Known once a character follows a field. Importing it would make every game with paths download characters. */
  crowd: Crowd | undefined = undefined;
  private exports: Exports | undefined;

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    this.core = arena.core;
    this.exports = this.core.exportsOf<Exports>(navigationModule);
    this.address = this.wasm.createNavigation(arena.address, world.simulation.address);
  }

  get isHashed(): boolean {
    return this.grids.all().length > 0;
  }

  get wasm(): Exports {
    if (!this.exports) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  /** The address of one of its lists. */
  list(field: NavigationField): number {
    return this.core.u32[(this.address >> 2) + field];
  }

  step(dt: number): void {
    this.wasm.stepNavigation(this.address, this.crowd?.address ?? 0, dt);
  }

  tilesEdited(level: Level, area: Rect): void {
    for (const grid of this.grids.all()) if (grid.tiles?.level === level) readTiles(grid, area);
  }

  bodyDestroyed(body: Body): void {
    this.wasm.unfollow(this.address, body.slot, NONE);
  }

  destroy(): void {
    this.grids.destroy();
    this.fields.destroy();
    this.exports = undefined;
  }
}

declareSystem(Navigation, {
  name: "navigation",
  module: navigationModule,
  state: ["grids", "fields"],
  cosmetic: ["crowd"],
});
