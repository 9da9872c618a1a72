import { finite, nonNegative, positive, refuse } from "../../common/check.js";
import type { Color } from "../../common/color.js";
import type { Rect, Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import { NONE } from "../../core/generated/memory.js";
import { PenField } from "../../core/generated/sprites.js";
import { cos, sin } from "../../math/trigonometry.js";
import type { Image } from "../../resources/images/image.js";
import type { Body } from "../physics/body.js";
import { checkMask, type Mask } from "../sprites/mask.js";
import type { Shader } from "../sprites/shader.js";
import { Sprite } from "../sprites/sprite.js";
import { beyond, confine, following, type CameraFollowOptions, shareOfWay } from "./follow.js";
import type { CameraSet } from "./camera-set.js";
import { CameraState, Pose, type PoseValues } from "./pose.js";

/** What `world.addCamera` takes. Each is described at the {@link Camera} property of the same name. */
export type CameraOptions = Partial<Pick<Camera, (typeof OPTIONS)[number]>>;

const OPTIONS = [
  "x",
  "y",
  "zoom",
  "angle",
  "bounds",
  "viewport",
  "visible",
  "background",
  "player",
  "layers",
  "lit",
  "mask",
  "effects",
  "target",
] as const;

/** The sprite layers that a camera draws: just those listed, or all but those. */
export type CameraLayers =
  | readonly number[]
  | {
      /** The layers to leave out. All others are drawn. */
      readonly except: readonly number[];
    };

/** How a camera shakes. */
export interface CameraShakeOptions {
  /** The farthest that it moves, in logical pixels; 8 by default. */
  strength?: number;
  /** The seconds in which it dies away; 0.3 by default. */
  duration?: number;
}

/** A view of a world. */
export class Camera {
  /** Whether it draws. */
  visible = true;
  /** Fills its viewport first. By default what is under it shows through. */
  background: Color | undefined;
  /** Whether it shows its world's lighting, if there is any. */
  lit = true;
  /** Shaders that its picture passes through, in order. */
  effects: readonly Shader[] = [];
  /** A `renderTarget()` to draw into, in place of the screen. */
  target: Image | undefined;

  /** @internal */
  readonly state = new CameraState();
  /** @internal */
  readonly previous = new Pose();
  /** How it was last drawn: between ticks, confined and shaken. */
  private readonly drawn = new Pose();
  /** @internal Where the followed thing was when `locate` last ran. */
  readonly subject: Vec2 = { x: 0, y: 0 };

  /** @internal */
  constructor(
    /** @internal */
    readonly set: CameraSet,
    options: CameraOptions,
  ) {
    checkOptionNames(options, OPTIONS, "A camera");
    for (const key of OPTIONS) if (options[key] !== undefined) Reflect.set(this, key, options[key]);
    const { width, height } = this.area;
    this.teleport(options.x ?? width / 2, options.y ?? height / 2);
    this.drawn.copy(this.state);
  }

  /** The center of its view, in the world. */
  get x(): number {
    return this.state.x;
  }

  set x(x: number) {
    this.state.x = finite(x, "A camera's x");
  }

  /** The center of its view, in the world, downwards. */
  get y(): number {
    return this.state.y;
  }

  set y(y: number) {
    this.state.y = finite(y, "A camera's y");
  }

  /** Logical pixels to a world unit. */
  get zoom(): number {
    return this.state.zoom;
  }

  set zoom(zoom: number) {
    this.state.zoom = positive(zoom, "A camera's zoom");
  }

  /** In radians. As the camera turns clockwise, the picture turns the other way. */
  get angle(): number {
    return this.state.angle;
  }

  set angle(angle: number) {
    this.state.angle = finite(angle, "A camera's angle");
  }

  /** The part of the world that its view stays within. */
  get bounds(): Readonly<Rect> | undefined {
    return this.state.bounds;
  }

  set bounds(bounds: Rect | undefined) {
    this.state.bounds = bounds && copyRect(bounds, "bounds");
  }

  /** The part of the screen that it draws on, in logical pixels; all of it by default. */
  get viewport(): Readonly<Rect> | undefined {
    return this.state.viewport;
  }

  set viewport(viewport: Rect | undefined) {
    this.state.viewport = viewport && copyRect(viewport, "viewport");
  }

  /** The seat of the player whose view it is. Online, it then draws only on that player's machine. */
  get player(): number | undefined {
    return this.state.player;
  }

  set player(player: number | undefined) {
    const isSeat = player === undefined || player >>> 0 === player;
    this.state.player = isSeat ? player : refuse("A camera's player", "a whole number from 0", player);
  }

  /** The sprite layers that it draws, such as `[5]` or `{ except: [5] }`; all by default. */
  get layers(): CameraLayers | undefined {
    return this.state.layers;
  }

  set layers(layers: CameraLayers | undefined) {
    const except = (layers as { except?: readonly number[] })?.except;
    this.state.layers =
      layers === undefined ? layers : except ? Object.freeze({ except: copyLayers(except) }) : copyLayers(layers);
  }

  /** A `mask()` outside of which it shows nothing, in logical pixels from the center of its viewport. */
  get mask(): Mask | undefined {
    return this.state.mask;
  }

  set mask(mask: Mask | undefined) {
    this.state.mask = checkMask(mask, "A camera's mask");
  }

  /** @internal The size that a tick may count on, which does not depend on the window. */
  get area(): { width: number; height: number } {
    return this.viewport ?? this.target ?? this.set.display;
  }

  /** Follows a sprite or a body from now on, or nothing. A camera that has not stepped yet starts at its target. */
  follow(target: Sprite | Body | undefined, options: CameraFollowOptions = {}): void {
    const { state } = this;
    const { store } = this.set;
    if (target instanceof Sprite) store.slotOf(target, "A camera's target");
    else if (target) store.simulation.slotOf(target, "A camera's target");
    state.following = target && following(target, options);
    if (!state.hasStepped && this.locate(1)) {
      this.teleport(this.subject.x + state.following!.offsetX, this.subject.y + state.following!.offsetY);
    }
  }

  /** Moves it without drawing the way there. */
  teleport(x: number, y: number): void {
    finite(y, "A camera's y");
    this.x = x;
    this.y = y;
    this.state.blends = false;
  }

  /** Shakes the picture. `x` and `y` do not change. A weaker shake does not cut a stronger one short. */
  shake({ strength = 8, duration = 0.3 }: CameraShakeOptions = {}): void {
    const { state } = this;
    positive(duration, "A shake's duration");
    if (nonNegative(strength, "A shake's strength") * state.shakeDuration < state.shakeStrength * state.shakeLeft)
      return;
    state.shakeStrength = strength;
    state.shakeLeft = state.shakeDuration = duration;
  }

  /** From logical pixels, such as the pointer's. In `draw`, it goes by the picture, shake included. `out` may be `point`. */
  screenToWorld(point: Readonly<Vec2>, out: Vec2 = { x: 0, y: 0 }): Vec2 {
    const { x, y, zoom, angle } = this.shownPose();
    const dx = (point.x - this.centerX) / zoom;
    const dy = (point.y - this.centerY) / zoom;
    out.x = x + cos(angle) * dx - sin(angle) * dy;
    out.y = y + sin(angle) * dx + cos(angle) * dy;
    return out;
  }

  /** To logical pixels. In `draw`, it goes by the picture, shake included. `out` may be `point`. */
  worldToScreen(point: Readonly<Vec2>, out: Vec2 = { x: 0, y: 0 }): Vec2 {
    const { x, y, zoom, angle } = this.shownPose();
    const dx = (point.x - x) * zoom;
    const dy = (point.y - y) * zoom;
    out.x = this.centerX + cos(angle) * dx + sin(angle) * dy;
    out.y = this.centerY - sin(angle) * dx + cos(angle) * dy;
    return out;
  }

  /** Removes it from its world. */
  destroy(): void {
    this.set.remove(this);
  }

  /** @internal The middle of its viewport. */
  get centerX(): number {
    return (this.viewport?.x ?? 0) + this.area.width / 2;
  }

  /** @internal */
  get centerY(): number {
    return (this.viewport?.y ?? 0) + this.area.height / 2;
  }

  /** @internal */
  step(dt: number): void {
    const { state, subject } = this;
    if (this.locate(1)) {
      const { smoothing, halfWidth, halfHeight, offsetX, offsetY } = state.following!;
      const share = shareOfWay(smoothing, dt);
      state.x += share * beyond(subject.x + offsetX - state.x, halfWidth / state.zoom);
      state.y += share * beyond(subject.y + offsetY - state.y, halfHeight / state.zoom);
      // A target that has jumped is not drawn on its way, so neither is a camera that keeps up with it.
      if (!smoothing && this.hasTargetJumped()) state.blends = false;
    }
    this.confine(state, this.area);
    state.shakeLeft = Math.max(state.shakeLeft - dt, 0);
    state.hasStepped = true;
  }

  /** @internal Finds what it follows, if anything, as drawn `alpha` of the way through the tick. */
  locate(alpha: number): boolean {
    const target = this.state.following?.target;
    if (!target || target.isDestroyed) return false;
    const { wasm, address, f32 } = this.set.store;
    const pen = wasm.locate(address, target instanceof Sprite ? NONE : target.slot, target.slot, alpha) >> 2;
    this.subject.x = f32[pen + PenField.x];
    this.subject.y = f32[pen + PenField.y];
    return true;
  }

  /** @internal */
  noteDrawn(pose: PoseValues): void {
    this.drawn.copy(pose);
  }

  /** @internal Keeps a view of the given size within its bounds. */
  confine(
    pose: PoseValues,
    size: { width: number; height: number } = this.viewport ?? this.target ?? this.set.display.visible,
  ): void {
    const { bounds } = this;
    if (!bounds) return;
    const c = Math.abs(cos(pose.angle)) / (2 * pose.zoom);
    const s = Math.abs(sin(pose.angle)) / (2 * pose.zoom);
    pose.x = confine(pose.x, c * size.width + s * size.height, bounds.x, bounds.width);
    pose.y = confine(pose.y, s * size.width + c * size.height, bounds.y, bounds.height);
  }

  private hasTargetJumped(): boolean {
    const { state, previous, subject } = this;
    const { halfWidth, halfHeight, offsetX, offsetY } = state.following!;
    const { x, y } = subject;
    this.locate(0);
    const wasInView =
      Math.abs(subject.x + offsetX - previous.x) <= halfWidth / state.zoom + 1 &&
      Math.abs(subject.y + offsetY - previous.y) <= halfHeight / state.zoom + 1;
    return !wasInView && subject.x === x && subject.y === y;
  }

  private shownPose(): Pose {
    if (this.set.store.drawnAlpha !== undefined) return this.drawn;
    shown.copy(this.state);
    this.confine(shown);
    return shown;
  }
}

declareState(Camera, {
  name: "Camera",
  cosmetic: ["visible", "background", "lit", "effects", "target", "previous", "subject", "drawn"],
  fixed: ["set"],
});

const shown = /* @__PURE__ */ new Pose();

function copyLayers(layers: CameraLayers): readonly number[] {
  if (!Array.isArray(layers)) refuse("A camera's layers", "an array of numbers, or { except } with one", layers);
  return Object.freeze(layers.map((layer) => finite(layer, "Each of a camera's layers")));
}

function copyRect({ x, y, width, height }: Rect, name: string): Readonly<Rect> {
  return Object.freeze({
    x: finite(x, `${name}.x`),
    y: finite(y, `${name}.y`),
    width: positive(width, `${name}.width`),
    height: positive(height, `${name}.height`),
  });
}
