import { nonNegative } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import { ShapeFlag } from "../../core/generated/physics.js";
import type { Body } from "../../world/physics/body.js";
import type { Piece, Shape } from "../../world/physics/shapes.js";
import type { Tilemap } from "../model/tilemap.js";
import type { MapGroup, MapLayer, MapObject } from "../model/types.js";
import { lookUp, unknown } from "../names.js";
import type { Sheet } from "../placed/sheet.js";
import type { TileSystem } from "../placed/system.js";
import { Field } from "./field.js";
import { boxParts, isSlope, objectParts, type Part, type Pieces, piecesOf, shapeParts, turned } from "./parts.js";
import { bodyNameOf, checkCollider, type ColliderRule, colliderOf, type LevelCollisionOptions } from "./rules.js";

const OPTIONS = "properties classes layers shapes friction restitution layer collidesWith";

/** A layer and the groups that it is in, from the inside out. */
export const lineageOf = (layer: MapGroup | undefined): MapGroup[] => (layer ? [layer, ...lineageOf(layer.group)] : []);

/** The rules that are known before any tile is seen: all but the functions of properties. */
const literalsOf = ({
  properties = {},
  classes = {},
  layers = {},
  shapes = false,
}: LevelCollisionOptions): ColliderRule[] => [
  ...Object.values(properties).filter((rule) => typeof rule !== "function"),
  ...Object.values(classes),
  ...Object.values(layers),
  shapes,
];

export function checkCollision(options: LevelCollisionOptions, map: Tilemap): void {
  checkOptionNames(options, OPTIONS.split(" "), "collision");
  literalsOf(options).forEach(checkCollider);
  const layers = map.layers.flatMap(lineageOf);
  for (const name of Object.keys(options.layers ?? {})) {
    if (!layers.some((layer) => layer.name === name)) unknown(map, "layer", name, layers);
  }
  if (map.grid.orientation !== "orthogonal") {
    const message = `Only orthogonal maps have colliders, and ${map.name} is ${map.grid.orientation}.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
}

/** A level's static bodies: one for all that is solid, one for the platforms, and one for each kind of sensor. */
export class Colliders {
  readonly bodies = new Map<string, Body>();
  private readonly fields: Field[] = [];
  private readonly material: [friction: number, restitution: number, layer: number, mask: number];
  private objectPieces: Pieces = new Map();

  constructor(
    private readonly system: TileSystem,
    private readonly map: Tilemap,
    private readonly options: LevelCollisionOptions,
  ) {
    const { layers } = system.world.simulation;
    this.material = [
      nonNegative(options.friction ?? 0.6, "friction"),
      nonNegative(options.restitution ?? 0, "restitution"),
      layers.indexOf(options.layer),
      layers.maskOf(options.collidesWith),
    ];
  }

  /** Makes the bodies, from the sheets and from the objects that no game code has taken. */
  build(at: Vec2, sheets: readonly Sheet[], taken: ReadonlySet<MapObject>): void {
    for (const sheet of sheets) {
      const { layer } = sheet;
      const rule = this.ruleOf(layer);
      if (rule === false) continue;
      let field = this.fields.find(({ offset }) => offset.x === layer.x && offset.y === layer.y);
      if (!field) this.fields.push((field = new Field(this.map, this.options, { x: layer.x, y: layer.y })));
      field.add(sheet, rule);
    }
    const parts = this.map.layers.flatMap((layer) => this.partsIn(layer, taken));
    this.objectPieces = piecesOf(parts);

    const names = new Set([
      ...literalsOf(this.options).flatMap((collider) => (collider ? bodyNameOf(collider) : [])),
      ...this.fields.flatMap((field) => [...field.names]),
      ...[...this.objectPieces].flatMap(([name, pieces]) => (pieces.length > 0 ? name : [])),
    ]);
    for (const name of names) this.addBody(name, at);
    for (const pieces of this.traceAll()) for (const [name, list] of pieces) this.addPieces(name, list);
  }

  /** Runs `change`, which sets these cells, and swaps the pieces that differ afterwards. */
  edit(sheet: Sheet, column: number, row: number, columns: number, rows: number, change: () => void): void {
    const field = this.fields.find((each) => each.has(sheet));
    if (!field) return change();
    const chunks = field.chunksAround(column, row, columns, rows);
    const before = chunks.map((chunk) => field.trace(chunk));
    change();
    chunks.forEach((chunk, at) => {
      const after = field.trace(chunk);
      for (const name of this.bodies.keys()) {
        const [old, fresh] = [before[at].get(name) ?? [], after.get(name) ?? []];
        this.removePieces(name, without(old, fresh));
        this.addPieces(name, without(fresh, old));
      }
    });
  }

  /** A layer with parallax is not where it seems, so it collides only if it is named. */
  private ruleOf(layer: MapLayer): ColliderRule | undefined {
    const named = lineageOf(layer).map(({ name }) => lookUp(this.options.layers, name));
    const rule = named.find((each) => each !== undefined);
    if (rule === undefined && (layer.parallax.x !== 1 || layer.parallax.y !== 1)) return false;
    return (
      rule ??
      lineageOf(layer)
        .map((each) => colliderOf(each, this.options))
        .find((each) => each !== undefined)
    );
  }

  private partsIn(layer: MapLayer, taken: ReadonlySet<MapObject>): Part[] {
    const rule = this.ruleOf(layer);
    if (layer.kind !== "objects" || rule === false) return [];
    const shift = ({ x, y }: Vec2): Vec2 => ({ x: x + layer.x, y: y + layer.y });
    return layer.objects.flatMap((object) => {
      const collider = taken.has(object) ? false : (colliderOf(object, this.options) ?? rule);
      if (!collider) return [];
      const { tile, width, height, flipX, flipY, angle } = object;
      const place = ({ x, y }: Vec2): Vec2 => shift(turned({ x: flipX ? -x : x, y: flipY ? -y : y }, angle, object));
      if (isSlope(collider) && width > 0) return boxParts(collider, width, height, place);
      if (!tile?.shapes.length) return objectParts(object, collider, shift);
      const scaled = ({ x, y }: Vec2): Vec2 => place({ x: (x * width) / tile.width, y: (y * height) / tile.height });
      return shapeParts(tile, collider, this.options, scaled);
    });
  }

  private *traceAll(): Generator<Pieces> {
    yield this.objectPieces;
    for (const field of this.fields) for (const chunk of field.chunks()) yield field.trace(chunk);
  }

  private addBody(name: string, { x, y }: Vec2): void {
    const { system } = this;
    const body = system.world.addBody({ type: "static", x, y, data: { collider: name } });
    const isSensor = flagsOf(name) === ShapeFlag.Sensor;
    // Only drawing asks for the pieces, so they are traced again on demand.
    let traced = { edition: NaN, pieces: [] as Piece[] };
    const trace = (): Piece[] => [...this.traceAll()].flatMap((pieces) => pieces.get(name) ?? []);
    const shape: Shape = {
      kind: isSensor ? "polygon" : "chain",
      material: { sensor: isSensor, oneWay: name === "one-way" },
      get pieces() {
        if (traced.edition !== system.edition) traced = { edition: system.edition, pieces: trace() };
        return traced.pieces;
      },
    };
    (body.shapes as Shape[]).push(shape);
    this.bodies.set(name, body);
  }

  private addPieces(name: string, pieces: readonly Piece[]): void {
    const { wasm, address, world } = this.system;
    const [friction, restitution, layer, mask] = this.material;
    this.forDrafts(name, pieces, (slot) =>
      wasm.addPiece(address, world.simulation.address, slot, friction, restitution, flagsOf(name), layer, mask),
    );
  }

  private removePieces(name: string, pieces: readonly Piece[]): void {
    const { wasm, address, world } = this.system;
    this.forDrafts(name, pieces, (slot) => wasm.removePiece(address, world.simulation.address, slot));
  }

  /** A body that the game has destroyed stays gone. */
  private forDrafts(name: string, pieces: readonly Piece[], use: (bodySlot: number) => void): void {
    const body = this.bodies.get(name);
    if (!body || body.isDestroyed) return;
    for (const piece of pieces) {
      body.simulation.draft(piece);
      use(body.slot);
    }
  }
}

const flagsOf = (name: string): number =>
  name === "solid" ? 0 : name === "one-way" ? ShapeFlag.OneWay : ShapeFlag.Sensor;

/** Each of `others` cancels one equal piece. */
function without(pieces: readonly Piece[], others: readonly Piece[]): Piece[] {
  const names = others.map((piece) => JSON.stringify(piece));
  return pieces.filter((piece) => {
    const at = names.indexOf(JSON.stringify(piece));
    if (at >= 0) names.splice(at, 1);
    return at < 0;
  });
}
