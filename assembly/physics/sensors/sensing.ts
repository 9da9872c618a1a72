// Whether a sensor overlaps a shape, and where.

import { NEVER } from "../../collision/sweep";
import { placeX, placeY, Pose, turnX, turnY } from "../../math/pose";
import { Shape } from "../shape";
import { World } from "../world";
import { recordOverlap } from "./overlaps";

/** Records the overlap that `workspace.gap` describes, in `frame`, which is A's. */
function recordGap(world: World, a: Shape, b: Shape, frame: Pose): void {
  const gap = world.workspace.gap;
  const x = gap.x + a.radius * gap.normalX;
  const y = gap.y + a.radius * gap.normalY;
  const normalX = turnX(frame, gap.normalX, gap.normalY);
  const normalY = turnY(frame, gap.normalX, gap.normalY);
  recordOverlap(world, a, b, f32x4(placeX(frame, x, y), placeY(frame, x, y), normalX, normalY));
}

/** @inline */
function senseCircles(world: World, a: Shape, b: Shape): void {
  const poseA = world.bodies[a.body].pose;
  const poseB = world.bodies[b.body].pose;
  const x = placeX(poseA, a.x, a.y);
  const y = placeY(poseA, a.x, a.y);
  const dx = placeX(poseB, b.x, b.y) - x;
  const dy = placeY(poseB, b.x, b.y) - y;
  const distance = sqrt<f32>(dx * dx + dy * dy);
  if (distance >= a.radius + b.radius) return;
  const normalX: f32 = distance > 0 ? dx / distance : 1;
  const normalY: f32 = distance > 0 ? dy / distance : 0;
  // On the smaller circle's rim, or at its middle once it is inside the other.
  const along = a.radius < b.radius ? max<f32>(distance - b.radius, 0) : min(a.radius, distance);
  recordOverlap(world, a, b, f32x4(x + along * normalX, y + along * normalY, normalX, normalY));
}

/** For two shapes that may meet and whose proxies touch, of which one at least is a sensor. */
export function sense(world: World, a: Shape, b: Shape): void {
  if (a.isCircle && b.isCircle) return senseCircles(world, a, b);
  const first = a.isCircle ? b : a;
  const second = a.isCircle ? a : b;
  if (world.gapBetween(first, second) < 0) recordGap(world, first, second, world.bodies[first.body].pose);
}

/** Begins an overlap of two shapes that met during this step, wherever they are now. The next step may end it. */
export function noteOverlap(world: World, a: Shape, b: Shape): void {
  world.gapBetween(a, b);
  recordGap(world, a, b, world.bodies[a.body].pose);
}

/** Begins an overlap of two shapes if they meet along the motions of `workspace.sweep`. */
export function senseCrossing(world: World, a: Shape, b: Shape): void {
  const workspace = world.workspace;
  const sweep = workspace.sweep;
  const hullA = world.hullOf(a, workspace.hullA);
  const hullB = world.hullOf(b, workspace.hullB);
  if (sweep.gapAt(hullA, hullB, 0) < 0) return;
  const time = sweep.timeOfImpact(hullA, hullB, -sweep.tolerance, 1);
  if (time != NEVER) recordGap(world, a, b, sweep.motionA.poseAt(time));
}
