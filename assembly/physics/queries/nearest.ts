import { measureGap } from "../../collision/gap";
import { grown } from "../../math/box";
import { relativePose, turnX, turnY, xOf, yOf } from "../../math/pose";
import { collectShapes, sortSlots } from "../broadphase/trees";
import { Group, GROUP_COUNT } from "../shape";
import { World } from "../world";
import { addHit } from "./hits";

/** A hit for each piece of a body that can move within `radius` of a point, where it is nearest. Its fraction is of the radius. */
export function findNearest(world: World, x: f32, y: f32, radius: f32): void {
  const workspace = world.workspace;
  const gap = workspace.gap;
  const found = world.broadphase.found;
  found.clear();
  for (let group = Group.Asleep; group < GROUP_COUNT; group++)
    collectShapes(world, group, grown(f32x4(x, y, x, y), radius));
  sortSlots(found);
  for (let i = 0; i < found.length; i++) {
    const shape = world.shapes[found[i]];
    if (!world.filter.admits(shape)) continue;
    const frame = world.bodies[shape.body].pose;
    const local = relativePose(frame, f32x4(x, y, 1, 0));
    const point = workspace.hullB.setCircle(xOf(local), yOf(local), 0);
    const distance = max<f32>(
      measureGap(gap, world.hullOf(shape, workspace.hullA), point, world.settings.tolerance),
      0,
    );
    if (distance >= radius) continue;
    const normalX = turnX(frame, gap.normalX, gap.normalY);
    const normalY = turnY(frame, gap.normalX, gap.normalY);
    addHit(world, shape, found[i], distance / radius).locate(
      x - distance * normalX,
      y - distance * normalY,
      normalX,
      normalY,
    );
  }
}
