import { Hull } from "../../collision/hull";
import { Tree, TreeNode } from "../../collision/tree";
import { turnX, turnY, unturnX, unturnY } from "../../math/pose";
import { greater, lanesOf, lesser, mul, splat, sub } from "../../math/wide";

import { NONE } from "../../memory/pool";
import { treeOf } from "../broadphase/trees";
import { GROUP_COUNT, Shape, ShapeFlag } from "../shape";
import { World } from "../world";
import { addHit, makeWayFor, nearestFraction } from "./hits";

/** Finite, so that a ray along a box's side gives no NaN. @inline */
function inverseOf(value: f32): f32 {
  return abs(value) > 1e-20 ? 1 / value : 1e20;
}

/** Whether any piece of the same outline holds a point of the body's frame. */
function outlineContains(world: World, piece: Shape, x: f32, y: f32): bool {
  for (let slot = world.bodies[piece.body].firstShape; slot != NONE; slot = world.shapes[slot].next) {
    const shape = world.shapes[slot];
    if (shape.part == piece.part && world.hulls[shape.hull].depthOf(x, y) >= 0) return true;
  }
  return false;
}

/** `hull` is not read for a circle. */
// prettier-ignore
export function hitShape(
  world: World, shape: Shape, slot: i32, hull: Hull, x: f32, y: f32, dx: f32, dy: f32, findsAll: bool,
): void {
  const body = world.bodies[shape.body];
  const frame = body.pose;
  const ray = world.workspace.ray;
  ray.x = unturnX(frame, x - body.x, y - body.y);
  ray.y = unturnY(frame, x - body.x, y - body.y);
  ray.dx = unturnX(frame, dx, dy);
  ray.dy = unturnY(frame, dx, dy);
  ray.fraction = 1;
  const isHit = shape.isCircle
    ? ray.hitsCircle(shape.x, shape.y, shape.radius)
    : ray.hitsHull(hull, 0.02 * world.settings.tolerance);
  if (!isHit || (shape.has(ShapeFlag.Split) && outlineContains(world, shape, ray.x, ray.y))) return;
  if (!findsAll && !makeWayFor(world, slot, ray.fraction)) return;
  addHit(world, shape, slot, ray.fraction).locate(
    x + ray.fraction * dx,
    y + ray.fraction * dy,
    turnX(frame, ray.normalX, ray.normalY),
    turnY(frame, ray.normalX, ray.normalY),
  );
}

function traceTree(world: World, tree: Tree, x: f32, y: f32, dx: f32, dy: f32, findsAll: bool): void {
  const nodes = tree.nodes.items;
  const inverseX = inverseOf(dx);
  const inverseY = inverseOf(dy);
  // Which side of every box the ray meets first.
  const nearX = inverseX < 0 ? offsetof<TreeNode>("maxX") : offsetof<TreeNode>("minX");
  const nearY = inverseY < 0 ? offsetof<TreeNode>("maxY") : offsetof<TreeNode>("minY");
  const farX = offsetof<TreeNode>("minX") + offsetof<TreeNode>("maxX") - nearX;
  const farY = offsetof<TreeNode>("minY") + offsetof<TreeNode>("maxY") - nearY;

  // Each waiting child, and the fraction at which the ray enters it. The nearest is kept on top.
  const children = world.workspace.stack;
  const entries = children.from<f32>(1);
  const laneEntries = world.workspace.ray.lanes;
  let limit = findsAll ? f32(1) : nearestFraction(world);
  children[0] = 0;
  entries[0] = 0;
  for (let top = 2; top > 0;) {
    top -= 2;
    const child = children[top];
    if (entries[top] > limit) continue;
    if (child < 0) {
      const shape = world.shapes[~child];
      if (world.filter.admits(shape)) hitShape(world, shape, ~child, world.hulls[shape.hull], x, y, dx, dy, findsAll);
      if (!findsAll) limit = nearestFraction(world);
      continue;
    }

    const node = nodes.address(child);
    const enterX = mul(sub(v128.load(node + nearX), splat(x)), splat(inverseX));
    const enterY = mul(sub(v128.load(node + nearY), splat(y)), splat(inverseY));
    const leaveX = mul(sub(v128.load(node + farX), splat(x)), splat(inverseX));
    const leaveY = mul(sub(v128.load(node + farY), splat(y)), splat(inverseY));
    const enter = greater(greater(enterX, enterY), splat(0));
    const leave = lesser(lesser(leaveX, leaveY), splat(limit));
    laneEntries.store4(0, enter);
    const base = top;
    for (let lanes = lanesOf(f32x4.le(enter, leave)); lanes; lanes &= lanes - 1) {
      const entry = laneEntries[ctz(lanes)];
      let at = top;
      for (; at > base && entries[at - 2] < entry; at -= 2)
        store<u64>(children.address(at), load<u64>(children.address(at - 2)));
      children[at] = nodes[child].child(ctz(lanes));
      entries[at] = entry;
      top += 2;
    }
  }
}

export function castRay(world: World, x: f32, y: f32, dx: f32, dy: f32, findsAll: bool): void {
  for (let group = 0; group < GROUP_COUNT; group++) {
    const tree = treeOf(world, group);
    if (!tree.isEmpty) traceTree(world, tree, x, y, dx, dy, findsAll);
  }
}

/** Replaces the first number of each of `world.rays` with the fraction of its nearest hit, or -1. */
export function castRays(world: World, count: i32): void {
  for (let i = 0; i < count; i++) {
    const ray = world.rays.items.from<f32>(i);
    world.hits.clear();
    castRay(world, ray[0], ray[1], ray[2], ray[3], false);
    ray[0] = world.hits.length > 0 ? world.hits[0].fraction : -1;
  }
}
