import { SprocketError } from "../../common/errors.js";
import type { RawPixels, Texture, TextureFilter } from "../../resources/images/texture.js";
import type { RenderStats } from "../stats.js";

/** The render targets that hold a picture now. */
export const drawnTextures = /* @__PURE__ */ new WeakSet<Texture>();

/** How a texture is read. A shader gets these as numbers. */
export const enum Sampling {
  Nearest = -1,
  Smooth,
  Mipmapped,
}

interface Entry {
  handle: WebGLTexture;
  version: number;
  filter: TextureFilter;
  /** Whether its mipmaps show its present pixels. */
  hasMipmaps: boolean;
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
  private readonly bound: (WebGLTexture | undefined)[] = [];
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

  /** A smooth texture gets its mipmaps when it is first drawn shrunk, so that most never need any. */
  bind(unit: number, texture: Texture | undefined, isShrunk = false): Sampling {
    const { gl } = this;
    const entry = texture && !texture.isDisposed && texture !== this.target ? this.entryOf(texture, unit) : undefined;
    this.bindHandle(unit, entry?.handle ?? this.blank);
    if (!isShrunk || entry?.filter !== "linear")
      return entry?.filter === "nearest" ? Sampling.Nearest : Sampling.Smooth;
    if (!entry.hasMipmaps) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.generateMipmap(gl.TEXTURE_2D);
      // The shader mixes two levels itself, since each has limits of its own.
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
      entry.hasMipmaps = true;
    }
    return Sampling.Mipmapped;
  }

  /** Draws into a texture from now on, or into the canvas. */
  setTarget(texture: Texture | undefined): void {
    if (texture === this.target) return;
    const { gl } = this;
    this.target = texture;
    gl.bindFramebuffer(gl.FRAMEBUFFER, texture ? this.framebuffer : null);
    if (!texture) return;
    const entry = this.entryOf(texture, 0);
    const { handle } = entry;
    entry.hasMipmaps = false;
    // WebGL refuses to draw while the target is bound for reading.
    for (let unit = 0; unit < this.bound.length; unit++)
      if (this.bound[unit] === handle) this.bindHandle(unit, this.blank);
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

  private entryOf(texture: Texture, unit: number): Entry {
    const entry = this.entries.get(texture);
    return entry?.version === texture.version ? entry : this.upload(texture, unit);
  }

  private upload(texture: Texture, unit: number): Entry {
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
      filter,
      hasMipmaps: false,
      unwatch: texture.watch(() => texture.isDisposed && this.release(texture)),
    };
    this.entries.set(texture, entry);
    entry.version = version;
    gl.bindTexture(gl.TEXTURE_2D, (this.bound[unit] = entry.handle));
    // The old mipmaps may not fit the new size, which would leave the texture unreadable.
    if (filter === "linear") gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    entry.hasMipmaps = false;
    if (source) {
      gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, texture.premultiplied);
      const { data } = source as Partial<RawPixels>;
      if (data) gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
      else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, source as TexImageSource);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      this.stats.textureUploads++;
    } else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    return entry;
  }

  private release(texture: Texture): void {
    const { handle, unwatch } = this.entries.get(texture)!;
    unwatch();
    this.gl.deleteTexture(handle);
    this.entries.delete(texture);
    drawnTextures.delete(texture);
  }
}
