import { SprocketError } from "../../common/errors.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import characterModule from "../../core/generated/character.binary.js";
import { CrowdField, type Exports } from "../../core/generated/character.js";
import { declareSystem, type WorldSystem } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import { type Character, type CharacterOptions, createCharacter } from "./character.js";

/** Seconds. The bodies stand still in a shorter step, and so do characters. */
const SHORTEST_STEP = 1e-6;

/** A world's characters in wasm memory. */
export class Crowd implements WorldSystem {
  readonly core: Core;
  readonly address: number;
  /** The word index of the first character record. */
  records = 0;
  private exports: Exports | undefined;

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    const core = (this.core = arena.core);
    this.exports = core.exportsOf<Exports>(characterModule);
    this.address = this.wasm.createCrowd(arena.address, world.simulation.address);
    arena.watch(() => (this.records = core.itemsOf(this.characters)));
  }

  get isHashed(): boolean {
    return this.core.lengthOf(this.characters) > 0;
  }

  get wasm(): Exports {
    if (!this.exports) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  addCharacter(options: CharacterOptions): Character {
    return createCharacter(this, options);
  }

  step(dt: number): void {
    if (dt < SHORTEST_STEP) return;
    this.wasm.musterCharacters(this.address);
    this.world.simulation.terrain?.admit(this.core.u32[(this.address >> 2) + CrowdField.visitors]);
    this.wasm.moveCharacters(this.address);
  }

  destroy(): void {
    this.exports = undefined;
  }

  /** The address of their list. */
  private get characters(): number {
    return this.core.u32[(this.address >> 2) + CrowdField.characters];
  }
}

declareSystem(Crowd, { name: "characters", module: characterModule });
