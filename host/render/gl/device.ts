import { BatchField, Blend, BLEND_BITS, DrawField, Fill, MAX_UNITS, Trait } from "../../core/generated/sprites.js";
import type { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { Pass } from "../pass.js";
import type { FragmentShader } from "../shader.js";
import type { Stage } from "../stage.js";
import type { RenderStats } from "../stats.js";
import { setBlending } from "./blending.js";
import { Variant } from "./glsl.js";
import { type ProgramPart, Unit } from "./program.js";
import { Programs } from "./programs.js";
import { QuadIndices, RecordTexture } from "./records.js";
import { Sampling, Textures } from "./textures.js";

/** What an optional feature keeps on the GPU. */
type Attachment = new (device: Device) => { destroy(): void };

/** Draws recorded frames. It holds everything that lives on the GPU, so a lost context just needs a new one. */
export class Device {
  readonly maxSize: number;
  readonly textures: Textures;
  readonly indices: QuadIndices;
  private readonly quads: RecordTexture;
  private readonly regions: RecordTexture;
  private readonly programs: Programs;
  private readonly attachments = new Map<Attachment, { destroy(): void }>();
  /** Those of the present draw, in the order in which their GLSL runs. */
  private readonly parts: (ProgramPart | undefined)[] = [];
  private readonly axes = new Float32Array(4);
  private readonly origin = new Float32Array(4);
  private readonly sheets = new Float32Array(3 * MAX_UNITS);

  constructor(
    readonly gl: WebGL2RenderingContext,
    isPixelArt: boolean,
    readonly stats: RenderStats,
  ) {
    const maxSize = (this.maxSize = gl.getParameter(gl.MAX_TEXTURE_SIZE));
    this.textures = new Textures(gl, maxSize, isPixelArt, stats);
    this.quads = new RecordTexture(gl, Unit.Quads, maxSize);
    this.regions = new RecordTexture(gl, Unit.Regions, maxSize);
    this.programs = new Programs(gl);
    this.indices = new QuadIndices(gl);
    // Direct3D and Metal take flat varyings from a triangle's first vertex, and are slow at pretending otherwise.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
  }

  draw(stage: Stage, letterbox: number): void {
    const { gl, stats, textures } = this;
    const { batch, passes, size } = stage;
    const { core } = batch;
    this.programs.trim();
    stats.uploadBytes =
      this.quads.upload(core, batch.field(BatchField.quads)) +
      this.regions.upload(core, batch.field(BatchField.regions));
    this.indices.reserve(batch.count(BatchField.quads));

    textures.setTarget(undefined);
    const first = passes[0];
    if (first.target || first.right - first.left < size.width || first.bottom - first.top < size.height) {
      gl.scissor(0, 0, size.width, size.height);
      this.clear(letterbox);
    }
    const draws = core.itemsOf(batch.field(BatchField.draws));
    for (let index = 0, draw = 0; index < stage.passCount; index++) {
      const pass = passes[index];
      if (pass.clear === undefined && pass.endOfDraws === draw) continue;
      pass.lighting?.render(this);
      this.begin(pass, pass.target ?? size);
      for (; draw < pass.endOfDraws; draw++) this.drawQuads(batch, pass, draws + draw * DrawField.STRIDE);
    }
    textures.setTarget(undefined);
    stats.textures = textures.count;
  }

  /** This device's instance of a class, which is made on first use and ends with the context. */
  attachment<Type extends Attachment>(type: Type): InstanceType<Type> {
    if (!this.attachments.has(type)) this.attachments.set(type, new type(this));
    return this.attachments.get(type) as InstanceType<Type>;
  }

  destroy(): void {
    const { programs, indices, regions, quads, textures, attachments } = this;
    for (const part of [...attachments.values(), programs, indices, regions, quads, textures]) part.destroy();
  }

  private clear(color: number): void {
    const alpha = (color >>> 24) / 255;
    const scale = alpha / 255;
    this.gl.clearColor(((color >> 16) & 255) * scale, ((color >> 8) & 255) * scale, (color & 255) * scale, alpha);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  private begin(pass: Pass, { width, height }: { width: number; height: number }): void {
    const { gl, axes, origin } = this;
    // The canvas counts rows from the bottom. A texture is drawn the other way up, so that it reads like any image.
    const flip = pass.target ? 1 : -1;
    this.textures.setTarget(pass.target);
    gl.viewport(0, 0, width, height);
    gl.scissor(
      pass.left,
      pass.target ? pass.top : height - pass.bottom,
      pass.right - pass.left,
      pass.bottom - pass.top,
    );
    if (pass.clear !== undefined) this.clear(pass.clear);

    const cos = 2 * Math.cos(pass.angle) * pass.scale;
    const sin = 2 * Math.sin(pass.angle) * pass.scale;
    axes[0] = cos / width;
    axes[1] = (-sin * flip) / height;
    axes[2] = sin / width;
    axes[3] = (cos * flip) / height;
    origin[0] = pass.originX;
    origin[1] = pass.originY;
    origin[2] = (2 * pass.deviceX) / width - 1;
    origin[3] = ((2 * pass.deviceY) / height - 1) * flip;
  }

  private drawQuads(batch: QuadBatch, { lighting }: Pass, draw: number): void {
    const { gl, sheets, parts } = this;
    const { i32 } = batch.core;
    const material = i32[draw + DrawField.material];
    const blend: Blend = material & ((1 << BLEND_BITS) - 1);
    const needs = i32[draw + DrawField.needs];
    const count = i32[draw + DrawField.textureCount];
    const units = Math.min(count <= 1 ? 1 : count <= 4 ? 4 : count <= 8 ? 8 : MAX_UNITS, lighting?.units ?? MAX_UNITS);
    let variant = units;
    if (needs & ~(Trait.Flashes | (1 << Fill.Image))) variant |= Variant.Fills;
    if (needs & Trait.Flashes || blend === Blend.Darken) variant |= Variant.Looks;
    for (let unit = 0; unit < units; unit++) {
      const texture = textureOf(batch, draw, unit);
      const sampling = this.textures.bind(unit, texture, (i32[draw + DrawField.shrunkUnits] & (1 << unit)) !== 0);
      if (sampling === Sampling.Mipmapped) variant |= Variant.Mipmaps;
      sheets[3 * unit] = 1 / (texture?.width ?? 1);
      sheets[3 * unit + 1] = 1 / (texture?.height ?? 1);
      sheets[3 * unit + 2] = sampling;
    }

    const shader = partOf(batch, material >> BLEND_BITS) as FragmentShader | undefined;
    parts[0] = needs & (1 << Fill.Mesh) ? (batch.meshes as ProgramPart) : undefined;
    parts[1] = shader;
    // The other modes change what is under them, which has had its light already.
    parts[2] = blend === Blend.Normal ? lighting : undefined;
    parts[3] = partOf(batch, i32[draw + DrawField.mask]);
    for (let index = 0; index < parts.length; index++) variant |= parts[index]?.variant ?? 0;
    const program = this.programs.use(variant, parts, shader);
    for (let index = 0; index < parts.length; index++) parts[index]?.prepare(this, program, draw);

    gl.uniform3fv(program.locate("sp_sheets"), sheets, 0, 3 * units);
    gl.uniform4fv(program.locate("sp_axes"), this.axes);
    gl.uniform4fv(program.locate("sp_origin"), this.origin);
    if (variant & Variant.Looks) gl.uniform1f(program.locate("sp_paper"), blend === Blend.Darken ? 1 : 0);
    setBlending(gl, blend);
    this.indices.draw(i32[draw + DrawField.first], i32[draw + DrawField.count]);
  }
}

/** The texture that the `Draw` at a word index has in a unit. */
export function textureOf(batch: QuadBatch, draw: number, unit: number): Texture | undefined {
  const { i32 } = batch.core;
  return unit < i32[draw + DrawField.textureCount]
    ? batch.textures.items[i32[draw + DrawField.textures + unit]]
    : undefined;
}

function partOf(batch: QuadBatch, number: number): ProgramPart | undefined {
  return number ? (batch.parts.items[number - 1] as ProgramPart) : undefined;
}
