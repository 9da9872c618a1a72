// Where a character of another size would fit.

import type { Vec2 } from "../../common/geometry.js";
import type { Body } from "../../world/physics/body.js";
import { type CastHit, overlapHits } from "../../world/physics/queries.js";
import { box, capsule, type Shape } from "../../world/physics/shapes.js";

/** In meters: by how much a character may overlap what stands firm, and what the solver lets sink in a little. */
const FIRM_TOLERANCE = 0.001;
const LOOSE_TOLERANCE = 0.02;

export interface Growth {
  body: Body;
  outline: Shape;
  isSideView: boolean;
  /** The rise of its ground for each unit across. */
  slope: number;
  passesThrough(other: Body): boolean;
}

function shrunk({ kind, width, height, radius }: Shape, inset: number): Shape {
  const size = { width: width - 2 * inset, height: height - 2 * inset };
  return kind === "box" ? box({ ...size, radius: Math.max(radius - inset, 0) }) : capsule(size);
}

function blocks(growth: Growth, { body: other, shape }: CastHit): boolean {
  const { body } = growth;
  const { oneWay, collidesWith, group } = other.settingsOf(shape);
  const isFilteredOut = !collidesWith.includes(body.layer) || (group !== 0 && group === body.group);
  return !oneWay && !isFilteredOut && !body.ignore.includes(other) && !growth.passesThrough(other);
}

/** The first free place for its center, where its new outline holds its old one. From the side, its feet stay put if they can. */
export function findRoom(growth: Growth, meter: number): Vec2 | undefined {
  const { body, isSideView, slope } = growth;
  const [before, after] = [body.shapes[0], growth.outline];
  const [wider, taller] = [(after.width - before.width) / 2, (after.height - before.height) / 2];
  const settled = isSideView ? -taller : 0;
  if (wider <= 0 && taller <= 0 && after.kind === before.kind) return { x: body.x, y: body.y + settled };

  const [firm, loose] = [FIRM_TOLERANCE, LOOSE_TOLERANCE].map((tolerance) =>
    shrunk(after, Math.min(tolerance * meter, after.width / 4, after.height / 4)),
  );
  const isFree = (shape: Shape, place: Vec2, counts: (other: Body) => boolean): boolean =>
    !overlapHits(body.simulation, { shape, ...place, layers: body.collidesWith, ignore: body }).some(
      (hit) => counts(hit.body) && blocks(growth, hit),
    );
  const shiftsX = wider > 0 ? [0, -wider, wider] : [0];
  const shiftsY = new Set([settled, settled - Math.max(wider, 0) * slope, ...(taller > 0 ? [-taller, taller] : [])]);
  return [...shiftsY]
    .flatMap((dy) => shiftsX.map((dx) => ({ x: body.x + dx, y: body.y + dy })))
    .find((place) => isFree(firm, place, ({ type }) => type !== "dynamic") && isFree(loose, place, () => true));
}
