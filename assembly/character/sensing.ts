// What a character is against once it has moved.

import { NEVER } from "../collision/sweep";
import { swept } from "../math/box";
import { NONE } from "../memory/pool";
import { ContactFlag } from "../physics/contacts/contact";
import { mayMeet } from "../physics/contacts/graph";
import { areOverlapping } from "../physics/sensors/overlaps";
import { noteOverlap } from "../physics/sensors/sensing";
import { World } from "../physics/world";
import { isNear, timeOfHit } from "./cast";
import { CharacterFlag } from "./character";
import { Crowd, keepSlot } from "./crowd";
import { gapTo, isBehind, ObstacleFlag } from "./obstacle";
import { addObstacle, collectAround, cover } from "./surroundings";

/** Finds the wall and the ceiling, whether or not it is pressing on them. */
export function feelAround(crowd: Crowd): void {
  const character = crowd.character;
  const x = crowd.x;
  const y = crowd.y;
  const skin = crowd.skin;
  const place = f32x4(x, y, x, y);
  cover(crowd, place);
  character.wall.clear();
  character.ceiling.clear();
  character.flags &= ~CharacterFlag.Passing;
  for (let i = 0; i < crowd.obstacles.length; i++) {
    const obstacle = crowd.obstacles[i];
    if (obstacle.has(ObstacleFlag.OneWay) || !isNear(obstacle, place, 2 * skin)) continue;
    const gap = gapTo(crowd, obstacle, x, y);
    if (gap > 2 * skin) continue;
    if (gap < 0 && isBehind(crowd, obstacle, x, y)) character.flags |= CharacterFlag.Passing;
    const isSideView = !character.has(CharacterFlag.TopDown);
    if (isSideView && character.isGround(crowd.gapY)) continue;
    // The end of the floor's next piece is near too, but leaning on it meets nothing.
    if (timeOfHit(crowd, obstacle, x, y, -skin * crowd.gapX, -skin * crowd.gapY, 1) == NEVER) continue;
    const touch = isSideView && character.isCeiling(crowd.gapY) ? character.ceiling : character.wall;
    touch.set(obstacle.body, crowd.gapX, crowd.gapY);
    keepSlot(crowd.world, obstacle.body);
  }
}

/** Begins an overlap with each sensor on the way, which the physics, looking only at the ends, might not see. */
export function trip(crowd: Crowd): void {
  const world = crowd.world;
  const found = world.broadphase.found;
  collectAround(crowd, swept(f32x4.splat(0), f32x4(crowd.x, crowd.y, 0, 0)));
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    if (!shape.isSensor || !mayMeet(world, shape, crowd.outline)) continue;
    crowd.obstacles.clear();
    const sensor = addObstacle(crowd, shape);
    const isPassed = gapTo(crowd, sensor, 0, 0) > 0 && gapTo(crowd, sensor, crowd.x, crowd.y) > 0;
    if (isPassed && timeOfHit(crowd, sensor, 0, 0, crowd.x, crowd.y, 1) != NEVER)
      noteOverlap(world, shape, crowd.outline);
  }
}

export function isTouching(world: World, body: i32, other: i32): bool {
  for (let edge = world.bodies[body].firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    if (contact.otherBody(edge) == other && contact.has(ContactFlag.Touching)) return true;
  }
  return areOverlapping(world, body, other);
}
