import type { Rect } from "../../common/geometry.js";
import type { Body } from "./body.js";

export type EdgeVisitor = (x1: number, y1: number, x2: number, y2: number, body: Body) => void;

/**
 * Static ground that is too large to be all shapes: a world's levels. It has shapes only near what moves, so steps and
 * queries must let it take part.
 */
export interface Terrain {
  /** Rises whenever it may have changed. */
  readonly edition: number;
  /** The outline of what is solid in an area, with the solid side on the right. It changes no state. */
  edges(area: Rect, visit: EdgeVisitor): void;

  /** Opens a step. */
  prepare(): void;
  /** Comes after the bodies have moved, and before they are swept. */
  coverPaths(): void;
  /** Comes before characters move. It takes the address of their list. */
  admit(visitors: number): void;

  // Each goes on with the query that the physics module's function of the same name began.
  castRay(x: number, y: number, dx: number, dy: number, findsAll: number): void;
  castRays(count: number): void;
  castDraft(x: number, y: number, angle: number, dx: number, dy: number): void;
  overlapDraft(x: number, y: number, angle: number): void;
}
