import { positive } from "../common/check.js";
import { Image } from "../resources/images/image.js";
import { Texture, type TextureFilter } from "../resources/images/texture.js";
import { checkImage } from "../world/sprites/frames.js";
import { drawnTextures } from "./gl/textures.js";
import type { Stage } from "./stage.js";

/** What `renderTarget` takes. */
export interface RenderTargetOptions {
  /** In logical pixels. */
  width: number;
  /** In logical pixels. */
  height: number;
  /** Texture pixels to a logical pixel; 1 by default. */
  scale?: number;
  /** By default, the renderer's. */
  filter?: TextureFilter;
}

/** An image that the game draws into, with `screen.drawTo` or a camera's `target`. It lives on the GPU only. */
export class RenderTarget extends Image {
  /** True until it is drawn into, and again after the GPU has lost its context. */
  get isBlank(): boolean {
    return !drawnTextures.has(this.texture);
  }

  /** Frees its GPU memory. Destroying the game does so too. */
  destroy(): void {
    this.texture.dispose();
  }

  /** @internal Pushes a pass that draws into it. */
  enter(stage: Stage): void {
    const { texture, scale } = checkImage(this);
    stage.push().setTarget(texture, texture.width, texture.height, scale);
  }
}

/** A transparent image to draw into. */
export function renderTarget({ width, height, scale = 1, filter }: RenderTargetOptions): RenderTarget {
  const pixels = {
    width: Math.ceil(positive(width, "A render target's width") * positive(scale, "A render target's scale")),
    height: Math.ceil(positive(height, "A render target's height") * scale),
    source: null,
  };
  return new RenderTarget("render target", new Texture("render target", pixels, { filter }), { scale });
}
