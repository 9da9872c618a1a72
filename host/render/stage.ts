import { SprocketError } from "../common/errors.js";
import { BatchField, MAX_REGIONS, MAX_UNITS, ViewField } from "../core/generated/sprites.js";
import type { Texture } from "../resources/images/texture.js";
import type { QuadBatch } from "../world/sprites/batch.js";
import { Pass } from "./pass.js";

/** Records a frame as passes over the batch. Nothing reaches the GPU until it is complete. */
export class Stage {
  /** The first `passCount` are this frame's. */
  readonly passes: Pass[] = [];
  passCount = 0;
  /** The first pass of the picture that is being drawn: the frame's, a camera's or a render target's. */
  pictureStart = 0;
  /** Textures for effects to work in. The first `spareCount` are taken in this frame. */
  readonly spares: Texture[] = [];
  spareCount = 0;

  private readonly stack: Pass[] = [new Pass()];
  private depth = -1;

  constructor(
    readonly batch: QuadBatch,
    readonly isPixelArt: boolean,
    /** The canvas's, in device pixels. */
    public size: { width: number; height: number },
  ) {}

  get current(): Pass {
    if (this.depth < 0) throw new SprocketError("INVALID_STATE", "The screen can be drawn on only in a scene's draw.");
    return this.stack[this.depth];
  }

  /** Starts a frame in the state of `root`. `apply` must follow. */
  begin(root: Pass): void {
    this.batch.clear();
    this.batch.resetPen();
    this.passCount = this.pictureStart = this.spareCount = this.depth = 0;
    this.current.copy(root);
  }

  /** Returns a copy of the present state, to change and `apply`. */
  push(): Pass {
    const { current } = this;
    return (this.stack[++this.depth] ??= new Pass()).copy(current);
  }

  pop(): void {
    if (this.depth < 1) throw new SprocketError("INVALID_STATE", "popClip was called more often than pushClip.");
    this.depth--;
    this.apply();
  }

  /** Starts a pass in the present state, by filling its clip with `clear` if that is given. */
  apply(clear?: number): Pass {
    const { batch, current } = this;
    const pass = (this.passes[this.passCount++] ??= new Pass()).copy(current);
    pass.firstQuad = batch.count(BatchField.quads);
    pass.firstRegion = batch.count(BatchField.regions);
    pass.clear = clear;

    const cos = Math.cos(pass.angle) / pass.scale;
    const sin = Math.sin(pass.angle) / pass.scale;
    const dx = (pass.left + pass.right) / 2 - pass.deviceX;
    const dy = (pass.top + pass.bottom) / 2 - pass.deviceY;
    const x = pass.originX + cos * dx - sin * dy;
    const y = pass.originY + sin * dx + cos * dy;
    const halfWidth = (pass.right - pass.left) / 2;
    const halfHeight = (pass.bottom - pass.top) / 2;
    const reachX = Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight;
    const reachY = Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight;

    const { view } = batch;
    const { f32, i32 } = batch.core;
    f32[view + ViewField.left] = x - reachX;
    f32[view + ViewField.top] = y - reachY;
    f32[view + ViewField.right] = x + reachX;
    f32[view + ViewField.bottom] = y + reachY;
    f32[view + ViewField.scrollX] = pass.scrollX;
    f32[view + ViewField.scrollY] = pass.scrollY;
    f32[view + ViewField.pixelScale] = pass.scale;
    f32[view + ViewField.alpha] = pass.alpha;
    i32[view + ViewField.snaps] = this.isPixelArt && pass.angle === 0 ? 1 : 0;
    return pass;
  }

  /** Splits the passes into draw calls. */
  end(): void {
    const { batch, passes, passCount } = this;
    this.depth = -1;
    if (batch.count(BatchField.regions) > MAX_REGIONS) {
      throw new SprocketError("LIMIT_EXCEEDED", `A frame may have ${MAX_REGIONS} shapes, glyphs and different looks.`);
    }
    for (let index = 0; index < passCount; index++) {
      const pass = passes[index];
      const next = index + 1 < passCount ? passes[index + 1] : undefined;
      const endQuad = next?.firstQuad ?? batch.count(BatchField.quads);
      const endRegion = next?.firstRegion ?? batch.count(BatchField.regions);
      const units = pass.lighting?.units ?? MAX_UNITS;
      batch.wasm.splitIntoDraws(batch.address, pass.firstQuad, endQuad, pass.firstRegion, endRegion, units);
      pass.endOfDraws = batch.count(BatchField.draws);
    }
    while (this.spares.length > this.spareCount) this.spares.pop()!.dispose();
  }
}
