/** Meters. The error in position that the engine does not mind. The other tolerances are multiples of it. */
const SLOP: f32 = 0.005;

/** The scalars of a world's state. @host */
@unmanaged
export class Settings {
  gravityX!: f32;
  gravityY!: f32;
  /** Units in a meter. */
  meter!: f32;
  maySleep!: i32;

  stepCount!: u32;
  bodyCount!: i32;
  /** Chains of destroyed bodies that events name: those of this tick, and of the one before. */
  retiring!: i32;
  retired!: i32;

  /** A static shape has come or moved, so every awake shape must look for it. */
  hasNewStatics!: i32;
  /** The last search for pairs ran out of memory, so the next must be a full one. */
  isPairingUnfinished!: i32;
  /** Some body has been flagged `Altered` since the overlaps were last reviewed. */
  hasAlteredBodies!: i32;
  /** Some shape is, or has been, a conveyor or has resisted rolling. Until then no step need look. */
  hasTextures!: i32;
  /** Likewise, some body that can move has had a sensor. */
  hasMovingSensors!: i32;
  /** And some dynamic body has been `Elastic`. */
  hasElastics!: i32;
  /** A body has been made asleep since the last step. */
  hasDozers!: i32;
  /** Buried pairs that the last search for pairs turned away. */
  droppedPairs!: i32;

  /** @inline */
  get slop(): f32 {
    return SLOP * this.meter;
  }

  /** Distances below this are rounding. @inline */
  get tolerance(): f32 {
    return 0.1 * this.slop;
  }

  /** Shapes this close get contact points, so that the solver can stop them before they overlap. @inline */
  get margin(): f32 {
    return 4 * this.slop;
  }
}
