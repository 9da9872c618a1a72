import { Manifold } from "../../collision/manifold";
import { Pose } from "../../math/pose";

export const enum ContactFlag {
  /** Its bodies have been told that they touch. */
  Touching = 1 << 0,
  /** B is a circle, which is pushed through its center wherever that has gone since the manifold was made. */
  Ball = 1 << 1,
  Circles = 1 << 2,
  /** The proxies have parted, so it goes at the end of the step. */
  Parted = 1 << 3,
  OneWay = 1 << 4,
  /** One of its shapes is a conveyor, or resists rolling. */
  Textured = 1 << 5,
  /** Two circles, each about its body's origin. */
  Centered = 1 << 6,
}

/**
 * Two solid shapes whose proxies touch, in two cache lines. The manifold is in body A's frame, so it stays
 * good while the pair moves as one.
 *
 * A body's contacts form a list of edges: 2 x the contact's slot, plus 1 where the body is B.
 */
@unmanaged
export class Contact extends Manifold {
  /** B in A's frame when the manifold was made. */
  manifoldPose!: Pose;

  bodyA!: i32;
  bodyB!: i32;
  shapeA!: i32;
  shapeB!: i32;

  friction!: f32;
  restitution!: f32;
  flags!: i32;
  /** Its solver color while it has points, or NONE. */
  color!: i32;

  private nextOfA!: i32;
  private nextOfB!: i32;
  private previousOfA!: i32;
  private previousOfB!: i32;

  /** How far B's points move for each radian that it turns. */
  reach!: f32;
  awakeIndex!: i32;
  /** In the last step: how fast the shapes were closing, and all that the solver pushed. */
  closingSpeed!: f32;
  impulse!: f32;

  /** @inline */
  has(flags: i32): bool {
    return (this.flags & flags) != 0;
  }

  /** Along the normal, in the last step. @inline */
  get force(): f32 {
    return this.point(0).force + (this.pointCount == 2 ? this.point(1).force : 0);
  }

  /** Of `Centered` circles, which keep their radii where a second point would be. @inline */
  get radiusA(): f32 {
    return this.point(1).x;
  }

  /** @inline */
  get radiusB(): f32 {
    return this.point(1).y;
  }

  /** Has the manifold made afresh in the next step, wherever the bodies are. @inline */
  forgetManifold(): void {
    this.manifoldPose = f32x4.splat(f32.MAX_VALUE);
  }

  /** @inline */
  otherBody(edge: i32): i32 {
    return load<i32>(this.side(edge ^ 1), offsetof<Contact>("bodyA"));
  }

  /** @inline */
  nextEdge(edge: i32): i32 {
    return load<i32>(this.side(edge), offsetof<Contact>("nextOfA"));
  }

  /** @inline */
  previousEdge(edge: i32): i32 {
    return load<i32>(this.side(edge), offsetof<Contact>("previousOfA"));
  }

  /** @inline */
  setNextEdge(edge: i32, next: i32): void {
    store<i32>(this.side(edge), next, offsetof<Contact>("nextOfA"));
  }

  /** @inline */
  setPreviousEdge(edge: i32, previous: i32): void {
    store<i32>(this.side(edge), previous, offsetof<Contact>("previousOfA"));
  }

  /** normalX, normalY, frictionForce, pointCount. @inline */
  get heading(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("normalX"));
  }

  /** x, y, separation, force. @inline */
  pointData(index: i32): v128 {
    return v128.load(changetype<usize>(this.point(index)));
  }

  /** friction, restitution, flags, color. @inline */
  get material(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>("friction"));
  }

  /** @inline */
  private side(edge: i32): usize {
    return changetype<usize>(this) + (usize(edge & 1) << 2);
  }
}
