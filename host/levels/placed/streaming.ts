// Which of a world's sections are needed around some points.

import type { Rect, Vec2 } from "../../common/geometry.js";
import type { Body } from "../../world/physics/body.js";
import type { PlacedSection } from "./section.js";

/** A section stays until it is this many radii away, so that pacing at the limit does not make it come and go. */
const LINGER = 1.25;

function squaredDistance({ x, y, width, height }: Rect, pointX: number, pointY: number): number {
  const dx = Math.max(x - pointX, pointX - x - width, 0);
  const dy = Math.max(y - pointY, pointY - y - height, 0);
  return dx * dx + dy * dy;
}

/** `origin` is the level's. */
export function isNeeded(
  section: PlacedSection,
  origin: Vec2,
  points: readonly Vec2[],
  radius: number,
  depth: number,
): boolean {
  const source = section.source!;
  const reach = section.isPresent ? LINGER * radius : radius;
  for (let at = 0; at < points.length && source.depth === depth; at++) {
    if (squaredDistance(source, points[at].x - origin.x, points[at].y - origin.y) <= reach * reach) return true;
  }
  return false;
}

export function sectionAt(sections: readonly PlacedSection[], origin: Vec2, { x, y }: Vec2): PlacedSection | undefined {
  return sections.find(({ source }) => source && squaredDistance(source, x - origin.x, y - origin.y) === 0);
}

/** With no ground under them, bodies in a section that is away would fall for ever. */
export function holdStrays(
  sections: readonly PlacedSection[],
  origin: Vec2,
  bodies: readonly Body[],
  depth: number,
): void {
  for (const section of sections) {
    if (section.isHolding)
      section.releaseUnless(({ x, y }) => squaredDistance(section.source!, x - origin.x, y - origin.y) === 0);
  }
  const present = sections.filter(({ isPresent }) => isPresent);
  const absent = sections.filter(({ isPresent, source }) => !isPresent && source!.depth === depth);
  for (const body of bodies) {
    // A character is the one kinematic body that needs ground.
    const needsGround = body.type === "dynamic" || "isGrounded" in body;
    if (needsGround && body.enabled && !sectionAt(present, origin, body)) sectionAt(absent, origin, body)?.hold(body);
  }
}
