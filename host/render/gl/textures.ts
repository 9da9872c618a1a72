import { SprocketError } from "../../common/errors.js";
import { MAX_UNITS } from "../../core/generated/sprites.js";
import type { Texture } from "../../resources/images/texture.js";
import type { RenderStats } from "../stats.js";

/** The render targets that hold a picture now. */
export const drawnTextures = /* @__PURE__ */ new WeakSet<Texture>();

interface Entry {
  handle: WebGLTexture;
  version: number;
  unwatch: () => void;
}

/** Makes a texture and leaves it bound to the active unit. */
export function createTexture(gl: WebGL2RenderingContext, filter: GLenum): WebGLTexture {
  const handle = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, handle);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return handle;
}

/** The GPU's copies of textures. Each is uploaded when it is first drawn, and again when it has changed. */
export class Textures {
  private readonly entries = new Map<Texture, Entry>();
  /** Stands in for a texture that is released, or is being drawn into. */
  private readonly blank: WebGLTexture;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly bound: (WebGLTexture | undefined)[] = Array(MAX_UNITS).fill(undefined);
  private target: Texture | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly maxSize: number,
    private readonly isPixelArt: boolean,
    private readonly stats: RenderStats,
  ) {
    this.framebuffer = gl.createFramebuffer();
    this.blank = createTexture(gl, gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  }

  get count(): number {
    return this.entries.size;
  }

  bind(unit: number, texture: Texture | undefined): void {
    const isReadable = texture && !texture.isDisposed && texture !== this.target;
    this.bindHandle(unit, isReadable ? this.handleOf(texture, unit) : this.blank);
  }

  /** Draws into a texture from now on, or into the canvas. */
  setTarget(texture: Texture | undefined): void {
    if (texture === this.target) return;
    const { gl } = this;
    this.target = texture;
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture ? this.framebuffer : null);
    if (!texture) return;
    const handle = this.handleOf(texture, 0);
    // WebGL refuses to draw while the target is bound for reading.
    for (let unit = 0; unit < MAX_UNITS; unit++) if (this.bound[unit] === handle) this.bindHandle(unit, this.blank);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    drawnTextures.add(texture);
  }

  destroy(): void {
    for (const texture of this.entries.keys()) this.release(texture);
    this.gl.deleteTexture(this.blank);
    this.gl.deleteFramebuffer(this.framebuffer);
  }

  private bindHandle(unit: number, handle: WebGLTexture): void {
    if (this.bound[unit] === handle) return;
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, (this.bound[unit] = handle));
  }

  private handleOf(texture: Texture, unit: number): WebGLTexture {
    const entry = this.entries.get(texture);
    return entry?.version === texture.version ? entry.handle : this.upload(texture, unit);
  }

  private upload(texture: Texture, unit: number): WebGLTexture {
    const { gl, maxSize } = this;
    const { name, width, height, source, version, filter = this.isPixelArt ? "nearest" : "linear" } = texture;
    if (width > maxSize || height > maxSize) {
      const message = `"${name}" is ${width} x ${height} pixels, but this device's textures can be at most ${maxSize} x ${maxSize}.`;
      throw new SprocketError("LIMIT_EXCEEDED", `${message} Split it or scale it down.`);
    }
    gl.activeTexture(gl.TEXTURE0 + unit);
    const entry = this.entries.get(texture) ?? {
      handle: createTexture(gl, filter === "nearest" ? gl.NEAREST : gl.LINEAR),
      version,
      unwatch: texture.watch(() => texture.isDisposed && this.release(texture)),
    };
    this.entries.set(texture, entry);
    entry.version = version;
    gl.bindTexture(gl.TEXTURE_2D, (this.bound[unit] = entry.handle));
    if (source) {
      gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, texture.premultiplied);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      this.stats.textureUploads++;
    } else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    return entry.handle;
  }

  private release(texture: Texture): void {
    const { handle, unwatch } = this.entries.get(texture)!;
    unwatch();
    this.gl.deleteTexture(handle);
    this.entries.delete(texture);
    drawnTextures.delete(texture);
  }
}
