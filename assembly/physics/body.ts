import { Pose } from "../math/pose";
import { noteWrite, Tracked } from "../memory/tracked";

/** The slot of the static body, with no shape, that stands for the world in joints and in the solver. @host */
export const GROUND = 0;

/** @host */
export const enum BodyFlag {
  Alive = 1 << 0,
  /** A body that is neither dynamic nor kinematic is static. */
  Dynamic = 1 << 1,
  Kinematic = 1 << 2,
  FixedRotation = 1 << 3,
  Bullet = 1 << 4,
  Sleepless = 1 << 5,
  /** An event has named it, so its slot must outlast that event. */
  Reported = 1 << 6,
  HasManyShapes = 1 << 7,
  /** One of its shapes has been moved or taken away other than by a step, which its overlaps have yet to allow for. */
  Altered = 1 << 8,
  /** It has a `Move`. */
  Steered = 1 << 9,
  /** It is out of the simulation: never awake, in no tree, and its joints hold nothing. */
  Disabled = 1 << 10,
  /** Its entry in `world.firstIgnored` is good. */
  Ignoring = 1 << 11,
  /** Its joints are under such a load that it is solved with more inertia. */
  Steadied = 1 << 12,
  HasSensors = 1 << 13,
  /** One of its sensors can leap over things at a speed that is safe for its solid shapes. */
  HasThinSensors = 1 << 14,
  /** Its solid shapes all have a restitution of 1 and no friction, so no touch takes energy from it. */
  Elastic = 1 << 15,
  /** It is `Elastic` and joined, and the last step was rough: see `energy/elastics.ts`. */
  Shaken = 1 << 16,
  /** It is `Elastic`, and has hit something since the game last placed it. */
  HasBounced = 1 << 17,
}

/**
 * A rigid body, in two cache lines. Each group of four fields is also read as one vector.
 * @host
 */
@unmanaged
export class Body extends Tracked {
  /** The body's origin, which need not be its center of mass. */
  x!: f32;
  y!: f32;
  cos!: f32;
  sin!: f32;

  /** Of the center of mass. */
  vx!: f32;
  vy!: f32;
  spin!: f32;
  angle!: f32;

  /** The pose before the last step, or the present one after a teleport. Drawing blends linearly from it. */
  previousX!: f32;
  previousY!: f32;
  previousAngle!: f32;
  /** Seconds for which it has been slow enough to sleep. */
  restTime!: f32;

  flags!: i32;
  firstShape!: i32;
  /** Its place among the awake bodies, or NONE. */
  awakeIndex!: i32;
  /** One bit for each solver color that one of its constraints has taken. */
  colors!: u32;

  inverseMass!: f32;
  inverseInertia!: f32;
  /** The center of mass, from the origin, in the body's frame. */
  centerX!: f32;
  centerY!: f32;

  forceX!: f32;
  forceY!: f32;
  torque!: f32;
  gravityScale!: f32;

  linearDamping!: f32;
  angularDamping!: f32;
  /** Half the thickness of its thinnest shape. */
  innerRadius!: f32;
  /** From the center of mass to its farthest point. */
  outerRadius!: f32;

  firstContact!: i32;
  contactCount!: i32;
  firstJoint!: i32;
  /** In the ring of bodies that fell asleep together, in the chain of slots waiting to be freed, or its move. */
  next!: i32;

  /** @inline */
  get pose(): Pose {
    return v128.load(changetype<usize>(this), offsetof<Body>("x"));
  }

  /** @inline */
  set pose(pose: Pose) {
    noteWrite(changetype<usize>(this));
    v128.store(changetype<usize>(this), pose, offsetof<Body>("x"));
  }

  /** vx, vy, spin, angle. @inline */
  get motion(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("vx"));
  }

  /** @inline */
  set motion(motion: v128) {
    noteWrite(changetype<usize>(this));
    v128.store(changetype<usize>(this), motion, offsetof<Body>("vx"));
  }

  /** previousX, previousY, previousAngle, restTime. @inline */
  get past(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("previousX"));
  }

  /** @inline */
  set past(past: v128) {
    noteWrite(changetype<usize>(this));
    v128.store(changetype<usize>(this), past, offsetof<Body>("previousX"));
  }

  /** inverseMass, inverseInertia, centerX, centerY. @inline */
  get massData(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("inverseMass"));
  }

  /** forceX, forceY, torque, gravityScale. @inline */
  get load(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("forceX"));
  }

  /** linearDamping, angularDamping, innerRadius, outerRadius. @inline */
  get traits(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>("linearDamping"));
  }

  /** @inline */
  has(flags: i32): bool {
    return (this.flags & flags) != 0;
  }

  /** @inline */
  mark(flags: i32, isSet: bool): void {
    this.flags = isSet ? this.flags | flags : this.flags & ~flags;
  }

  /** @inline */
  get isStatic(): bool {
    return !this.has(BodyFlag.Dynamic | BodyFlag.Kinematic);
  }

  /** Whether it is either awake or asleep. @inline */
  get mayMove(): bool {
    return !this.isStatic && !this.has(BodyFlag.Disabled);
  }

  /** @inline */
  get isAwake(): bool {
    return this.awakeIndex >= 0;
  }

  /** From the origin to its farthest point, or a little more. @inline */
  get reach(): f32 {
    return this.outerRadius + abs(this.centerX) + abs(this.centerY);
  }

  /** Leaves drawing nothing to blend. @inline */
  forgetPast(): void {
    this.previousX = this.x;
    this.previousY = this.y;
    this.previousAngle = this.angle;
  }
}
