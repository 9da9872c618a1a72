import type { Rect, Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import type { Body } from "../../world/physics/body.js";
import type { ShapeMaterial } from "../../world/physics/material.js";
import type { Piece, Shape } from "../../world/physics/shapes.js";
import type { PlacedSection } from "../placed/section.js";
import type { Sheet } from "../placed/sheet.js";
import type { Land } from "./land.js";
import type { Share, Stencil } from "./stencils.js";

const EVERYWHERE: Rect = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };

/** One of a level's static bodies: all that is solid, or the platforms, or one kind of sensor. It is its body's shape. */
export class Collider implements Shape {
  readonly kind: Shape["kind"];
  readonly material: ShapeMaterial;
  readonly isLevel = true;
  // Its geometry changes with the tiles, and is only in `pieces`.
  readonly x = 0;
  readonly y = 0;
  readonly angle = 0;
  readonly width = 0;
  readonly height = 0;
  readonly points = [];
  readonly radius = 0;
  readonly area = 0;
  /** Both are set as it joins the land. */
  body!: Body;
  slot!: number;
  private drawn?: { edition: number; pieces: Piece[] };

  constructor(
    private readonly land: Land,
    readonly stencil: Stencil,
  ) {
    const { name } = stencil;
    this.material = { sensor: name !== "solid" && name !== "one-way", oneWay: name === "one-way" };
    this.kind = this.material.sensor ? "polygon" : "chain";
  }

  /** Only drawing asks for them. */
  get pieces(): readonly Piece[] {
    const { edition } = this.land;
    if (this.drawn?.edition === edition) return this.drawn.pieces;
    const pieces: Piece[] = [];
    this.land.edgesOf(this, EVERYWHERE, (x1, y1, x2, y2) => {
      // prettier-ignore
      pieces.push({ points: [{ x: x1, y: y1 }, { x: x2, y: y2 }], radius: 0 });
    });
    this.drawn = { edition, pieces };
    return pieces;
  }

  reachesCell(column: number, row: number): boolean {
    return this.land.reachesCell(this, column, row);
  }

  /** Follows a change of these cells. */
  edited(sheet: Sheet, cells: Rect): void {
    const isOwn = ({ section, members }: Share): boolean =>
      section.isPresent && members.some((member) => member.sheet === sheet);
    if (this.stencil.shares.some(isOwn)) this.land.reshape(this, sheet.boxOf(cells), this.stencil.overhang);
  }

  /** Follows the coming or going of a section. */
  retrace(section: PlacedSection): void {
    const { shares, overhang } = this.stencil;
    const { members, objects } = shares.find((share) => share.section === section)!;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    const include = ({ x, y }: Vec2): void => {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x);
      bottom = Math.max(bottom, y);
    };
    objects.forEach(({ part }) => part.points.forEach(include));
    for (const { sheet } of members) {
      const cells = sheet.layer.area ?? sheet.cells.extent;
      if (!cells) continue;
      const { x, y, width, height } = sheet.boxOf(cells);
      include({ x, y });
      include({ x: x + width, y: y + height });
    }
    if (left <= right)
      this.land.reshape(this, { x: left, y: top, width: right - left, height: bottom - top }, overhang);
  }
}

declareState(Collider, {
  name: "Collider",
  state: ["slot"],
  fixed: "kind material isLevel x y angle width height points radius area body land grid stencil".split(" "),
  scratch: ["drawn"],
});
