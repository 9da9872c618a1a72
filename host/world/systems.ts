// The one registry of a world's optional parts. Nothing here imports a system, so one that is unused is not downloaded.

import { SprocketError } from "../common/errors.js";
import type { Rect } from "../common/geometry.js";
import { declareState, type StateDeclaration } from "../common/state.js";
import type { Arena } from "../core/arena.js";
import { StateCopy } from "../core/state/state-copy.js";
import { ENGINE_ONLY } from "../core/state/tracker.js";
import type { WasmModule } from "../core/wasm-module.js";
import type { Level } from "../levels/placed/level.js";
import type { Body } from "./physics/body.js";
import type { World } from "./world.js";

/** An optional part of a world, such as its tiles or its characters. It is made on first use. */
export interface WorldSystem {
  /** Its lists, which no other system shares. */
  readonly arena: Arena;
  /** False while it is empty, so that the world hashes as if it had never been used. Always false for presentation. */
  readonly isHashed: boolean;
  /** Runs before a tick's game code. */
  beginTick?(): void;
  /** Runs after the bodies have moved, and before animation and cameras. */
  step?(dt: number): void;
  /** Runs as a body is destroyed, while it can still be read. */
  bodyDestroyed?(body: Body): void;
  /** Runs after a body has been given other shapes or materials. */
  bodyRevised?(body: Body): void;
  /** Runs after a rectangle of a level's cells has been edited. */
  tilesEdited?(level: Level, area: Rect): void;
  /** Runs as the world ends. Drop every view and export, or the memory stays alive. */
  destroy?(): void;
}

export interface SystemClass<System extends WorldSystem = WorldSystem> {
  new (world: World, arena: Arena): System;
  readonly prototype: System;
}

/** A system's name and state. Only its arena and the fields that are listed are state. */
export interface SystemDeclaration<System = never, Saved = never> extends StateDeclaration<System, Saved> {
  /** Its wasm, which is compiled as a game or a world is created. An asset's `load` can await it for a later import. */
  readonly module?: WasmModule;
}

/** The systems that this program contains. */
export const declaredSystems = /* @__PURE__ */ new Map<SystemClass, Pick<SystemDeclaration, "name" | "module">>();

/** Call it once, just below the class. Systems are stepped and hashed in the order of their names. */
export function declareSystem<System extends WorldSystem, Saved = undefined>(
  type: SystemClass<System>,
  declaration: SystemDeclaration<System, Saved>,
): void {
  declareState(type, { ...declaration, state: ["arena", ...(declaration.state ?? [])] });
  declaredSystems.set(type, declaration);
}

/** A system that a world has made. It stays made, since a snapshot may hold it. */
interface Made {
  readonly name: string;
  readonly system: WorldSystem;
  /** Its state when it was new, to which it goes back with a snapshot that is older. */
  readonly blank: StateCopy;
  isInUse: boolean;
}

/** One world's systems. */
export class WorldSystems {
  /** By name. Replaced, never changed. */
  private inUse: readonly WorldSystem[] = [];
  private readonly made = new Map<SystemClass, Made>();

  constructor(private readonly world: World) {}

  /** The world's system of this class, which is made if need be. */
  use<System extends WorldSystem>(type: SystemClass<System>): System {
    const made = this.made.get(type) ?? this.make(type);
    if (!made.isInUse) {
      made.isInUse = true;
      this.inUse = this.byName().map(({ system }) => system);
    }
    return made.system as System;
  }

  /** The world's system of this class, if it is in use. */
  find<System extends WorldSystem>(type: SystemClass<System>): System | undefined {
    const made = this.made.get(type);
    return made?.isInUse ? (made.system as System) : undefined;
  }

  beginTick(): void {
    const { inUse } = this;
    for (let index = 0; index < inUse.length; index++) inUse[index].beginTick?.();
  }

  step(dt: number): void {
    const { inUse } = this;
    for (let index = 0; index < inUse.length; index++) inUse[index].step?.(dt);
  }

  bodyDestroyed(body: Body): void {
    const { inUse } = this;
    for (let index = 0; index < inUse.length; index++) inUse[index].bodyDestroyed?.(body);
  }

  bodyRevised(body: Body): void {
    for (const system of this.inUse) system.bodyRevised?.(body);
  }

  tilesEdited(level: Level, area: Rect): void {
    for (const system of this.inUse) system.tilesEdited?.(level, area);
  }

  /** Those that count in the hash, under their names. */
  hashed(): Record<string, WorldSystem> {
    const hashed = this.byName().filter(({ system }) => system.isHashed);
    return Object.fromEntries(hashed.map(({ name, system }) => [name, system]));
  }

  /** Follows a change of `inUse` by a restore. */
  reconcile(): void {
    for (const made of this.made.values()) {
      const wasInUse = made.isInUse;
      made.isInUse = this.inUse.includes(made.system);
      if (wasInUse && !made.isInUse) made.blank.restore();
    }
  }

  private byName(): Made[] {
    return [...this.made.values()].filter((made) => made.isInUse).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private make(type: SystemClass): Made {
    const { name, module } = declaredSystems.get(type)!;
    const { arena } = this.world;
    if (module && !module.compiled) {
      throw new SprocketError("INVALID_STATE", `Import what uses ${name} before the game or the world is created.`);
    }
    if (module) arena.core.instantiate(module, module.compiled!);
    const system = new type(this.world, arena.branch());
    system.arena.onDestroy(() => system.destroy?.());
    const made = { name, system, blank: new StateCopy(system, { scope: ENGINE_ONLY }), isInUse: false };
    this.made.set(type, made);
    return made;
  }
}

declareState(WorldSystems, {
  name: "WorldSystems",
  state: [],
  cosmetic: ["inUse"],
  save: (systems) => systems.hashed(),
  restore: (systems) => systems.reconcile(),
});
