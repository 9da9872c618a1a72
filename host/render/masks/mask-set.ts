import { SprocketError } from "../../common/errors.js";
import { PenField, ViewField } from "../../core/generated/sprites.js";
import type { Image } from "../../resources/images/image.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { Device } from "../gl/device.js";
import { type Glsl, Variant } from "../gl/glsl.js";
import { type Program, type ProgramPart, Unit } from "../gl/program.js";
import type { PlacedMask } from "./mask.js";
import { Silhouettes } from "./silhouettes.js";

const MAX_MASKS = 4;
/** The numbers of one mask's frame: where its x and y axes point, and its origin. */
const FRAME = 6;

/** One batch's sets. The first `count` are those of `frame`. */
interface Pool {
  sets: MaskSet[];
  count: number;
  frame: number;
}

const pools = /* @__PURE__ */ new WeakMap<QuadBatch, Pool>();
/** For each mask, three vectors: how its texture's coordinates change with x and y; its origin in the world and in the texture; its limits. */
const uniforms = /* @__PURE__ */ new Float32Array(12 * MAX_MASKS);
const inversions = /* @__PURE__ */ new Float32Array(MAX_MASKS);

/** The masks that some quads are drawn through, where they stand in this frame. The quads' shader reads their alpha. */
export class MaskSet implements ProgramPart {
  private readonly masks: PlacedMask[] = [];
  private readonly frames = new Float32Array(FRAME * MAX_MASKS);
  private count = 0;
  private pixelScale = 1;

  private constructor(
    private readonly batch: QuadBatch,
    private readonly pool: Pool,
  ) {}

  /** An empty set, to `add` to and then `end`. */
  static begin(batch: QuadBatch): MaskSet {
    if (!pools.has(batch)) pools.set(batch, { sets: [], count: 0, frame: -1 });
    const pool = pools.get(batch)!;
    if (pool.frame !== batch.frame) pool.count = 0;
    pool.frame = batch.frame;
    const set = (pool.sets[pool.count] ??= new MaskSet(batch, pool));
    set.count = 0;
    set.pixelScale = batch.core.f32[batch.view + ViewField.pixelScale];
    return set;
  }

  get variant(): number {
    return this.count * Variant.Masks;
  }

  /** `pen` is the word index of a pen in the frame of the mask's owner. */
  add(mask: PlacedMask, pen: number): void {
    if (this.count === MAX_MASKS) {
      throw new SprocketError("LIMIT_EXCEEDED", `A sprite and its ancestors may have ${MAX_MASKS} masks in all.`);
    }
    const { wasm, core } = this.batch;
    const { x, y, angle, scale } = mask.values;
    wasm.movePen(pen << 2, x, y, angle, scale, scale);
    const at = FRAME * this.count;
    for (let axis = 0; axis < 4; axis++) this.frames[at + axis] = core.f32[pen + PenField.ax + axis];
    this.frames[at + 4] = core.f32[pen + PenField.x];
    this.frames[at + 5] = core.f32[pen + PenField.y];
    this.masks[this.count++] = mask;
  }

  /** Gives the pen this set or, if the one before is the same, that one: so a family stays in one draw call. */
  end(): void {
    const { pool } = this;
    this.batch.setMasks(
      pool.count > 0 && this.equals(pool.sets[pool.count - 1]) ? pool.sets[pool.count - 1] : pool.sets[pool.count++],
    );
  }

  glsl(): Glsl {
    const each = (line: (index: number) => string): string =>
      Array.from({ length: this.count }, (_, index) => line(index)).join("\n");
    return {
      shared: `uniform vec4 sp_maskPlaces[${3 * this.count}];\nVARYING vec2 sp_maskPoints[${this.count}];`,
      vertex: each((index) => {
        const origin = `sp_maskPlaces[${3 * index + 1}]`;
        return `sp_maskPoints[${index}] = mat2(sp_maskPlaces[${3 * index}]) * (position + (sp_origin.xy - ${origin}.xy)) + ${origin}.zw;`;
      }),
      functions: `uniform sampler2D sp_masks[${this.count}];
uniform vec4 sp_inversions;
float sp_maskAt(sampler2D image, vec2 point, vec4 box) {
  vec2 inset = .5 / vec2(textureSize(image, 0));
  return point == clamp(point, box.xy, box.zw) ? textureLod(image, clamp(point, box.xy + inset, box.zw - inset), 0.).a : 0.;
}`,
      fragment: `float sp_shown = 1.;
${each((index) => `sp_shown *= abs(sp_inversions[${index}] - sp_maskAt(sp_masks[${index}], sp_maskPoints[${index}], sp_maskPlaces[${3 * index + 2}]));`)}
sp_result *= sp_shown;
sp_cover *= sp_shown;`,
    };
  }

  prepare(device: Device, program: Program): void {
    const { frames } = this;
    for (let index = 0; index < this.count; index++) {
      const { image, shape, inverted } = this.masks[index];
      const at = FRAME * index;
      const stretch = Math.max(frames[at] ** 2 + frames[at + 1] ** 2, frames[at + 2] ** 2 + frames[at + 3] ** 2);
      const picture =
        image ?? device.attachment(Silhouettes).of(shape!, Math.sqrt(stretch) * this.pixelScale, this.batch.frame);
      device.textures.bind(Unit.Masks + index, picture.texture);
      this.describe(index, picture);
      inversions[index] = +inverted;
    }
    program.assignUnits("sp_masks", Unit.Masks, this.count);
    device.gl.uniform4fv(program.locate("sp_maskPlaces"), uniforms, 0, 12 * this.count);
    device.gl.uniform4fv(program.locate("sp_inversions"), inversions);
  }

  /** Writes a mask's three vectors. One with no area gets a place outside its limits. */
  private describe(index: number, { texture, region, trim, pivot, width, height, scale, rotated }: Image): void {
    const { frames } = this;
    const from = FRAME * index;
    const area = frames[from] * frames[from + 3] - frames[from + 1] * frames[from + 2];
    const inverse = area ? scale / area : 0;
    const left = (pivot.x * width - trim.x) * scale;
    const top = (pivot.y * height - trim.y) * scale;
    const at = 12 * index;
    for (let axis = 0; axis < 2; axis++) {
      // Texels across and down the upright image, for a unit along one of the world's axes.
      const across = (axis ? -frames[from + 2] : frames[from + 3]) * inverse;
      const down = (axis ? frames[from] : -frames[from + 1]) * inverse;
      uniforms[at + 2 * axis] = (rotated ? -down : across) / texture.width;
      uniforms[at + 2 * axis + 1] = (rotated ? across : down) / texture.height;
      uniforms[at + 4 + axis] = frames[from + 4 + axis];
    }
    uniforms[at + 6] = area ? (region.x + (rotated ? region.width - top : left)) / texture.width : -1;
    uniforms[at + 7] = (region.y + (rotated ? left : top)) / texture.height;
    uniforms[at + 8] = region.x / texture.width;
    uniforms[at + 9] = region.y / texture.height;
    uniforms[at + 10] = (region.x + region.width) / texture.width;
    uniforms[at + 11] = (region.y + region.height) / texture.height;
  }

  private equals(other: MaskSet): boolean {
    if (other.count !== this.count || other.pixelScale !== this.pixelScale) return false;
    for (let index = 0; index < this.count; index++) if (other.masks[index] !== this.masks[index]) return false;
    for (let at = 0; at < FRAME * this.count; at++) if (other.frames[at] !== this.frames[at]) return false;
    return true;
  }
}
