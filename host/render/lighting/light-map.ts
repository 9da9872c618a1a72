import type { Core } from "../../core/core.js";
import { Blend } from "../../core/generated/sprites.js";
import { setBlending } from "../gl/blending.js";
import type { Device } from "../gl/device.js";
import { Program, Unit } from "../gl/program.js";
import { RecordTexture } from "../gl/records.js";
import { lightFragmentSource, lightVertexSource } from "./glsl.js";
import type { LitPass } from "./lit-pass.js";

/** The most texels along a side. WebGL2 guarantees the size. */
export const MAX_SIDE = 2048;
/** It grows in steps of this, so that a turning camera does not make it anew in each frame. */
const GROWTH = 64;

/**
 * The light that reaches each place in one camera's view, drawn in one call. The cameras take turns with it.
 * For normal maps two more layers hold that light weighted by where it comes from, along x and along y.
 */
export class LightMap {
  width = 0;
  height = 0;
  private layers = 0;
  private texture: WebGLTexture | null = null;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly format: GLenum;
  private readonly lights: RecordTexture;
  private readonly rays: RecordTexture;
  /** By the number of layers. */
  private readonly programs = new Map<number, Program>();

  constructor(private readonly device: Device) {
    const { gl, maxSize } = device;
    const hasFloats = gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
    this.format = hasFloats ? gl.RGBA16F : gl.RGBA8;
    this.framebuffer = gl.createFramebuffer();
    this.lights = new RecordTexture(gl, Unit.Lights, maxSize);
    this.rays = new RecordTexture(gl, Unit.Shadows, maxSize);
  }

  /** `lights` and `rays` are the addresses of lists. */
  draw({ area, texel, isPixelArt }: LitPass, core: Core, lights: number, rays: number, hasNormals: boolean): void {
    const { gl, textures, indices, stats } = this.device;
    const width = Math.round(area.width / texel);
    const height = Math.round(area.height / texel);
    const layers = hasNormals ? 3 : 1;
    // So that the device binds its next target afresh.
    textures.setTarget(undefined);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (width > this.width || height > this.height || layers > this.layers)
      this.grow(width, height, layers, isPixelArt);
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT);

    const count = core.lengthOf(lights);
    if (count > 0) {
      stats.uploadBytes += this.lights.upload(core, lights) + this.rays.upload(core, rays);
      stats.drawCalls++;
      gl.uniform4f(this.useProgram().locate("sp_area"), area.x, area.y, area.width, area.height);
      setBlending(gl, Blend.Additive);
      indices.reserve(count);
      indices.draw(0, count);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  destroy(): void {
    const { gl } = this.device;
    for (const part of [this.lights, this.rays, ...this.programs.values()]) part.destroy();
    gl.deleteTexture(this.texture);
    gl.deleteFramebuffer(this.framebuffer);
  }

  private useProgram(): Program {
    const { gl } = this.device;
    const { programs, layers } = this;
    if (!programs.has(layers)) programs.set(layers, new Program(gl, lightVertexSource(), lightFragmentSource(layers)));
    const program = programs.get(layers)!;
    gl.useProgram(program.handle);
    program.assignUnits("sp_lights", Unit.Lights);
    program.assignUnits("sp_rays", Unit.Shadows);
    return program;
  }

  private grow(width: number, height: number, layers: number, isPixelArt: boolean): void {
    const { gl } = this.device;
    this.width = Math.max(this.width, Math.ceil(width / GROWTH) * GROWTH);
    this.height = Math.max(this.height, Math.ceil(height / GROWTH) * GROWTH);
    this.layers = Math.max(this.layers, layers);
    gl.deleteTexture(this.texture);
    gl.activeTexture(gl.TEXTURE0 + Unit.LightMap);
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, (this.texture = gl.createTexture()));
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, this.format, this.width, this.height, this.layers);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D_ARRAY, filter, isPixelArt ? gl.NEAREST : gl.LINEAR);
    }
    const attachments = Array.from({ length: this.layers }, (_, layer) => gl.COLOR_ATTACHMENT0 + layer);
    attachments.forEach((attachment, layer) =>
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, this.texture, 0, layer),
    );
    gl.drawBuffers(attachments);
  }
}
