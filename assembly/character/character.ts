import { NONE } from "../memory/pool";

/** @host */
export const enum CharacterFlag {
  /** There is no ground or ceiling, only walls. */
  TopDown = 1 << 0,
  /** Other characters cannot pass through it. */
  Solid = 1 << 1,
  /** In the next step, leave the one-way platform underfoot. */
  Dropping = 1 << 2,
  Crushed = 1 << 3,
  /** It ended its last step partway through a one-sided link, which it came at from behind. */
  Passing = 1 << 4,
}

/**
 * An upright box or capsule that moves a kinematic body. Each group of a body and a normal is a `Touch`.
 * @host
 */
@unmanaged
export class Character {
  /** NONE for a free slot. */
  body!: i32;
  flags!: i32;
  vx!: f32;
  vy!: f32;

  /** A box grown by a radius: a capsule's box has no width. */
  halfX!: f32;
  halfY!: f32;
  radius!: f32;
  mass!: f32;

  /** Of the steepest slope that is ground. */
  slopeCos!: f32;
  slopeSin!: f32;
  stepHeight!: f32;
  snapDistance!: f32;

  pushForce!: f32;
  /** Where it stands in its ground's frame, so that rounding never makes a rider drift. */
  anchorX!: f32;
  anchorY!: f32;

  groundBody!: i32;
  groundX!: f32;
  groundY!: f32;
  wallBody!: i32;
  wallX!: f32;
  wallY!: f32;
  ceilingBody!: i32;
  ceilingX!: f32;
  ceilingY!: f32;

  /** @inline */
  get ground(): Touch {
    return changetype<Touch>(changetype<usize>(this) + offsetof<Character>("groundBody"));
  }

  /** @inline */
  get wall(): Touch {
    return changetype<Touch>(changetype<usize>(this) + offsetof<Character>("wallBody"));
  }

  /** @inline */
  get ceiling(): Touch {
    return changetype<Touch>(changetype<usize>(this) + offsetof<Character>("ceilingBody"));
  }

  /** @inline */
  has(flag: CharacterFlag): bool {
    return (this.flags & flag) != 0;
  }

  /** @inline */
  isGround(normalY: f32): bool {
    return -normalY >= this.slopeCos;
  }

  /** @inline */
  isCeiling(normalY: f32): bool {
    return normalY >= this.slopeCos;
  }
}

/** A surface that a character is against, with the normal that points at the character. @host */
@unmanaged
export class Touch {
  /** NONE when there is none. */
  body!: i32;
  normalX!: f32;
  normalY!: f32;

  /** @inline */
  get exists(): bool {
    return this.body != NONE;
  }

  /** @inline */
  set(body: i32, normalX: f32, normalY: f32): void {
    this.body = body;
    // Adding 0 turns -0 into 0.
    this.normalX = normalX + 0;
    this.normalY = normalY + 0;
  }

  /** @inline */
  clear(): void {
    this.set(NONE, 0, 0);
  }
}
