import { type Color, parseColor, TRANSPARENT } from "../common/color.js";
import type { Core } from "../core/core.js";
import { BatchField } from "../core/generated/sprites.js";
import { layOut } from "../platform/scaling.js";
import type { CanvasSurface } from "../platform/surface.js";
import { Typesetter } from "../text/typesetter.js";
import type { Camera } from "../world/camera/camera.js";
import type { Display } from "../world/display.js";
import { QuadBatch } from "../world/sprites/batch.js";
import { drawSprites } from "../world/sprites/draw-sprites.js";
import { FrameTable } from "../world/sprites/frame-table.js";
import type { Mask } from "../world/sprites/mask.js";
import { paintView } from "../world/sprites/paint-shape.js";
import type { World } from "../world/world.js";
import { aim } from "./aim.js";
import { Context } from "./gl/context.js";
import { Pass } from "./pass.js";
import { Screen } from "./screen.js";
import { Stage } from "./stage.js";
import type { RenderStats } from "./stats.js";

export interface RendererOptions {
  /** The logical size. */
  width: number;
  height: number;
  /** Black by default. If it is not opaque, the page shows through. */
  background?: Color;
  /** The bars around the logical area; black by default. */
  letterbox?: Color;
  pixelArt?: boolean;
}

// Lighting and masks are reached through these, so that a game with none does not download them.

export interface WorldLighting {
  /** Lights the pass that has just begun, which looks through `camera`. `backdrop` is what the frame was cleared to. */
  light(stage: Stage, camera: Camera, backdrop: number): void;
}

export const lightings = /* @__PURE__ */ new WeakMap<World, WorldLighting>();

export interface PictureMask extends Mask {
  /** Masks the picture that a camera has just drawn. */
  applyToPicture(stage: Stage): void;
}

/** Draws frames. With no surface it does everything but reach a GPU. */
export class Renderer {
  readonly screen: Screen;
  readonly display: Display;
  readonly stats: RenderStats = {
    sprites: 0,
    quads: 0,
    drawCalls: 0,
    uploadBytes: 0,
    textureUploads: 0,
    textures: 0,
    batchTime: 0,
    submitTime: 0,
  };
  readonly stage: Stage;
  private readonly context: Context | undefined;
  /** Draws on the visible part of the logical plane. */
  private readonly root = new Pass();
  private readonly unseen = new Pass();
  /** The worlds that this frame has drawn so far. */
  private readonly worlds = new FrameTable<World>();
  private readonly background: number;
  private readonly letterbox: number;

  constructor(
    core: Core,
    private readonly surface: CanvasSurface | undefined,
    { width, height, background = 0, letterbox = 0, pixelArt = false }: RendererOptions,
  ) {
    this.background = parseColor(background, "background");
    this.letterbox = parseColor(letterbox, "letterbox");
    if (surface) {
      const isOpaque = (this.background & this.letterbox) >>> 24 === 255;
      this.context = new Context(surface.canvas, isOpaque, pixelArt, this.stats);
      const { gl } = this.context;
      // Effects need a texture as large as the canvas. While the context is lost, both are null.
      surface.limitSize(
        Math.min(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), gl.getParameter(gl.MAX_TEXTURE_SIZE)) || Infinity,
      );
    }
    const layout = surface?.layout ?? layOut("fit", { width, height }, width, height);
    this.stage = new Stage(new QuadBatch(core), pixelArt, layout);
    this.display = this.screen = new Screen(this.stage, width, height, layout, new Typesetter(!surface));
    this.resize();
  }

  beginFrame(): void {
    const { stage, screen, stats, surface } = this;
    surface?.update();
    if (surface) screen.layout = surface.layout;
    screen.typesetter.beginFrame();
    stats.sprites = stats.textureUploads = stats.batchTime = 0;

    if (stage.size !== screen.layout) this.resize();
    stage.begin(this.root);
    stage.apply(this.background);
  }

  /** Draws through each of the world's cameras, `alpha` of the way from its previous tick to its latest. */
  drawWorld(world: World, alpha: number): void {
    const start = performance.now();
    const { cameras } = world;
    // What the scene then draws in the world is interpolated alike.
    this.stage.current.alpha = alpha;
    world.spriteStore.beginDrawing(alpha);
    this.worlds.numberOf(world);
    // Targets first, so that sprites which show them are not a frame behind.
    for (let index = 0; index < cameras.length; index++)
      if (cameras[index].target) this.drawCamera(world, cameras[index]);
    for (let index = 0; index < cameras.length; index++)
      if (!cameras[index].target) this.drawCamera(world, cameras[index]);
    this.stats.batchTime += performance.now() - start;
  }

  endFrame(): void {
    const start = performance.now();
    const { stage, stats, worlds } = this;
    stage.end();
    stats.quads = stage.batch.count(BatchField.quads);
    stats.drawCalls = stage.batch.count(BatchField.draws);
    this.context?.draw(stage, this.letterbox);
    for (let index = 0; index < worlds.count; index++) worlds.items[index]!.spriteStore.endDrawing();
    worlds.clear();
    stats.submitTime = performance.now() - start;
  }

  destroy(): void {
    this.context?.destroy();
    this.screen.typesetter.destroy();
    this.stage.batch.destroy();
  }

  private resize(): void {
    const { x, y, scale, visible, width, height } = (this.stage.size = this.screen.layout);
    this.root.setTarget(undefined, width, height, scale).setPlane(x, y, scale);
    this.root.clip(visible.x, visible.y, visible.width, visible.height);
  }

  private drawCamera(world: World, camera: Camera): void {
    const { stage, screen } = this;
    // A hidden camera still says where it would draw.
    const isShown =
      camera.visible && (camera.player === undefined || (world.display.isLocalSeat?.(camera.player) ?? true));
    if (!isShown) return aim(this.unseen.copy(stage.current), camera, stage.isPixelArt);
    const { background, target } = camera;
    const outer = stage.pictureStart;
    screen.enterCamera(camera);
    stage.pictureStart = stage.passCount;
    const color = background === undefined ? TRANSPARENT : parseColor(background, "A camera's background");
    stage.apply(target ? TRANSPARENT : undefined);
    if (camera.lit) lightings.get(world)?.light(stage, camera, this.background);
    if (color !== TRANSPARENT) paintView(stage.batch, color);
    this.stats.sprites += drawSprites(world.spriteStore, stage.batch, camera);
    screen.applyEffects(camera.effects);
    (camera.mask as PictureMask | undefined)?.applyToPicture(stage);
    stage.pictureStart = outer;
    stage.pop();
  }
}
