import type { Arena } from "../../core/arena.js";
import lightingModule from "../../core/generated/lighting.binary.js";
import type { Exports, LightingField } from "../../core/generated/lighting.js";
import type { Camera } from "../../world/camera/camera.js";
import type { Body } from "../../world/physics/body.js";
import { paintView } from "../../world/sprites/paint-shape.js";
import { declareSystem, type WorldSystem } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import type { Pass } from "../pass.js";
import { lightings, type WorldLighting } from "../renderer.js";
import type { Stage } from "../stage.js";
import { Casters } from "./casters.js";
import type { Lighting } from "./lighting.js";
import { LitPass } from "./lit-pass.js";

/** One world's share of the lighting module. */
export class LightSystem implements WorldSystem, WorldLighting {
  readonly isHashed = false;
  readonly address: number;
  readonly casters = new Casters(this);
  wasm: Exports;
  lighting: Lighting | undefined = undefined;
  /** By the index of a camera. */
  private readonly passes: LitPass[] = [];

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    this.wasm = arena.core.exportsOf(lightingModule);
    this.address = this.wasm.createLighting(arena.address);
    lightings.set(world, this);
  }

  /** The address of one of the lists. */
  list(field: LightingField): number {
    return this.arena.core.i32[(this.address >> 2) + field];
  }

  beginTick(): void {
    if (!this.lighting) return;
    this.lighting.sweep();
    const { all } = this.lighting;
    for (let index = 0; index < all.length; index++) {
      const { path, values } = all[index];
      path.x = values.x;
      path.y = values.y;
      path.angle = values.angle;
    }
  }

  step(): void {
    const lights = this.lighting?.all;
    for (let index = 0; lights && index < lights.length; index++) {
      const { path, values } = lights[index];
      path.endX = values.x;
      path.endY = values.y;
      path.endAngle = values.angle;
    }
  }

  bodyDestroyed(body: Body): void {
    this.lighting?.rulings.delete(body);
  }

  light(stage: Stage, camera: Camera, backdrop: number): void {
    if (!this.lighting) return;
    const pass = stage.passes[stage.passCount - 1];
    pass.lighting = (this.passes[this.world.cameras.indexOf(camera)] ??= new LitPass(this)).aim(stage, this.lighting);
    // Where nothing else has drawn, the game's background is the world's floor, and must be in the dark too.
    if (!camera.target && backdrop >>> 24 === 255 && !isCovered(stage, pass)) paintView(stage.batch, backdrop);
  }

  destroy(): void {
    this.wasm = this.lighting = undefined as never;
  }
}

declareSystem(LightSystem, { name: "lights", module: lightingModule, cosmetic: ["lighting"] });

/** Whether an earlier pass has drawn within the clip of `pass`, which is the latest. */
function isCovered({ passes, passCount }: Stage, pass: Pass): boolean {
  for (let index = 0; index < passCount - 1; index++) {
    const { target, firstQuad, left, top, right, bottom } = passes[index];
    if (target !== pass.target || firstQuad === passes[index + 1].firstQuad) continue;
    if (left < pass.right && pass.left < right && top < pass.bottom && pass.top < bottom) return true;
  }
  return false;
}
