// Moves every character, after the bodies have moved.

import { grown, swept } from "../math/box";
import { lengthOf } from "../math/scalar";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "../physics/body";
import { loosenMovingTrees } from "../physics/broadphase/trees";
import { World } from "../physics/world";
import { Character, CharacterFlag } from "./character";
import { Crowd, keepSlot, Role } from "./crowd";
import { anchor, drop, giveWay, ride, separate } from "./displace";
import { weighDown } from "./push";
import { rideRaft } from "./rafts";
import { feelAround, trip } from "./sensing";
import { indexMovers, survey } from "./surroundings";
import { fly, glide, walk } from "./walk";

/** Meters a second by which dynamic ground may gain on its rider in one step. */
const LIFT_ALLOWANCE: f32 = 2;

/** Notes the characters' bodies and frees the records of those that are gone. `moveCharacters` must follow. */
export function musterCharacters(crowd: Crowd): void {
  const world = crowd.world;
  const characters = crowd.characters;
  const visitors = crowd.visitors;
  visitors.clear();
  if (characters.count == 0) return;
  crowd.roles.resize(world.bodies.length);
  memory.fill(crowd.roles.data, u8(Role.Other), world.bodies.length);
  crowd.solidTravel = 0;
  for (let slot = 0; slot < characters.length; slot++) {
    const character = characters[slot];
    if (character.body == NONE) continue;
    const body = world.bodies[character.body];
    if (!body.has(BodyFlag.Alive)) {
      character.body = NONE;
      characters.give(slot);
    }
    if (!body.isAwake) continue;
    // The body's velocity is only for what touches it to feel.
    body.x = body.previousX;
    body.y = body.previousY;
    const isSolid = character.has(CharacterFlag.Solid);
    crowd.roles[character.body] = u8(isSolid ? Role.SolidCharacter : Role.Character);
    const travel = travelOf(world, character, body);
    if (isSolid) crowd.solidTravel = max(crowd.solidTravel, travel);
    const visitor = visitors.add();
    visitor.body = character.body;
    visitor.travel = character.ground.exists ? travel + pathLength(world.bodies[character.groundBody]) : travel;
  }

  let shove: f32 = 0;
  for (let i = 0; i < world.awakeBodies.length; i++) {
    const body = world.bodies[world.awakeBodies[i]];
    if (body.has(BodyFlag.Kinematic)) shove = max(shove, pathLength(body));
  }
  for (let i = 0; i < visitors.length; i++) visitors[i].travel += shove + world.bodies[visitors[i].body].reach;
}

/** A bound on how far a character takes itself in this step. */
function travelOf(world: World, character: Character, body: Body): f32 {
  const gain = (abs(world.settings.gravityX) + abs(world.settings.gravityY)) * abs(body.gravityScale) * world.dt;
  const speed = abs(character.vx) + abs(character.vy) + gain;
  return (speed * world.dt) / character.slopeCos + character.stepHeight + character.snapDistance;
}

/** A bound on how far any point of a body went in this step. @inline */
function pathLength(body: Body): f32 {
  return (
    abs(body.x - body.previousX) + abs(body.y - body.previousY) + abs(body.angle - body.previousAngle) * body.reach
  );
}

/** Surveys as much as an ordinary step needs. */
function lookAhead(crowd: Crowd, character: Character): void {
  const dx = character.vx * crowd.world.dt;
  const dy = character.vy * crowd.world.dt;
  const climb = (abs(dx) * character.slopeSin) / character.slopeCos;
  const reach: f32 = character.ground.exists ? climb + max(character.stepHeight, character.snapDistance) : 0;
  survey(crowd, grown(swept(f32x4(0, -reach, 0, reach), f32x4(dx, dy, 0, 0)), 4 * crowd.skin));
}

function moveSideView(crowd: Crowd, character: Character, body: Body): void {
  const settings = crowd.world.settings;
  const dt = crowd.world.dt;
  let isWalking = character.ground.exists && character.vy >= 0;
  if (isWalking && character.has(CharacterFlag.Dropping) && drop(crowd)) {
    isWalking = false;
    // Or a platform on its way down would catch it again.
    character.vy = max(character.vy, body.vy);
  }
  // Half of the step's gravity goes into the move, which makes a jump as high at any tick rate.
  const gainX = settings.gravityX * body.gravityScale * dt;
  const gainY = settings.gravityY * body.gravityScale * dt;
  const dx: f32 = (character.vx + 0.5 * gainX) * dt;
  const dy: f32 = (character.vy + 0.5 * gainY) * dt;
  character.vx += gainX;
  character.vy += gainY;
  if (isWalking && gainY >= 0) walk(crowd, dx);
  else fly(crowd, dx, dy);
}

function moveCharacter(crowd: Crowd, character: Character, body: Body): void {
  const world = crowd.world;
  crowd.character = character;
  crowd.outline = world.shapes[body.firstShape];
  while (crowd.outline.isSensor) crowd.outline = world.shapes[crowd.outline.next];
  crowd.originX = body.x;
  crowd.originY = body.y;
  crowd.x = crowd.y = 0;
  lookAhead(crowd, character);

  if (character.ground.exists) ride(crowd);
  if (character.has(CharacterFlag.TopDown) && !crowd.movers.isEmpty) rideRaft(crowd, body);
  const carrier = character.groundBody;
  const carriedX = crowd.x;
  const carriedY = crowd.y;
  body.vx = carriedX / world.dt;
  body.vy = carriedY / world.dt;
  if (!crowd.movers.isEmpty) giveWay(crowd);
  separate(crowd);
  if (character.has(CharacterFlag.TopDown)) glide(crowd, character.vx * world.dt, character.vy * world.dt);
  else moveSideView(crowd, character, body);
  character.flags &= ~CharacterFlag.Dropping;
  feelAround(crowd);

  body.x += crowd.x;
  body.y += crowd.y;
  if (lengthOf(crowd.x, crowd.y) > body.innerRadius) trip(crowd);
  if (!character.ground.exists) return;

  const ground = world.bodies[character.groundBody];
  keepSlot(world, character.groundBody);
  const strayed = abs(crowd.x - carriedX) + abs(crowd.y - carriedY);
  if (character.groundBody != carrier || character.vx != 0 || strayed > 0.5 * crowd.skin) anchor(crowd, body);
  if (!ground.has(BodyFlag.Dynamic)) return;
  weighDown(crowd);
  // To the solver a character is immovable, and would hold down what tries to lift it.
  if (!character.ceiling.exists) body.vy -= LIFT_ALLOWANCE * world.settings.meter;
}

export function moveCharacters(crowd: Crowd): void {
  const world = crowd.world;
  if (crowd.characters.count == 0) return;
  crowd.ignoredBody = NONE;
  indexMovers(crowd, crowd.solidTravel);
  for (let slot = 0; slot < crowd.characters.length; slot++) {
    const character = crowd.characters[slot];
    if (character.body == NONE) continue;
    const body = world.bodies[character.body];
    if (body.isAwake) moveCharacter(crowd, character, body);
  }
  loosenMovingTrees(world);
}
