// The list of what sensors overlap. The solver never sees it, and it has no cap.
//
// Each step notes afresh every overlap that has an awake body, and ends those that were not noted. An overlap names
// bodies and parts, never pieces, so it outlasts any change of shape that leaves the two overlapping.

import { scramble } from "../../math/scalar";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Body, BodyFlag } from "../body";
import { Meeting, SensorSide } from "../contacts/events";
import { Shape } from "../shape";
import { wake } from "../sleep";
import { World } from "../world";

const enum Standing {
  /** Nothing has looked for it yet in this step. */
  Known,
  Seen,
  Over,
}

const SMALLEST_INDEX = 64;

/** Two of the game's shapes that overlap, of which one at least is a sensor. Body A has the lower slot. @host */
@unmanaged
export class Overlap extends Meeting {
  standing!: i32;

  /** @inline */
  isBetween(bodyA: i32, bodyB: i32): bool {
    return this.bodyA == bodyA && this.bodyB == bodyB;
  }

  /** All the solid shapes of a body begin and end as one. Each sensor counts apart. @inline */
  sharesEventsWith(other: Overlap): bool {
    return (
      this.isBetween(other.bodyA, other.bodyB) &&
      this.sensors == other.sensors &&
      (this.partA == other.partA || !(this.sensors & SensorSide.A)) &&
      (this.partB == other.partB || !(this.sensors & SensorSide.B))
    );
  }
}

/** A hash table of the overlaps by their two bodies. It is a cache, and stale while it has no chains. */
@unmanaged
export class OverlapIndex {
  firsts!: List<i32>;
  /** One for each overlap. */
  nexts!: List<i32>;

  /** @inline */
  forget(): void {
    this.firsts.clear();
  }

  /** @inline */
  chainOf(bodyA: i32, bodyB: i32): i32 {
    return i32(scramble(bodyA, bodyB) >> (clz(this.firsts.length) + 1));
  }

  /** @inline */
  insert(overlap: Overlap, at: i32): void {
    const chain = this.chainOf(overlap.bodyA, overlap.bodyB);
    this.nexts[at] = this.firsts[chain];
    this.firsts[chain] = at;
  }

  /** Leaves room for more, at under one overlap a chain. */
  build(overlaps: List<Overlap>): void {
    const size = max(SMALLEST_INDEX, 1 << (32 - clz(overlaps.length + (overlaps.length >> 1))));
    this.forget();
    this.nexts.resize(size);
    this.firsts.resize(size);
    memory.fill(this.firsts.data, u8(NONE), this.firsts.byteLength);
    for (let at = 0; at < overlaps.length; at++) this.insert(overlaps[at], at);
  }
}

export function createOverlapIndex(arena: Arena): OverlapIndex {
  const index = arena.record<OverlapIndex>(Keep.Scratch);
  index.firsts = arena.list<i32>(Keep.Cache);
  index.nexts = arena.list<i32>(Keep.Cache);
  return index;
}

/** The start of the chain that holds every overlap of two bodies, among others. @inline */
function firstNear(world: World, bodyA: i32, bodyB: i32): i32 {
  const index = world.overlapIndex;
  if (index.firsts.length <= world.overlaps.length) index.build(world.overlaps);
  return index.firsts[index.chainOf(bodyA, bodyB)];
}

/** Whether a sensor of either body overlaps the other. */
export function areOverlapping(world: World, first: i32, second: i32): bool {
  const bodyA = min(first, second);
  const bodyB = max(first, second);
  for (let at = firstNear(world, bodyA, bodyB); at != NONE; at = world.overlapIndex.nexts[at]) {
    if (world.overlaps[at].isBetween(bodyA, bodyB)) return true;
  }
  return false;
}

function isOtherwiseOverlapping(world: World, overlap: Overlap): bool {
  for (let at = firstNear(world, overlap.bodyA, overlap.bodyB); at != NONE; at = world.overlapIndex.nexts[at]) {
    const other = world.overlaps[at];
    if (other != overlap && other.standing != Standing.Over && other.sharesEventsWith(overlap)) return true;
  }
  return false;
}

/** @inline */
function sensorsOf(a: Shape, b: Shape): i32 {
  return i32(a.isSensor) * SensorSide.A + i32(b.isSensor) * SensorSide.B;
}

/** @inline */
function find(world: World, a: Shape, b: Shape): i32 {
  for (let at = firstNear(world, a.body, b.body); at != NONE; at = world.overlapIndex.nexts[at]) {
    const overlap = world.overlaps[at];
    const isSame = overlap.isBetween(a.body, b.body) && overlap.partA == a.part && overlap.partB == b.part;
    if (isSame && overlap.sensors == sensorsOf(a, b)) return at;
  }
  return NONE;
}

/** Follows `find`, which has left room in the index. */
function add(world: World, a: Shape, b: Shape): Overlap {
  world.begun.reserve(world.begun.length + 1);
  const overlap = world.overlaps.add();
  overlap.bodyA = a.body;
  overlap.bodyB = b.body;
  overlap.partA = a.part;
  overlap.partB = b.part;
  overlap.sensors = sensorsOf(a, b);
  world.overlapIndex.insert(overlap, world.overlaps.length - 1);
  world.bodies[a.body].flags |= BodyFlag.Reported;
  world.bodies[b.body].flags |= BodyFlag.Reported;
  return overlap;
}

/** `place` is a point of the overlap and the normal from `first` towards `second`, in the world's frame. */
export function recordOverlap(world: World, first: Shape, second: Shape, place: v128): void {
  const isSwapped = first.body > second.body;
  const a = isSwapped ? second : first;
  const b = isSwapped ? first : second;
  const at = find(world, a, b);
  const overlap = at == NONE ? add(world, a, b) : world.overlaps[at];
  overlap.standing = Standing.Seen;
  overlap.place = isSwapped ? f32x4.mul(place, f32x4(1, 1, -1, -1)) : place;
  const bodyA = world.bodies[a.body];
  const bodyB = world.bodies[b.body];
  overlap.speed = max<f32>((bodyA.vx - bodyB.vx) * overlap.normalX + (bodyA.vy - bodyB.vy) * overlap.normalY, 0);
  if (at == NONE && !isOtherwiseOverlapping(world, overlap)) world.begun.append(overlap);
}

function end(world: World, overlap: Overlap): void {
  if (!isOtherwiseOverlapping(world, overlap)) world.ended.append(overlap);
  overlap.standing = Standing.Over;
}

function removeEnded(world: World): void {
  const overlaps = world.overlaps;
  const count = overlaps.length;
  overlaps.clear();
  for (let at = 0; at < count; at++) {
    if (overlaps[at].standing != Standing.Over) overlaps.append(overlaps[at]);
  }
  world.overlapIndex.forget();
}

/** After this, ending overlaps cannot fail halfway. */
function reserveForEnds(world: World): void {
  world.ended.reserve(world.ended.length + world.overlaps.length);
  firstNear(world, 0, 0);
}

/** @inline */
function isPresent(body: Body): bool {
  return (body.flags & (BodyFlag.Alive | BodyFlag.Disabled)) == BodyFlag.Alive;
}

/** @inline */
function isAlteredStatic(body: Body): bool {
  return body.isStatic && body.has(BodyFlag.Altered);
}

/** Opens a step: ends the overlaps that the game has ruled out, and wakes the sleepers that must look again. */
export function reviewOverlaps(world: World): void {
  const overlaps = world.overlaps;
  const settings = world.settings;
  if (overlaps.length == 0 || (world.awakeBodies.length == 0 && !settings.hasAlteredBodies)) return;
  reserveForEnds(world);
  let isAnyOver = false;
  for (let at = 0; at < overlaps.length; at++) {
    const overlap = overlaps[at];
    overlap.standing = Standing.Known;
    if (!settings.hasAlteredBodies) continue;
    const a = world.bodies[overlap.bodyA];
    const b = world.bodies[overlap.bodyB];
    if (!isPresent(a) || !isPresent(b) || (a.isStatic && b.isStatic)) {
      end(world, overlap);
      isAnyOver = true;
    } else if (isAlteredStatic(a)) {
      if (!b.isAwake) wake(world, overlap.bodyB);
    } else if (isAlteredStatic(b)) {
      if (!a.isAwake) wake(world, overlap.bodyA);
    }
  }
  if (settings.hasAlteredBodies) forgetAlterations(world);
  if (isAnyOver) removeEnded(world);
}

function forgetAlterations(world: World): void {
  for (let at = 0; at < world.overlaps.length; at++) {
    world.bodies[world.overlaps[at].bodyA].flags &= ~BodyFlag.Altered;
    world.bodies[world.overlaps[at].bodyB].flags &= ~BodyFlag.Altered;
  }
  world.settings.hasAlteredBodies = 0;
}

/** Follows the search for pairs. Two bodies at rest were not searched, and overlap as they did. */
export function endUnseenOverlaps(world: World): void {
  const overlaps = world.overlaps;
  if (overlaps.length == 0) return;
  reserveForEnds(world);
  let isAnyOver = false;
  for (let at = 0; at < overlaps.length; at++) {
    const overlap = overlaps[at];
    if (overlap.standing == Standing.Seen) continue;
    if (!world.bodies[overlap.bodyA].isAwake && !world.bodies[overlap.bodyB].isAwake) continue;
    end(world, overlap);
    isAnyOver = true;
  }
  if (isAnyOver) removeEnded(world);
}
