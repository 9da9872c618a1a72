// Hands a map's objects to the game's code.

import { type Callback, checkCallback, invoke, type MethodReference } from "../../common/callback.js";
import type { Vec2 } from "../../common/geometry.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { MapObject, ObjectLayer } from "../model/types.js";
import { lookUp } from "../names.js";
import type { PlacedSection } from "./section.js";

/** Makes something of an object, whose `x, y` are in the world. Return false to leave the object to the level. */
export type ObjectSpawner = (object: MapObject, layer: ObjectLayer) => unknown;

/** The game code for a map's objects. An object that it takes is neither drawn nor made a collider. */
export interface SpawnOptions {
  /** By the object's class. */
  classes?: Readonly<Record<string, ObjectSpawner | MethodReference>>;
  /** By the name of a property that is set to anything but false, 0 or "". Asked after `classes`. */
  properties?: Readonly<Record<string, ObjectSpawner | MethodReference>>;
}

export function checkSpawn(options: SpawnOptions): void {
  checkOptionNames(options, ["classes", "properties"], "spawn");
  for (const [name, spawner] of [options.classes, options.properties].flatMap((table) => Object.entries(table ?? {}))) {
    checkCallback(spawner, `The spawner of "${name}"`);
  }
}

/** `at` is the level's origin. */
export function spawnObjects(section: PlacedSection, at: Vec2, { classes, properties = {} }: SpawnOptions): void {
  section.hasSpawned = true;
  const names = Object.keys(properties);
  if (!classes && names.length === 0) return;
  for (const { source: layer } of section.layers) {
    if (layer.kind !== "objects") continue;
    for (const object of layer.objects) {
      const byProperty = names.filter((name) => lookUp(object.properties, name));
      const byClass = lookUp(classes, object.className);
      if (!byClass && byProperty.length === 0) continue;
      const placed = { ...object, x: at.x + layer.x + object.x, y: at.y + layer.y + object.y };
      const takes = (spawner: Callback<[MapObject, ObjectLayer]> | undefined): boolean =>
        spawner !== undefined && invoke(spawner, placed, layer) !== false;
      if (takes(byClass) || byProperty.some((name) => takes(properties[name]))) section.taken.add(object);
    }
  }
}
