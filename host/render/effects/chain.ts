import { TRANSPARENT, WHITE } from "../../common/color.js";
import { Blend, PenField } from "../../core/generated/sprites.js";
import { Texture, type TextureFilter } from "../../resources/images/texture.js";
import type { Shader } from "../../world/sprites/shader.js";
import type { Pass } from "../pass.js";
import type { Stage } from "../stage.js";

/** A step of a chain. */
export interface Effect {
  /** Draws `chain.source` anew, after calling `chain.advance`. */
  applyTo(chain: Chain): void;
}

/**
 * Sends the picture so far through a series of effects. Nothing has reached the GPU yet, so its passes are simply
 * pointed at a spare texture, which the last effect then draws to where they would have gone.
 */
export class Chain {
  stage!: Stage;
  /** What the present effect is to read. */
  source!: Texture;
  /** The picture's first pass. Its clip is the part of `source` that holds the picture. */
  first!: Pass;

  private target: Texture | undefined;
  private next: Texture | undefined;
  private clear: number | undefined;
  private isLast = false;

  run(stage: Stage, effects: readonly Effect[]): void {
    const { passes } = (this.stage = stage);
    const target = (this.target = stage.current.target);
    const first = (this.first = passes[stage.pictureStart]);
    const { width, height } = target ?? stage.size;
    this.source = this.spare(width, height);
    let other = effects.length > 1 ? this.spare(width, height) : this.source;
    for (let index = stage.pictureStart; index < stage.passCount; index++) {
      if (passes[index].target === target) passes[index].target = this.source;
    }
    // What the picture cleared must still be cleared where it ends up.
    this.clear = first.clear === undefined ? undefined : TRANSPARENT;
    first.clear ??= TRANSPARENT;

    stage.push();
    for (let index = 0; index < effects.length; index++) {
      this.isLast = index === effects.length - 1;
      this.next = other;
      effects[index].applyTo(this);
      other = this.source;
      this.source = this.next;
    }
    stage.pop();
    this.stage = this.source = this.first = this.target = this.next = undefined as never;
  }

  /** A texture to work in for the rest of this frame. */
  spare(width: number, height: number, filter?: TextureFilter): Texture {
    const { stage } = this;
    const index = stage.spareCount++;
    const spare: Texture | undefined = stage.spares[index];
    if (spare?.width === width && spare.height === height && spare.filter === filter) return spare;
    spare?.dispose();
    return (stage.spares[index] = new Texture("effect", { width, height, source: null }, { filter }));
  }

  /** Draws the present effect's result from now on. */
  advance(): void {
    const { stage, isLast } = this;
    stage.current.copy(this.first).setPlane(0, 0, 1).target = isLast ? this.target : this.next;
    // A later chain starts from this one's result.
    if (isLast) stage.pictureStart = stage.passCount;
    stage.apply(isLast ? this.clear : TRANSPARENT);
    stage.batch.resetPen();
  }

  /** Draws on all of a spare texture from now on. */
  enter(texture: Texture): void {
    this.stage.current.setTarget(texture, texture.width, texture.height, 1);
    this.stage.apply(TRANSPARENT);
    this.stage.batch.resetPen();
  }

  /**
   * Stretches the picture in `source`, or all of any other texture, over the clip. The shader's params are device pixels
   * to a logical one, then `x` and `y`.
   */
  draw(texture: Texture, shader?: Shader, x = 0, y = 0, blend = Blend.Normal): void {
    const { batch, current } = this.stage;
    const { first } = this;
    const { f32 } = batch.core;
    f32[batch.pen + PenField.params] = first.targetScale;
    f32[batch.pen + PenField.params + 1] = x;
    f32[batch.pen + PenField.params + 2] = y;
    batch.setBlend(blend);
    if (shader) batch.setShader(shader);
    const isPicture = texture === this.source;
    const u = isPicture ? first.left : 0;
    const v = isPicture ? first.top : 0;
    const uWidth = isPicture ? first.right - u : texture.width;
    const vHeight = isPicture ? first.bottom - v : texture.height;
    const { left, top, right, bottom } = current;
    batch.image(texture, u, v, uWidth, vHeight, left, top, right - left, bottom - top, WHITE);
    batch.resetPen();
  }
}

const chain = /* @__PURE__ */ new Chain();

export function applyEffects(stage: Stage, effects: readonly Effect[]): void {
  chain.run(stage, effects);
}
