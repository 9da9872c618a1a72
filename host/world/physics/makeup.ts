// What a body is made of, as plain data that is replaced and never changed. Wasm holds what follows from it.

import { finite, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { DEFAULT_MATERIAL, type FullMaterial, type ShapeMaterial, type ShapeSettings } from "./material.js";
import { piecesOf, type Shape } from "./shapes.js";

/** A part's number has 16 bits. */
const MAX_PARTS = 65_536;
/** Its inverse must be a number that the engine takes. */
const LEAST_MASS = 1e-15;
/** Events may name a removed part for this many steps. */
const STEPS_REMEMBERED = 2;

/** One shape on one body. */
export interface Part {
  readonly shape: Shape;
  /** The shape's own, with what `changeShape` has put over them. */
  readonly settings: ShapeSettings;
  /** The step before which it was taken off. */
  readonly removedAt?: number;
}

export interface Makeup {
  /** In the game's order. */
  readonly shapes: readonly Shape[];
  /** By the number that wasm knows each by, which a shape keeps while it is on the body. */
  readonly parts: readonly Part[];
  /** For the shapes that do not say otherwise. */
  readonly material: ShapeMaterial;
  /** In place of what the shapes give. */
  readonly mass?: number;
  readonly centerOfMass?: Readonly<Vec2>;
}

/** Holds a body's new makeup, so that snapshots keep it by reference and need not look through every shape. */
export class Revision {
  constructor(readonly makeup: Makeup) {}
}

declareState(Revision, { name: "Revision", fixed: ["makeup"] });

export const isPresent = (part: Part): boolean => part.removedAt === undefined;
export const isActive = (part: Part | undefined): boolean =>
  !!part && isPresent(part) && part.settings.enabled !== false;

export function partOf(shape: Shape): Part {
  if (!shape?.isLevel) piecesOf(shape, "A body's shape");
  return { shape, settings: shape.material };
}

export function settingOf<Name extends keyof ShapeMaterial>(
  { material }: Makeup,
  part: Part | undefined,
  name: Name,
): FullMaterial[Name] {
  return (part?.settings[name] ?? material[name] ?? DEFAULT_MATERIAL[name]) as FullMaterial[Name];
}

export const hasSolids = (makeup: Makeup): boolean =>
  makeup.parts.some((part) => isActive(part) && !settingOf(makeup, part, "sensor"));

export function densityOf(makeup: Makeup, part: Part, isAmongSolids: boolean): number {
  const isWeightless = isAmongSolids && settingOf(makeup, part, "sensor");
  return isWeightless ? (part.settings.density ?? 0) : settingOf(makeup, part, "density");
}

export function listShapes(shape: Shape | readonly Shape[] = []): readonly Shape[] {
  const shapes = Array.isArray(shape) ? [...shape] : [shape];
  if (shapes.length > MAX_PARTS) throw new SprocketError("LIMIT_EXCEEDED", `A body may have ${MAX_PARTS} shapes.`);
  return Object.freeze(shapes);
}

export const checkMass = (mass: number | undefined): number | undefined =>
  mass === undefined || finite(mass, "mass") >= LEAST_MASS ? mass : refuse("mass", `at least ${LEAST_MASS}`, mass);

export const checkCenter = (center: Vec2 | undefined): Vec2 | undefined =>
  center === undefined ? center : { x: finite(center?.x, "centerOfMass.x"), y: finite(center.y, "centerOfMass.y") };

/** Whether a setting of the body's reaches no shape, because each has its own. */
export const isOverruled = ({ parts, shapes }: Makeup, name: keyof ShapeMaterial): boolean =>
  shapes.length > 0 && parts.every((part) => !isPresent(part) || part.settings[name] !== undefined);

/** Where every shape has its own, the new value takes their place, or it would do nothing. */
export function withMaterial(makeup: Makeup, name: keyof ShapeMaterial, value: unknown): Makeup {
  const parts = isOverruled(makeup, name)
    ? makeup.parts.map((part) => ({ ...part, settings: { ...part.settings, [name]: undefined } }))
    : makeup.parts;
  return { ...makeup, parts, material: { ...makeup.material, [name]: value } };
}

/** Takes one from a shape's count, if it has any. */
function spend(counts: Map<Shape, number>, shape: Shape): boolean {
  const count = counts.get(shape);
  if (count) counts.set(shape, count - 1);
  return !!count;
}

/** The shapes that only `after` has, and how many of each only `before` has. Mostly the two differ in one place. */
function compare(before: readonly Shape[], after: readonly Shape[]): { coming: Shape[]; surplus: Map<Shape, number> } {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const surplus = new Map<Shape, number>();
  for (let at = head; at < before.length - tail; at++) surplus.set(before[at], (surplus.get(before[at]) ?? 0) + 1);
  const coming: Shape[] = [];
  for (let at = head; at < after.length - tail; at++) if (!spend(surplus, after[at])) coming.push(after[at]);
  return { coming, surplus };
}

/**
 * Shapes that stay keep their parts. A new one takes over the part of one that goes, if both are sensors or both solid,
 * and with it the contacts.
 */
export function withShapes(makeup: Makeup, shapes: readonly Shape[], step: number): Makeup {
  const parts = makeup.parts.slice();
  const { coming, surplus } = compare(makeup.shapes, shapes);
  const going: number[] = [];
  const vacant: number[] = [];
  for (let number = parts.length - 1; number >= 0; number--) {
    const { shape, removedAt } = parts[number];
    if (removedAt === undefined && spend(surplus, shape)) going.push(number);
    else if (removedAt !== undefined && step - removedAt >= STEPS_REMEMBERED) vacant.push(number);
  }
  for (const part of coming.map(partOf)) {
    const isSensor = settingOf(makeup, part, "sensor");
    const at = going.findLastIndex((number) => settingOf(makeup, parts[number], "sensor") === isSensor);
    parts[at >= 0 ? going.splice(at, 1)[0] : (vacant.pop() ?? parts.length)] = part;
  }
  for (const number of going) parts[number] = { ...parts[number], removedAt: step };
  if (parts.length > MAX_PARTS) {
    throw new SprocketError("LIMIT_EXCEEDED", `A body may have ${MAX_PARTS} shapes, with those just removed.`);
  }
  return { ...makeup, shapes, parts };
}
