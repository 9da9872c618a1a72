// Seen from above there is no ground to stand on. A moving floor is a raft: a kinematic body made of sensors alone.

import { placeX, placeY, poseAt, unturnX, unturnY } from "../math/pose";
import { add } from "../math/wide";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "../physics/body";
import { passFilters } from "../physics/contacts/graph";
import { Shape } from "../physics/shape";
import { Crowd, Role } from "./crowd";
import { drag } from "./displace";
import { gapTo } from "./obstacle";
import { addObstacle } from "./surroundings";

/** A shot is too small to be one, and what a guard sees belongs to a body that is solid. */
function isRaft(crowd: Crowd, slot: i32, rider: Body): bool {
  const world = crowd.world;
  const body = world.bodies[slot];
  if (!body.has(BodyFlag.Kinematic) || !body.isAwake || crowd.roles[slot] != Role.Other) return false;
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) if (!world.shapes[at].isSensor) return false;
  return body.outerRadius > rider.outerRadius;
}

/** Whether a shape holds the character's middle, at `x, y`. */
function covers(crowd: Crowd, shape: Shape, x: f32, y: f32): bool {
  const deck = addObstacle(crowd, shape);
  crowd.obstacles.length--;
  deck.box = add(deck.box, f32x4(deck.halfX, deck.halfY, -deck.halfX, -deck.halfY));
  deck.halfX = deck.halfY = 0;
  deck.rounding = shape.radius;
  return gapTo(crowd, deck, x, y) <= 0;
}

/** Takes the character along with the raft that its middle was over. It reads what the last survey found. */
export function rideRaft(crowd: Crowd, rider: Body): void {
  const world = crowd.world;
  const found = world.broadphase.found;
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    if (!shape.isSensor || shape.friction == 0 || !passFilters(world, crowd.outline, shape)) continue;
    if (!isRaft(crowd, shape.body, rider)) continue;
    const raft = world.bodies[shape.body];
    const before = poseAt(raft.previousX, raft.previousY, raft.previousAngle);
    const localX = unturnX(before, crowd.originX - raft.previousX, crowd.originY - raft.previousY);
    const localY = unturnY(before, crowd.originX - raft.previousX, crowd.originY - raft.previousY);
    const dx = placeX(raft.pose, localX, localY) - crowd.originX;
    const dy = placeY(raft.pose, localX, localY) - crowd.originY;

    if (covers(crowd, shape, dx, dy)) return drag(crowd, dx, dy, NONE);
  }
}
