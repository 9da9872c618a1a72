// Applies a game's collision rules to a map. What comes out is plain data, from which colliders are traced at need.

import type { Vec2 } from "../../common/geometry.js";
import { NONE } from "../../core/generated/memory.js";
import type { Tilemap } from "../model/tilemap.js";
import { lineageOf, type MapLayer, type MapObject } from "../model/types.js";
import { lookUp } from "../names.js";
import type { Sheet } from "../placed/sheet.js";
import { type Filling, Fillings, overhangOf } from "./fillings.js";
import { boxParts, isSlope, objectParts, type Part, shapeParts, turned } from "./parts.js";
import { bodyNameOf, type ColliderRule, colliderOf, type LevelCollisionOptions, literalsOf } from "./rules.js";

/** All that one collider is made of, in its map's frame. */
export interface Stencil {
  /** "solid", "one-way", or a sensor's. */
  readonly name: string;
  readonly objects: readonly Part[];
  readonly fillings: readonly Filling[];
  /** The tile layers that have a share in it, with each tile's place in `fillings`, or NONE. */
  readonly members: readonly { readonly sheet: Sheet; readonly fillingOfTile: Int32Array }[];
  /** How far out of its cell a tile's parts may reach. */
  readonly overhang: number;
}

/** One for each collider that the rules name, or that any tile or object would be part of. */
export function stencilsOf(
  map: Tilemap,
  options: LevelCollisionOptions,
  sheets: readonly Sheet[],
  taken: ReadonlySet<MapObject>,
): Stencil[] {
  const shared = new Fillings(map, options);
  const layers = sheets.flatMap((sheet) => {
    const rule = ruleOf(sheet.layer, options);
    return rule === false ? [] : { sheet, table: shared.tableFor(rule) };
  });
  const objects = map.layers.flatMap((layer) => partsIn(layer, options, taken));
  const names = new Set([
    ...literalsOf(options).flatMap((collider) => (collider ? bodyNameOf(collider) : [])),
    ...[...shared.all.flatMap(({ parts }) => parts), ...objects].map(({ name }) => name),
  ]);

  return [...names].map((name) => {
    const own = (parts: readonly Part[]): Part[] => parts.filter((part) => part.name === name);
    const fillings: Filling[] = [];
    const places = shared.all.map((filling) => {
      const parts = own(filling.parts);
      return parts.length > 0 ? fillings.push({ ...filling, parts }) - 1 : NONE;
    });
    const members = layers
      .map(({ sheet, table }) => ({ sheet, fillingOfTile: table.map((at) => (at === NONE ? NONE : places[at])) }))
      .filter(({ fillingOfTile }) => fillingOfTile.some((at) => at !== NONE));
    const overhang = fillings.reduce((most, filling) => Math.max(most, overhangOf(filling, map.grid)), 0);
    return { name, objects: own(objects), fillings, members, overhang };
  });
}

/** A layer with parallax is not where it seems, so it collides only if it is named. */
function ruleOf(layer: MapLayer, options: LevelCollisionOptions): ColliderRule | undefined {
  const first = (rules: (ColliderRule | undefined)[]): ColliderRule | undefined =>
    rules.find((rule) => rule !== undefined);
  const named = first(lineageOf(layer).map(({ name }) => lookUp(options.layers, name)));
  if (named === undefined && (layer.parallax.x !== 1 || layer.parallax.y !== 1)) return false;
  return named ?? first(lineageOf(layer).map((each) => colliderOf(each, options)));
}

function partsIn(layer: MapLayer, options: LevelCollisionOptions, taken: ReadonlySet<MapObject>): Part[] {
  if (layer.kind !== "objects") return [];
  const rule = ruleOf(layer, options);
  if (rule === false) return [];
  const shift = ({ x, y }: Vec2): Vec2 => ({ x: x + layer.x, y: y + layer.y });
  return layer.objects.flatMap((object) => {
    const collider = taken.has(object) ? false : (colliderOf(object, options) ?? rule);
    if (!collider) return [];
    const { tile, width, height, flipX, flipY, angle } = object;
    const place = ({ x, y }: Vec2): Vec2 => shift(turned({ x: flipX ? -x : x, y: flipY ? -y : y }, angle, object));
    if (isSlope(collider) && width > 0) return boxParts(collider, width, height, place);
    if (!tile?.shapes.length) return objectParts(object, collider, shift);
    const scaled = ({ x, y }: Vec2): Vec2 => place({ x: (x * width) / tile.width, y: (y * height) / tile.height });
    return shapeParts(tile, collider, options, scaled);
  });
}
