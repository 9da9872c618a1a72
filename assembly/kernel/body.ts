import { Body as BodyRecord, BodyFlag } from "../physics/body";
import { applyForce, applyImpulse, check, Fault, finite, sprites, teleport, wake, world } from "./engine";

/** @inline */
function slotOf(body: Body): i32 {
  return changetype<i32>(body);
}

/** @inline */
function recordOf(body: Body): BodyRecord {
  return sprites.bodies[slotOf(body)];
}

/** Readies a body to be given `speed`. @inline */
function stirred(body: Body, speed: f32): BodyRecord {
  const record = recordOf(body);
  check(finite(speed) == 0 || !record.isStatic, Fault.StaticMotion, speed);
  if (!record.isAwake) wake(world, slotOf(body));
  record.restTime = 0;
  return record;
}

/** A rigid body, for the length of one call. Its members act as the host's do. */
@unmanaged
export class Body {
  private constructor() {}

  /** Setting `x`, `y` or `angle` teleports the body and wakes it. @inline */
  get x(): f32 {
    return recordOf(this).x;
  }

  set x(x: f32) {
    this.teleport(x, this.y, this.angle);
  }

  /** Where its origin is, downwards. @inline */
  get y(): f32 {
    return recordOf(this).y;
  }

  set y(y: f32) {
    this.teleport(this.x, y, this.angle);
  }

  /** In radians, clockwise. @inline */
  get angle(): f32 {
    return recordOf(this).angle;
  }

  set angle(angle: f32) {
    this.teleport(this.x, this.y, angle);
  }

  /** Setting a velocity wakes the body. @inline */
  get vx(): f32 {
    return recordOf(this).vx;
  }

  /** @inline */
  set vx(vx: f32) {
    stirred(this, vx).vx = vx;
  }

  /** Its velocity downwards. @inline */
  get vy(): f32 {
    return recordOf(this).vy;
  }

  /** @inline */
  set vy(vy: f32) {
    stirred(this, vy).vy = vy;
  }

  /** In radians a second. @inline */
  get angularVelocity(): f32 {
    return recordOf(this).spin;
  }

  set angularVelocity(spin: f32) {
    const allowed = select<f32>(0, finite(spin), recordOf(this).has(BodyFlag.FixedRotation));
    stirred(this, allowed).spin = allowed;
  }

  /** 0 unless the body is dynamic. @inline */
  get mass(): f32 {
    const inverse = recordOf(this).inverseMass;
    return inverse == 0 ? 0 : 1 / inverse;
  }

  /** False while it sleeps. @inline */
  get isAwake(): bool {
    return recordOf(this).isAwake;
  }

  /** Moves the body without passing through the space between. */
  teleport(x: f32, y: f32, angle: f32): void {
    teleport(world, slotOf(this), finite(x), finite(y), finite(angle));
  }

  /** Pushes at the center of mass for the whole of the next step. @inline */
  applyForce(x: f32, y: f32, torque: f32 = 0): void {
    applyForce(world, slotOf(this), finite(x), finite(y), finite(torque));
  }

  /** Changes the velocity at once, by a blow at the center of mass. @inline */
  applyImpulse(x: f32, y: f32, angular: f32 = 0): void {
    applyImpulse(world, slotOf(this), finite(x), finite(y), finite(angular));
  }
}
