import { Box } from "../math/box";
import { NONE } from "../memory/pool";
import { Tracked } from "../memory/tracked";

/** Which tree holds a shape. */
export const enum Group {
  Static,
  Asleep,
  Kinematic,
  Dynamic,
}
export const GROUP_COUNT = 4;

/** @host */
export const enum ShapeFlag {
  /** In the tree of its group: it is in use, and its body is enabled. */
  Filed = 1 << 0,
  Sensor = 1 << 1,
  /** Look for its pairs in the next step even if it stays within its proxy. */
  Unpaired = 1 << 2,
  OneWay = 1 << 3,
  /** One of several pieces of a solid outline. */
  Split = 1 << 4,
  /** Look for its pairs in the next step, with the same proxy: it has one that no contact remembers. */
  Searching = 1 << 5,
  GroupShift = 6,
}

/** One convex piece of a body, in one cache line. */
@unmanaged
export class Shape extends Tracked {
  /** Its proxy: a rounded box that holds it with room to move. Two shapes have a contact while these touch. */
  core!: Box;
  proxyRadius!: f32;
  body!: i32;
  next!: i32;
  flags!: u8;
  layer!: u8;
  /** The index, on its body, of the game's shape that it is a piece of. */
  part!: u16;

  /** A circle's center in the body's frame. A circle needs no hull. */
  x!: f32;
  y!: f32;
  radius!: f32;
  hull!: i32;

  friction!: f32;
  restitution!: f32;
  /** Two shapes with the same one never meet, unless it is 0. */
  collisionGroup!: i32;
  /** One bit for each layer that it collides with. */
  mask!: u32;

  /** @inline */
  get isCircle(): bool {
    return this.hull == NONE;
  }

  /** @inline */
  get isAtOrigin(): bool {
    return load<u64>(changetype<usize>(this), offsetof<Shape>("x")) == 0;
  }

  /** @inline */
  has(flags: i32): bool {
    return (i32(this.flags) & flags) != 0;
  }

  /** @inline */
  get isSensor(): bool {
    return this.has(ShapeFlag.Sensor);
  }

  /** @inline */
  mark(flags: i32, isSet: bool): void {
    this.flags = u8(isSet ? i32(this.flags) | flags : i32(this.flags) & ~flags);
  }

  /** @inline */
  get group(): Group {
    return this.flags >> u8(ShapeFlag.GroupShift);
  }

  /** @inline */
  set group(group: Group) {
    this.flags = u8((i32(this.flags) & ((1 << ShapeFlag.GroupShift) - 1)) | (group << ShapeFlag.GroupShift));
  }

  /** @inline */
  accepts(other: Shape): bool {
    if (this.collisionGroup != 0 && this.collisionGroup == other.collisionGroup) return false;
    return ((this.mask >> other.layer) & (other.mask >> this.layer) & 1) != 0;
  }
}
