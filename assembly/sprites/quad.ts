// What the GPU reads. The host uploads both lists as they are, and the vertex shader fetches from them.

/** How a region is filled. @host */
export const enum Fill {
  Image,
  /** An image over triangles. The quad's axes hold the numbers of four vertices, or it is a point of a rope. */
  Mesh,
  /** An image whose every texel counts, by the area that it covers, even if its texture is not smoothed. */
  Glyph,
  /** A multi-channel signed distance field. */
  DistanceField,
  Solid,
  /** Solid, over the half of the quad that touches its origin. */
  Triangle,
  /** Solid along the first axis, fading to nothing at the end of the second. */
  Feather,
  /** A smooth-edged box, circle or capsule. */
  RoundedBox,
}

/** What a region may need of the program, beyond its fill. The bits lie above those of the fills. @host */
export const enum Trait {
  Flashes = 1 << 8,
  /** It is drawn small enough to need mipmaps. */
  Shrunk = 1 << 9,
}

/** Texels to a device pixel from which mipmaps are used. Up to here, linear filtering passes over no texel. */
export const SHRUNK: f32 = 1.4142135;

/** @host */
export const enum Blend {
  Normal,
  /** Never in a material: such a quad is a normal one with no alpha. */
  Additive,
  Multiply,
  Screen,
  Lighten,
  Darken,
  Exclusion,
  Subtract,
  Erase,
}

/** @host */
export const BLEND_BITS = 4;
/** A quad's style and a region's flash say how much it flashes from this bit up. @host */
export const FLASH_SHIFT = 24;
/** @host */
export const WHITE_FLASH: u32 = 0xffffff;

/** @host */
export const UNIT_BITS = 4;
/** WebGL2 guarantees this many texture units. @host */
export const MAX_UNITS = 1 << UNIT_BITS;
/** @host */
export const MAX_REGIONS = 1 << (FLASH_SHIFT - UNIT_BITS);

/** @inline */
export function regionOf(style: u32): i32 {
  return (style >> UNIT_BITS) & (MAX_REGIONS - 1);
}

/**
 * A parallelogram in world coordinates, from `x, y` along the axes `a` and `b`.
 * @host
 */
@unmanaged
export class Quad {
  ax!: f32;
  ay!: f32;
  bx!: f32;
  by!: f32;

  x!: f32;
  y!: f32;
  /** 0xAARRGGBB, premultiplied. With no alpha it adds light, so additive blending needs no draw call of its own. */
  color!: u32;
  /** From the low bits up: its texture's unit unless the region names that, its region's index, and its flash. */
  style!: u32;

  /** @inline */
  get axes(): v128 {
    return v128.load(changetype<usize>(this));
  }

  /** @inline */
  write(axes: v128, rest: v128): void {
    v128.store(changetype<usize>(this), axes);
    v128.store(changetype<usize>(this), rest, 16);
  }

  /** @inline */
  copy(other: Quad): void {
    this.write(other.axes, v128.load(changetype<usize>(other), 16));
  }
}

/**
 * What fills a quad; many may share one.
 * @host
 */
@unmanaged
export class Region {
  /**
   * The texels at the quad's origin and at its far corner. If just one axis runs backwards, the image lies on its
   * side in the texture. A rounded box keeps its own coordinates here.
   */
  u0!: f32;
  v0!: f32;
  u1!: f32;
  v1!: f32;

  /** A rounded box's corner radius, a distance field's range, whether a mesh's image repeats, or an image's `footing`. */
  radius!: f32;
  /** A rounded box's outline width (0 fills it), how far a distance field or a glyph grows, or whether a mesh is a rope. */
  stroke!: f32;
  /** The host's number for the texture in this frame. */
  texture!: i32;
  /** From the low bits up: its `Fill`, its texture's unit unless the quads name that, and its `Trait`s. */
  paint!: i32;

  /** These two vectors are the pen's. */
  params!: v128;
  flash!: u32;
  glow!: f32;
  material!: i32;
  mask!: i32;

  /** @inline */
  get fill(): Fill {
    return this.paint & ((1 << FILL_BITS) - 1);
  }

  /** How far below the bottom of its quad a plain image stands, when it is interleaved. @inline */
  get footing(): f32 {
    return this.fill == Fill.Image ? this.radius : 0;
  }

  /** @inline */
  get look(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Region>("flash"));
  }

  /** @inline */
  set look(look: v128) {
    v128.store(changetype<usize>(this), look, offsetof<Region>("flash"));
  }

  /** @inline */
  copy(other: Region): void {
    for (let at: usize = 0; at < offsetof<Region>(); at += 16) {
      v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(other) + at));
    }
  }
}

/** @host */
export const FILL_BITS = 4;
