// Sliding the character along a line until it meets something.

import { NEVER } from "../collision/sweep";
import { Box, grown, overlaps, swept } from "../math/box";
import { greaterOf } from "../math/scalar";
import { NONE } from "../memory/pool";
import { Crowd } from "./crowd";
import { gapTo, isBehind, Obstacle, ObstacleFlag } from "./obstacle";
import { cover } from "./surroundings";

/** A move that closes on a surface by less than this share of its length runs along it. */
const GRAZING: f32 = 2e-4;
/** A flat surface needs one, and a round one a few. */
const MAX_ADVANCES = 12;

/** Whether an obstacle is within `reach` of a box of places for the character. @inline */
export function isNear(obstacle: Obstacle, places: Box, reach: f32): bool {
  return overlaps(grown(obstacle.box, obstacle.rounding + reach), places);
}

/**
 * The share of a move from `x, y` after which the character is a skin away from an obstacle, or NEVER if that is not
 * before `latest`. The normal is taken half a skin deeper, so a surface that only continues the one underfoot is
 * never met, and joins do not snag.
 */
export function timeOfHit(crowd: Crowd, obstacle: Obstacle, x: f32, y: f32, dx: f32, dy: f32, latest: f32): f32 {
  if (isBehind(crowd, obstacle, x, y)) return NEVER;
  const skin = crowd.skin;
  const isOneWay = obstacle.has(ObstacleFlag.OneWay);
  const grazing = GRAZING * (abs(dx) + abs(dy));
  let time: f32 = 0;
  for (let advance = 0; advance <= MAX_ADVANCES; advance++) {
    const gap = gapTo(crowd, obstacle, x + time * dx, y + time * dy);
    const closing = -(crowd.gapX * dx + crowd.gapY * dy);
    if (closing <= grazing || (isOneWay && gap < 0)) return NEVER;
    const stop = time + (gap - skin) / closing;
    if (stop >= latest) return NEVER;
    if (gap < 0.6 * skin || advance == MAX_ADVANCES) {
      return isOneWay && !crowd.character.isGround(crowd.gapY) ? NEVER : stop;
    }
    time += (gap - 0.5 * skin) / closing;
  }
  return NEVER;
}

/** The share of a move that is free. What ends it is left in `crowd.hitBody`, which is NONE if nothing does. */
export function cast(crowd: Crowd, dx: f32, dy: f32): f32 {
  const x = crowd.x;
  const y = crowd.y;
  const path = swept(f32x4(x, y, x, y), f32x4(dx, dy, 0, 0));
  cover(crowd, path);
  const obstacles = crowd.obstacles.items;
  let earliest: f32 = 1;
  crowd.hitBody = NONE;
  for (let i = 0, count = crowd.obstacles.length; i < count; i++) {
    const obstacle = obstacles[i];
    if (obstacle.body == crowd.ignoredBody || !isNear(obstacle, path, crowd.skin)) continue;
    const time = timeOfHit(crowd, obstacle, x, y, dx, dy, earliest);
    if (time == NEVER) continue;
    earliest = time;
    crowd.hitBody = obstacle.body;
    crowd.hitX = crowd.gapX;
    crowd.hitY = crowd.gapY;
  }
  return greaterOf(earliest, 0);
}

/** Casts, and goes as far as is free. */
export function advance(crowd: Crowd, dx: f32, dy: f32): f32 {
  const share = cast(crowd, dx, dy);
  crowd.x += share * dx;
  crowd.y += share * dy;
  return share;
}
