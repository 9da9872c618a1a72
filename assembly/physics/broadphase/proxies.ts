import { Box, grown, pointBox, squaredGap, union } from "../../math/box";
import { placeX, placeY, Pose } from "../../math/pose";
import { Body } from "../body";
import { Shape } from "../shape";
import { World } from "../world";

/** The box around a shape's core, leaving out its radius. @inline */
export function coreBoxOf(world: World, shape: Shape, pose: Pose): Box {
  if (!shape.isCircle) return world.hulls[shape.hull].coreBox(pose);
  if (shape.isAtOrigin) return pointBox(pose);
  return pointBox(f32x4(placeX(pose, shape.x, shape.y), placeY(pose, shape.x, shape.y), 0, 0));
}

/** The box around a shape's core as its body goes from one pose to another, turning by `turn`. */
export function pathBoxOf(world: World, shape: Shape, body: Body, from: Pose, to: Pose, turn: f32): Box {
  // An arc bulges past its chord by at most r θ² / 8.
  const bulge = body.reach * min<f32>(0.125 * turn * turn, 2);
  return grown(union(coreBoxOf(world, shape, from), coreBoxOf(world, shape, to)), bulge);
}

/** Makes the proxy as small as it can be. */
export function fitProxy(world: World, shape: Shape): void {
  shape.core = coreBoxOf(world, shape, world.bodies[shape.body].pose);
  shape.proxyRadius = shape.radius + 0.5 * world.settings.margin;
}

/** @inline */
export function proxiesTouch(a: Shape, b: Shape): bool {
  const reach = a.proxyRadius + b.proxyRadius;
  return squaredGap(a.core, b.core) <= reach * reach;
}
