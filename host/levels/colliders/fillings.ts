// What each of a map's tiles adds to its colliders.

import type { Vec2 } from "../../common/geometry.js";
import { NONE } from "../../core/generated/memory.js";
import type { MapGrid } from "../model/grid.js";
import type { Tilemap } from "../model/tilemap.js";
import type { Tile } from "../model/types.js";
import { boxParts, isSlope, type Part, shapeParts } from "./parts.js";
import { type ColliderRule, colliderOf, type LevelCollisionOptions } from "./rules.js";

/** A tile's parts. In a cell they are flipped and turned about their origin, then scaled and moved. */
export interface Filling {
  readonly parts: readonly Part[];
  readonly scale: Vec2;
  /** From the cell's top left corner. */
  readonly center: Vec2;
  /** How much farther, both ways, for a tile on its side: as it is drawn, it keeps its bottom left corner. */
  readonly lean: number;
  /** It is just its cell, and can be merged with its like. */
  readonly isWhole: boolean;
  /** A bound on how far out of its cell it reaches, however it is turned. */
  readonly overhang: number;
}

type Form = Omit<Filling, "isWhole" | "overhang">;

/** Works out the fillings of a map's tiles in cells of one size, and shares those that are alike. */
export class Fillings {
  private readonly tables = new Map<ColliderRule | undefined, Int32Array>();
  private readonly ofPlainTiles = new Map<ColliderRule, number>();

  constructor(
    private readonly map: Tilemap,
    private readonly options: LevelCollisionOptions,
    private readonly grid: MapGrid,
    private readonly all: Filling[],
  ) {}

  /** Each tile's place in `all`, or NONE, in a layer whose own rule is `fallback`. */
  tableFor(fallback: ColliderRule | undefined): Int32Array {
    const { tiles } = this.map;
    let table = this.tables.get(fallback);
    if (table) return table;
    this.tables.set(fallback, (table = new Int32Array(tiles.length)));
    for (let at = 0; at < tiles.length; at++) {
      table[at] = this.placeOf(tiles[at], colliderOf(tiles[at], this.options) ?? fallback);
    }
    return table;
  }

  private placeOf(tile: Tile, collider: ColliderRule | undefined): number {
    if (tile.shapes.length > 0 && !isSlope(collider)) return this.add(this.fromShapes(tile, collider));
    if (!collider) return NONE;
    if (!this.ofPlainTiles.has(collider)) this.ofPlainTiles.set(collider, this.add(this.fromCell(collider)));
    return this.ofPlainTiles.get(collider)!;
  }

  private add(form: Form): number {
    return this.all.push({ ...form, isWhole: isWhole(form, this.grid), overhang: overhangOf(form, this.grid) }) - 1;
  }

  private fromShapes(tile: Tile, collider: ColliderRule | undefined): Form {
    const { options } = this;
    const { x, y, scaleX, scaleY } = tile.placement;
    const [width, height] = [tile.width * scaleX, tile.height * scaleY];
    const scaled = (point: Vec2): Vec2 => ({ x: point.x * scaleX, y: point.y * scaleY });
    return {
      parts: shapeParts(tile, collider ?? options.shapes ?? "solid", options, scaled),
      scale: { x: 1, y: 1 },
      center: { x: x + width / 2, y: this.grid.tileHeight + y + height / 2 },
      lean: (height - width) / 2,
    };
  }

  /** A square that is stretched after it has been turned, so that it fills its cell either way. */
  private fromCell(collider: ColliderRule): Form {
    const { tileWidth: x, tileHeight: y } = this.grid;
    const parts = boxParts(collider, 1, 1, (point) => point);
    return { parts, scale: { x, y }, center: { x: x / 2, y: y / 2 }, lean: 0 };
  }
}

function isWhole({ parts, scale, center }: Form, { tileWidth, tileHeight }: MapGrid): boolean {
  const isCorner = ({ x, y }: Vec2): boolean =>
    Math.abs(x * scale.x) === tileWidth / 2 && Math.abs(y * scale.y) === tileHeight / 2;
  if (parts.length !== 1 || parts[0].isBare || center.x !== tileWidth / 2 || center.y !== tileHeight / 2) return false;
  const { points } = parts[0];
  return points.every(isCorner) && new Set(points.map(({ x, y }) => `${x} ${y}`)).size === 4;
}

function overhangOf({ parts, scale, center, lean }: Form, { tileWidth, tileHeight }: MapGrid): number {
  let radius = 0;
  for (const { points } of parts) for (const { x, y } of points) radius = Math.max(radius, Math.sqrt(x * x + y * y));
  const across = radius * scale.x + Math.abs(center.x - tileWidth / 2) - tileWidth / 2;
  const down = radius * scale.y + Math.abs(center.y - tileHeight / 2) - tileHeight / 2;
  return Math.max(Math.max(across, down) + Math.abs(lean), 0);
}
