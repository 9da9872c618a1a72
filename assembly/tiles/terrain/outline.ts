// The outline of polygons that touch or overlap, so that no edge is left inside for anything to snag on.

import { Box, grown, maxXOf, maxYOf, minXOf, minYOf } from "../../math/box";
import { Arena } from "../../memory/arena";
import { Keep } from "../../memory/list";
import { Edges } from "./edges";
import { Partition } from "./partition";
import { Polygons } from "./polygons";
import { Side, Stretch } from "./side";
import { Form, Terrain } from "./terrain";

@unmanaged
export class Outliner {
  /** Only what lies in it becomes links. */
  private box!: Box;
  private near!: f32;
  edges!: Edges;
  private side!: Side;
  private partition!: Partition;

  static create(arena: Arena): Outliner {
    const outliner = arena.record<Outliner>(Keep.Scratch);
    outliner.edges = Edges.create(arena);
    outliner.side = Side.create(arena, outliner.edges);
    outliner.partition = Partition.create(arena);
    return outliner;
  }

  /** Finds the edges with nothing but air just outside them. Those in `box` of the first `ownCount` polygons are wanted. */
  findEdges(terrain: Terrain, polygons: Polygons, ownCount: i32, box: Box): void {
    const near = terrain.near;
    const side = this.side;
    this.box = box;
    this.near = near;
    this.edges.reset(near);
    side.reset(polygons, near);
    // This leaves out the sides that were made by cutting the polygons down, which all lie on each other.
    this.partition.reset(polygons, grown(box, 0.5 * terrain.rim), near);
    for (let index = 0; index < polygons.all.length; index++) {
      const polygon = polygons.all[index];
      const points = polygons.pointsOf(polygon);
      this.edges.firstOf.push(this.edges.all.length);
      for (let at = 0, before = polygon.count - 1; at < polygon.count; before = at++) {
        if (terrain.form == Form.Tops && points[at].x - points[before].x <= near) continue;
        side.begin(index, points[before], points[at]);
        if (!polygon.isBare) this.partition.hideCovered(side);
        for (let n = 0; n < side.exposed.length; n++) this.addStretch(side.exposed[n], index < ownCount);
      }
    }
  }

  /** Parts a stretch where it enters and leaves the box. One along the box's border goes with its solid side. */
  private addStretch(stretch: Stretch, isOwn: bool): void {
    const near = this.near;
    const side = this.side;
    const middle: f32 = 0.5 * (stretch.from + stretch.to);
    let enter = stretch.from;
    let leave = stretch.to;
    for (let axis = 0; axis < 2; axis++) {
      const origin = axis ? side.y : side.x;
      const along = axis ? side.alongY : side.alongX;
      const low = axis ? minYOf(this.box) : minXOf(this.box);
      const high = axis ? maxYOf(this.box) : maxXOf(this.box);
      if (abs(along) * (stretch.to - stretch.from) <= 0.1 * near) {
        const inward = axis ? side.alongX : -side.alongY;
        const place: f32 = origin + middle * along + 0.3 * near * inward;
        if (place < low || place >= high) isOwn = false;
      } else {
        enter = max(enter, ((along > 0 ? low : high) - origin) / along);
        leave = min(leave, ((along > 0 ? high : low) - origin) / along);
      }
    }
    if (!isOwn || leave - enter <= near) return this.addEdge(stretch.from, stretch.to, false);
    this.addEdge(stretch.from, enter, false);
    this.addEdge(enter, leave, true);
    this.addEdge(leave, stretch.to, false);
  }

  private addEdge(from: f32, to: f32, isWanted: bool): void {
    if (to - from <= this.near) return;
    const side = this.side;
    const edge = this.edges.all.add();
    edge.fromX = this.snap(side.x + from * side.alongX);
    edge.fromY = this.snap(side.y + from * side.alongY);
    edge.toX = this.snap(side.x + to * side.alongX);
    edge.toY = this.snap(side.y + to * side.alongY);
    edge.alongX = side.alongX;
    edge.alongY = side.alongY;
    edge.isWanted = i32(isWanted);
  }

  /** So that edges that meet end at the very same point. @inline */
  private snap(value: f32): f32 {
    const step: f32 = this.near / 8;
    return nearest(value / step) * step + 0;
  }
}
