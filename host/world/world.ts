import { finite, oneOf, refuse } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { Core, type CoreOptions } from "../core/core.js";
import physicsModule from "../core/generated/physics.binary.js";
import spritesModule from "../core/generated/sprites.binary.js";
import type { Camera, CameraOptions } from "./camera/camera.js";
import { CameraSet } from "./camera/camera-set.js";
import type { Display } from "./display.js";
import type { Emitter, EmitterOptions } from "./particles/emitter.js";
import type { Body } from "./physics/body.js";
import { type PhysicsOptions, PhysicsWorld } from "./physics/physics-world.js";
import { Sprite } from "./sprites/sprite.js";
import { SpriteGroup, type SpriteGroupOptions } from "./sprites/sprite-group.js";
import { createSprite, type SpriteOptions } from "./sprites/sprite-options.js";
import { type Drawable, SpriteStore } from "./sprites/store.js";
import { createTextSprite, type TextSprite, type TextSpriteOptions } from "./sprites/text-sprite.js";

/** How a world behaves. */
export type WorldOptions = PhysicsOptions;

/** What `createWorld` takes: how the world behaves, and the memory that it gets. */
export interface CreateWorldOptions extends WorldOptions, CoreOptions {}

/** Options that all the sprites of one layer share. */
export interface SpriteLayerOptions {
  /** "y" draws what is lower on the screen in front, and lets `depth` settle ties. "depth" by default. */
  sort?: "depth" | "y";
  /** How fast it scrolls with the camera: 1 by default, less for what is far away, 0 to stay put on the screen. */
  parallax?: number | Vec2;
}

/** A description that carries its own implementation, so that a game without one does not download it. */
export interface Addable<Options, Added> {
  /** The world calls this; a game need not. */
  addTo(world: World, options: Options): Added;
}

const SORTS = { depth: 0, y: 1 };
/** As a game has with no config. */
const DEFAULT_DISPLAY: Display = { width: 800, height: 600, visible: { x: 0, y: 0, width: 800, height: 600 } };

/** Bodies, the sprites that show them, and the cameras that look at them. */
export class World extends PhysicsWorld {
  /** The camera that it starts with. */
  readonly camera: Camera;
  /** @internal */
  readonly spriteStore: SpriteStore;
  /** @internal The optional parts that are in use. They step after the bodies. */
  readonly systems: { step(dt: number): void }[] = [];
  private readonly cameraSet: CameraSet;

  /** @internal */
  constructor(
    core: Core,
    options: WorldOptions = {},
    /** @internal */
    readonly display = DEFAULT_DISPLAY,
    private readonly ownsCore = false,
  ) {
    super(core, options);
    this.spriteStore = new SpriteStore(this.simulation, this.bodyList);
    this.cameraSet = this.arena.add(new CameraSet(this.spriteStore, display));
    this.camera = this.addCamera();
  }

  /** How many sprites it has, texts and emitters included. */
  get spriteCount(): number {
    return this.spriteStore.wasm.countSprites(this.spriteStore.address);
  }

  /** A new array of every sprite. */
  sprites(): Sprite[] {
    return this.spriteStore.handles.all();
  }

  /** Every camera, in drawing order. */
  get cameras(): readonly Camera[] {
    return this.cameraSet.all;
  }

  /** Makes a sprite. With no `image` it shows its `shape`, a rectangle of its size, or its body's shapes. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  addSprite<Data = any>(options: SpriteOptions<Data> = {}): Sprite<Data> {
    return createSprite(this.spriteStore, options);
  }

  /** Makes `count` sprites that can be updated together from arrays. */
  addSprites(options: SpriteGroupOptions): SpriteGroup {
    return new SpriteGroup(this.spriteStore, options);
  }

  /** Draws a map from `tilemap()`, and gives it colliders. */
  addTilemap<Options, Added>(options: { map: Addable<Options, Added> } & NoInfer<Omit<Options, "map">>): Added {
    return addTo(this, options.map, options as Options, "map", "a loaded tilemap()");
  }

  /** Makes a body that walks and slides, from a loaded `character()`. */
  addCharacter<Options, Added>(
    options: { character: Addable<Options, Added> } & NoInfer<Omit<Options, "character">>,
  ): Added {
    return addTo(
      this,
      options?.character,
      options as Options,
      "character",
      "a loaded character(), such as assets.hero",
    );
  }

  /** Starts an effect from `particles()`. */
  addEmitter(options: EmitterOptions): Emitter {
    return addTo(this, options?.particles, options, "particles", "a loaded particles(), such as assets.sparks");
  }

  /** Text that stands in the sprites' order. */
  addText(options: TextSpriteOptions): TextSprite {
    return createTextSprite(this, options);
  }

  /** Another view, for split screen or a minimap. It draws over those before it. */
  addCamera(options: CameraOptions = {}): Camera {
    return this.cameraSet.add(options);
  }

  /** Sets how the sprites of one `layer` are ordered and scrolled. An option that is left out goes back to its default. */
  setLayer(layer: number, { sort = "depth", parallax = 1 }: SpriteLayerOptions): void {
    const { wasm, address } = this.spriteStore;
    const { x, y } = typeof parallax === "number" ? { x: parallax, y: parallax } : parallax;
    wasm.setLayer(
      address,
      finite(layer, "layer"),
      oneOf(SORTS, sort, "sort"),
      finite(x, "parallax.x"),
      finite(y, "parallax.y"),
    );
  }

  /** @internal Gives a drawable a sprite's pose and place in the order. It ignores options that are not a sprite's. */
  addDrawable(drawable: Drawable, options: SpriteOptions): Sprite {
    const sprite = createSprite(this.spriteStore, options, Sprite);
    sprite.setExtras({ drawable });
    return sprite;
  }

  /** @internal Call before a tick's game code: drawing blends from the poses that things have now. */
  beginTick(): void {
    this.spriteStore.beginTick();
    this.cameraSet.beginTick();
    this.display.typesetter?.beginTick();
  }

  /** Advances bodies, then animation, then cameras, by `dt` seconds. */
  override step(dt = 1 / 60): void {
    super.step(dt);
    for (let index = 0; index < this.systems.length; index++) this.systems[index].step(dt);
    this.spriteStore.step(dt);
    this.cameraSet.step(dt);
  }

  /** A number that is equal for equal states of its bodies, sprites and cameras. */
  override hash(): number {
    return this.cameras.reduce((hash, camera) => camera.mixInto(hash), super.hash()) >>> 0;
  }

  /** Frees it and everything in it. Destroying it again does nothing. */
  override destroy(): void {
    if (this.isDestroyed) return;
    super.destroy();
    if (this.ownsCore) this.spriteStore.core.destroy();
  }

  /** @internal */
  protected override bodyDestroyed(body: Body): void {
    this.spriteStore.removeFromBody(body.slot);
  }
}

function addTo<Options, Added>(
  world: World,
  thing: Addable<Options, Added>,
  options: Options,
  name: string,
  expected: string,
): Added {
  return thing?.addTo ? thing.addTo(world, options) : refuse(name, expected, thing);
}

export async function loadWorldModules(core: Core): Promise<void> {
  await Promise.all([core.load(physicsModule), core.load(spritesModule)]);
}

/** A world on its own, with no game around it: a physics library. Destroy it when done. */
export async function createWorld(options: CreateWorldOptions = {}): Promise<World> {
  const { maxMemory, workerUrl, ...rest } = options;
  const core = await Core.create({ maxMemory, workerUrl });
  await loadWorldModules(core);
  const world = new World(core, rest, undefined, true);
  await core.team?.started();
  return world;
}
