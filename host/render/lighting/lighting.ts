import { refuse } from "../../common/check.js";
import { type Color, parseColor } from "../../common/color.js";
import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import type { Image } from "../../resources/images/image.js";
import type { Body } from "../../world/physics/body.js";
import { destroyed } from "../../world/physics/simulation.js";
import { checkImage } from "../../world/sprites/frames.js";
import type { World } from "../../world/world.js";
import { type DirectionalLightOptions, Light, type LightOptions } from "./light.js";
import { LightSystem } from "./system.js";

/** What `addLighting` takes. */
export interface LightingOptions {
  /** The light that reaches everywhere; black by default. */
  ambient?: Color;
}

/** A world's lights, and what stops them. Everything that its cameras draw is multiplied by the light that reaches it. */
export class Lighting {
  /** @internal Destroyed ones stay until the next tick or frame. */
  readonly all: Light[] = [];
  /** @internal The bodies that the game has said cast shadows, or do not. */
  readonly rulings = new Map<Body, boolean>();
  /** @internal */
  readonly normalMaps: { image: Image; normals: Image }[] = [];
  private ambientColor: Color = 0;

  /** @internal */
  constructor(private readonly system: LightSystem) {}

  /** The light that reaches everywhere, shadows included. */
  get ambient(): Color {
    return this.ambientColor;
  }

  set ambient(color: Color) {
    parseColor(color, "The ambient light");
    this.ambientColor = color;
  }

  /** Whether it or its world has been destroyed. */
  get isDestroyed(): boolean {
    return this.system.lighting !== this;
  }

  /** A new array of its lights. */
  lights(): Light[] {
    return this.all.filter((light) => !light.isDestroyed);
  }

  /** Adds a light that shines from a point: all around or, given a `cone`, as a spot. */
  addLight(options: LightOptions): Light {
    return this.add(options, false);
  }

  /** Adds a light that shines one way everywhere, as the sun does: straight down by default. */
  addDirectionalLight(options: DirectionalLightOptions = {}): Light {
    return this.add(options, true);
  }

  /** Says whether a body's solid shapes, or a level's `collider("solid")`, cast shadows. By default just the static ones do. */
  setShadows(body: Body, casts: boolean): void {
    this.liveWorld.simulation.slotOf(body, "A body that casts shadows");
    this.rulings.set(body, Boolean(casts));
  }

  /**
   * Gives an image a normal map, in which green points up; or with `undefined`, takes it away. Any one frame of an atlas
   * or tile of a tileset stands for its whole file, and `normals` is a file of the same layout.
   */
  setNormalMap(image: Image, normals: Image | undefined): void {
    void this.liveWorld;
    const { texture } = checkImage(image);
    const other = normals && checkImage(normals).texture;
    if (other && other.width * texture.height !== other.height * texture.width) {
      refuse(
        "A normal map",
        `shaped as ${texture.name}, ${texture.width} by ${texture.height}`,
        `${other.width} by ${other.height}`,
      );
    }
    const known = this.normalMaps.findIndex((pair) => pair.image.texture === texture);
    if (known >= 0) this.normalMaps.splice(known, 1);
    if (normals) this.normalMaps.push({ image, normals });
  }

  /** Takes its lights along, and leaves the world in its own colors. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    for (const light of this.all.splice(0)) light.destroy();
    this.system.lighting = undefined;
  }

  /** @internal Drops the lights that have been destroyed. */
  sweep(): void {
    const { all } = this;
    let count = 0;
    for (let index = 0; index < all.length; index++) if (!all[index].isDestroyed) all[count++] = all[index];
    if (count < all.length) all.length = count;
  }

  private get liveWorld(): World {
    return this.isDestroyed ? destroyed("This lighting") : this.system.world;
  }

  private add(options: Partial<LightOptions>, isDirectional: boolean): Light {
    const world = this.liveWorld;
    const light = new Light(world.spriteStore, options, isDirectional);
    this.all.push(light);
    return world.ownership.claim(light);
  }
}

declareState(Lighting, {
  name: "Lighting",
  state: [],
  cosmetic: ["all", "rulings", "normalMaps", "ambientColor"],
  fixed: ["system"],
});

/** Lights a world: from now on it is dark but for the `ambient` light and the lights that are added. */
export function addLighting(world: World, options: LightingOptions = {}): Lighting {
  if (!world?.spriteStore) refuse("The first argument", "a world", world);
  checkOptionNames(options, ["ambient"], "addLighting()");
  const system = world.systems.use(LightSystem);
  if (system.lighting) throw new SprocketError("INVALID_STATE", "This world has lighting already. Add lights to that.");
  const lighting = new Lighting(system);
  lighting.ambient = options.ambient ?? 0;
  return world.ownership.claim((system.lighting = lighting));
}
