import { Resource } from "../resource.js";

/** Red, green, blue and alpha bytes, row by row from the top, not premultiplied. */
export interface RawPixels {
  /** How many pixels a row has. */
  readonly width: number;
  /** How many rows there are. */
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, row by row, not premultiplied. */
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** What a texture's pixels can come from. */
export type PixelSource = ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas | RawPixels;

/** How a texture is sampled between its pixels. `"linear"` is smooth at any size; `"bilinear"` is that without mipmaps. */
export type TextureFilter = "nearest" | "linear" | "bilinear";

/** A texture's contents. Headless, there is a size but no source. */
export interface Pixels {
  width: number;
  height: number;
  source: PixelSource | null;
}

export interface TextureOptions {
  /** By default, the renderer's. */
  filter?: TextureFilter;
  /** False when the channels are data, such as distances, and must not be multiplied by alpha. */
  premultiplied?: boolean;
}

/** The pixels of one image file or canvas, which any number of {@link Image}s show parts of. */
export class Texture extends Resource {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Null when headless, and once disposed. */
  readonly source: PixelSource | null;
  /** @internal Rises whenever the pixels change. */
  version = 0;
  /** Whether it has been released, and its pixels freed. */
  isDisposed = false;
  /** Undefined if it is the renderer's. */
  readonly filter: TextureFilter | undefined;
  /** @internal An `ImageBitmap` is already in this form; an element must be converted on upload. */
  readonly premultiplied: boolean;

  private readonly watchers = new Set<(texture: Texture) => void>();

  /** @internal */
  constructor(name: string, pixels: Pixels, { filter, premultiplied = true }: TextureOptions = {}) {
    super(name);
    this.width = pixels.width;
    this.height = pixels.height;
    this.source = pixels.source;
    this.filter = filter;
    this.premultiplied = premultiplied;
  }

  /** Shows what has been drawn on the source canvas, or written in the raw pixels, since it was loaded. */
  refresh(): void {
    this.replace({
      width: this.source?.width ?? this.width,
      height: this.source?.height ?? this.height,
      source: this.source,
    });
  }

  /** @internal Calls `watcher` after each change of the pixels, and on disposal. Returns the way to stop. */
  watch(watcher: (texture: Texture) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** @internal */
  replace({ width, height, source }: Pixels): void {
    if (source !== this.source) (this.source as Partial<ImageBitmap> | null)?.close?.();
    Object.assign(this, { width, height, source });
    this.version++;
    for (const watcher of this.watchers) watcher(this);
  }

  /** @internal */
  dispose(): void {
    this.isDisposed = true;
    this.replace({ width: this.width, height: this.height, source: null });
    this.watchers.clear();
  }
}
