import type { World } from "../world.js";
import type { Body } from "./body.js";
import { isActive } from "./makeup.js";
import type { Piece } from "./shapes.js";

/** Draws outlines in world coordinates. Colors are 0xRRGGBB. */
export interface DebugPainter {
  /** Draws a line between two points of the world. `color` is 0xRRGGBB. */
  line(x1: number, y1: number, x2: number, y2: number, color: number): void;
  /** Draws the outline of a circle in the world. `color` is 0xRRGGBB. */
  circle(x: number, y: number, radius: number, color: number): void;
}

const COLORS = {
  static: 0x7bd88f,
  kinematic: 0x5ab0f6,
  dynamic: 0xffc46b,
  asleep: 0x8b93a7,
  joint: 0x4fe0d0,
  contact: 0xff5d73,
};
/** In meters. */
const MARK_SIZE = 0.06;

function drawPiece(painter: DebugPainter, body: Body, { points, radius }: Piece, color: number): void {
  const corners = points.map((point) => body.toWorld(point));
  corners.forEach(({ x, y }, i) => {
    if (radius > 0) painter.circle(x, y, radius, color);
    // A circle gets a spoke, to show it turning.
    const isCircle = corners.length === 1;
    const next = isCircle
      ? body.toWorld({ x: points[0].x + radius, y: points[0].y })
      : corners[(i + 1) % corners.length];
    const [dx, dy] = [next.x - x, next.y - y];
    const outward = isCircle ? 0 : radius / Math.sqrt(dx * dx + dy * dy);
    painter.line(x + dy * outward, y - dx * outward, next.x + dy * outward, next.y - dx * outward, color);
  });
}

/** Outlines every shape, joint and contact of a world. */
export function drawDebug(world: World, painter: DebugPainter): void {
  const mark = MARK_SIZE * world.unitsPerMeter;
  for (const body of world.bodies()) {
    const color = COLORS[body.type === "dynamic" && !body.isAwake ? "asleep" : body.type];
    if (!body.enabled) continue;
    for (const { shape } of body.makeup.parts.filter(isActive)) {
      for (const piece of shape.pieces) drawPiece(painter, body, piece, color);
    }
  }
  for (const joint of world.joints()) {
    const [a, b] = joint.anchors;
    if (joint.bodyA) painter.line(joint.bodyA.x, joint.bodyA.y, a.x, a.y, COLORS.joint);
    painter.line(a.x, a.y, b.x, b.y, COLORS.joint);
    painter.line(b.x, b.y, joint.bodyB.x, joint.bodyB.y, COLORS.joint);
    painter.circle(b.x, b.y, mark, COLORS.joint);
  }
  for (const { x, y, normalX, normalY } of world.contacts()) {
    painter.line(x - mark * normalX, y - mark * normalY, x + mark * normalX, y + mark * normalY, COLORS.contact);
  }
}
