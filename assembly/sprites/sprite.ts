import { Tracked } from "../memory/tracked";
import { Blend } from "./quad";

/** @host */
export const enum SpriteFlag {
  Alive = 1 << 0,
  Hidden = 1 << 1,
  FlipX = 1 << 2,
  FlipY = 1 << 3,
  Masked = 1 << 4,
  Interleaved = 1 << 5,
  /** Without these, the image gives the value. */
  OwnPivot = 1 << 6,
  OwnWidth = 1 << 7,
  OwnHeight = 1 << 8,
  /** The host draws it: it is more than one plain image. */
  Painted = 1 << 9,
  /** Its size is not known here, so it is never culled. */
  Unbounded = 1 << 10,
}

/**
 * What a game says of a sprite, but for its pose and flash, which are in columns.
 * @host
 */
@unmanaged
export class Sprite extends Tracked {
  flags!: i32;
  /** Counts up with each new sprite, and settles ties in the order. */
  birth!: u32;
  /** Its index among the frames, or NONE. */
  frame!: i32;
  /** Its slot among the playbacks, or NONE. */
  playback!: i32;
  /** Which of its clip's frames it shows. */
  frameIndex!: i32;

  /** It hangs from a body, from a parent or from neither. */
  body!: i32;
  parent!: i32;
  firstChild!: i32;
  /** Among those that hang from the same thing. */
  next!: i32;
  previous!: i32;

  scaleX!: f32;
  scaleY!: f32;
  pivotX!: f32;
  pivotY!: f32;
  width!: f32;
  height!: f32;
  /** 0xAARRGGBB. */
  tint!: u32;
  alpha!: f32;
  layer!: f32;
  depth!: f32;
  parallaxX!: f32;
  parallaxY!: f32;
  /** With no frame, the radius that holds its shapes before scaling, or 0 if that is not known. */
  shapeReach!: f32;

  blend!: Blend;
  /** 0xRRGGBB. */
  flashColor!: u32;
  glow!: f32;
  params!: v128;

  /** With its flip. @inline */
  get signedScaleX(): f32 {
    return this.flags & SpriteFlag.FlipX ? -this.scaleX : this.scaleX;
  }

  /** @inline */
  get signedScaleY(): f32 {
    return this.flags & SpriteFlag.FlipY ? -this.scaleY : this.scaleY;
  }
}

/**
 * An image as the world knows it.
 * @host
 */
@unmanaged
export class Frame {
  /** As in `Region`. */
  u0!: f32;
  v0!: f32;
  u1!: f32;
  v1!: f32;
  /** Its index among the world's textures. */
  texture!: i32;

  /** Before trimming. */
  width!: f32;
  height!: f32;
  /** The pivot, and the part that trimming left, as fractions of that size. */
  pivotX!: f32;
  pivotY!: f32;
  trimLeft!: f32;
  trimTop!: f32;
  trimWidth!: f32;
  trimHeight!: f32;

  /** The most texels to a world unit at which a sprite has shown it. */
  density!: f32;
  /** The last region that was made of it in this drawing. */
  latestRegion!: i32;
}

/** A layer with options of its own. @host */
@unmanaged
export class Layer {
  layer!: f32;
  sortsByY!: i32;
  parallaxX!: f32;
  parallaxY!: f32;
}

/** The way that a sprite takes through the batcher. With no bits, it is not drawn. */
export const enum Route {
  Shown = 1 << 0,
  /** Its place depends on more than its own pose. */
  Indirect = 1 << 1,
  Painted = 1 << 2,
  SortedByY = 1 << 3,
  /** It needs a region of its own. */
  OwnLook = 1 << 4,
  Interleaved = 1 << 5,
}
