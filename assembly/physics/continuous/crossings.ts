// Overlaps that began and ended within one step.

import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { collectShapes, sortSlots } from "../broadphase/trees";
import { senseCrossing } from "../sensors/sensing";
import { Group } from "../shape";
import { Outcome } from "../solver/motion";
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
    const inner = min(body.innerRadius, world.hullOf(shape, world.workspace.hullB).innerRadius());
    for (let i = 0; i < found.length; i++) {
      const obstacle = world.shapes[found[i]];
      if (!takeObstacle(world, obstacle, sensed, shape, path)) continue;
      const other = world.bodies[obstacle.body];
      const thinnest = other.isAwake ? min(inner, other.innerRadius) : inner;
      if (isAtRisk(world, obstacle, shape, thinnest)) senseCrossing(world, obstacle, shape);
    }
  }
}

/** Whether a body went so far that one of its shapes left a gap between its two places. */
function hasLeapt(world: World, body: Body): bool {
  const swing = abs(body.angle - body.previousAngle) * body.reach;
  const travel = lengthOf(body.x - body.previousX, body.y - body.previousY) + swing;
  if (travel > 2 * body.innerRadius) return true;
  for (let slot = body.firstShape; slot != NONE && body.has(BodyFlag.HasSensors); slot = world.shapes[slot].next) {
    if (travel > 2 * world.hullOf(world.shapes[slot], world.workspace.hullB).innerRadius()) return true;
  }
  return false;
}

function senseDynamicBodies(world: World, body: Body): void {
  world.broadphase.found.clear();
  collectShapes(world, Group.Dynamic, reachedBy(body));
  sortSlots(world.broadphase.found);
  senseAlongPath(world, body, Obstacles.Moving | Obstacles.Sensed);
}

/**
 * Comes when all bodies have been stopped. Their own sweeps have not looked among the dynamic ones, which costs much. A
 * solid body that has leapt and a sensor that has not can find each other from either side, so the fewer do the looking.
 */
export function senseAmongDynamic(world: World): void {
  const leapers = world.leapers;
  const sensing = world.sensing;
  leapers.clear();
  sensing.clear();
  for (let i = 0; i < world.outcomes.length; i++) {
    const slot = world.awakeBodies[i];
    const body = world.bodies[slot];
    const isLeaper = (world.outcomes[i] & Outcome.Fast) != 0 && hasLeapt(world, body);
    const isDynamic = body.has(BodyFlag.Dynamic);
    if (isLeaper && (body.has(BodyFlag.HasSensors) || !isDynamic)) senseDynamicBodies(world, body);
    else if (isLeaper) leapers.push(slot);
    else if (body.has(BodyFlag.HasSensors) && isDynamic) sensing.push(slot);
  }
  const fewer = leapers.length < sensing.length ? leapers : sensing;
  for (let i = 0; i < fewer.length; i++) senseDynamicBodies(world, world.bodies[fewer[i]]);
}
