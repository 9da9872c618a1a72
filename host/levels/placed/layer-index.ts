import { refuse } from "../../common/check.js";
import type { Tilemap } from "../model/tilemap.js";
import type { MapLayer } from "../model/types.js";
import { unknown } from "../names.js";
import type { PlacedLayer } from "./layer.js";
import type { PlacedSection } from "./section.js";

type Table = Map<string | MapLayer, PlacedLayer[]>;

/** Finds a level's layers by what a game calls them. A name means the first that has it in each section. */
export class LayerIndex {
  private readonly ofAnyKind: Table = new Map();
  private readonly ofTiles: Table = new Map();

  constructor(
    private readonly map: Tilemap,
    sections: readonly PlacedSection[],
  ) {
    for (const layer of sections.flatMap(({ layers }) => layers)) {
      const { source } = layer;
      for (const table of source.kind === "tiles" ? [this.ofAnyKind, this.ofTiles] : [this.ofAnyKind]) {
        const named = table.get(source.name) ?? [];
        if (named.at(-1)?.section !== layer.section) named.push(layer);
        table.set(source.name, named).set(source, [layer]);
      }
    }
  }

  any(wanted: string | MapLayer): readonly PlacedLayer[] {
    return this.ofAnyKind.get(wanted) ?? this.refuse(wanted, this.ofAnyKind, "layer");
  }

  tiles(wanted: string | MapLayer): readonly PlacedLayer[] {
    return this.ofTiles.get(wanted) ?? this.refuse(wanted, this.ofTiles, "tile layer");
  }

  private refuse(wanted: string | MapLayer, table: Table, what: string): never {
    if (typeof wanted === "string") unknown(this.map, what, wanted, [...table.keys()]);
    return refuse("A layer", `a ${what} of ${this.map.name}, or its name`, wanted?.name ?? wanted);
  }
}
