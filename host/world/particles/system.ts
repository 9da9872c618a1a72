import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import particlesModule from "../../core/generated/particles.binary.js";
import { EmitterField, type Exports, ParticlesField } from "../../core/generated/particles.js";
import { declareSystem, type WorldSystem } from "../systems.js";
import type { World } from "../world.js";
import { createEmitter, type Emitter, type EmitterOptions } from "./emitter.js";
import type { Particles } from "./particles.js";

/** One world's share of the wasm module. It is made with the world's first emitter. */
export class ParticleSystem implements WorldSystem {
  readonly core: Core;
  readonly address: number;
  readonly isHashed = false;
  wasm: Exports;
  private readonly effects = new Map<Particles, number>();

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    this.core = arena.core;
    this.wasm = arena.core.exportsOf<Exports>(particlesModule);
    this.address = this.wasm.createParticles(arena.address);
  }

  addEmitter(options: EmitterOptions): Emitter {
    return createEmitter(this, options);
  }

  /** The slot of a new emitter. */
  add(particles: Particles): number {
    return this.wasm.addEmitter(this.address, this.effectOf(particles));
  }

  /** The index by which wasm knows a kind of particle. */
  effectOf(particles: Particles): number {
    const { effects, wasm, address } = this;
    if (!effects.has(particles)) {
      const effect = wasm.addEffect(address);
      this.core.i32.set(particles.words, effect >> 2);
      effects.set(particles, effects.size);
    }
    return effects.get(particles)!;
  }

  /** The word index of an emitter's record. */
  recordOf(slot: number): number {
    const { core } = this;
    return core.itemsOf(core.i32[(this.address >> 2) + ParticlesField.emitters]) + slot * EmitterField.STRIDE;
  }

  destroy(): void {
    this.wasm = undefined as never;
    this.effects.clear();
  }
}

declareSystem(ParticleSystem, { name: "particles", module: particlesModule });
