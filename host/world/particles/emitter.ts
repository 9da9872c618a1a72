import { nonNegative } from "../../common/check.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { NONE } from "../../core/generated/memory.js";
import { EmitterField } from "../../core/generated/particles.js";
import { Fill, PenField } from "../../core/generated/sprites.js";
import type { QuadBatch } from "../sprites/batch.js";
import { Sprite } from "../sprites/sprite.js";
import { checkSpriteOptions, createSprite, type SpriteOptions } from "../sprites/sprite-options.js";
import type { Drawable } from "../sprites/store.js";
import type { PictureOption } from "../sprites/text-sprite.js";
import { PARTICLE_OPTIONS } from "./effect.js";
import type { Particles } from "./particles.js";
import type { ParticleSystem } from "./system.js";

/** What `world.addEmitter` takes: a kind of particle, and a sprite's options for its place. */
export interface EmitterOptions extends Omit<SpriteOptions, PictureOption> {
  /** A loaded `particles()`. */
  particles: Particles;
  /** In place of the kind's own. */
  rate?: number;
  /** In place of the kind's own. */
  burst?: number;
  /** True by default. */
  emitting?: boolean;
  /** Destroys it once its first burst has died away, as suits an explosion. */
  once?: boolean;
}

/** Gives off particles. It is a sprite, so it has a place in the order and can follow a body or a parent. */
export class Emitter extends Sprite {
  /** @internal */
  kind!: Particles;
  /** @internal */
  system!: ParticleSystem;
  /** @internal */
  emitterSlot = NONE;

  /** Particles a second. */
  get rate(): number {
    return this.system.core.f32[this.record + EmitterField.rate];
  }

  set rate(rate: number) {
    this.system.core.f32[this.record + EmitterField.rate] = nonNegative(rate, "An emitter's rate");
  }

  /** While false, the rate makes none. Those already alive go on. */
  get emitting(): boolean {
    return this.system.core.i32[this.record + EmitterField.isEmitting] !== 0;
  }

  set emitting(emitting: boolean) {
    this.system.core.i32[this.record + EmitterField.isEmitting] = emitting ? 1 : 0;
  }

  /** How many of its particles are alive. */
  get count(): number {
    return this.system.core.i32[this.record + EmitterField.alive];
  }

  /** Gives off this many at once, from where it is now or after a jump to `at`. */
  burst(count: number, at?: Vec2): void {
    if (at) this.teleport(at.x, at.y);
    const { wasm, address } = this.system;
    this.locate();
    wasm.spawn(address, this.emitterSlot, Math.min(nonNegative(count, "A burst's count"), 2 ** 30), 0, 0);
  }

  /** Removes its particles. */
  clear(): void {
    void this.liveSlot;
    this.system.wasm.clearEmitter(this.system.address, this.emitterSlot);
  }

  /** Stops emitting, and destroys it when its particles have had time to die. `destroy()` takes them at once. */
  finish(): void {
    const timeLeft = this.record + EmitterField.timeLeft;
    this.emitting = false;
    this.system.core.f32[timeLeft] ||= Math.max(...[this.kind.options.lifetime ?? 1].flat());
  }

  /** Moves it without leaving a trail on the way. */
  override teleport(x: number, y: number): void {
    super.teleport(x, y);
    this.settle();
  }

  /** @internal */
  start(): void {
    this.settle();
    this.setExtras({ drawable: new Spray(this) });
  }

  /** @internal Particles in flight are not saved, and each process numbers the kinds as it first uses them. */
  resume(): void {
    if (this.isDestroyed) return;
    const effect = this.system.effectOf(this.kind);
    this.system.core.i32[this.record + EmitterField.effect] = effect;
    this.clear();
  }

  private get record(): number {
    void this.liveSlot;
    return this.system.recordOf(this.emitterSlot);
  }

  /** Tells wasm where particles are born. Local ones are born at the origin of the sprite's own pen. */
  private locate(): void {
    const { store, record } = this;
    if (this.kind.options.local) return;
    const pen = store.wasm.locate(store.address, NONE, this.slot, 1) >> 2;
    const { f32 } = store;
    f32[record + EmitterField.x] = f32[pen + PenField.x];
    f32[record + EmitterField.y] = f32[pen + PenField.y];
    f32[record + EmitterField.angle] = Math.atan2(f32[pen + PenField.ay], f32[pen + PenField.ax]);
  }

  private settle(): void {
    const { record } = this;
    this.locate();
    this.system.core.f32.copyWithin(record + EmitterField.lastX, record + EmitterField.x, record + EmitterField.y + 1);
  }

  /** @internal */
  step(dt: number): void {
    const { wasm, address, core } = this.system;
    this.locate();
    wasm.step(address, this.emitterSlot, dt, Math.exp(-(this.kind.options.drag ?? 0) * dt));
    const timeLeft = this.record + EmitterField.timeLeft;
    if (core.f32[timeLeft] === 0) return;
    core.f32[timeLeft] -= dt;
    if (core.f32[timeLeft] <= 0) this.destroy();
  }

  /** @internal */
  draw(batch: QuadBatch): void {
    const { image, options } = this.kind;
    if (!options.local) batch.resetTransform();
    const region = batch.region(Fill.Image, image);
    this.system.wasm.draw(this.system.address, this.emitterSlot, batch.address, region);
  }
}

declareState(Emitter, {
  name: "Emitter",
  fixed: ["kind", "system", "emitterSlot"],
  loaded: (emitter) => emitter.resume(),
});

/** Has the sprites' store step and draw an emitter. */
class Spray implements Drawable {
  constructor(private readonly emitter: Emitter) {}

  draw(batch: QuadBatch): void {
    this.emitter.draw(batch);
  }

  step(dt: number): void {
    this.emitter.step(dt);
  }

  destroyed(): void {
    const { system, emitterSlot } = this.emitter;
    system.wasm.removeEmitter(system.address, emitterSlot);
  }
}

declareState(Spray, { name: "Spray", fixed: ["emitter"] });

refuseAssignment(Emitter, "An emitter", ["particles", "once", ...PARTICLE_OPTIONS.split(" ")], {
  burst: "Call burst().",
  once: "Call finish().",
});

export function createEmitter(system: ParticleSystem, options: EmitterOptions): Emitter {
  const { particles, emitting = true, once = false, ...rest } = options;
  const { rate = particles.options.rate ?? 0, burst = particles.options.burst ?? 0, ...place } = rest;
  nonNegative(rate, "An emitter's rate");
  nonNegative(burst, "An emitter's burst");
  const spriteOptions = checkSpriteOptions({ blend: particles.options.blend, ...place });
  const emitter = createSprite(system.world.spriteStore, spriteOptions, Emitter) as Emitter;
  Object.assign(emitter, { kind: particles, system, emitterSlot: system.add(particles), rate, emitting });
  emitter.start();
  emitter.burst(burst);
  if (once) emitter.finish();
  return emitter;
}
