import { finite, refuse } from "../../common/check.js";
import type { Vec2 } from "../../common/geometry.js";
import { HitField, WorldField } from "../../core/generated/physics.js";
import type { Body } from "./body.js";
import { type Piece, piecesOf, type Shape } from "./shapes.js";
import type { Simulation } from "./simulation.js";

/** What a query may find. */
export interface QueryFilter {
  /** Only shapes on these layers; all by default. */
  layers?: readonly string[];
  /** Whether sensors count; false by default. */
  sensors?: boolean;
  /** A body to pass over, such as the one that is looking. */
  ignore?: Body;
}

/** A ray from (x, y) to (x + dx, y + dy). */
export interface Ray extends QueryFilter {
  /** The x of its start. */
  x: number;
  /** The y of its start. */
  y: number;
  /** How far it goes to the right. */
  dx: number;
  /** How far it goes downwards. */
  dy: number;
}

/** A shape at a place in the world. */
export interface ShapeQuery extends QueryFilter {
  /** The shape to test with. */
  shape: Shape;
  /** Where it is put in the world. */
  x: number;
  /** Where it is put in the world, downwards. */
  y: number;
  /** How it is turned, in radians; 0 by default. */
  angle?: number;
}

/** Where a ray or a moving shape met a body. */
export interface CastHit {
  /** The body that was hit. */
  body: Body;
  /** Which of its shapes was hit. */
  shape: Shape;
  /** The point of the hit, in the world. */
  x: number;
  /** The point of the hit, in the world, downwards. */
  y: number;
  /** The x of a unit vector out of the surface that was hit. */
  normalX: number;
  /** The y of that vector. */
  normalY: number;
  /** How far along (dx, dy), from 0 to 1. */
  fraction: number;
}

const POINT: readonly Piece[] = [{ points: [{ x: 0, y: 0 }], radius: 0 }];

/** Empties the core's list of hits, and says what may go into it. */
function begin(simulation: Simulation, { layers, sensors = false, ignore }: QueryFilter): void {
  const ignored = ignore ? simulation.slotOf(ignore, "The body to ignore") : -1;
  const mask = simulation.layers.maskOf(layers);
  simulation.wasm.beginQuery(simulation.address, mask, Number(sensors), ignored);
}

function hitAt(simulation: Simulation, index: number): CastHit {
  const { i32, f32 } = simulation.core;
  const record = simulation.itemsOf(WorldField.hits) + index * HitField.STRIDE;
  const body = simulation.bodies.get(i32[record + HitField.body])!;
  return {
    body,
    shape: body.shapeAt(i32[record + HitField.part]),
    x: f32[record + HitField.x],
    y: f32[record + HitField.y],
    normalX: f32[record + HitField.normalX],
    normalY: f32[record + HitField.normalY],
    fraction: f32[record + HitField.fraction],
  };
}

/** Nearest first. The order of the core's trees is not simulation state, so it must not show. */
function allHits(simulation: Simulation): CastHit[] {
  const hits = Array.from({ length: simulation.lengthOf(WorldField.hits) }, (_, index) => hitAt(simulation, index));
  const part = ({ body, shape }: CastHit): number => body.shapes.indexOf(shape);
  return hits.sort(
    (a, b) =>
      a.fraction - b.fraction ||
      a.body.slot - b.body.slot ||
      part(a) - part(b) ||
      a.normalX - b.normalX ||
      a.normalY - b.normalY,
  );
}

const nearestHit = (simulation: Simulation): CastHit | null =>
  simulation.lengthOf(WorldField.hits) > 0 ? hitAt(simulation, 0) : null;

function trace(simulation: Simulation, ray: Ray, findsAll: boolean): void {
  const { wasm, address } = simulation;
  begin(simulation, ray);
  wasm.castRay(
    address,
    finite(ray.x, "x"),
    finite(ray.y, "y"),
    finite(ray.dx, "dx"),
    finite(ray.dy, "dy"),
    Number(findsAll),
  );
  simulation.terrain?.castRay(ray.x, ray.y, ray.dx, ray.dy, Number(findsAll));
}

export function castRay(simulation: Simulation, ray: Ray): CastHit | null {
  trace(simulation, ray, false);
  return nearestHit(simulation);
}

export function castRayAll(simulation: Simulation, ray: Ray): CastHit[] {
  trace(simulation, ray, true);
  // The pieces of a split polygon are one solid: the ray enters it once.
  const isSameSolid = (a: CastHit, b: CastHit): boolean =>
    a.body === b.body && a.shape === b.shape && a.shape.kind !== "chain";
  return allHits(simulation).filter((hit, i, hits) => hits.findIndex((h) => h === hit || isSameSolid(h, hit)) === i);
}

export function castRays(simulation: Simulation, rays: Float32Array, out: Float32Array, filter: QueryFilter): void {
  if (rays.length % 4 !== 0) refuse("The length of rays", "a multiple of 4 (x, y, dx, dy)", rays.length);
  const count = rays.length / 4;
  if (out.length < count) refuse("The length of fractions", `at least ${count}`, out.length);
  for (let i = 0; i < rays.length; i++) finite(rays[i], "Each number of a ray");

  begin(simulation, filter);
  const { core, wasm, address, terrain } = simulation;
  const list = simulation.addressOf(WorldField.rays);
  core.heap.reserveList(list, count);
  core.f32.set(rays, simulation.itemsOf(WorldField.rays));
  wasm.castRays(address, count);
  const results = simulation.itemsOf(WorldField.rays);
  for (let i = 0; i < count; i++) out[i] = core.f32[results + 4 * i];
  if (!terrain) return;

  core.f32.set(rays, results);
  terrain.castRays(count);
  for (let i = 0; i < count; i++) {
    const fraction = core.f32[results + 4 * i];
    if (fraction >= 0 && !(out[i] >= 0 && out[i] <= fraction)) out[i] = fraction;
  }
}

export function castShape(simulation: Simulation, query: ShapeQuery & Ray): CastHit | null {
  const { x, y, angle = 0, dx, dy } = query;
  const pieces = piecesOf(query.shape, "A query's shape");
  begin(simulation, query);
  for (const piece of pieces) {
    simulation.draft(piece);
    const { wasm, address } = simulation;
    wasm.castDraft(address, finite(x, "x"), finite(y, "y"), finite(angle, "angle"), finite(dx, "dx"), finite(dy, "dy"));
    simulation.terrain?.castDraft(x, y, angle, dx, dy);
  }
  return nearestHit(simulation);
}

/** Where the shapes of bodies that can move are nearest to a point, nearest first. `fraction` is of the radius. */
export function findNearest(simulation: Simulation, query: Vec2 & QueryFilter, radius: number): CastHit[] {
  begin(simulation, query);
  simulation.wasm.findNearest(simulation.address, finite(query.x, "x"), finite(query.y, "y"), radius);
  return allHits(simulation);
}

function findOverlaps(simulation: Simulation, pieces: readonly Piece[], query: Omit<ShapeQuery, "shape">): void {
  const x = finite(query.x, "x");
  const y = finite(query.y, "y");
  const angle = finite(query.angle ?? 0, "angle");
  begin(simulation, query);
  for (const piece of pieces) {
    simulation.draft(piece);
    simulation.wasm.overlapDraft(simulation.address, x, y, angle);
    simulation.terrain?.overlapDraft(x, y, angle);
  }
}

/** A hit, with no place, for each piece that a shape overlaps. */
export function overlapHits(simulation: Simulation, query: ShapeQuery): CastHit[] {
  findOverlaps(simulation, query.shape.pieces, query);
  return allHits(simulation);
}

function overlap(simulation: Simulation, pieces: readonly Piece[], query: Omit<ShapeQuery, "shape">): Body[] {
  findOverlaps(simulation, pieces, query);
  const first = simulation.itemsOf(WorldField.hits) + HitField.body;
  const slots = new Int32Array(simulation.lengthOf(WorldField.hits));
  for (let i = 0; i < slots.length; i++) slots[i] = simulation.core.i32[first + i * HitField.STRIDE];
  return Array.from(new Set(slots.sort()), (slot) => simulation.bodies.get(slot)!);
}

export const overlapShape = (simulation: Simulation, query: ShapeQuery): Body[] =>
  overlap(simulation, piecesOf(query.shape, "A query's shape"), query);

export const overlapPoint = (simulation: Simulation, query: Omit<ShapeQuery, "shape" | "angle">): Body[] =>
  overlap(simulation, POINT, query);
