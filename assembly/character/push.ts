// What a character does to dynamic bodies. It never moves into one, so it cannot squeeze one through a wall.

import { clampTo } from "../math/scalar";
import { BodyFlag } from "../physics/body";
import { applyForce, applyImpulse, momentOf } from "../physics/forces";
import { Crowd } from "./crowd";

/** Far more weight than its own would press a light body into the floor. */
const MAX_LOAD: f32 = 4;

/** Urges the body that was hit towards `speed` along `x, y`. Returns the speed that it then has that way. */
export function push(crowd: Crowd, x: f32, y: f32, speed: f32): f32 {
  const world = crowd.world;
  const body = world.bodies[crowd.hitBody];
  if (!body.has(BodyFlag.Dynamic)) return 0;
  // Others may be pushing it too.
  const coming = max<f32>(body.forceX * x + body.forceY * y, 0) * body.inverseMass * world.dt;
  const lacking = speed - (body.vx * x + body.vy * y) - coming;
  const impulse = lacking / body.inverseMass;
  const force = crowd.character.pushForce;
  // All its strength is a steady force. As an impulse, it would set sliding what friction is able to hold.
  if (impulse > force * world.dt) applyForce(world, crowd.hitBody, force * x, force * y, 0);
  else if (impulse > 0) applyImpulse(world, crowd.hitBody, impulse * x, impulse * y, 0);
  return clampTo(speed - lacking + force * world.dt * body.inverseMass, 0, speed);
}

/** Rests the character's weight on dynamic ground, so that a seesaw tips. */
export function weighDown(crowd: Crowd): void {
  const world = crowd.world;
  const character = crowd.character;
  const body = world.bodies[character.body];
  const slot = character.groundBody;
  const mass = min(character.mass, MAX_LOAD / world.bodies[slot].inverseMass);
  const weight = mass * body.gravityScale * world.settings.gravityY;
  // Its middle may overhang the edge of a small body, where it has no such lever.
  const ground = world.bodies[slot];
  const x = clampTo(body.x, ground.x - 0.5 * ground.reach, ground.x + 0.5 * ground.reach);
  applyForce(world, slot, 0, weight, momentOf(world, slot, 0, weight, x, body.y));
}
