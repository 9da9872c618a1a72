import type { Vec2 } from "../../common/geometry.js";
import { cos, sin } from "../../math/index.js";

const EDGES_PER_QUARTER = 6;

/** A box about its center, clockwise, whose corners are quarters of an ellipse. */
export function outlineOf(width: number, height: number, radiusX = 0, radiusY = radiusX): Vec2[] {
  const edges = radiusX > 0 ? EDGES_PER_QUARTER : 0;
  return [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: edges + 1 }, (_, n) => {
      const angle = ((quarter + n / EDGES_PER_QUARTER) * Math.PI) / 2;
      return {
        x: (quarter % 3 ? -1 : 1) * (width / 2 - radiusX) + radiusX * cos(angle),
        y: (quarter > 1 ? -1 : 1) * (height / 2 - radiusY) + radiusY * sin(angle),
      };
    }),
  );
}

/** Points turned about the origin, which is then moved to `x, y`. */
export function turned(points: readonly Vec2[], angle: number, x: number, y: number): Vec2[] {
  const cosine = cos(angle);
  const sine = sin(angle);
  return points.map((point) => ({
    x: x + cosine * point.x - sine * point.y,
    y: y + sine * point.x + cosine * point.y,
  }));
}
