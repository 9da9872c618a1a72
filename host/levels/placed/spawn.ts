// Hands a map's objects to the game's code.

import { refuse } from "../../common/check.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Tilemap } from "../model/tilemap.js";
import type { MapObject, ObjectLayer } from "../model/types.js";
import { lookUp } from "../names.js";

/** Makes something of an object, whose `x, y` are in the world. Return false to leave the object to the level. */
export type ObjectSpawner = (object: MapObject, layer: ObjectLayer) => unknown;

/** The game code for a map's objects. An object that it takes is neither drawn nor made a collider. */
export interface SpawnOptions {
  /** By the object's class. */
  classes?: Readonly<Record<string, ObjectSpawner>>;
  /** By the name of a property that is set to anything but false, 0 or "". Asked after `classes`. */
  properties?: Readonly<Record<string, ObjectSpawner>>;
}

export function checkSpawn(options: SpawnOptions): void {
  checkOptionNames(options, ["classes", "properties"], "spawn");
  for (const [name, spawner] of [options.classes, options.properties].flatMap((table) => Object.entries(table ?? {}))) {
    if (typeof spawner !== "function") refuse(`The spawner of "${name}"`, "a function", spawner);
  }
}

/** Returns the objects that were taken. */
export function spawnObjects(map: Tilemap, at: Vec2, { classes, properties = {} }: SpawnOptions): Set<MapObject> {
  const taken = new Set<MapObject>();
  for (const layer of map.layers) {
    if (layer.kind !== "objects") continue;
    for (const object of layer.objects) {
      const byProperty = Object.keys(properties).flatMap((name) =>
        lookUp(object.properties, name) ? properties[name] : [],
      );
      const placed = { ...object, x: at.x + layer.x + object.x, y: at.y + layer.y + object.y };
      const takes = (spawner: ObjectSpawner | undefined): boolean =>
        spawner !== undefined && spawner(placed, layer) !== false;
      if ([lookUp(classes, object.className), ...byProperty].some(takes)) taken.add(object);
    }
  }
  return taken;
}
