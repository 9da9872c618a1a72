import particlesModule from "../../core/generated/particles.binary.js";
import { createGlyphCanvas } from "../../platform/glyph-canvas.js";
import { type Asset, defineAsset } from "../../resources/asset.js";
import { Image } from "../../resources/images/image.js";
import { Texture } from "../../resources/images/texture.js";
import { Resource } from "../../resources/resource.js";
import { encodeEffect, type ParticleOptions } from "./effect.js";
import { ParticleSystem } from "./system.js";

/** The pixels across a built-in shape. */
const SHAPE_SIZE = 64;
const GLOW_STOPS = 8;

/** A loaded kind of particle, which any number of emitters can give off. */
export class Particles extends Resource {
  /** @internal */
  readonly words: Int32Array;
  /** @internal */
  readonly system = ParticleSystem;

  /** @internal */
  constructor(
    /** @internal */
    readonly options: ParticleOptions,
    /** @internal */
    readonly image: Image,
  ) {
    super("particles");
    this.words = encodeEffect(options, options.image && image);
  }
}

/** Describes a kind of particle. List it in a scene's `assets`, and give the loaded value to `world.addEmitter`. */
export function particles(given: ParticleOptions = {}): Asset<Particles> {
  const options = { ...given };
  encodeEffect(options);
  return defineAsset<Particles>({
    kind: "particles",
    async load(loader) {
      const [picture] = await Promise.all([options.image && loader.load(options.image), particlesModule()]);
      const image = picture && "frames" in picture ? picture.frame(options.frame ?? 0) : picture;
      return new Particles(options, image ?? drawShape(options.shape));
    },
    dispose: ({ image }) => void (options.image || image.texture.dispose()),
  });
}

function drawShape(shape: ParticleOptions["shape"] = "glow"): Image {
  const canvas = createGlyphCanvas(SHAPE_SIZE);
  const radius = SHAPE_SIZE / 2;
  if (canvas && shape !== "square") {
    const fill = (canvas.fillStyle = canvas.createRadialGradient(radius, radius, 0, radius, radius, radius));
    // A circle's edge is soft enough not to flicker when it is drawn small.
    const alphaAt = (at: number): number => (shape === "glow" ? (1 - at * at) ** 3 : +(at < 1));
    for (let at = 0; at <= 1; at += 1 / GLOW_STOPS) fill.addColorStop(at, `rgb(255 255 255 / ${alphaAt(at)})`);
  }
  canvas?.fillRect(0, 0, SHAPE_SIZE, SHAPE_SIZE);
  const pixels = { width: SHAPE_SIZE, height: SHAPE_SIZE, source: canvas?.canvas ?? null };
  return new Image(shape, new Texture(shape, pixels, { filter: "linear" }));
}
