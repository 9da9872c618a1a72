import type { Rect } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import { Lattice, SheetField, TilesField } from "../../core/generated/tiles.js";
import { type CellChunks, MAX_COORDINATE } from "../model/cells.js";
import { type MapGrid, stepOf } from "../model/grid.js";
import type { Tilemap } from "../model/tilemap.js";
import type { TileLayer } from "../model/types.js";
import type { TileSystem } from "./system.js";

/** Inside out, so that the first edit makes it right. */
const NO_CELLS = { x: MAX_COORDINATE, y: MAX_COORDINATE, width: -2 * MAX_COORDINATE, height: -2 * MAX_COORDINATE };

/** A world has thousands of sheets, and one list of tiles. */
const reaches = /* @__PURE__ */ new WeakMap<Tilemap["tiles"], number[]>();

/** One plane of a tile layer in a world. */
export class Sheet {
  readonly slot: number;

  constructor(
    private readonly system: TileSystem,
    map: Tilemap,
    readonly layer: TileLayer,
    readonly plane: number,
  ) {
    const { core, wasm, address } = system;
    this.slot = wasm.addSheet(address);
    const { f32, i32 } = core;
    const at = core.itemsOf(system.list(TilesField.sheets)) + this.slot * SheetField.STRIDE;
    const { grid } = layer;
    const step = stepOf(grid);
    i32[at + SheetField.lattice] = latticeOf(grid);
    i32[at + SheetField.shifted] = Number(grid.stagger?.shifted === "odd");
    f32[at + SheetField.stepX] = step.x;
    f32[at + SheetField.stepY] = step.y;
    f32[at + SheetField.originX] = grid.orientation === "isometric" ? (grid.rows - 1) * step.x : 0;
    f32[at + SheetField.originY] = grid.tileHeight;
    i32[at + SheetField.columnOrder] = grid.order.startsWith("right") ? 1 : -1;
    i32[at + SheetField.rowOrder] = grid.order.endsWith("down") ? 1 : -1;
    if (!reaches.has(map.tiles)) reaches.set(map.tiles, reachOf(map));
    f32.set(reaches.get(map.tiles)!, at + SheetField.reachLeft);

    const { x, y, width, height } = this.cells.extent ?? NO_CELLS;
    i32.set([x, y, x + width - 1, y + height - 1], at + SheetField.firstColumn);
  }

  /** As they were loaded. */
  get cells(): CellChunks {
    return this.layer.planes[this.plane];
  }

  /** Makes its bounds take in its cells, after a load into a later edition of the map. Gives those bounds. */
  widen(): Rect {
    const { core } = this.system;
    const at =
      core.itemsOf(this.system.list(TilesField.sheets)) + this.slot * SheetField.STRIDE + SheetField.firstColumn;
    const { x, y, width, height } = this.cells.extent ?? NO_CELLS;
    const bounds = core.i32.subarray(at, at + 4);
    const [left, top] = [Math.min(bounds[0], x), Math.min(bounds[1], y)];
    const [right, bottom] = [Math.max(bounds[2], x + width - 1), Math.max(bounds[3], y + height - 1)];
    bounds.set([left, top, right, bottom]);
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  cellAt(column: number, row: number): number {
    return this.system.wasm.cellAt(this.system.address, this.slot, column, row);
  }

  /** Returns whether that is a change. */
  setCell(column: number, row: number, cell: number): boolean {
    if (cell === this.cellAt(column, row)) return false;
    this.system.wasm.setCell(this.system.address, this.slot, column, row, cell);
    return true;
  }

  /** Where some cells of an orthogonal layer are in its map. */
  boxOf({ x, y, width, height }: Rect): Rect {
    const { layer } = this;
    const { tileWidth, tileHeight } = layer.grid;
    return {
      x: layer.x + x * tileWidth,
      y: layer.y + y * tileHeight,
      width: width * tileWidth,
      height: height * tileHeight,
    };
  }
}

function latticeOf({ orientation, stagger }: MapGrid): Lattice {
  if (stagger) return stagger.lines === "rows" ? Lattice.ShiftedRows : Lattice.ShiftedColumns;
  return orientation === "isometric" ? Lattice.Diamond : Lattice.Square;
}

/** How far left, up, right and down any picture reaches from the bottom left corner of its cell, however it is turned. */
function reachOf({ tiles }: Tilemap): number[] {
  let reach = [0, 0, 0, 0];
  for (const tile of tiles) {
    const { x, y, scaleX, scaleY } = tile.placement;
    const [width, height] = [tile.width * scaleX, tile.height * scaleY];
    const longer = Math.max(width, height);
    const swing = (Math.sqrt(width * width + height * height) - Math.min(width, height)) / 2;
    const own = [-x, longer - height - y, x + longer, y + height];
    reach = reach.map((most, side) => Math.max(most, own[side] + swing));
  }
  return reach;
}

declareState(Sheet, { name: "Sheet", state: ["slot"], fixed: ["system", "layer", "plane"] });
