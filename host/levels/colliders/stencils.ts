// Applies a game's collision rules to a map. What comes out is plain data, from which colliders are traced at need.

import type { Vec2 } from "../../common/geometry.js";
import { NONE } from "../../core/generated/memory.js";
import { turned } from "../model/outline.js";
import type { Tilemap } from "../model/tilemap.js";
import { lineageOf, type MapLayer, type MapObject } from "../model/types.js";
import { lookUp } from "../names.js";
import type { PlacedLayer } from "../placed/layer.js";
import type { PlacedSection } from "../placed/section.js";
import type { Sheet } from "../placed/sheet.js";
import { type Filling, Fillings } from "./fillings.js";
import { boxParts, isSlope, objectParts, type Part, shapeParts } from "./parts.js";
import { bodyNameOf, type ColliderRule, colliderOf, type LevelCollisionOptions, literalsOf } from "./rules.js";

/** A tile layer's share in a collider. */
export interface Member {
  readonly sheet: Sheet;
  /** Each tile's place in the stencil's `fillings`, or NONE. */
  readonly fillingOfTile: Int32Array;
}

/** One of the parts of a map's object. */
interface ObjectPart {
  readonly object: MapObject;
  readonly part: Part;
}

/** One section's share in a collider. */
export interface Share {
  readonly section: PlacedSection;
  readonly members: readonly Member[];
  readonly objects: readonly ObjectPart[];
}

/** All that one collider is made of, in its map's frame. */
export interface Stencil {
  /** "solid", "one-way", or a sensor's. */
  readonly name: string;
  readonly shares: readonly Share[];
  readonly fillings: readonly Filling[];
  /** How far out of its cell a tile's parts may reach. */
  readonly overhang: number;
}

/** One for each collider that the rules name, or that any tile or object would be part of. */
export function stencilsOf(
  map: Tilemap,
  options: LevelCollisionOptions,
  sections: readonly PlacedSection[],
): Stencil[] {
  const all: Filling[] = [];
  const bySize = new Map<string, Fillings>();
  const membersOf = ({ source, sheets }: PlacedLayer): Member[] => {
    const rule = source.kind === "tiles" && ruleOf(source, options);
    if (rule === false || source.kind !== "tiles") return [];
    const size = `${source.grid.tileWidth} ${source.grid.tileHeight}`;
    if (!bySize.has(size)) bySize.set(size, new Fillings(map, options, source.grid, all));
    // A layer's own rule is for its values, and not for the tiles that picture them.
    const tableFor = ({ plane }: Sheet): Int32Array =>
      bySize.get(size)!.tableFor(source.hasValues && plane > 0 ? undefined : rule);
    return sheets.map((sheet) => ({ sheet, fillingOfTile: tableFor(sheet) }));
  };
  const shares = sections.map((section) => ({
    section,
    members: section.layers.flatMap(membersOf),
    objects: objectPartsOf(section, options),
  }));
  const names = new Set([
    ...literalsOf(options).flatMap((collider) => (collider ? bodyNameOf(collider) : [])),
    ...all.flatMap(({ parts }) => parts.map(({ name }) => name)),
  ]);
  for (const { objects } of shares) objects.forEach(({ part }) => names.add(part.name));
  return [...names].map((name) => stencilOf(name, all, shares));
}

/** Picks out what belongs to one collider. */
function stencilOf(name: string, allFillings: readonly Filling[], allShares: readonly Share[]): Stencil {
  const own = (whole: Filling): Filling[] => {
    const parts = whole.parts.filter((part) => part.name === name);
    return parts.length > 0 ? [{ ...whole, parts }] : [];
  };
  const fillings: Filling[] = [];
  const places = allFillings.map((filling) => own(filling).map((kept) => fillings.push(kept) - 1)[0] ?? NONE);
  const tables = new Map<Int32Array, Int32Array | undefined>();
  const ownMember = ({ sheet, fillingOfTile: whole }: Member): Member[] => {
    if (!tables.has(whole)) {
      const table = whole.map((at) => (at === NONE ? NONE : places[at]));
      tables.set(whole, table.some((at) => at !== NONE) ? table : undefined);
    }
    const fillingOfTile = tables.get(whole);
    return fillingOfTile ? [{ sheet, fillingOfTile }] : [];
  };
  const shares = allShares.map(({ section, members, objects }) => ({
    section,
    members: members.flatMap(ownMember),
    objects: objects.filter(({ part }) => part.name === name),
  }));
  return { name, shares, fillings, overhang: fillings.reduce((most, { overhang }) => Math.max(most, overhang), 0) };
}

/** A layer with parallax is not where it seems, so it collides only if it is named. */
function ruleOf(layer: MapLayer, options: LevelCollisionOptions): ColliderRule | undefined {
  const first = (rules: (ColliderRule | undefined)[]): ColliderRule | undefined =>
    rules.find((rule) => rule !== undefined);
  const named = first(lineageOf(layer).map(({ name }) => lookUp(options.layers, name)));
  if (named === undefined && (layer.parallax.x !== 1 || layer.parallax.y !== 1)) return false;
  return named ?? first(lineageOf(layer).map((each) => colliderOf(each, options)));
}

/** A map may have very many objects, and this is run too seldom to be optimized, so it makes little but its result. */
function objectPartsOf({ layers, taken }: PlacedSection, options: LevelCollisionOptions): ObjectPart[] {
  const found: ObjectPart[] = [];
  for (const { source: layer } of layers) {
    if (layer.kind !== "objects") continue;
    const rule = ruleOf(layer, options);
    if (rule === false) continue;
    layer.objects.forEach((object) => {
      const collider = taken.has(object) ? false : (colliderOf(object, options) ?? rule);
      if (!collider) return;
      const parts = partsOf(object, layer, collider, options);
      for (let at = 0; at < parts.length; at++) found.push({ object, part: parts[at] });
    });
  }
  return found;
}

function partsOf(object: MapObject, origin: Vec2, collider: ColliderRule, options: LevelCollisionOptions): Part[] {
  const { tile, width, height, flipX, flipY, angle } = object;
  const x = origin.x + object.x;
  const y = origin.y + object.y;
  const isBox = isSlope(collider) && width > 0;
  if (!isBox && !tile?.shapes.length) return objectParts(object, collider, turned(object.points, angle, x, y));
  const place = (point: Vec2): Vec2 =>
    turned([{ x: flipX ? -point.x : point.x, y: flipY ? -point.y : point.y }], angle, x, y)[0];
  if (isBox) return boxParts(collider, width, height, place);
  const scaled = (point: Vec2): Vec2 =>
    place({ x: (point.x * width) / tile!.width, y: (point.y * height) / tile!.height });
  return shapeParts(tile!, collider, options, scaled);
}
