// Takes a body that is in solid ground out by the shortest way. Joined bodies go as one party, or each would take its own.

import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { teleport } from "../../physics/bodies";
import { BodyFlag } from "../../physics/body";
import { findExit, NOWHERE } from "./exit";
import { isBuried, isSunk } from "./fit";
import { Land } from "./land";
import { cover, surroundingsOf } from "./live";

/** The most joined bodies that go as one. */
const LARGEST_PARTY = 32;
/** Meters a second. A body that goes without those joined to it comes out gradually, so as not to tear at them. */
const JOINTED_SPEED: f32 = 3;

/** A body that has moved to where it is has contacts to push it out, unless its middle is past them. */
export function emerge(land: Land, slot: i32, wasPut: bool): void {
  const world = land.world;
  const exit = land.exit;
  const body = world.bodies[slot];
  const isInTheOpen = !isBuried(land, body, 0, 0, 0);
  if (isInTheOpen && !(wasPut && isSunk(land, body, 0, 0, world.settings.margin))) return;
  exit.cellSize = land.terrains[exit.terrain].cellSize;

  exit.party.clear();
  exit.party.push(slot);
  if (body.firstJoint != NONE && gatherParty(land)) {
    findExit(land, body, isInTheOpen);
    if (exit.best.cost != NOWHERE) return moveParty(land, exit.best.x, exit.best.y);
  }
  exit.party.length = 1;
  findExit(land, body, isInTheOpen);

  const way = exit.best.cost == NOWHERE ? exit.cramped : exit.best;
  const length = lengthOf(way.x, way.y);
  if (way.cost == NOWHERE || length == 0) return;
  const most = body.firstJoint == NONE ? length : JOINTED_SPEED * world.settings.meter * world.dt;
  const share = min<f32>(most / length, 1);
  moveParty(land, share * way.x, share * way.y);
  if (share == 1) return;
  // Nothing holds it up on the way.
  const sinking = min<f32>(body.vx * way.x + body.vy * way.y, 0) / (length * length);
  body.vx -= sinking * way.x;
  body.vy -= sinking * way.y;
}

/** Adds all that is joined to the party. Returns false if that is anchored, or too much. */
function gatherParty(land: Land): bool {
  const world = land.world;
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    const body = world.bodies[party[index]];
    if (!body.has(BodyFlag.Dynamic) || party.length > LARGEST_PARTY) return false;
    for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
      const other = world.joints[edge >> 1].otherBody(edge);
      let isNew = !world.bodies[other].has(BodyFlag.Disabled);
      for (let known = 0; isNew && known < party.length; known++) isNew = party[known] != other;
      if (isNew) party.push(other);
    }
  }
  return true;
}

function moveParty(land: Land, dx: f32, dy: f32): void {
  if (dx == 0 && dy == 0) return;
  const party = land.exit.party;
  for (let index = 0; index < party.length; index++) {
    const body = land.world.bodies[party[index]];
    teleport(land.world, party[index], body.x + dx, body.y + dy, body.angle);
    // Its own turn in this step may be past.
    cover(land, surroundingsOf(land.world, body));
  }
}
