/** A canvas to measure and draw glyphs on. */
export type GlyphCanvas = OffscreenCanvasRenderingContext2D;

/** Nothing where the platform has no canvas. */
export function createGlyphCanvas(size: number): GlyphCanvas | undefined {
  if (typeof OffscreenCanvas === "undefined") return undefined;
  // Asking to read keeps the pixels off the GPU, so that they outlive a lost context.
  const canvas = new OffscreenCanvas(size, size).getContext("2d", { willReadFrequently: true })!;
  // Without hinting, widths scale evenly and glyphs can start part-way through a pixel.
  canvas.textRendering = "geometricPrecision";
  canvas.fillStyle = canvas.strokeStyle = "#fff";
  canvas.lineJoin = "round";
  return canvas;
}

/** Notices fonts that reach the page after text has been drawn in their fallback. */
export class FontWatch {
  private readonly fonts = globalThis.document?.fonts as FontFaceSet | undefined;
  private count: number | undefined;
  private readonly watched = new WeakSet<FontFace>();
  private hasLoaded = false;

  constructor() {
    this.changed();
  }

  /** Whether the page's fonts have changed since the last call. */
  changed(): boolean {
    const { fonts, count, hasLoaded } = this;
    this.hasLoaded = false;
    this.count = fonts?.size;
    if (this.count !== count || fonts?.status === "loading") fonts?.forEach((face) => this.watch(face));
    return hasLoaded || this.count !== count;
  }

  /** Each face by itself, since WebKit never sends `loadingdone`. */
  private watch(face: FontFace): void {
    if (face.status === "loaded" || this.watched.has(face)) return;
    this.watched.add(face);
    face.loaded.then(
      () => (this.hasLoaded = true),
      () => {},
    );
  }
}
