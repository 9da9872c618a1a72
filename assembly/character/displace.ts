// What the world does to a character before it moves by itself: platforms carry it, and shapes push it out.

import { NEVER } from "../collision/sweep";
import { placeX, placeY, Pose, poseAt, unturnX, unturnY } from "../math/pose";
import { lengthOf } from "../math/scalar";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "../physics/body";
import { advance, isNear, timeOfHit } from "./cast";
import { CharacterFlag } from "./character";
import { Crowd, Role } from "./crowd";
import { depthBehind, extentAlong, gapTo, isBehind, ObstacleFlag } from "./obstacle";
import { cover } from "./surroundings";

const MAX_PUSHES = 4;

/** @inline */
function previousPose(body: Body): Pose {
  if (body.previousAngle == body.angle) return f32x4(body.previousX, body.previousY, body.cos, body.sin);
  return poseAt(body.previousX, body.previousY, body.previousAngle);
}

/** Moves the character along whatever is in the way, passing through one body. Its velocity stays as it is. */
export function drag(crowd: Crowd, dx: f32, dy: f32, through: i32): void {
  crowd.ignoredBody = through;
  for (let slides = 0; slides < 3; slides++) {
    const rest: f32 = 1 - advance(crowd, dx, dy);
    if (crowd.hitBody == NONE) break;
    const into = dx * crowd.hitX + dy * crowd.hitY;
    dx = rest * (dx - into * crowd.hitX);
    dy = rest * (dy - into * crowd.hitY);
  }
  crowd.ignoredBody = NONE;
}

/** Notes where the character stands on its ground. */
export function anchor(crowd: Crowd, body: Body): void {
  const character = crowd.character;
  const ground = crowd.world.bodies[character.groundBody];
  character.anchorX = unturnX(ground.pose, body.x - ground.x, body.y - ground.y);
  character.anchorY = unturnY(ground.pose, body.x - ground.x, body.y - ground.y);
}

/** Takes the character along with its ground. Ground that was destroyed or teleported leaves it in the air. */
export function ride(crowd: Crowd): void {
  const character = crowd.character;
  const slot = character.groundBody;
  const ground = crowd.world.bodies[slot];
  if (!ground.has(BodyFlag.Alive)) return character.ground.clear();
  if (!ground.isAwake) return;

  const x = character.anchorX;
  const y = character.anchorY;
  const before = previousPose(ground);
  const jump = lengthOf(placeX(before, x, y) - crowd.originX, placeY(before, x, y) - crowd.originY);
  // A character that is ground may move before or after its rider.
  if (jump > crowd.world.settings.margin && crowd.roles[slot] == Role.Other) return character.ground.clear();
  drag(crowd, placeX(ground.pose, x, y) - crowd.originX, placeY(ground.pose, x, y) - crowd.originY, slot);
}

/** Replays the step of each moving shape, and goes ahead of the one that ran farthest into the character. */
export function giveWay(crowd: Crowd): void {
  let deepest: f32 = 0;
  let pusher = NONE;
  let normalX: f32 = 0;
  let normalY: f32 = 0;
  for (let i = 0; i < crowd.obstacles.length; i++) {
    const obstacle = crowd.obstacles[i];
    if (!obstacle.has(ObstacleFlag.Moving) || obstacle.body == crowd.character.groundBody) continue;
    const body = crowd.world.bodies[obstacle.body];
    const before = previousPose(body);
    const offX = crowd.originX - body.previousX + crowd.x;
    const offY = crowd.originY - body.previousY + crowd.y;
    const localX = unturnX(before, offX, offY);
    const localY = unturnY(before, offX, offY);
    const startX = placeX(body.pose, localX, localY) - crowd.originX;
    const startY = placeY(body.pose, localX, localY) - crowd.originY;
    const dx = crowd.x - startX;
    const dy = crowd.y - startY;
    const time = timeOfHit(crowd, obstacle, startX, startY, dx, dy, 1);
    const depth = (max<f32>(time, 0) - 1) * (dx * crowd.gapX + dy * crowd.gapY);
    if (time == NEVER || depth <= deepest) continue;
    deepest = depth;
    pusher = obstacle.body;
    normalX = crowd.gapX;
    normalY = crowd.gapY;
  }
  if (pusher != NONE) drag(crowd, deepest * normalX, deepest * normalY, pusher);
}

/**
 * Takes a character that was put in the ground, or built over, out by the nearest link that it reaches across.
 * An outline is hollow and solid only from the front, so the shortest way off a link may lead farther in.
 */
function emerge(crowd: Crowd): bool {
  const isPassing = crowd.character.has(CharacterFlag.Passing);
  let least = f32.MAX_VALUE;
  let normalX: f32 = 0;
  let normalY: f32 = 0;
  for (let i = 0; i < crowd.obstacles.length; i++) {
    const link = crowd.obstacles[i];
    if (!link.isFixedLink || (isPassing && isBehind(crowd, link, crowd.x, crowd.y))) continue;
    if (gapTo(crowd, link, crowd.x, crowd.y) >= 0) continue;
    const outX = link.normalX[0];
    const outY = link.normalY[0];
    const depth = depthBehind(link, crowd.x, crowd.y) + extentAlong(link, outX, outY) + link.rounding + crowd.skin;
    if (depth >= least) continue;
    least = depth;
    normalX = outX;
    normalY = outY;
  }
  if (least == f32.MAX_VALUE) return false;
  drag(crowd, least * normalX, least * normalY, NONE);
  return true;
}

/** Leaves whatever it overlaps, deepest first. Dynamic bodies are left for the solver to push out. */
export function separate(crowd: Crowd): void {
  const character = crowd.character;
  const skin = crowd.skin;
  character.flags &= ~CharacterFlag.Crushed;
  for (let pushes = 0; ; pushes++) {
    const place = f32x4(crowd.x, crowd.y, crowd.x, crowd.y);
    cover(crowd, place);
    let least: f32 = 0.75 * skin;
    let normalX: f32 = 0;
    let normalY: f32 = 0;
    let mayBeSunk = false;
    for (let i = 0; i < crowd.obstacles.length; i++) {
      const obstacle = crowd.obstacles[i];
      if (obstacle.has(ObstacleFlag.Dynamic) || !isNear(obstacle, place, least)) continue;
      if (isBehind(crowd, obstacle, crowd.x, crowd.y)) {
        mayBeSunk = true;
        continue;
      }
      const gap = gapTo(crowd, obstacle, crowd.x, crowd.y);
      if (obstacle.isFixedLink && gap < -crowd.world.settings.margin) {
        mayBeSunk = true;
        continue;
      }
      if (gap >= least || (obstacle.has(ObstacleFlag.OneWay) && (gap < 0 || !character.isGround(crowd.gapY)))) continue;
      least = gap;
      normalX = crowd.gapX;
      normalY = crowd.gapY;
    }
    if (normalX == 0 && normalY == 0) {
      if (!mayBeSunk || !emerge(crowd)) return;
      if (pushes < MAX_PUSHES) continue;
      character.flags |= CharacterFlag.Crushed;
      return;
    }
    if (pushes == MAX_PUSHES) {
      if (least < -crowd.world.settings.margin) character.flags |= CharacterFlag.Crushed;
      return;
    }
    drag(crowd, (skin - least) * normalX, (skin - least) * normalY, NONE);
  }
}

/** Sinks into the one-way platforms underfoot, which is all it takes to fall through those and no others. */
export function drop(crowd: Crowd): bool {
  const depth: f32 = 4 * crowd.skin;
  cover(crowd, f32x4(crowd.x, crowd.y, crowd.x, crowd.y + depth));
  for (let i = 0; i < crowd.obstacles.length; i++) {
    const obstacle = crowd.obstacles[i];
    if (obstacle.has(ObstacleFlag.OneWay)) continue;
    if (timeOfHit(crowd, obstacle, crowd.x, crowd.y, 0, depth, 1) != NEVER) return false;
  }
  crowd.y += depth;
  return true;
}
