// Lists the edges that cast shadows, where they are drawn.

import { Hull } from "../collision/hull";
import { Box, grown, overlaps } from "../math/box";
import { greater, lesser } from "../math/wide";
import { List } from "../memory/list";
import { NONE } from "../memory/pool";
import { Group, Shape, ShapeFlag } from "../physics/shape";
import { World } from "../physics/world";
import { Pen } from "../sprites/pen";
import { placeBody } from "../sprites/place";
import { Sprites } from "../sprites/store";
import { Edge, Lighting } from "./lighting";

/** A round part is cut into edges of a 24th of a turn. */
const STEP_COS: f32 = 0.96592583;
const STEP_SIN: f32 = 0.25881905;
/** Two pieces share a stretch of edge where they are closer than this, in world units. */
const TOUCHING: f32 = 0.01;
/** The cosine between the normals of edges that face each other. */
const OPPOSITE: f32 = -0.9999;

/** @inline */
function append(edges: List<Edge>, ax: f32, ay: f32, bx: f32, by: f32, body: i32): void {
  edges.resize(edges.length + 1);
  const edge = edges[edges.length - 1];
  edge.ax = ax;
  edge.ay = ay;
  edge.bx = bx;
  edge.by = by;
  edge.body = body;
}

export function addWall(lighting: Lighting, ax: f32, ay: f32, bx: f32, by: f32, body: i32): void {
  append(lighting.walls, ax, ay, bx, by, body);
}

/** @inline */
function boxOf(edge: Edge): Box {
  const ends = v128.load(changetype<usize>(edge));
  const swapped = v128.shuffle<f32>(ends, ends, 2, 3, 0, 1);
  return v128.shuffle<f32>(lesser(ends, swapped), greater(ends, swapped), 0, 1, 4, 5);
}

/** Goes around a corner at `x, y` from one normal to the next. */
// prettier-ignore
function addArc(
  edges: List<Edge>, pen: Pen, body: i32, x: f32, y: f32, radius: f32, fromX: f32, fromY: f32, toX: f32, toY: f32,
): void {
  for (let isLast = false; !isLast; ) {
    isLast = !(fromX * toX + fromY * toY < STEP_COS);
    const nextX = isLast ? toX : STEP_COS * fromX - STEP_SIN * fromY;
    const nextY = isLast ? toY : STEP_SIN * fromX + STEP_COS * fromY;
    addEdge(edges, pen, body, x + radius * fromX, y + radius * fromY, x + radius * nextX, y + radius * nextY);
    fromX = nextX;
    fromY = nextY;
  }
}

/** @inline */
function addEdge(edges: List<Edge>, pen: Pen, body: i32, ax: f32, ay: f32, bx: f32, by: f32): void {
  append(edges, pen.worldX(ax, ay), pen.worldY(ax, ay), pen.worldX(bx, by), pen.worldY(bx, by), body);
}

/** A segment or a link is there and back again, so it stops light from both sides. */
function addHull(edges: List<Edge>, pen: Pen, body: i32, hull: Hull): void {
  const radius = hull.radius;
  for (let from = 0; from < i32(hull.count); from++) {
    const to = hull.next(from);
    const outX = radius * hull.normalX[from];
    const outY = radius * hull.normalY[from];
    const x = hull.x[to];
    const y = hull.y[to];
    addEdge(edges, pen, body, hull.x[from] + outX, hull.y[from] + outY, x + outX, y + outY);
    if (radius == 0) continue;
    addArc(edges, pen, body, x, y, radius, hull.normalX[from], hull.normalY[from], hull.normalX[to], hull.normalY[to]);
  }
}

/**
 * Adds the stretch of a piece's edge from `start` to `end` along it, less what it shares with its polygon's other pieces
 * from `slot` on. That is inside the polygon, which would shade itself there.
 */
// prettier-ignore
function addUnshared(
  edges: List<Edge>, world: World, pen: Pen, piece: Shape, edge: i32, start: f32, end: f32, slot: i32,
): void {
  const hull = world.hulls[piece.hull];
  const x = hull.x[edge];
  const y = hull.y[edge];
  const alongX = -hull.normalY[edge];
  const alongY = hull.normalX[edge];
  const box = grown(piece.core, piece.proxyRadius);
  for (; slot != NONE && end - start > TOUCHING; slot = world.shapes[slot].next) {
    const sibling = world.shapes[slot];
    if (sibling.part != piece.part || !overlaps(grown(sibling.core, sibling.proxyRadius), box)) continue;
    const other = world.hulls[sibling.hull];
    for (let at = 0; at < i32(other.count); at++) {
      if (other.normalX[at] * alongY - other.normalY[at] * alongX > OPPOSITE) continue;
      const sharedEnd = (other.x[at] - x) * alongX + (other.y[at] - y) * alongY;
      const sharedStart = sharedEnd - other.length[at];
      const gap = (other.x[at] - x) * alongY - (other.y[at] - y) * alongX;
      if (abs(gap) > TOUCHING || sharedEnd <= start || sharedStart >= end) continue;
      addUnshared(edges, world, pen, piece, edge, start, sharedStart, sibling.next);
      start = sharedEnd;
    }
  }
  if (end - start <= TOUCHING) return;
  addEdge(edges, pen, piece.body, x + start * alongX, y + start * alongY, x + end * alongX, y + end * alongY);
}

function addPiece(edges: List<Edge>, world: World, pen: Pen, piece: Shape): void {
  const hull = world.hulls[piece.hull];
  if (!piece.has(ShapeFlag.Split) || hull.radius > 0) return addHull(edges, pen, piece.body, hull);
  for (let edge = 0; edge < i32(hull.count); edge++) {
    addUnshared(edges, world, pen, piece, edge, 0, hull.length[edge], world.bodies[piece.body].firstShape);
  }
}

function addShape(edges: List<Edge>, world: World, sprites: Sprites, shape: Shape, alpha: f32): void {
  const pen = sprites.pen;
  placeBody(sprites, shape.body, pen, alpha);
  if (!shape.isCircle) return addPiece(edges, world, pen, shape);
  addArc(edges, pen, shape.body, shape.x, shape.y, shape.radius, 1, 0, -1, 0);
  addArc(edges, pen, shape.body, shape.x, shape.y, shape.radius, -1, 0, 1, 0);
}

/** @inline */
function isSolid(shape: Shape): bool {
  return shape.has(ShapeFlag.Filed) && !shape.isSensor;
}

/** Fills `edges` with those that may be in `area`. */
export function gatherEdges(lighting: Lighting, world: World, sprites: Sprites, area: Box, alpha: f32): void {
  const edges = lighting.edges;
  edges.clear();
  for (let at = 0; at < lighting.walls.length; at++) {
    const wall = lighting.walls[at];
    if (overlaps(boxOf(wall), area)) append(edges, wall.ax, wall.ay, wall.bx, wall.by, wall.body);
  }

  lighting.isExcluded.resize(world.bodies.length);
  const isExcluded = lighting.isExcluded.items;
  memory.fill(isExcluded.address(0), 0, world.bodies.length);
  for (let at = 0; at < lighting.nonCasters.length; at++) isExcluded[lighting.nonCasters[at]] = 1;
  const shapes = world.shapes.items;
  for (let slot = 0, count = world.shapes.length; slot < count; slot++) {
    const shape = shapes[slot];
    if (shape.group != Group.Static || !isSolid(shape) || shape.has(ShapeFlag.OneWay) || isExcluded[shape.body])
      continue;
    if (overlaps(grown(shape.core, shape.proxyRadius), area)) addShape(edges, world, sprites, shape, alpha);
  }

  for (let at = 0; at < lighting.casters.length; at++) {
    const body = world.bodies[lighting.casters[at]];
    for (let slot = body.firstShape; slot != NONE; slot = shapes[slot].next) {
      // Its other static shapes are in already.
      const isNew = !body.isStatic || shapes[slot].has(ShapeFlag.OneWay);
      if (isNew && isSolid(shapes[slot])) addShape(edges, world, sprites, shapes[slot], alpha);
    }
  }
}
