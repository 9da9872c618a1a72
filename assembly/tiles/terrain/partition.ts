// Finds the polygons that may hide a side, at a cost that does not grow with the depth of a heap.
//
// A window is halved into zones, but only where searching it has cost more than halving it will. A zone draws polygons
// from its parent one at a time, as they are needed, and is solid once one of them covers it. Two solid halves make a
// solid whole, so the inside of a heap soon becomes a few large zones that hide a side at a glance.

import { between, Box, grown, overlaps, pointBox, sizeOf, union } from "../../math/box";
import { xOf, yOf } from "../../math/pose";
import { add, mul, splat } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Polygon, Polygons } from "./polygons";
import { Side } from "./side";
import { boxAt, spanIn } from "./terrain";

/** In `near`s: no polygon farther than this from a side has a say in whether it is hidden. */
const MARGIN: f32 = 3;
/** In margins: the halves of a smaller zone would have much the same polygons. */
const SMALLEST_ZONE: f32 = 2;
/** A zone with no more polygons than this is searched faster than its halves would be. */
const FEW = 12;
/** A zone is halved once it has been searched in vain this many times for each of its polygons. */
const PATIENCE = 2;
/** The share of a list from one polygon to the next. It is the golden ratio's, which spreads them the most evenly. */
const SHUFFLE: f32 = 0.618034;

/** A polygon whose outline passes through a zone. */
@unmanaged
class Entry {
  polygon!: i32;
  next!: i32;
}

@unmanaged
class Zone {
  box!: Box;
  parent!: i32;
  /** The first of two, or NONE. */
  halves!: i32;
  isSolid!: i32;
  /** Its entries follow this one, which has no polygon. */
  head!: i32;
  last!: i32;
  count!: i32;
  /** The last of its parent's entries that it has looked at. */
  drawn!: i32;
  /** How many times one of its polygons has failed to finish a search. */
  misses!: i32;
}

@unmanaged
export class Partition {
  private polygons!: Polygons;
  private margin!: f32;
  private zones!: List<Zone>;
  private entries!: List<Entry>;
  /** How many times a polygon has been tried on a side or a zone of this window: a measure of the work, for tests. */
  tries!: i32;

  static create(arena: Arena): Partition {
    const partition = arena.record<Partition>(Keep.Scratch);
    partition.zones = arena.list<Zone>(Keep.Scratch);
    partition.entries = arena.list<Entry>(Keep.Scratch);
    return partition;
  }

  reset(polygons: Polygons, window: Box, near: f32): void {
    this.polygons = polygons;
    this.margin = MARGIN * near;
    this.zones.length = this.entries.length = this.tries = 0;
    this.addZone(window, NONE);
    // Neighbors in a map's list are often neighbors on the map, and the first few that a zone draws should be a spread.
    const count = polygons.all.length;
    let stride = i32(SHUFFLE * f32(count));
    while (greatestCommonDivisor(count, stride) > 1) stride++;
    for (let n = 0, index = 0; n < count; n++, index = (index + stride) % count) {
      if (!polygons.all[index].isBare && polygons.all[index].count > 2) this.admit(0, index);
    }
  }

  /** Hides what is covered of a side, and what is outside the window. */
  hideCovered(side: Side): void {
    const span = spanIn(f32x4(side.x, side.y, side.length * side.alongX, side.length * side.alongY), this.zones[0].box);
    const from = xOf(span) * side.length;
    const to = yOf(span) * side.length;
    side.hide(0, from);
    side.hide(to, side.length);
    this.visit(0, side, from, to);
  }

  private visit(index: i32, side: Side, from: f32, to: f32): void {
    if (from >= to || !side.isExposedBetween(from, to)) return;
    const zones = this.zones;
    if (zones[index].halves == NONE) this.search(index, side, from, to);
    if (zones[index].isSolid) return side.hide(from, to);
    const halves = zones[index].halves;
    if (halves == NONE) return;

    const size = sizeOf(zones[index].box);
    const isWide = xOf(size) >= yOf(size);
    const border = zones[halves + 1].box;
    const room = isWide ? xOf(border) - side.x : yOf(border) - side.y;
    const along = isWide ? side.alongX : side.alongY;
    const crossing = along != 0 ? room / along : room > 0 ? to : from;
    this.visit(halves + i32(along < 0), side, from, min(crossing, to));
    this.visit(halves + i32(along >= 0), side, max(crossing, from), to);
    if (zones[halves].isSolid & zones[halves + 1].isSolid) zones[index].isSolid = 1;
  }

  /** Tries a zone's polygons, until the side is hidden there, or the zone turns out solid or is better halved. */
  private search(index: i32, side: Side, from: f32, to: f32): void {
    const entries = this.entries;
    const zone = this.zones[index];
    for (let before = zone.head, at = this.after(index, before); at != NONE; before = at, at = this.after(index, at)) {
      this.tries++;
      if (side.hideBy(entries[at].polygon) && !side.isExposedBetween(from, to)) return this.promote(zone, before, at);
      if (++zone.misses <= PATIENCE * zone.count || zone.count <= FEW) continue;
      const size = sizeOf(zone.box);
      if (max(xOf(size), yOf(size)) > SMALLEST_ZONE * this.margin) return this.halve(index);
    }
  }

  /** Moves an entry to the front: what has hidden one side is likely to hide the next. */
  private promote(zone: Zone, before: i32, at: i32): void {
    const entries = this.entries;
    if (before == zone.head) return;
    if (zone.last == at) zone.last = before;
    entries[before].next = entries[at].next;
    entries[at].next = entries[zone.head].next;
    entries[zone.head].next = at;
  }

  /** The entry of a zone that follows one, drawn from its parent if need be. NONE at the end, or if it is solid. */
  private after(index: i32, entry: i32): i32 {
    const zone = this.zones[index];
    while (!zone.isSolid && this.entries[entry].next == NONE && zone.parent != NONE) {
      const offered = this.after(zone.parent, zone.drawn);
      if (offered == NONE) {
        zone.isSolid = this.zones[zone.parent].isSolid;
        break;
      }
      zone.drawn = offered;
      this.admit(index, this.entries[offered].polygon);
    }
    return zone.isSolid ? NONE : this.entries[entry].next;
  }

  private admit(index: i32, candidate: i32): void {
    const zone = this.zones[index];
    const polygon = this.polygons.all[candidate];
    const box = grown(zone.box, this.margin);
    this.tries++;
    if (!overlaps(polygon.box, box)) return;
    if (passesThrough(this.polygons, polygon, box)) {
      const entry = this.addEntry(candidate);
      this.entries[zone.last].next = entry;
      zone.last = entry;
      zone.count++;
    } else if (this.polygons.contains(polygon, xOf(box), yOf(box))) {
      zone.isSolid = 1;
    }
  }

  private halve(index: i32): void {
    const box = this.zones[index].box;
    const size = sizeOf(box);
    const middle = pointBox(middleOf(box));
    const isWide = xOf(size) >= yOf(size);
    const cut = v128.bitselect(middle, box, isWide ? i32x4(-1, 0, -1, 0) : i32x4(0, -1, 0, -1));
    const halves = this.zones.length;
    this.addZone(between(box, cut), index);
    this.addZone(between(cut, box), index);
    this.zones[index].halves = halves;
  }

  private addZone(box: Box, parent: i32): void {
    const head = this.addEntry(NONE);
    const zone = this.zones.add();
    zone.box = box;
    zone.parent = parent;
    zone.halves = NONE;
    zone.head = zone.last = head;
    if (parent != NONE) zone.drawn = this.zones[parent].head;
  }

  private addEntry(polygon: i32): i32 {
    const entry = this.entries.add();
    entry.polygon = polygon;
    entry.next = NONE;
    return this.entries.length - 1;
  }
}

/** In the first two lanes. @inline */
function middleOf(box: Box): v128 {
  return add(box, mul(sizeOf(box), splat(0.5)));
}

/** Whether any side of a polygon meets a box. */
function passesThrough(polygons: Polygons, polygon: Polygon, box: Box): bool {
  const points = polygons.pointsOf(polygon);
  const middle = middleOf(box);
  const size = sizeOf(box);
  for (let at = 0, before = polygon.count - 1; at < polygon.count; before = at++) {
    const from = points[before];
    const to = points[at];
    if (!overlaps(union(boxAt(from.x, from.y), boxAt(to.x, to.y)), box)) continue;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const offset = (xOf(middle) - from.x) * dy - (yOf(middle) - from.y) * dx;
    if (abs(offset) * 2 <= xOf(size) * abs(dy) + yOf(size) * abs(dx)) return true;
  }
  return false;
}

function greatestCommonDivisor(a: i32, b: i32): i32 {
  return b == 0 ? a : greatestCommonDivisor(b, a % b);
}
