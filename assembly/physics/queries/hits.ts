import { Shape } from "../shape";
import { World } from "../world";

@unmanaged
export class QueryFilter {
  /** One bit for each layer. */
  mask!: u32;
  findsSensors!: i32;
  ignoredBody!: i32;

  /** @inline */
  admits(shape: Shape): bool {
    return (
      ((this.mask >> shape.layer) & 1) != 0 &&
      shape.body != this.ignoredBody &&
      (this.findsSensors || !shape.isSensor) != 0
    );
  }
}

/** @host */
@unmanaged
export class Hit {
  shape!: i32;
  body!: i32;
  part!: i32;
  fraction!: f32;
  x!: f32;
  y!: f32;
  normalX!: f32;
  normalY!: f32;

  /** @inline */
  locate(x: f32, y: f32, normalX: f32, normalY: f32): void {
    this.x = x;
    this.y = y;
    // Adding 0 turns -0 into 0.
    this.normalX = normalX + 0;
    this.normalY = normalY + 0;
  }
}

export function beginQuery(world: World, mask: u32, findsSensors: bool, ignoredBody: i32): void {
  world.filter.mask = mask;
  world.filter.findsSensors = i32(findsSensors);
  world.filter.ignoredBody = ignoredBody;
  world.hits.clear();
}

export function addHit(world: World, shape: Shape, slot: i32, fraction: f32): Hit {
  const hit = world.hits.add();
  hit.shape = slot;
  hit.body = shape.body;
  hit.part = shape.part;
  hit.fraction = fraction;
  return hit;
}

/** The fraction that a hit must not pass to be the nearest. @inline */
export function nearestFraction(world: World): f32 {
  return world.hits.length > 0 ? world.hits[0].fraction : 1;
}

/** Empties the hits if this one is nearer. A tie goes to the lower slot, so that the trees' order never shows. @inline */
export function makeWayFor(world: World, shape: i32, fraction: f32): bool {
  const hits = world.hits;
  if (hits.length > 0 && (fraction == hits[0].fraction ? shape >= hits[0].shape : fraction > hits[0].fraction))
    return false;
  hits.clear();
  return true;
}
