// Finds the shapes around the character that is being moved. One search usually serves all of a step's casts.

import { buildTree } from "../collision/tree-build";
import { between, Box, grown } from "../math/box";
import { poseAt } from "../math/pose";
import { lengthOf } from "../math/scalar";
import { add, lanesOf, neg, splat, sub } from "../math/wide";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "../physics/body";
import { pathBoxOf } from "../physics/broadphase/proxies";
import { sortSlots, treeOf } from "../physics/broadphase/trees";
import { passFilters } from "../physics/contacts/graph";
import { Group, Shape, ShapeFlag } from "../physics/shape";
import { Crowd, Role } from "./crowd";
import { Obstacle, ObstacleFlag } from "./obstacle";

/** Builds `crowd.movers` from the paths that kinematic bodies took in this step, and that solid characters may take. */
export function indexMovers(crowd: Crowd, characterTravel: f32): void {
  const world = crowd.world;
  const items = crowd.moverItems;
  items.clear();
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const role = crowd.roles[world.awakeBodies[i]];
    if (role == Role.Character) continue;
    const body = world.bodies[world.awakeBodies[i]];
    if (!body.has(BodyFlag.Kinematic)) continue;
    const from = poseAt(body.previousX, body.previousY, body.previousAngle);
    const room = role == Role.SolidCharacter ? characterTravel + lengthOf(body.vx, body.vy) * world.dt : 0;
    for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
      const shape = world.shapes[slot];
      const path = pathBoxOf(world, shape, body, from, body.pose, body.angle - body.previousAngle);
      items.add().set(slot, grown(path, shape.radius + room));
    }
  }
  crowd.movers.places.resize(world.shapes.length);
  buildTree(crowd.movers, items);
}

/** Leaves in the world's `found` the shapes that the character may meet while its middle is in `region`. */
export function collectAround(crowd: Crowd, region: Box): void {
  const world = crowd.world;
  const character = crowd.character;
  const half = f32x4(character.halfX, character.halfY, character.halfX, character.halfY);
  const origin = f32x4(crowd.originX, crowd.originY, crowd.originX, crowd.originY);
  const box = grown(add(add(region, between(neg(half), half)), origin), character.radius + crowd.skin);
  const found = world.broadphase.found;
  const stack = world.workspace.stack;
  found.clear();
  for (let group = 0; group <= Group.Dynamic; group++) {
    const tree = group == Group.Kinematic ? crowd.movers : treeOf(world, group);
    if (!tree.isEmpty) tree.collect(box, found, stack);
  }
  if (found.length > 1) sortSlots(found);
}

/** Appends a shape to `crowd.obstacles`. */
export function addObstacle(crowd: Crowd, shape: Shape): Obstacle {
  const world = crowd.world;
  const character = crowd.character;
  const body = world.bodies[shape.body];
  const hull = world.hullOf(shape, world.workspace.hullA);
  const pose = sub(body.pose, f32x4(crowd.originX, crowd.originY, 0, 0));
  crowd.obstacles.resize(crowd.obstacles.length + 1);
  const obstacle = crowd.obstacles[crowd.obstacles.length - 1];
  obstacle.place(hull, pose);
  obstacle.body = shape.body;
  obstacle.flags = flagsOf(crowd, shape, body);

  // To a one-way platform a capsule has flat feet. Round ones, half sunk in one piece, would catch on the next.
  const isRound = character.radius > 0 && !obstacle.has(ObstacleFlag.OneWay);
  const padding: f32 = isRound ? 0 : character.radius - crowd.skin;
  obstacle.halfX = character.halfX + padding;
  obstacle.halfY = character.halfY + padding;
  obstacle.rounding = hull.radius + (isRound ? character.radius - crowd.skin : 0);
  obstacle.box = add(hull.coreBox(pose), f32x4(-obstacle.halfX, -obstacle.halfY, obstacle.halfX, obstacle.halfY));
  return obstacle;
}

/** @inline */
function flagsOf(crowd: Crowd, shape: Shape, body: Body): i32 {
  const flags = shape.has(ShapeFlag.OneWay) ? ObstacleFlag.OneWay : 0;
  if (body.has(BodyFlag.Dynamic)) return flags | ObstacleFlag.Dynamic;
  return body.isAwake && crowd.roles[shape.body] == Role.Other ? flags | ObstacleFlag.Moving : flags;
}

/** Fills `crowd.obstacles` for a region. */
export function survey(crowd: Crowd, region: Box): void {
  const world = crowd.world;
  const found = world.broadphase.found;
  collectAround(crowd, region);
  crowd.covered = region;
  crowd.obstacles.clear();
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    if (!shape.isSensor && passFilters(world, crowd.outline, shape)) addObstacle(crowd, shape);
  }
}

/** Surveys again if a path leaves the region that is known. @inline */
export function cover(crowd: Crowd, path: Box): void {
  const room = sub(between(path, crowd.covered), between(crowd.covered, path));
  if (lanesOf(f32x4.lt(room, splat(0)))) survey(crowd, grown(path, crowd.character.stepHeight));
}
