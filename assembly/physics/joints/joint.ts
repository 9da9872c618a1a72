/** What a joint holds. Each kind of joint is a choice of these. @host */
export const enum JointFlag {
  Alive = 1 << 0,
  Collides = 1 << 1,
  /** The anchors stay together, and its position is the angle turned. Other joints' is a distance. */
  Pinned = 1 << 2,
  /** B's anchor stays on the axis. */
  OnAxis = 1 << 3,
  /** The bodies turn as one. */
  Parallel = 1 << 4,
  /** Its axis runs from anchor to anchor. */
  Radial = 1 << 5,
  /** It stays at `rest`, unless it has a spring, a motor or limits. */
  Rigid = 1 << 6,
  /** Its motor turns B, while its limits and spring act along the axis. */
  Wheeled = 1 << 7,
  /** A bounded force pulls B's anchor to A's, and a bounded torque turns B to `rest`. */
  Dragged = 1 << 8,
  /** It was solved as part of a chain in the last step. */
  Chained = 1 << 9,
  /** That body has just one other joint. */
  LinkA = 1 << 10,
  LinkB = 1 << 11,
  /** It was solved as part of a knot in the last step. */
  Knotted = 1 << 12,
  /** A hit has broken it: see `breaking.ts`. */
  Snapped = 1 << 13,
}

/**
 * A body's joints form a list of edges, numbered as its contacts are. Each group of four fields is also read as
 * one vector.
 * @host
 */
@unmanaged
export class Joint {
  bodyA!: i32;
  bodyB!: i32;
  flags!: u16;
  color!: u16;
  /** Energy that its group has lost of late and may regain, or that it owes: see `energy/ledger.ts`. */
  credit!: f32;

  /** From each body's origin, in its frame. */
  anchorAX!: f32;
  anchorAY!: f32;
  anchorBX!: f32;
  anchorBY!: f32;

  /** On B in the last step, from which the next starts. */
  forceX!: f32;
  forceY!: f32;
  torque!: f32;
  /** The angle after the last step. It supplies the whole turns, which the bodies' angles forget. */
  turned!: f32;

  nextOfA!: i32;
  nextOfB!: i32;
  referenceAngle!: f32;
  breakForce!: f32;

  min!: f32;
  max!: f32;
  rest!: f32;
  maxTorque!: f32;

  motorSpeed!: f32;
  maxForce!: f32;
  frequency!: f32;
  damping!: f32;

  /** In A's frame. */
  axisX!: f32;
  axisY!: f32;
  velocityX!: f32;
  velocityY!: f32;

  /** What a joint that is not pinned starts the next step from. */
  alongForce!: f32;
  acrossForce!: f32;
  private previousOfA!: i32;
  private previousOfB!: i32;

  /** @inline */
  has(flags: i32): bool {
    return (i32(this.flags) & flags) != 0;
  }

  /** @inline */
  mark(flags: i32, isSet: bool): void {
    this.flags = u16(isSet ? i32(this.flags) | flags : i32(this.flags) & ~flags);
  }

  /** Whether it has a spring, a motor or limits. @inline */
  get hasPlay(): bool {
    return this.frequency + this.maxForce > 0 || this.min > f32.NEGATIVE_INFINITY || this.max < f32.POSITIVE_INFINITY;
  }

  /** Whether it stays at `rest`. @inline */
  get isLocked(): bool {
    return this.has(JointFlag.Rigid) && !this.hasPlay;
  }

  /** Up to √2 times the size of its force, with no square root. @inline */
  get load(): f32 {
    return abs(this.forceX) + abs(this.forceY);
  }

  /** @inline */
  otherBody(edge: i32): i32 {
    return edge & 1 ? this.bodyA : this.bodyB;
  }

  /** @inline */
  nextEdge(edge: i32): i32 {
    return edge & 1 ? this.nextOfB : this.nextOfA;
  }

  /** @inline */
  previousEdge(edge: i32): i32 {
    return edge & 1 ? this.previousOfB : this.previousOfA;
  }

  setNextEdge(edge: i32, next: i32): void {
    if (edge & 1) this.nextOfB = next;
    else this.nextOfA = next;
  }

  setPreviousEdge(edge: i32, previous: i32): void {
    if (edge & 1) this.previousOfB = previous;
    else this.previousOfA = previous;
  }
}

// The vectors of a joint that batches gather.
export const IDENTITY = offsetof<Joint>("bodyA");
export const ANCHORS = offsetof<Joint>("anchorAX");
export const FORCES = offsetof<Joint>("forceX");
export const LINKS = offsetof<Joint>("nextOfA");
export const LIMITS = offsetof<Joint>("min");
export const DRIVES = offsetof<Joint>("motorSpeed");
export const HEADINGS = offsetof<Joint>("axisX");
export const SLIDE_FORCES = offsetof<Joint>("alongForce");
