import { finite, oneOf, refuse } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { Core, type CoreOptions } from "../core/core.js";
import physicsModule from "../core/generated/physics.binary.js";
import spritesModule from "../core/generated/sprites.binary.js";
import type { Character, CharacterOptions } from "../levels/characters/character.js";
import type { Level, LevelOptions } from "../levels/placed/level.js";
import type { Camera, CameraOptions } from "./camera/camera.js";
import { CameraSet } from "./camera/camera-set.js";
import type { Display } from "./display.js";
import type { Emitter, EmitterOptions } from "./particles/emitter.js";
import type { BodyForm } from "./physics/body-form.js";
import type { Body } from "./physics/body.js";
import { type PhysicsOptions, PhysicsWorld } from "./physics/physics-world.js";
import { Sprite } from "./sprites/sprite.js";
import { SpriteGroup, type SpriteGroupOptions } from "./sprites/sprite-group.js";
import { createSprite, type SpriteOptions } from "./sprites/sprite-options.js";
import { type Drawable, SpriteStore } from "./sprites/store.js";
import { createTextSprite, type TextSprite, type TextSpriteOptions } from "./sprites/text-sprite.js";
import { declaredSystems, type SystemClass, WorldSystems } from "./systems.js";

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

const SORTS = { depth: 0, y: 1 };
/** As a game has with no config. */
const DEFAULT_DISPLAY: Display = { width: 800, height: 600, visible: { x: 0, y: 0, width: 800, height: 600 } };

/** Bodies, the sprites that show them, and the cameras that look at them. */
export class World extends PhysicsWorld {
  /** The camera that it starts with. */
  readonly camera: Camera;
  /** @internal */
  readonly spriteStore: SpriteStore;
  /** @internal */
  readonly systems = new WorldSystems(this);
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
    this.cameraSet = new CameraSet(this.spriteStore, display);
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
    return this.ownership.claim(createSprite(this.spriteStore, options));
  }

  /** Makes `count` sprites that can be updated together from arrays. */
  addSprites(options: SpriteGroupOptions): SpriteGroup {
    return this.ownership.claim(new SpriteGroup(this.spriteStore, options));
  }

  /** Draws a map from `tilemap()`, and gives it colliders. */
  addTilemap(options: LevelOptions): Level {
    const tiles = systemOf(options?.map, "tiles", "map", "a loaded tilemap()");
    return this.ownership.claim(this.systems.use(tiles).addLevel(options));
  }

  /** Makes a body that walks and slides, from a loaded `character()`. */
  addCharacter(options: CharacterOptions): Character {
    const crowd = systemOf(options?.character, "characters", "character", "a loaded character(), such as assets.hero");
    return this.ownership.claim(this.systems.use(crowd).addCharacter(options));
  }

  /** Starts an effect from `particles()`. */
  addEmitter(options: EmitterOptions): Emitter {
    const system = systemOf(
      options?.particles,
      "particles",
      "particles",
      "a loaded particles(), such as assets.sparks",
    );
    return this.ownership.claim(this.systems.use(system).addEmitter(options));
  }

  /** Text that stands in the sprites' order. */
  addText(options: TextSpriteOptions): TextSprite {
    return this.ownership.claim(createTextSprite(this, options));
  }

  /** Another view, for split screen or a minimap. It draws over those before it. */
  addCamera(options: CameraOptions = {}): Camera {
    return this.ownership.claim(this.cameraSet.add(options));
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
    this.systems.beginTick();
    this.display.typesetter?.beginTick();
  }

  /** Advances bodies, then animation, then cameras, by `dt` seconds. */
  override step(dt = 1 / 60): void {
    super.step(dt);
    this.systems.step(dt);
    this.spriteStore.step(dt);
    this.cameraSet.step(dt);
  }

  /** Frees it and everything in it. Destroying it again does nothing. */
  override destroy(): void {
    if (this.simulation.arena.isDestroyed) return;
    super.destroy();
    if (this.ownsCore) this.spriteStore.core.destroy();
  }

  /** @internal */
  override end(): void {
    super.end();
    this.spriteStore.handles.destroy();
  }

  /** @internal */
  override parts(): object {
    const { spriteStore, cameraSet, systems } = this;
    return { ...super.parts(), sprites: spriteStore.handles, spriteStore, cameraSet, systems };
  }

  /** @internal */
  protected override bodyDestroyed(body: Body): void {
    this.systems.bodyDestroyed(body);
    this.spriteStore.removeFromBody(body.slot);
  }

  /** @internal */
  protected override bodyRevised(body: BodyForm): void {
    this.spriteStore.classifyOnBody(body.slot);
    this.systems.bodyRevised(body as Body);
  }
}

/** The system that a loaded description brings along, once it is known to be the one named. */
function systemOf<Type extends SystemClass>(
  loaded: { system: Type },
  name: string,
  option: string,
  expected: string,
): Type {
  return declaredSystems.get(loaded?.system)?.name === name ? loaded.system : refuse(option, expected, loaded);
}

export async function loadWorldModules(core: Core): Promise<void> {
  await Promise.all([core.load(physicsModule), core.load(spritesModule)]);
  await Promise.all([...declaredSystems.values()].map(({ module }) => module?.()));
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
