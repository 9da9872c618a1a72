// How a body would lie in the ground if it were moved by `dx, dy`.

import { measureGap } from "../../collision/gap";
import { Hull } from "../../collision/hull";
import { grown, overlaps, pointBox, union } from "../../math/box";
import { placeX, placeY, Pose, relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { lengthOf } from "../../math/scalar";
import { add } from "../../math/wide";
import { NONE } from "../../memory/pool";
import { Body } from "../../physics/body";
import { coreBoxOf } from "../../physics/broadphase/proxies";
import { collectShapes, sortSlots } from "../../physics/broadphase/trees";
import { passFilters } from "../../physics/contacts/graph";
import { Group, Shape, ShapeFlag } from "../../physics/shape";
import { Land } from "./land";
import { hullOfPiece, isInside, patchAt, walkPieces } from "./patches";
import { boxAt, firstX, firstY, lastX, lastY, Terrain } from "./terrain";

/** A surface that a body would be against. */
@unmanaged
export class Touch {
  normalX!: f32;
  normalY!: f32;
  /** How far along the normal the body must go, from where it is now, to be just clear of it. */
  way!: f32;
}

/** @inline */
function isGroundFor(land: Land, terrain: Terrain, shape: Shape): bool {
  return terrain.isSolid && !shape.has(ShapeFlag.Sensor | ShapeFlag.OneWay) && passFilters(land.world, terrain, shape);
}

/** Whether the middle of one of its shapes is surely more than `depth` inside the ground. */
export function isBuried(land: Land, body: Body, dx: f32, dy: f32, depth: f32): bool {
  const shapes = land.world.shapes;
  const pose = add(body.pose, f32x4(dx, dy, 0, 0));
  for (let at = body.firstShape; at != NONE; at = shapes[at].next) {
    const shape = shapes[at];
    const middle = boxAt(placeX(pose, shape.x, shape.y), placeY(pose, shape.x, shape.y));
    for (let slot = 0; slot < land.terrains.length; slot++) {
      const terrain = land.terrains[slot];
      if (!overlaps(terrain.core, middle) || !isGroundFor(land, terrain, shape)) continue;
      const local = relativePose(terrain.pose, middle);
      if (!isInside(land, slot, xOf(local), yOf(local))) continue;
      land.exit.terrain = slot;
      if (depth == 0 || !isNearSurface(land, shape, middle, depth)) return true;
    }
  }
  return false;
}

/** Whether a link of any ground may be within a distance of a point of the world. */
function isNearSurface(land: Land, shape: Shape, point: v128, distance: f32): bool {
  for (let slot = 0; slot < land.terrains.length; slot++) {
    const terrain = land.terrains[slot];
    if (!isGroundFor(land, terrain, shape)) continue;
    const local = relativePose(terrain.pose, point);
    const box = grown(pointBox(local), distance);
    const range = terrain.patchesIn(box);
    for (let y = firstY(range); y <= lastY(range); y++) {
      for (let x = firstX(range); x <= lastX(range); x++) {
        const patch = patchAt(land, slot, x, y);
        for (let index = walkPieces(land, patch, box); index != NONE; index = land.walk.next()) {
          const ends = land.pieces.pointsOf(land.pieces.all[patch.firstPiece + index]);
          const alongX = ends[1].x - ends[0].x;
          const alongY = ends[1].y - ends[0].y;
          const offset = (xOf(local) - ends[0].x) * alongY - (yOf(local) - ends[0].y) * alongX;
          if (abs(offset) <= distance * lengthOf(alongX, alongY)) return true;
        }
      }
    }
  }
  return false;
}

/**
 * Whether it is more than `depth` into any link. A depth below 0 is for the end of the best way: the answer is no, and
 * all that is within that gap is added to the exit's `touches`.
 */
export function isSunk(land: Land, body: Body, dx: f32, dy: f32, depth: f32): bool {
  const world = land.world;
  const pose = add(body.pose, f32x4(dx, dy, 0, 0));
  const around = grown(pointBox(pose), body.reach + world.settings.margin);
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    const shape = world.shapes[at];
    for (let slot = 0; slot < land.terrains.length; slot++) {
      const terrain = land.terrains[slot];
      if (!isGroundFor(land, terrain, shape) || !overlaps(terrain.core, around)) continue;
      if (!isSunkInTerrain(land, slot, shape, relativePose(terrain.pose, pose), depth)) continue;
      land.exit.terrain = slot;
      return true;
    }
  }
  return false;
}

/** `pose` is in the terrain's frame. */
function isSunkInTerrain(land: Land, slot: i32, shape: Shape, pose: Pose, depth: f32): bool {
  const terrain = land.terrains[slot];
  // It is inside out where the shape is thinner than the depth, and a link must then reach right across it.
  const inner = grown(coreBoxOf(land.world, shape, pose), shape.radius - depth);
  const box = union(inner, v128.shuffle<f32>(inner, inner, 2, 3, 0, 1));
  const range = terrain.patchesIn(box);
  for (let y = firstY(range); y <= lastY(range); y++) {
    for (let x = firstX(range); x <= lastX(range); x++) {
      const patch = patchAt(land, slot, x, y);
      if (!patch.mayHave(terrain, box)) continue;
      for (let index = walkPieces(land, patch, inner); index != NONE; index = land.walk.next()) {
        const link = hullOfPiece(land, terrain, land.pieces.all[patch.firstPiece + index], land.hull);
        if (isTooDeep(land, link, terrain.pose, shape, pose, depth)) return true;
      }
    }
  }
  return false;
}

/** As `isSunk`, for the static solids that the game has made itself. */
export function isSunkInStatics(land: Land, body: Body, dx: f32, dy: f32, depth: f32): bool {
  const world = land.world;
  const pose = add(body.pose, f32x4(dx, dy, 0, 0));
  const found = world.broadphase.found;
  found.clear();
  collectShapes(world, Group.Static, grown(pointBox(pose), body.reach + world.settings.margin));
  sortSlots(found);
  for (let index = 0; index < found.length; index++) {
    const other = world.shapes[found[index]];
    const obstacle = world.hullOf(other, world.workspace.hullA);
    if (obstacle.isLink || other.has(ShapeFlag.Sensor | ShapeFlag.OneWay)) continue;
    const frame = world.bodies[other.body].pose;
    for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
      const shape = world.shapes[at];
      if (shape.isSensor || !passFilters(world, other, shape)) continue;
      if (isTooDeep(land, obstacle, frame, shape, relativePose(frame, pose), depth)) return true;
    }
  }
  return false;
}

/** `pose` is in the obstacle's frame. */
function isTooDeep(land: Land, obstacle: Hull, frame: Pose, shape: Shape, pose: Pose, depth: f32): bool {
  const world = land.world;
  const gap = world.workspace.gap;
  const hull = world.workspace.hullB.place(world.hullOf(shape, world.workspace.hullB), pose);
  const overlap = -measureGap(gap, obstacle, hull, world.settings.tolerance);
  if (overlap <= depth) return false;
  if (depth >= 0) return true;
  const touch = land.exit.touches.add();
  touch.normalX = turnX(frame, gap.normalX, gap.normalY);
  touch.normalY = turnY(frame, gap.normalX, gap.normalY);
  touch.way = land.exit.best.x * touch.normalX + land.exit.best.y * touch.normalY + overlap;
  return false;
}
