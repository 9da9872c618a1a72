import { Hull } from "../collision/hull";
import { cosAndSin, PI } from "../math/angle";
import { xOf, yOf } from "../math/pose";
import { NONE } from "../memory/pool";
import { Body, BodyFlag } from "./body";
import { SAFE_TRAVEL } from "./solver/motion";
import { World } from "./world";

/** Meters. Lines have no thickness, but a body made of them must not count as fast at every speed. */
const THINNEST: f32 = 0.01;

/** What the host says of the body that is being weighed. @host */
@unmanaged
export class Weighing {
  /** The game's own, unless it is 0. It scales the inertia too. */
  mass!: f32;
  /** The game's own center, which leaves the inertia as it is. */
  hasCenter!: i32;
  centerX!: f32;
  centerY!: f32;
  /** The mass, and the moments about the body's origin, of the shapes that the host has weighed itself. */
  extraMass!: f32;
  extraX!: f32;
  extraY!: f32;
  extraPolar!: f32;

  momentsAbout(x: f32, y: f32): v128 {
    const firstX = this.extraX - this.extraMass * x;
    const firstY = this.extraY - this.extraMass * y;
    return f32x4(
      this.extraMass,
      firstX,
      firstY,
      this.extraPolar - x * (this.extraX + firstX) - y * (this.extraY + firstY),
    );
  }
}

/** The angle between the normals of two edges. */
function turnAt(hull: Hull, edge: i32, next: i32): f32 {
  if (hull.count < 3) return (2 * PI) / f32(hull.count);
  const cos = hull.normalX[edge] * hull.normalX[next] + hull.normalY[edge] * hull.normalY[next];
  const sin = hull.normalX[edge] * hull.normalY[next] - hull.normalY[edge] * hull.normalX[next];
  // Adding the sine of the error cubes the error, so two rounds leave none.
  let angle: f32 = 0.5 * PI * (1 - cos);
  for (let round = 0; round < 2; round++) {
    const guess = cosAndSin(angle);
    angle += sin * xOf(guess) - cos * yOf(guess);
  }
  return max<f32>(angle, 1e-6);
}

/**
 * Area, first moments in x and y, and polar moment, about a point. A rounded hull is its core, a
 * rectangle on each edge and a sector at each corner.
 */
function momentsOf(hull: Hull, aboutX: f32, aboutY: f32): v128 {
  const radius = hull.radius;
  let sum = f32x4.splat(0);
  for (let i = 0; i < i32(hull.count); i++) {
    const next = hull.next(i);
    const x = hull.x[i] - aboutX;
    const y = hull.y[i] - aboutY;
    const nextX = hull.x[next] - aboutX;
    const nextY = hull.y[next] - aboutY;

    const triangle: f32 = 0.5 * (x * nextY - y * nextX);
    const spread = (x * x + x * nextX + nextX * nextX + y * y + y * nextY + nextY * nextY) / 6;
    sum = addPart(sum, triangle, (x + nextX) / 3, (y + nextY) / 3, spread);

    const length = hull.length[i];
    const stripX: f32 = 0.5 * (x + nextX + radius * hull.normalX[i]);
    const stripY: f32 = 0.5 * (y + nextY + radius * hull.normalY[i]);
    const stripSpread = stripX * stripX + stripY * stripY + (length * length + radius * radius) / 12;
    sum = addPart(sum, length * radius, stripX, stripY, stripSpread);

    if (radius == 0) continue;
    const angle = turnAt(hull, i, next);
    const sector: f32 = 0.5 * angle * radius * radius;
    // The sector's centroid lies off its corner, along the difference of the two edges' directions.
    const lever: f32 = (2 * radius) / (3 * angle);
    const offX = lever * (hull.normalY[next] - hull.normalY[i]);
    const offY = lever * (hull.normalX[i] - hull.normalX[next]);
    const sectorSpread = nextX * (nextX + 2 * offX) + nextY * (nextY + 2 * offY) + 0.5 * radius * radius;
    sum = addPart(sum, sector, nextX + offX, nextY + offY, sectorSpread);
  }
  return sum;
}

/** `spread` is the part's mean squared distance from the reference point. @inline */
function addPart(sum: v128, area: f32, centroidX: f32, centroidY: f32, spread: f32): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.splat(area), f32x4(1, centroidX, centroidY, spread)));
}

function weigh(world: World, body: Body): void {
  // Moments are taken about a point of the body, which keeps them precise when its origin is far away.
  let first = body.firstShape;
  while (first != NONE && world.surfaces[first].density == 0) first = world.shapes[first].next;
  const aboutX: f32 = first == NONE ? 0 : world.shapes[first].x;
  const aboutY: f32 = first == NONE ? 0 : world.shapes[first].y;
  let sum = world.weighing.momentsAbout(aboutX, aboutY);
  for (let at = first; at != NONE; at = world.shapes[at].next) {
    const shape = world.shapes[at];
    const moments = momentsOf(world.hullOf(shape, world.workspace.hullA), aboutX, aboutY);
    sum = f32x4.add(sum, f32x4.mul(moments, f32x4.splat(world.surfaces[at].density)));
  }

  const mass = f32x4.extract_lane(sum, 0);
  if (!(mass > 1e-20 && mass < f32.MAX_VALUE)) return;
  const x = f32x4.extract_lane(sum, 1) / mass;
  const y = f32x4.extract_lane(sum, 2) / mass;
  const inertia = f32x4.extract_lane(sum, 3) - mass * (x * x + y * y);
  body.inverseMass = 1 / mass;
  body.centerX = aboutX + x;
  body.centerY = aboutY + y;
  if (inertia > 1e-30 && !body.has(BodyFlag.FixedRotation)) body.inverseInertia = 1 / inertia;
}

/** Finds a body's radii, and the flags that follow from its shapes. */
function measure(world: World, body: Body): void {
  let thinnestSolid = f32.MAX_VALUE;
  let thinnestSensor = f32.MAX_VALUE;
  let isElastic = body.has(BodyFlag.Dynamic);
  for (let at = body.firstShape; at != NONE; at = world.shapes[at].next) {
    const shape = world.shapes[at];
    const hull = world.hullOf(shape, world.workspace.hullA);
    const inner = max(hull.innerRadius(), THINNEST * world.settings.meter);
    body.outerRadius = max(body.outerRadius, hull.reachFrom(body.centerX, body.centerY) + hull.radius);
    if (shape.isSensor) {
      thinnestSensor = min(thinnestSensor, inner);
    } else {
      thinnestSolid = min(thinnestSolid, inner);
      if (shape.restitution != 1 || shape.friction > 0) isElastic = false;
    }
  }
  const isSolid = thinnestSolid < f32.MAX_VALUE;
  body.innerRadius = isSolid ? thinnestSolid : thinnestSensor;
  body.mark(BodyFlag.HasSensors, thinnestSensor < f32.MAX_VALUE);
  body.mark(BodyFlag.HasThinSensors, thinnestSensor < SAFE_TRAVEL * body.innerRadius);
  body.mark(BodyFlag.Elastic, isSolid && isElastic);
  if (body.has(BodyFlag.Elastic)) world.settings.hasElastics = 1;
  if (body.has(BodyFlag.HasSensors) && !body.isStatic) world.settings.hasMovingSensors = 1;
}

/** The solver starts from the last step's forces, which would fling a body that has become lighter. */
function easeForces(world: World, body: Body, scale: f32): void {
  for (let edge = body.firstContact; edge != NONE; edge = world.contacts[edge >> 1].nextEdge(edge)) {
    const contact = world.contacts[edge >> 1];
    contact.point(0).force *= scale;
    contact.point(1).force *= scale;
    contact.frictionForce *= scale;
  }
  for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
    const joint = world.joints[edge >> 1];
    joint.forceX *= scale;
    joint.forceY *= scale;
    joint.torque *= scale;
    joint.alongForce *= scale;
    joint.acrossForce *= scale;
  }
}

/** Derives a body's mass, inertia, center and radii from its shapes and from `world.weighing`. */
export function updateMass(world: World, slot: i32): void {
  const given = world.weighing;
  const body = world.bodies[slot];
  const oldInverseMass = body.inverseMass;
  body.inverseMass = body.inverseInertia = body.centerX = body.centerY = body.outerRadius = 0;
  if (body.has(BodyFlag.FixedRotation)) body.spin = 0;
  if (body.has(BodyFlag.Dynamic)) {
    body.inverseMass = 1;
    weigh(world, body);
    if (given.mass > 0) {
      body.inverseInertia /= body.inverseMass * given.mass;
      body.inverseMass = 1 / given.mass;
    }
  }
  if (given.hasCenter) {
    body.centerX = given.centerX;
    body.centerY = given.centerY;
  }
  measure(world, body);
  if (oldInverseMass > 0 && body.inverseMass > oldInverseMass)
    easeForces(world, body, oldInverseMass / body.inverseMass);
}
