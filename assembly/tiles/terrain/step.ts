// What the land does in a step.

import { emptyBox, grown, overlaps, pointBox } from "../../math/box";
import { List } from "../../memory/list";
import { Body, BodyFlag } from "../../physics/body";
import { reviewTerrains } from "./changes";
import { emerge } from "./emerge";
import { Land } from "./land";
import { cover, hasStayed, retire, surroundingsOf } from "./live";
import { Visitor } from "./visitor";

/** A patch that is kept a little too long costs less than looking every step. */
const STEPS_BETWEEN_RETIREMENTS: u32 = 64;

/**
 * Before pairs are sought: lifts bodies out of the ground, and gives it shapes wherever one may meet it.
 * Returns whether the game has moved any of it.
 */
export function prepareLand(land: Land): bool {
  const hasMoved = land.terrains.count > 0 && reviewTerrains(land);
  if (land.terrains.count > 0) visitBodies(land);
  land.disturbed.clear();
  return hasMoved;
}

function visitBodies(land: Land): void {
  const world = land.world;
  if (world.settings.stepCount % STEPS_BETWEEN_RETIREMENTS == 0) retire(land);

  const disturbed = land.disturbed.length > 0 ? land.disturbed[0] : emptyBox();
  const count = land.disturbed.length > 0 ? world.bodies.length : world.awakeBodies.length;
  for (let index = 0; index < count; index++) {
    const slot = land.disturbed.length > 0 ? index : world.awakeBodies[index];
    const body = world.bodies[slot];
    if (!body.mayMove) continue;
    const isDisturbed = overlaps(grown(pointBox(body.pose), body.reach), disturbed);
    if (body.has(BodyFlag.Dynamic) && (body.isAwake || isDisturbed)) emerge(land, slot, isDisturbed || wasPut(body));
    cover(land, surroundingsOf(world, body));
  }
}

/** Whether it has not come to where it is by moving. @inline */
function wasPut(body: Body): bool {
  return body.x == body.previousX && body.y == body.previousY;
}

/** Before fast bodies are swept: the solver may have sent them where nobody expected. */
export function coverPaths(land: Land): void {
  const world = land.world;
  if (land.terrains.count == 0) return;
  for (let index = 0; index < world.awakeBodies.length; index++) {
    const body = world.bodies[world.awakeBodies[index]];
    if (!hasStayed(world, body)) cover(land, surroundingsOf(world, body));
  }
}

/** Does for characters what `prepareLand` does for other bodies. */
export function admitVisitors(land: Land, visitors: List<Visitor>): void {
  if (land.terrains.count == 0) return;
  for (let index = 0; index < visitors.length; index++) {
    const visitor = visitors[index];
    const body = land.world.bodies[visitor.body];
    emerge(land, visitor.body, true);
    cover(land, grown(pointBox(body.pose), body.reach + visitor.travel));
  }
}
