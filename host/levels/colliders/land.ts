import { SprocketError } from "../../common/errors.js";
import type { Rect, Vec2 } from "../../common/geometry.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import tilesModule from "../../core/generated/tiles.binary.js";
import { type Exports, Form, LandField, StencilsField } from "../../core/generated/tiles.js";
import type { Body } from "../../world/physics/body.js";
import type { EdgeVisitor, Terrain } from "../../world/physics/terrain.js";
import { declareSystem, type WorldSystem } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import { boundsOf } from "../model/bounds.js";
import type { Tilemap } from "../model/tilemap.js";
import { TileSystem } from "../placed/system.js";
import { Collider } from "./collider.js";
import type { Part } from "./parts.js";
import type { LevelCollisionOptions } from "./rules.js";
import type { Stencil } from "./stencils.js";

/** The colliders of all the levels in a world. assembly/tiles/terrain traces them, a patch at a time. */
export class Land implements WorldSystem, Terrain {
  /** Replaced, never changed, so that snapshots can share it. */
  colliders: readonly Collider[] = [];
  edition = 0;

  private readonly core: Core;
  private readonly address: number;
  private readonly stencils: number;
  private exports: Exports | undefined;

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {
    this.core = arena.core;
    this.exports = this.core.exportsOf<Exports>(tilesModule);
    this.address = this.wasm.createLand(arena.address, world.simulation.address, world.systems.use(TileSystem).address);
    this.stencils = this.core.u32[(this.address >> 2) + LandField.stencils];
    world.simulation.useTerrain(this);
  }

  get isHashed(): boolean {
    return this.colliders.length > 0;
  }

  private get wasm(): Exports {
    if (!this.exports) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  add(map: Tilemap, { x, y }: Vec2, stencil: Stencil, options: LevelCollisionOptions): Collider {
    const { friction, restitution, layer, collidesWith } = options;
    const collider = new Collider(this, stencil);
    const { sensor, oneWay } = collider.material;
    const area = boundsOf(map);
    const material = { friction, restitution, layer, collidesWith };
    collider.body = this.world.addBody({
      type: "static",
      x,
      y,
      shape: collider,
      ...material,
      data: { collider: stencil.name },
    });
    // prettier-ignore
    collider.slot = this.wasm.addTerrain(
      this.address, collider.body.slot, sensor ? Form.Areas : oneWay ? Form.Tops : Form.Outline,
      map.grid.tileWidth, map.grid.tileHeight, area.x, area.y, area.x + area.width, area.y + area.height,
    );
    this.colliders = [...this.colliders, collider];
    this.write(collider);
    for (const { section } of stencil.shares) if (section.isPresent) collider.retrace(section);
    return collider;
  }

  /** Comes after sections have come or gone, and before their colliders are traced again. */
  rewrite(): void {
    // A restore tells by the array whether it must write them again.
    this.colliders = [...this.colliders];
    this.writeAll();
  }

  bodyRevised(body: Body): void {
    const shape = body.shapes[0];
    if (!(shape instanceof Collider)) return;
    this.edition++;
    this.wasm.reviseTerrain(this.address, shape.slot);
  }

  bodyDestroyed(body: Body): void {
    const shape = body.shapes[0];
    if (!(shape instanceof Collider)) return;
    this.wasm.endTerrain(this.address, shape.slot);
    this.colliders = this.colliders.filter((collider) => collider !== shape);
    this.edition++;
    this.writeAll();
  }

  /** The box is in the collider's frame. */
  reshape({ slot, body }: Collider, { x, y, width, height }: Rect, margin: number): void {
    if (body.isDestroyed) return;
    this.edition++;
    this.wasm.reshapeTerrain(this.address, slot, x - margin, y - margin, x + width + margin, y + height + margin);
  }

  reachesCell({ slot, body }: Collider, column: number, row: number): boolean {
    return !body.isDestroyed && this.wasm.reachesCell(this.address, slot, column, row) !== 0;
  }

  /** As `edges`, for one collider of any kind, and in its frame. */
  edgesOf({ slot, body }: Collider, { x, y, width, height }: Rect, visit: EdgeVisitor): void {
    if (body.isDestroyed) return;
    const { core } = this;
    this.wasm.listEdges(this.address, slot, x, y, x + width, y + height);
    const list = core.u32[(this.address >> 2) + LandField.edges];
    for (let index = 0; index < core.lengthOf(list); index++) {
      const at = core.itemsOf(list) + 4 * index;
      visit(core.f32[at], core.f32[at + 1], core.f32[at + 2], core.f32[at + 3], body);
    }
  }

  edges(area: Rect, visit: EdgeVisitor): void {
    for (const collider of this.colliders) {
      if (collider.stencil.name !== "solid") continue;
      this.edgesOf(collider, area, (x1, y1, x2, y2, body) => {
        const [from, to] = [body.toWorld({ x: x1, y: y1 }), body.toWorld({ x: x2, y: y2 })];
        visit(from.x, from.y, to.x, to.y, body);
      });
    }
  }

  prepare(): void {
    if (this.wasm.prepareLand(this.address)) this.edition++;
  }

  coverPaths(): void {
    this.wasm.coverPaths(this.address);
  }

  admit(visitors: number): void {
    this.wasm.admitVisitors(this.address, visitors);
  }

  castRay(x: number, y: number, dx: number, dy: number, findsAll: number): void {
    this.wasm.castRayAtLand(this.address, x, y, dx, dy, findsAll);
  }

  castRays(count: number): void {
    this.wasm.castRaysAtLand(this.address, count);
  }

  castDraft(x: number, y: number, angle: number, dx: number, dy: number): void {
    this.wasm.castDraftAtLand(this.address, x, y, angle, dx, dy);
  }

  overlapDraft(x: number, y: number, angle: number): void {
    this.wasm.overlapDraftWithLand(this.address, x, y, angle);
  }

  restore(colliders: readonly Collider[]): void {
    this.edition++;
    if (colliders === this.colliders) return;
    this.colliders = colliders;
    this.writeAll();
    this.wasm.forgetAllPatches(this.address);
  }

  destroy(): void {
    this.exports = undefined;
    this.colliders = [];
  }

  private writeAll(): void {
    this.wasm.clearStencils(this.stencils);
    for (const collider of this.colliders) this.write(collider);
  }

  private write({ slot, stencil }: Collider): void {
    const { wasm, stencils } = this;
    const shares = stencil.shares.filter(({ section }) => section.isPresent);
    const objectParts: Part[] = [];
    for (const { section, objects } of shares)
      objects.forEach(({ object, part }) => section.taken.has(object) || objectParts.push(part));
    wasm.addStencil(stencils, slot, this.writeParts(objectParts), stencil.overhang);
    for (const { parts, scale, center, lean, isWhole } of stencil.fillings) {
      wasm.addFilling(stencils, this.writeParts(parts), scale.x, scale.y, center.x, center.y, lean, +isWhole);
    }
    const tables = new Map<Int32Array, number>();
    for (const { sheet, fillingOfTile } of shares.flatMap(({ members }) => members)) {
      if (!tables.has(fillingOfTile)) tables.set(fillingOfTile, this.writeTable(fillingOfTile));
      const { x, y, grid } = sheet.layer;
      wasm.addMember(stencils, slot, sheet.slot, x, y, grid.tileWidth, grid.tileHeight, tables.get(fillingOfTile)!);
    }
  }

  /** Returns where it starts among the tables. */
  private writeTable(table: Int32Array): number {
    const { core } = this;
    const first = this.wasm.addTable(this.stencils, table.length);
    core.i32.set(table, core.itemsOf(core.u32[(this.stencils >> 2) + StencilsField.fillingOfTile]) + first);
    return first;
  }

  /** Returns how many there are. */
  private writeParts(parts: readonly Part[]): number {
    const { wasm, stencils } = this;
    parts.forEach(({ points, isBare }) => {
      for (let at = 0; at < points.length; at++) wasm.addPartPoint(stencils, points[at].x, points[at].y);
      wasm.addPart(stencils, +isBare);
    });
    return parts.length;
  }
}

declareSystem(Land, {
  name: "land",
  module: tilesModule,
  save: (land) => land.colliders,
  restore: (land, colliders) => land.restore(colliders),
});
