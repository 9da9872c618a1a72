import { parseColor } from "../../common/color.js";
import type { Rect } from "../../common/geometry.js";
import { LightField, LightingField } from "../../core/generated/lighting.js";
import { NONE } from "../../core/generated/memory.js";
import { DrawField, MAX_UNITS, PenField, ViewField } from "../../core/generated/sprites.js";
import type { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import { type Device, textureOf } from "../gl/device.js";
import { type Glsl, Variant } from "../gl/glsl.js";
import { type Program, Unit } from "../gl/program.js";
import type { PassLighting } from "../pass.js";
import type { Stage } from "../stage.js";
import { Outlines } from "./casters.js";
import { litGlsl } from "./glsl.js";
import type { Light } from "./light.js";
import { LightMap, MAX_SIDE } from "./light-map.js";
import type { Lighting } from "./lighting.js";
import type { LightSystem } from "./system.js";

/** With normal maps, each of a draw's textures takes two units. */
const MAPPED_UNITS = 6;
/** A light has about one ray for this many texels of its rim, within these limits. */
const TEXELS_A_RAY = 2;
const MIN_RAYS = 64;
const MAX_RAYS = 4096;
/** A directional light is stopped by tiles up to this many of its radii upstream, each at least half the view. */
const UPSTREAM_RADII = 4;
const TURN = 2 * Math.PI;

/**
 * Lights what one camera draws. The lights go into a map that is aligned with the world, so that it neither shimmers as
 * the camera moves nor cuts across the pixels of pixel art, and each quad then reads that map.
 */
export class LitPass implements PassLighting {
  variant = Variant.Lit;
  units = 0;
  /** The part of the world that the map covers, and the size of its texels. */
  readonly area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  texel = 1;
  isPixelArt = false;

  private lighting!: Lighting;
  private batch!: QuadBatch;
  private alpha = 1;
  private readonly outlines = new Outlines();
  /** What the lights that cast shadows reach. */
  private readonly reach: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(private readonly system: LightSystem) {}

  /** Takes the view of the pass that has just begun. */
  aim({ batch, current, isPixelArt }: Stage, lighting: Lighting): this {
    const { area } = this;
    const { view } = batch;
    const { f32 } = batch.core;
    const width = f32[view + ViewField.right] - f32[view + ViewField.left];
    const height = f32[view + ViewField.bottom] - f32[view + ViewField.top];
    // A logical pixel, or a pixel of the art, but never finer than the device's.
    const finest = Math.max(isPixelArt ? 1 : current.targetScale / current.scale, 1 / current.scale);
    const texel = (this.texel = Math.max(finest, Math.max(width, height) / (MAX_SIDE - 3)));
    area.x = (Math.floor(f32[view + ViewField.left] / texel) - 1) * texel;
    area.y = (Math.floor(f32[view + ViewField.top] / texel) - 1) * texel;
    area.width = (Math.ceil(width / texel) + 3) * texel;
    area.height = (Math.ceil(height / texel) + 3) * texel;

    const hasNormals = lighting.normalMaps.length > 0;
    this.variant = hasNormals ? Variant.Lit | Variant.Normals : Variant.Lit;
    this.units = hasNormals ? MAPPED_UNITS : MAX_UNITS - 1;
    this.lighting = lighting;
    this.batch = batch;
    this.alpha = current.alpha;
    this.isPixelArt = isPixelArt;
    return this;
  }

  /** This runs when the frame is complete, so a light that was changed in `draw` is not a frame late. */
  render(device: Device): void {
    const { system } = this;
    this.castLights();
    const lights = system.list(LightingField.lights);
    const hasNormals = (this.variant & Variant.Normals) !== 0;
    device.attachment(LightMap).draw(this, system.arena.core, lights, system.list(LightingField.rays), hasNormals);
  }

  /** Lists the lights in view, and casts their shadows. */
  castLights(): void {
    const { system, lighting, reach } = this;
    const { world, wasm, address } = system;
    const { core } = system.arena;
    const list = system.list(LightingField.lights);
    lighting.sweep();
    const { all } = lighting;
    const items = core.resize(list, all.length);
    let count = 0;
    reach.width = 0;
    for (let index = 0; index < all.length; index++)
      if (this.write(all[index], items + count * LightField.STRIDE)) count++;
    core.resize(list, count);
    if (reach.width > 0) system.casters.send(lighting, this.outlines, reach);
    wasm.castShadows(address, world.simulation.address, world.spriteStore.address, this.alpha);
  }

  glsl(variant: number): Glsl {
    return litGlsl(variant);
  }

  prepare(device: Device, program: Program, draw: number): void {
    const { gl } = device;
    const { area, texel, batch } = this;
    const { width, height } = device.attachment(LightMap);
    const ambient = parseColor(this.lighting.ambient);
    const share = (ambient >>> 24) / 255 ** 2;
    program.assignUnits("sp_lightMap", Unit.LightMap);
    gl.uniform4f(program.locate("sp_lightArea"), area.x, area.y, 1 / (width * texel), 1 / (height * texel));
    gl.uniform3f(
      program.locate("sp_ambient"),
      ((ambient >> 16) & 255) * share,
      ((ambient >> 8) & 255) * share,
      (ambient & 255) * share,
    );
    if (!(this.variant & Variant.Normals)) return;
    program.assignUnits("sp_normals", Unit.Normals, MAPPED_UNITS);
    const shrunkUnits = batch.core.i32[draw + DrawField.shrunkUnits];
    for (let unit = 0; unit < MAPPED_UNITS; unit++) {
      const normals = this.normalsOf(textureOf(batch, draw, unit));
      device.textures.bind(Unit.Normals + unit, normals, (shrunkUnits & (1 << unit)) !== 0);
    }
  }

  private normalsOf(texture: Texture | undefined): Texture | undefined {
    const pairs = this.lighting.normalMaps;
    for (let index = 0; index < pairs.length; index++) {
      if (pairs[index].image.texture === texture) return pairs[index].normals.texture;
    }
  }

  /** Fills in the `Light` record at a word index. Returns whether it lights any of the view. */
  private write(light: Light, at: number): boolean {
    const { values, isDirectional } = light;
    if (!light.visible || values.intensity === 0) return false;
    const { area } = this;
    const { f32, i32 } = this.system.arena.core;
    this.place(light, at);
    if (isDirectional) {
      // Whole texels, so that its rays stay put as the view moves.
      const radius = this.texel * 2 ** Math.ceil(Math.log2(Math.hypot(area.width, area.height) / (2 * this.texel) + 2));
      const cos = f32[at + LightField.cos];
      const sin = f32[at + LightField.sin];
      const x = area.x + area.width / 2;
      const y = area.y + area.height / 2;
      const slip = (cos * y - sin * x) % this.texel;
      f32[at + LightField.x] = x + sin * slip;
      f32[at + LightField.y] = y - cos * slip;
      f32[at + LightField.radius] = radius;
    } else f32[at + LightField.radius] = values.radius;

    const x = f32[at + LightField.x];
    const y = f32[at + LightField.y];
    const radius = f32[at + LightField.radius];
    const gapX = Math.max(area.x - x, x - area.x - area.width, 0);
    const gapY = Math.max(area.y - y, y - area.y - area.height, 0);
    if (gapX * gapX + gapY * gapY >= radius * radius) return false;

    const color = parseColor(values.color);
    const strength = (values.intensity * (color >>> 24)) / 255 ** 2;
    f32[at + LightField.red] = ((color >> 16) & 255) * strength;
    f32[at + LightField.green] = ((color >> 8) & 255) * strength;
    f32[at + LightField.blue] = (color & 255) * strength;
    f32[at + LightField.falloff] = values.falloff;
    f32[at + LightField.height] = values.height;
    f32[at + LightField.softness] = values.softness;
    f32[at + LightField.outerCone] = values.cone < TURN ? Math.cos(values.cone / 2) : -2;
    f32[at + LightField.innerCone] = values.cone < TURN ? Math.cos((values.cone * (1 - values.feather)) / 2) : -1;
    i32[at + LightField.isDirectional] = +isDirectional;
    i32[at + LightField.carrier] = carrierOf(light);
    const rays = (isDirectional ? 2 * radius : (TURN * radius) / TEXELS_A_RAY) / this.texel;
    i32[at + LightField.rayCount] = light.shadows
      ? 2 << (31 - Math.clz32(Math.min(Math.max(rays, MIN_RAYS), MAX_RAYS) - 1))
      : 0;
    if (!light.shadows) return true;
    this.extendReach(at, 0);
    if (isDirectional) this.extendReach(at, UPSTREAM_RADII);
    return true;
  }

  /** Writes where a light is drawn, and the way that it points. */
  private place({ values, path, body, parent }: Light, at: number): void {
    const store = this.system.world.spriteStore;
    const { f32 } = store;
    let { x, y, angle } = values;
    if (x === path.endX && y === path.endY && angle === path.endAngle && !Number.isNaN(path.x)) {
      const lag = 1 - this.alpha;
      const turn = path.angle - angle;
      x += (path.x - x) * lag;
      y += (path.y - y) * lag;
      angle += (turn - TURN * Math.round(turn / TURN)) * lag;
    }
    let cos = Math.cos(angle);
    let sin = Math.sin(angle);
    if (body ?? parent) {
      const { wasm, address } = store;
      const pen =
        (body
          ? wasm.locate(address, body.slot, NONE, this.alpha)
          : wasm.locateScaled(address, parent!.slot, this.alpha)) >> 2;
      const ax = f32[pen + PenField.ax];
      const ay = f32[pen + PenField.ay];
      const bx = f32[pen + PenField.bx];
      const by = f32[pen + PenField.by];
      const worldX = f32[pen + PenField.x] + ax * x + bx * y;
      y = f32[pen + PenField.y] + ay * x + by * y;
      x = worldX;
      const forwardX = ax * cos + bx * sin;
      const forwardY = ay * cos + by * sin;
      const length = Math.sqrt(forwardX * forwardX + forwardY * forwardY) || 1;
      cos = forwardX / length;
      sin = forwardY / length;
    }
    f32[at + LightField.x] = x;
    f32[at + LightField.y] = y;
    f32[at + LightField.cos] = cos;
    f32[at + LightField.sin] = sin;
  }

  /** Takes in the square of the light at a word index, moved upstream by some of its radii. */
  private extendReach(at: number, radii: number): void {
    const { reach } = this;
    const { f32 } = this.system.arena.core;
    const radius = f32[at + LightField.radius];
    const x = f32[at + LightField.x] - radii * radius * f32[at + LightField.cos];
    const y = f32[at + LightField.y] - radii * radius * f32[at + LightField.sin];
    const isFirst = reach.width === 0;
    const right = isFirst ? x + radius : Math.max(reach.x + reach.width, x + radius);
    const bottom = isFirst ? y + radius : Math.max(reach.y + reach.height, y + radius);
    reach.x = isFirst ? x - radius : Math.min(reach.x, x - radius);
    reach.y = isFirst ? y - radius : Math.min(reach.y, y - radius);
    reach.width = right - reach.x;
    reach.height = bottom - reach.y;
  }
}

/** The slot of the body that a light hangs from, through any sprites. */
function carrierOf({ body, parent }: Light): number {
  while (parent?.parent) parent = parent.parent;
  return (body ?? parent?.body)?.slot ?? NONE;
}
