// Overlaps that began and ended within one step.

import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { collectShapes, sortSlots } from "../broadphase/trees";
import { senseCrossing } from "../sensors/sensing";
import { Group } from "../shape";
import { World } from "../world";
import { isAtRisk, motionOf, Obstacles, pathOf, reachedBy, takeObstacle } from "./obstacles";

/** Among the obstacles that have been collected: those of some kinds for a sensor, and the sensors for a solid shape. */
export function senseAlongPath(world: World, body: Body, kinds: i32): void {
  const found = world.broadphase.found;
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    const sensed = shape.isSensor ? kinds : kinds & Obstacles.Sensed;
    if (!sensed) continue;
    motionOf(world.workspace.sweep.motionB, body);
    const path = pathOf(world, shape);
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (!takeObstacle(world, obstacle, sensed, shape, path)) continue;
      if (isAtRisk(world, obstacle, shape)) senseCrossing(world, obstacle, shape);
    }
  }
}

/** Whether a body that is no bullet went so far that one of its sensors left a gap between its two places. */
export function outrunsSensor(world: World, body: Body): bool {
  if (body.has(BodyFlag.Bullet)) return false;
  for (let slot = body.firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (!shape.isSensor) continue;
    const swing = abs(body.angle - body.previousAngle) * body.reach;
    const travel = lengthOf(body.x - body.previousX, body.y - body.previousY) + swing;
    if (travel > 2 * world.hullOf(shape, world.workspace.hullB).innerRadius()) return true;
  }
  return false;
}

/** Comes when all bodies have been stopped. Looking among the dynamic ones costs too much to do for every fast body. */
export function senseDynamicBodies(world: World, body: Body): void {
  world.broadphase.found.clear();
  collectShapes(world, Group.Dynamic, reachedBy(body));
  sortSlots(world.broadphase.found);
  senseAlongPath(world, body, Obstacles.Moving | Obstacles.Sensed);
}
