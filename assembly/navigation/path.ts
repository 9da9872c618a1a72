// One agent's way to one goal.

import { lengthOf } from "../math/scalar";
import { List } from "../memory/list";
import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { MAX_COST } from "./grid";
import { staysWithin } from "./line";
import { Navigation } from "./navigation";
import { beginSearch, columnsTo, costOfMark, HERE, rowsTo, wayOfMark } from "./search";
import { Footing, footingOf, UNIT } from "./footing";

/** @host */
export const enum PathStatus {
  Found,
  Unreachable,
  Partial,
}

/** In cells. An agent may stand in the open part of a cell that counts as blocked, such as a slope's. */
export const STRAY: f32 = 1;
/** A shortcut may cost this much more than the steps that it replaces, which are only measured to 5 digits. */
const COST_TOLERANCE: f32 = 1.001;

/** A point of a path, in the footing's coordinates. @host */
@unmanaged
export class Waypoint {
  x!: f32;
  y!: f32;
  /** Of the way to it. */
  cost!: i32;
}

function addWaypoint(waypoints: List<Waypoint>, x: f32, y: f32, cost: i32): void {
  const waypoint = waypoints.add();
  waypoint.x = x;
  waypoint.y = y;
  waypoint.cost = cost;
}

/** Adds the middle of each node, from the start to `last`. The marks lead the other way, so it counts them first. */
function trace(waypoints: List<Waypoint>, footing: Footing, marks: Span<i32>, last: i32): void {
  const width = footing.width;
  let count = 1;
  for (let node = last; marks[node] != HERE; node = stepBack(marks, node, width)) count++;
  waypoints.resize(waypoints.length + count);
  for (let node = last, index = waypoints.length - 1; count-- > 0; node = stepBack(marks, node, width), index--) {
    waypoints[index].x = f32(node % width) + 0.5;
    waypoints[index].y = f32(node / width) + 0.5;
    waypoints[index].cost = costOfMark(marks[node]);
  }
}

function stepBack(marks: Span<i32>, node: i32, width: i32): i32 {
  return node + rowsTo(wayOfMark(marks[node])) * width + columnsTo(wayOfMark(marks[node]));
}

/** Whether the agent can go straight between two waypoints, for no more than the steps between them cost. */
function isShortcut(footing: Footing, a: Waypoint, b: Waypoint): bool {
  // Costs were measured between the middles of nodes, and the path's two ends may be elsewhere in theirs.
  const length = lengthOf(floor(b.x) - floor(a.x), floor(b.y) - floor(a.y));
  const affordable = length == 0 ? MAX_COST : i32((COST_TOLERANCE * f32(abs(b.cost - a.cost))) / (f32(UNIT) * length));
  return (
    staysWithin(footing, footing.clearances, footing.size, u8.MAX_VALUE, a.x, a.y, b.x, b.y) &&
    staysWithin(footing, footing.costs, 0, max(affordable, 1), a.x, a.y, b.x, b.y)
  );
}

/** Leaves out the waypoints that a straight line can pass by. It works from the start, so the first leg leads on. */
function straighten(waypoints: List<Waypoint>, footing: Footing): void {
  const last = waypoints.length - 1;
  let kept = 0;
  for (let from = 0; from < last;) {
    // Strides double until one fails and then halve, so a long straight takes few tests.
    let to = from + 1;
    // No line from an agent that touches a wall is clear, and that must not send it back to the middle of its own node.
    if (from == 0 && last > 1 && !isShortcut(footing, waypoints[0], waypoints[0])) to++;
    for (let stride = 1, isGrowing = true; stride > 0 && to < last; stride = isGrowing ? stride << 1 : stride >> 1) {
      const next = min(to + stride, last);
      if (isShortcut(footing, waypoints[from], waypoints[next])) to = next;
      else isGrowing = false;
    }
    memory.copy(waypoints.items.address(++kept), waypoints.items.address(to), offsetof<Waypoint>());
    from = to;
  }
  waypoints.length = kept + 1;
}

/** Leaves the path in `waypoints`, in the world's coordinates. It ends as near to the goal as it got. */
export function findPath(
  navigation: Navigation,
  grid: i32,
  fromX: f32,
  fromY: f32,
  toX: f32,
  toY: f32,
  radius: f32,
  budget: i32,
  isSmooth: bool,
): PathStatus {
  const waypoints = navigation.waypoints;
  waypoints.clear();
  navigation.pathMarks.reserve(navigation.grids[grid].cellCount);
  const footing = footingOf(navigation, grid, radius);
  const width = footing.width;
  const start = footing.nearestNode(footing.localX(fromX), footing.localY(fromY), STRAY);
  if (start == NONE) return PathStatus.Unreachable;

  const goalX = footing.localX(toX);
  const goalY = footing.localY(toY);
  const goal = footing.nearestNode(goalX, goalY, 0);
  const goalColumn = goal != NONE ? goal % width : i32(min(max<f32>(goalX, 0), f32(width - 1)));
  const goalRow = goal != NONE ? goal / width : i32(min(max<f32>(goalY, 0), f32(footing.height - 1)));
  const marks = navigation.pathMarks.items;
  const search = beginSearch(navigation, footing, marks, true);
  const isFinished = search.aim(start, goalColumn, goalRow, budget);
  const isFound = search.nearest == goal;

  if (isSmooth) addWaypoint(waypoints, footing.localX(fromX), footing.localY(fromY), 0);
  trace(waypoints, footing, marks, search.nearest);
  if (isSmooth && isFound) addWaypoint(waypoints, goalX, goalY, costOfMark(marks[goal]));
  if (isSmooth) straighten(waypoints, footing);
  for (let index = 0; index < waypoints.length; index++) {
    waypoints[index].x = footing.x + waypoints[index].x * footing.cellWidth;
    waypoints[index].y = footing.y + waypoints[index].y * footing.cellHeight;
  }
  return isFound ? PathStatus.Found : isFinished ? PathStatus.Unreachable : PathStatus.Partial;
}
