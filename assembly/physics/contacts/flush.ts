// Shapes that lie flush act as one surface: the pieces of one body, and any that no force moves. A piece may push a
// visitor only in directions that the whole surface has, so never with a face that a neighbor covers, nor with a corner
// that a neighbor stands above. The neighbors that matter are near the visitor, so its other contacts name them.

import { measureGap } from "../../collision/gap";
import { Hull } from "../../collision/hull";
import { clipToEdge } from "../../collision/manifold";
import { squaredGap } from "../../math/box";
import { placeX, placeY, Pose, relativePose, turnX, turnY } from "../../math/pose";
import { clampTo, lesserOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";
import { BodyFlag } from "../body";
import { Shape, ShapeFlag } from "../shape";
import { Workspace } from "../workspace";
import { World } from "../world";
import { Contact, ContactFlag } from "./contact";
import { shorterList } from "./graph";

/** In slops: the widest crack that is still a join. */
const CRACK: f32 = 2;
/** As a share of that: just past a face. */
const HAIR: f32 = 0.05;
/** The cosine of the angle within which a normal is a face's own. */
export const OWN_NORMAL: f32 = 0.999999;
/** More than can meet at one spot of any sensible surface. */
export const MOST_NEIGHBORS = 32;

/** One side of a contact as a piece of a surface. Hulls and points are in the frame of the contact's body A. */
@unmanaged
export class Seam {
  world!: World;
  workspace!: Workspace;
  contact!: Contact;
  piece!: Hull;
  visitor!: Hull;
  neighbors!: Span<i32>;
  count!: i32;
  /** The piece's. */
  body!: i32;

  /** Lists the neighbors of a piece that the visitor has contacts with. */
  findNeighbors(piece: i32, visitor: i32): void {
    const world = this.world;
    const shape = world.shapes[piece];
    const owner = world.bodies[shape.body];
    const guest = world.bodies[world.shapes[visitor].body];
    const isMovable = owner.has(BodyFlag.Dynamic);
    const contacts = world.contacts.items;
    let edge = isMovable ? shorterList(owner, guest) : guest.firstContact;
    this.count = 0;
    this.body = shape.body;
    for (; edge != NONE && this.count < MOST_NEIGHBORS; edge = contacts[edge >> 1].nextEdge(edge)) {
      const other = contacts[edge >> 1];
      if (other == this.contact || (other.shapeA != visitor && other.shapeB != visitor)) continue;
      const body = other.shapeA == visitor ? other.bodyB : other.bodyA;
      if (body != shape.body && (isMovable || world.bodies[body].has(BodyFlag.Dynamic))) continue;
      const slot = other.shapeA == visitor ? other.shapeB : other.shapeA;
      const neighbor = world.shapes[slot];
      // A platform is part of a solid's surface only for what stands on it.
      const isPassable = neighbor.has(ShapeFlag.OneWay) && !other.has(ContactFlag.Touching);
      if (neighbor.isCircle || (isPassable && !shape.has(ShapeFlag.OneWay))) continue;
      if (squaredGap(neighbor.core, shape.core) > square(neighbor.proxyRadius + shape.proxyRadius)) continue;
      this.neighbors[this.count++] = slot;
    }
  }

  /** Whether a neighbor covers the piece at a point with a given normal, or hides that from the visitor. */
  isCoveredAt(x: f32, y: f32, normalX: f32, normalY: f32): bool {
    const world = this.world;
    const crack = CRACK * world.settings.slop;
    for (let i = 0; i < this.count; i++) {
      const neighbor = world.shapes[this.neighbors[i]];
      const hull = world.hulls[neighbor.hull];
      const pose = this.poseSeenBy(neighbor);
      const probeX = placeX(pose, x + crack * normalX, y + crack * normalY);
      const probeY = placeY(pose, x + crack * normalX, y + crack * normalY);
      const eyeX = placeX(pose, this.visitor.middleX, this.visitor.middleY);
      const eyeY = placeY(pose, this.visitor.middleX, this.visitor.middleY);
      if (hull.count == 2 && isCrossed(hull, eyeX, eyeY, probeX, probeY, world.settings.tolerance)) return true;
      if (!this.contains(hull, probeX, probeY)) continue;
      // Another body that has swallowed the visitor, as a lift does, will not hold it up in the piece's place.
      if (neighbor.body == this.body || !this.contains(hull, eyeX, eyeY)) return true;
    }
    return false;
  }

  /** The same, for the parts of an edge that are under the visitor's middle and under its lowest corner. */
  isEdgeCovered(edge: i32): bool {
    const visitor = this.visitor;
    if (!this.isEdgeCoveredUnder(edge, visitor.middleX, visitor.middleY)) return false;
    const normalX = this.piece.normalX[edge];
    const normalY = this.piece.normalY[edge];
    const lowest = visitor.lowestAlong(normalX, normalY) + this.world.settings.tolerance;
    for (let i = 0; visitor.count > 1 && i < i32(visitor.count); i++) {
      const isLowest = normalX * visitor.x[i] + normalY * visitor.y[i] <= lowest;
      if (isLowest && this.isEdgeCoveredUnder(edge, visitor.x[i], visitor.y[i])) return true;
    }
    return visitor.count == 1;
  }

  private isEdgeCoveredUnder(edge: i32, aboveX: f32, aboveY: f32): bool {
    const piece = this.piece;
    const normalX = piece.normalX[edge];
    const normalY = piece.normalY[edge];
    const inset = lesserOf(this.world.settings.slop, 0.5 * piece.length[edge]);
    const foot = (aboveY - piece.y[edge]) * normalX - (aboveX - piece.x[edge]) * normalY;
    const along = clampTo(foot, inset, piece.length[edge] - inset);
    const x = piece.x[edge] - normalY * along + normalX * piece.radius;
    const y = piece.y[edge] + normalX * along + normalY * piece.radius;
    // Near the tip of a cut through a corner, a whole crack's width would lead out through the neighbor.
    return this.isCoveredAt(x, y, normalX, normalY) || this.isCoveredAt(x, y, HAIR * normalX, HAIR * normalY);
  }

  /** Whether a neighbor that meets the piece at a point reaches farther from there along a normal. */
  isOvertoppedAt(x: f32, y: f32, normalX: f32, normalY: f32): bool {
    const world = this.world;
    const gap = this.workspace.gap;
    for (let i = 0; i < this.count; i++) {
      const neighbor = world.shapes[this.neighbors[i]];
      const hull = world.hulls[neighbor.hull];
      const pose = this.poseSeenBy(neighbor);
      if (this.gapTo(hull, placeX(pose, x, y), placeY(pose, x, y)) > CRACK * world.settings.slop) continue;
      const upX = turnX(pose, normalX, normalY);
      const upY = turnY(pose, normalX, normalY);
      if (-hull.lowestAlong(-upX, -upY) - (gap.x * upX + gap.y * upY) > world.settings.tolerance) return true;
    }
    return false;
  }

  /** The uncovered edge that best separates the visitor, among those that it is in front of unless it is inside. */
  bestOpenEdge(isInside: bool): i32 {
    const piece = this.piece;
    const visitor = this.visitor;
    let best = NONE;
    let toBeat = -f32.MAX_VALUE;
    // A long visitor's middle says little about which side it is on here. The way from its nearest part does.
    const isApart = !isInside && piece.count > 2 && this.gapTo(visitor, piece.middleX, piece.middleY) > 0;
    const away = this.workspace.gap;
    const awayX: f32 = isApart ? away.normalX : 0;
    const awayY: f32 = isApart ? away.normalY : 0;
    for (let edge = 0; edge < (piece.isLink ? 1 : i32(piece.count)); edge++) {
      const normalX = piece.normalX[edge];
      const normalY = piece.normalY[edge];
      const level = normalX * piece.x[edge] + normalY * piece.y[edge];
      if (!isInside && normalX * visitor.middleX + normalY * visitor.middleY < level) continue;
      if (normalX * awayX + normalY * awayY > 0) continue;
      const separation = visitor.lowestAlong(normalX, normalY) - level;
      if (separation <= toBeat || this.isEdgeCovered(edge)) continue;
      best = edge;
      toBeat = separation;
    }
    return best;
  }

  /** @inline */
  private poseSeenBy(neighbor: Shape): Pose {
    return relativePose(this.world.bodies[neighbor.body].pose, this.world.bodies[this.contact.bodyA].pose);
  }

  contains(hull: Hull, x: f32, y: f32): bool {
    return hull.depthOf(x, y) > -hull.radius && (hull.radius == 0 || this.gapTo(hull, x, y) < 0);
  }

  /** From a hull's surface to a point. */
  private gapTo(hull: Hull, x: f32, y: f32): f32 {
    const point = this.workspace.sweep.placed.setCircle(x, y, 0);
    return measureGap(this.workspace.gap, hull, point, this.world.settings.tolerance);
  }
}

/** @inline */
function square(value: f32): f32 {
  return value * value;
}

/** Whether a look from one point to another crosses a line, and does so from the front if that is a link. */
function isCrossed(line: Hull, fromX: f32, fromY: f32, toX: f32, toY: f32, tolerance: f32): bool {
  const normalX = line.normalX[0];
  const normalY = line.normalY[0];
  const from = normalX * (fromX - line.x[0]) + normalY * (fromY - line.y[0]);
  const to = normalX * (toX - line.x[0]) + normalY * (toY - line.y[0]);
  if (from * to >= 0 || (line.isLink && from < 0)) return false;
  const share = from / (from - to);
  const x = fromX + share * (toX - fromX) - line.x[0];
  const y = fromY + share * (toY - fromY) - line.y[0];
  const along = y * normalX - x * normalY;
  return along >= -tolerance && along <= line.length[0] + tolerance;
}

function edgeWithNormal(hull: Hull, normalX: f32, normalY: f32): i32 {
  for (let edge = 0; edge < i32(hull.count); edge++) {
    if (hull.normalX[edge] * normalX + hull.normalY[edge] * normalY > OWN_NORMAL) return edge;
  }
  return NONE;
}

function smoothSide(seam: Seam, isB: bool, margin: f32): void {
  const world = seam.world;
  const contact = seam.contact;
  const body = world.bodies[isB ? contact.bodyB : contact.bodyA];
  const piece = seam.piece;
  if (piece.count == 1 || (body.has(BodyFlag.Dynamic) && !body.has(BodyFlag.HasManyShapes))) return;
  seam.findNeighbors(isB ? contact.shapeB : contact.shapeA, isB ? contact.shapeA : contact.shapeB);
  if (seam.count == 0) return;

  // The middle of the manifold, on the piece's own surface.
  const fresh = seam.workspace.manifold;
  const first = fresh.point(0);
  const last = fresh.point(fresh.pointCount - 1);
  const normalX = isB ? -fresh.normalX : fresh.normalX;
  const normalY = isB ? -fresh.normalY : fresh.normalY;
  const back: f32 = 0.25 * (first.separation + last.separation);
  const x: f32 = 0.5 * (first.x + last.x) - back * normalX;
  const y: f32 = 0.5 * (first.y + last.y) - back * normalY;

  // A tip that is jammed into a corner touches each wall at a covered point, so a face must be covered beside it too.
  const face = edgeWithNormal(piece, normalX, normalY);
  const isCovered = seam.isCoveredAt(x, y, normalX, normalY);
  const isGhost =
    face != NONE ? isCovered && seam.isEdgeCovered(face) : isCovered || seam.isOvertoppedAt(x, y, normalX, normalY);
  if (!isGhost) return;

  const isInside = seam.contains(piece, seam.visitor.middleX, seam.visitor.middleY);
  const edge = seam.bestOpenEdge(isInside);
  const pointCount = fresh.pointCount;
  fresh.pointCount = 0;
  if (edge != NONE) clipToEdge(fresh, piece, edge, seam.visitor, isB, margin, world.settings.tolerance);
  if (fresh.pointCount > 0 || !isInside) return;
  // Buried with no open way out, it keeps the way that it had.
  fresh.pointCount = pointCount;
  fresh.normalX = isB ? -normalX : normalX;
  fresh.normalY = isB ? -normalY : normalY;
}

/** Corrects `workspace.manifold`, which has points, or empties it. */
export function smoothFlushShapes(
  world: World,
  workspace: Workspace,
  contact: Contact,
  hullA: Hull,
  hullB: Hull,
  margin: f32,
): void {
  const seam = workspace.seam;
  seam.world = world;
  seam.workspace = workspace;
  seam.contact = contact;
  for (let side = 0; side < 2 && workspace.manifold.pointCount > 0; side++) {
    seam.piece = side ? hullB : hullA;
    seam.visitor = side ? hullA : hullB;
    smoothSide(seam, side != 0, margin);
  }
}
