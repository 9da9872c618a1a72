import { NONE } from "../memory/pool";
import { Sprite as SpriteRecord, SpriteFlag } from "../sprites/sprite";
import { Body } from "./body";
import { check, Fault, finite, sprites } from "./engine";

const OPAQUE: u32 = 0xff000000;

/** @inline */
function slotOf(sprite: Sprite): i32 {
  return changetype<i32>(sprite);
}

/** @inline */
function recordOf(sprite: Sprite): SpriteRecord {
  return sprites.records[slotOf(sprite)];
}

/** The slot, once drawing has been told that its pose is not still. @inline */
function movedSlotOf(sprite: Sprite): i32 {
  sprites.touch(slotOf(sprite));
  return slotOf(sprite);
}

/** The record, once drawing has been told to read it again. @inline */
function changed(sprite: Sprite): SpriteRecord {
  sprites.changed[slotOf(sprite)] = 1;
  return recordOf(sprite);
}

/** @inline */
function setFlag(sprite: Sprite, flag: SpriteFlag, isSet: bool): void {
  const record = changed(sprite);
  record.flags = isSet ? record.flags | flag : record.flags & ~flag;
}

/** A sprite, for the length of one call. Its members act as the host's do. */
@unmanaged
export class Sprite {
  private constructor() {}

  /** With a body or a parent, `x`, `y` and `angle` are offsets from it. @inline */
  get x(): f32 {
    return sprites.x[slotOf(this)];
  }

  /** @inline */
  set x(x: f32) {
    sprites.x[movedSlotOf(this)] = finite(x);
  }

  /** Where its pivot is, downwards. @inline */
  get y(): f32 {
    return sprites.y[slotOf(this)];
  }

  /** @inline */
  set y(y: f32) {
    sprites.y[movedSlotOf(this)] = finite(y);
  }

  /** In radians, clockwise. @inline */
  get angle(): f32 {
    return sprites.angle[slotOf(this)];
  }

  /** @inline */
  set angle(angle: f32) {
    sprites.angle[movedSlotOf(this)] = finite(angle);
  }

  /** Stretches it across, about its pivot. */
  get scaleX(): f32 {
    return recordOf(this).scaleX;
  }

  set scaleX(scale: f32) {
    changed(this).scaleX = finite(scale);
  }

  /** Stretches it up and down, about its pivot. */
  get scaleY(): f32 {
    return recordOf(this).scaleY;
  }

  set scaleY(scale: f32) {
    changed(this).scaleY = finite(scale);
  }

  /** 0xRRGGBB. */
  get tint(): u32 {
    return recordOf(this).tint & ~OPAQUE;
  }

  set tint(tint: u32) {
    changed(this).tint = tint | OPAQUE;
  }

  /** From 0 to 1. Other values are clamped. */
  get alpha(): f32 {
    return recordOf(this).alpha;
  }

  set alpha(alpha: f32) {
    changed(this).alpha = min<f32>(max<f32>(finite(alpha), 0), 1);
  }

  /** Its order within its layer. Higher is in front. */
  get depth(): f32 {
    return recordOf(this).depth;
  }

  set depth(depth: f32) {
    changed(this).depth = finite(depth);
  }

  /** Mirrors it from left to right. */
  get flipX(): bool {
    return (recordOf(this).flags & SpriteFlag.FlipX) != 0;
  }

  set flipX(isFlipped: bool) {
    setFlag(this, SpriteFlag.FlipX, isFlipped);
  }

  /** Whether it is drawn. */
  get visible(): bool {
    return (recordOf(this).flags & SpriteFlag.Hidden) == 0;
  }

  set visible(visible: bool) {
    if (visible && !this.visible) this.teleport(this.x, this.y);
    setFlag(this, SpriteFlag.Hidden, !visible);
  }

  /** Whether it hangs from a body. @inline */
  get hasBody(): bool {
    return recordOf(this).body != NONE;
  }

  /** The body that it hangs from. It is an error if there is none. @inline */
  get body(): Body {
    check(this.hasBody, Fault.NoBody, 0);
    return changetype<Body>(recordOf(this).body);
  }

  /** Moves it without drawing it on the way. */
  teleport(x: f32, y: f32): void {
    this.x = x;
    this.y = y;
    sprites.previousX[slotOf(this)] = NaN;
  }
}
