import type { Texture } from "../resources/images/texture.js";
import type { Device } from "./gl/device.js";
import type { ProgramPart } from "./gl/program.js";

/** What lights the quads of one pass. */
export interface PassLighting extends ProgramPart {
  /** How many textures it leaves to each draw call. */
  readonly units: number;
  /** Draws what the pass will read. It may change the target, the clip and the blending. */
  render(device: Device): void;
}

/** A run of quads with one target, clip and transform. Device pixels count from the top left. */
export class Pass {
  /** The canvas if undefined. */
  target: Texture | undefined;
  /** The target's pixels to a logical one. */
  targetScale = 1;
  /** The clip, in device pixels. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  /** The point `originX, originY` is drawn at `deviceX, deviceY`. */
  originX = 0;
  originY = 0;
  deviceX = 0;
  deviceY = 0;
  /** Device pixels to a unit, and how far the picture is turned back. */
  scale = 1;
  angle = 0;

  /** For parallax and interpolation: see the wasm `View`. */
  scrollX = 0;
  scrollY = 0;
  alpha = 1;

  /** Not copied: what the clip is filled with first, as 0xAARRGGBB, its lighting, and the pass's share of the batch. */
  clear: number | undefined;
  lighting: PassLighting | undefined;
  firstQuad = 0;
  firstRegion = 0;
  endOfDraws = 0;

  copy(other: Pass): this {
    this.target = other.target;
    this.targetScale = other.targetScale;
    this.left = other.left;
    this.top = other.top;
    this.right = other.right;
    this.bottom = other.bottom;
    this.originX = other.originX;
    this.originY = other.originY;
    this.deviceX = other.deviceX;
    this.deviceY = other.deviceY;
    this.scale = other.scale;
    this.angle = other.angle;
    this.scrollX = other.scrollX;
    this.scrollY = other.scrollY;
    this.alpha = other.alpha;
    this.clear = this.lighting = undefined;
    return this;
  }

  /** Draws upright, with the point 0, 0 at a device pixel. */
  setPlane(deviceX: number, deviceY: number, scale: number): this {
    this.originX = this.originY = this.angle = this.scrollX = this.scrollY = 0;
    this.deviceX = deviceX;
    this.deviceY = deviceY;
    this.scale = scale;
    return this;
  }

  /** Aims at the whole of a texture, or of the canvas. */
  setTarget(target: Texture | undefined, width: number, height: number, scale: number): this {
    this.target = target;
    this.targetScale = scale;
    this.left = this.top = 0;
    this.right = width;
    this.bottom = height;
    return this.setPlane(0, 0, scale);
  }

  /** Narrows the clip to a rectangle in this pass's units, or to the box around it if the pass is turned. */
  clip(x: number, y: number, width: number, height: number): this {
    const cos = Math.cos(this.angle) * this.scale;
    const sin = Math.sin(this.angle) * this.scale;
    const dx = x + width / 2 - this.originX;
    const dy = y + height / 2 - this.originY;
    const centerX = this.deviceX + cos * dx + sin * dy;
    const centerY = this.deviceY - sin * dx + cos * dy;
    const reachX = (Math.abs(cos) * width + Math.abs(sin) * height) / 2;
    const reachY = (Math.abs(sin) * width + Math.abs(cos) * height) / 2;
    this.left = Math.min(Math.max(this.left, Math.round(centerX - reachX)), this.right);
    this.top = Math.min(Math.max(this.top, Math.round(centerY - reachY)), this.bottom);
    this.right = Math.max(Math.min(this.right, Math.round(centerX + reachX)), this.left);
    this.bottom = Math.max(Math.min(this.bottom, Math.round(centerY + reachY)), this.top);
    return this;
  }
}
