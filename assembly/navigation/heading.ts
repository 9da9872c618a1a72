// Where a flow field sends whatever is at a point.

import { lengthOf } from "../math/scalar";
import { NONE } from "../memory/pool";
import { MAX_GOALS } from "./field";
import { Navigation } from "./navigation";
import { STRAY } from "./path";
import { columnsTo, costOfMark, HERE, rowsTo, wayOfMark } from "./search";
import { Footing, footingOf } from "./footing";

/** @host */
@unmanaged
export class Heading {
  /** From the point to the middle of the next node, or to the goal itself on the last. */
  dx!: f32;
  dy!: f32;
  /** Of the rest of the way, or NONE where the field does not reach. */
  cost!: i32;
}

function aimAtGoal(navigation: Navigation, slot: i32, x: f32, y: f32, heading: Heading): void {
  let least = f32.MAX_VALUE;
  for (let index = 0; index < navigation.fields[slot].goalCount; index++) {
    const goal = navigation.goals[slot * MAX_GOALS + index];
    const distance = lengthOf(goal.x - x, goal.y - y);
    if (distance >= least) continue;
    least = distance;
    heading.dx = goal.x - x;
    heading.dy = goal.y - y;
  }
}

/** Aiming at the next node's middle, not along the step, keeps an agent off the corners. */
export function aim(
  navigation: Navigation,
  slot: i32,
  footing: Footing,
  worldX: f32,
  worldY: f32,
  heading: Heading,
): void {
  const field = navigation.fields[slot];
  const x = footing.localX(worldX);
  const y = footing.localY(worldY);
  let middleX: f32 = floor(x) + 0.5;
  let middleY: f32 = floor(y) + 0.5;
  heading.dx = heading.dy = 0;
  heading.cost = NONE;

  let node = footing.nodeAt(x, y);
  if (node == NONE || costOfMark(navigation.marks[field.followed + node]) > field.range) {
    node = footing.nearestNode(x, y, STRAY);
    if (node == NONE || costOfMark(navigation.marks[field.followed + node]) > field.range) return;
    middleX = f32(node % footing.width) + 0.5;
    middleY = f32(node / footing.width) + 0.5;
  }
  const mark = navigation.marks[field.followed + node];
  heading.cost = costOfMark(mark);
  if (mark == HERE) return aimAtGoal(navigation, slot, worldX, worldY, heading);
  heading.dx = (middleX + f32(columnsTo(wayOfMark(mark))) - x) * footing.cellWidth;
  heading.dy = (middleY + f32(rowsTo(wayOfMark(mark))) - y) * footing.cellHeight;
}

export function headingAt(navigation: Navigation, slot: i32, x: f32, y: f32): Heading {
  const field = navigation.fields[slot];
  aim(navigation, slot, footingOf(navigation, field.grid, field.radius), x, y, navigation.heading);
  return navigation.heading;
}
