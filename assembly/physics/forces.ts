import { placeX, placeY } from "../math/pose";
import { BodyFlag } from "./body";
import { wake } from "./sleep";
import { World } from "./world";

export function setGravity(world: World, x: f32, y: f32): void {
  world.settings.gravityX = x;
  world.settings.gravityY = y;
  for (let slot = 0; slot < world.bodies.length; slot++) wake(world, slot);
}

/** The turning effect, about a body's center of mass, of a push at a world point. */
export function momentOf(world: World, slot: i32, x: f32, y: f32, pointX: f32, pointY: f32): f32 {
  const body = world.bodies[slot];
  const armX = pointX - placeX(body.pose, body.centerX, body.centerY);
  const armY = pointY - placeY(body.pose, body.centerX, body.centerY);
  return armX * y - armY * x;
}

export function applyForce(world: World, slot: i32, x: f32, y: f32, torque: f32): void {
  const body = world.bodies[slot];
  if (!body.has(BodyFlag.Dynamic)) return;
  wake(world, slot);
  body.forceX += x;
  body.forceY += y;
  body.torque += torque;
}

export function applyImpulse(world: World, slot: i32, x: f32, y: f32, angular: f32): void {
  const body = world.bodies[slot];
  if (!body.has(BodyFlag.Dynamic)) return;
  wake(world, slot);
  body.vx += body.inverseMass * x;
  body.vy += body.inverseMass * y;
  body.spin += body.inverseInertia * angular;
}
