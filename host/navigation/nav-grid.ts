import { nonNegative, refuse } from "../common/check.js";
import type { Rect, Vec2 } from "../common/geometry.js";
import { checkOptionNames } from "../common/option-names.js";
import { declareState } from "../common/state.js";
import { NONE } from "../core/generated/memory.js";
import {
  BLOCKED,
  MAX_ROUTE,
  MAX_SIZE,
  NavigationField,
  PathStatus,
  UNIT,
  WaypointField,
} from "../core/generated/navigation.js";
import { destroyed } from "../world/physics/simulation.js";
import { checkPoint, packBudget, packCost, wholeFrom } from "./checks.js";
import { checkGoals, FlowField, type FlowFieldOptions } from "./flow-field.js";
import type { Navigation } from "./system.js";
import type { TileRules } from "./tile-rules.js";

/** What one cell is to those who walk and those who look. */
export interface NavCell {
  /** Of crossing it: a whole number from 1 to 100, or Infinity for a wall. */
  cost: number;
  /** Whether it blocks sight. By default a wall does, and nothing else. */
  opaque?: boolean;
}

/** How `findPath` searches. */
export interface PathOptions {
  /** Half the agent's width: 0 by default. It is kept this far from walls. */
  radius?: number;
  /** True by default: straight lines at any angle. With false, the path has the middle of each cell on the way. */
  smooth?: boolean;
  /** The search gives up after this many cells. No limit by default. */
  maxNodes?: number;
}

/** A way across a grid. It is plain data, which the game may keep and change. */
export interface Path {
  /** `"partial"` means that `maxNodes` ran out. Unless it is `"found"`, the path ends as near to the goal as it got. */
  status: "found" | "unreachable" | "partial";
  /** In the world, from the start to the end. There are none if the start is deep in a wall. */
  points: Vec2[];
  /** The length of the way from cell to cell, each part times the cost of its cell. */
  cost: number;
}

/** Where a grid's cells are. */
export interface Layout {
  x: number;
  y: number;
  cellWidth: number;
  cellHeight: number;
  columns: number;
  rows: number;
}

const STATUSES = {
  [PathStatus.Found]: "found",
  [PathStatus.Unreachable]: "unreachable",
  [PathStatus.Partial]: "partial",
} as const;
/** In cells. */
const LONGEST_SIGHT = 512;

/** Cells on which to find paths and lines of sight, made by `addNavGrid`. */
export class NavGrid {
  /** @internal */
  constructor(
    private readonly system: Navigation,
    private readonly layout: Layout,
    /** @internal How it reads a level, if it was made from one. */
    readonly tiles: TileRules | undefined,
    /** @internal */
    public slot: number,
  ) {}

  /** How many cells it has across. */
  get columns(): number {
    return this.layout.columns;
  }

  /** How many cells it has down. */
  get rows(): number {
    return this.layout.rows;
  }

  /** Whether it has been destroyed. */
  get isDestroyed(): boolean {
    return this.slot === NONE;
  }

  /** The cell that a point of the world is in, which may be outside the grid. */
  worldToCell(point: Vec2): { column: number; row: number } {
    const { x, y, cellWidth, cellHeight } = this.layout;
    checkPoint(point, "The point");
    return { column: Math.floor((point.x - x) / cellWidth), row: Math.floor((point.y - y) / cellHeight) };
  }

  /** The center of a cell. */
  cellToWorld(column: number, row: number): Vec2 {
    const { x, y, cellWidth, cellHeight } = this.layout;
    return { x: x + (column + 0.5) * cellWidth, y: y + (row + 0.5) * cellHeight };
  }

  /** Everything outside the grid is a wall. */
  getCell(column: number, row: number): Required<NavCell> {
    const { wasm, address } = this.system;
    const slot = this.liveSlot;
    if (!Number.isInteger(column) || !Number.isInteger(row)) refuse("A cell", "two whole numbers", `${column}, ${row}`);
    if (!this.contains(column, row)) return { cost: Infinity, opaque: true };
    const cost = wasm.costAt(address, slot, column, row);
    return { cost: cost === BLOCKED ? Infinity : cost, opaque: wasm.isOpaque(address, slot, column, row) !== 0 };
  }

  /** Changes one cell. A number is its cost. */
  setCell(column: number, row: number, cell: number | NavCell): void {
    this.fill({ x: column, y: row, width: 1, height: 1 }, cell);
  }

  /** Changes a rectangle of cells, much faster than one by one. A function gives each cell its own value. */
  fill(area: Rect, cell: number | NavCell | ((column: number, row: number) => number | NavCell)): void {
    const x = wholeFrom(area?.x, 0, this.columns - 1, "The column");
    const y = wholeFrom(area.y, 0, this.rows - 1, "The row");
    const width = wholeFrom(area.width, 0, this.columns - x, "The width");
    const height = wholeFrom(area.height, 0, this.rows - y, "The height");
    // All are checked before any is set.
    const [costs, opacities] = [new Uint8Array(width * height), new Uint8Array(width * height)];
    for (let at = 0; at < costs.length; at++) {
      const value = typeof cell === "function" ? cell(x + (at % width), y + Math.floor(at / width)) : cell;
      const isRecord = typeof value === "object";
      if (isRecord) checkOptionNames(value, ["cost", "opaque"], "A cell");
      costs[at] = packCost(isRecord ? value.cost : value);
      opacities[at] = Number((isRecord ? value.opaque : undefined) ?? costs[at] === BLOCKED);
    }
    const { wasm, address } = this.system;
    const slot = this.liveSlot;
    let isNew = 0;
    for (let at = 0; at < costs.length; at++) {
      isNew |= wasm.setCell(address, slot, x + (at % width), y + Math.floor(at / width), costs[at], opacities[at]);
    }
    if (isNew) wasm.costsChanged(address, slot, x, y, width, height);
  }

  /** The cheapest way between two points of the world. It never cuts a corner. */
  findPath(from: Vec2, to: Vec2, options: PathOptions = {}): Path {
    checkOptionNames(options, ["radius", "smooth", "maxNodes"], "findPath()");
    const { system } = this;
    const { core } = system;
    const { radius = 0, smooth = true, maxNodes = Infinity } = options;
    const ends = [checkPoint(from, "The start").x, from.y, checkPoint(to, "The goal").x, to.y] as const;
    const limits = [this.checkRadius(radius), packBudget(maxNodes, "maxNodes")] as const;
    const status: PathStatus = system.wasm.findPath(system.address, this.liveSlot, ...ends, ...limits, Number(smooth));

    const waypoints = system.list(NavigationField.waypoints);
    const points: Vec2[] = [];
    let cost = 0;
    for (let index = 0; index < core.lengthOf(waypoints); index++) {
      const at = core.itemsOf(waypoints) + index * WaypointField.STRIDE;
      points.push({ x: core.f32[at + WaypointField.x], y: core.f32[at + WaypointField.y] });
      cost = core.i32[at + WaypointField.cost] / UNIT;
    }
    if (smooth && points.length > 0) points[0] = { x: from.x, y: from.y };
    if (smooth && status === PathStatus.Found) points[points.length - 1] = { x: to.x, y: to.y };
    return { status: STATUSES[status], points, cost };
  }

  /** One search that leads from everywhere to a goal. It follows changes of the grid in the next step. */
  addFlowField(options: FlowFieldOptions = {}): FlowField {
    checkOptionNames(options, ["goal", "radius", "maxCost", "nodesPerStep"], "A flow field");
    const { system } = this;
    const { goal = [], radius = 0, maxCost = Infinity, nodesPerStep = Infinity } = options;
    const goals = checkGoals(goal);
    const range = Math.floor(UNIT * (maxCost > MAX_ROUTE ? MAX_ROUTE : nonNegative(maxCost, "maxCost")));
    const budget = packBudget(nodesPerStep, "nodesPerStep");
    const slot = system.wasm.addField(system.address, this.liveSlot, this.checkRadius(radius), range, budget);
    const field = system.fields.add(new FlowField(system, this, slot));
    field.setGoal(goals);
    return system.world.ownership.claim(field);
  }

  /** Whether the straight line between two points of the world touches no opaque cell. */
  canSee(from: Vec2, to: Vec2): boolean {
    const { wasm, address } = this.system;
    checkPoint(from, "The viewer");
    checkPoint(to, "The target");
    return wasm.canSee(address, this.liveSlot, from.x, from.y, to.x, to.y) !== 0;
  }

  /** The cells seen from a point's cell, walls included, whose middles are within `radius` of its middle. Row by row. */
  fieldOfView(from: Vec2, radius: number): { column: number; row: number }[] {
    const { system } = this;
    const { cellWidth, cellHeight } = this.layout;
    const eye = this.worldToCell(from);
    const slot = this.liveSlot;
    const wanted = radius === Infinity ? radius : nonNegative(radius, "radius") / Math.min(cellWidth, cellHeight);
    const reach = Math.min(Math.floor(wanted), Math.max(this.columns, this.rows));
    if (reach > LONGEST_SIGHT) refuse("radius", `${LONGEST_SIGHT} cells at most`, radius);
    const cells: { column: number; row: number }[] = [];
    if (!this.contains(eye.column, eye.row)) return cells;

    system.wasm.lookAround(system.address, slot, eye.column, eye.row, reach);
    let at = 4 * system.core.itemsOf(system.list(NavigationField.seen));
    for (let row = eye.row - reach; row <= eye.row + reach; row++) {
      for (let column = eye.column - reach; column <= eye.column + reach; column++) {
        if (!system.core.u8[at++] || !this.contains(column, row)) continue;
        const [x, y] = [(column - eye.column) * cellWidth, (row - eye.row) * cellHeight];
        if (x * x + y * y <= radius * radius) cells.push({ column, row });
      }
    }
    return cells;
  }

  /** Takes its flow fields along. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    const { system } = this;
    for (const field of system.fields.all()) if (field.grid === this) field.destroy();
    system.wasm.removeGrid(system.address, this.slot);
    system.grids.remove(this);
  }

  private get liveSlot(): number {
    return this.isDestroyed ? destroyed("This grid") : this.slot;
  }

  private contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  private checkRadius(radius: number): number {
    const most = (MAX_SIZE * Math.min(this.layout.cellWidth, this.layout.cellHeight)) / 2;
    return nonNegative(radius, "radius") <= most ? radius : refuse("radius", `${most} at most on this grid`, radius);
  }
}

declareState(NavGrid, {
  name: "NavGrid",
  fixed: ["system", "layout", "tiles"],
  scratch: ["slot"],
  hash: ({ slot }) => slot,
});
