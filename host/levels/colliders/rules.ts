import { finite, nonNegative, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Layers } from "../../world/physics/layers.js";
import type { ShapeMaterial } from "../../world/physics/material.js";
import type { Tilemap } from "../model/tilemap.js";
import { lineageOf, type MapItem } from "../model/types.js";
import { lookUp, unknown } from "../names.js";

/** What a tile or an object is to the things that touch it. `false` is nothing. */
export type ColliderRule =
  | false
  | "solid"
  | "one-way"
  /** Solid, with these heights at its left and right edges: 0 is empty and 1 is full. */
  | {
      /** The heights of the ground at the cell's two edges. */
      slope: readonly [left: number, right: number];
    }
  /** A named area that reports contacts. With `platform`, its top is one-way, as a ladder's is. */
  | {
      /** The name of its body, for `level.collider`. */
      sensor: string;
      /** Whether its top is also a one-way platform, as a ladder's is. */
      platform?: boolean;
    };

/** Which tiles and objects collide. Properties are asked first, then classes, then layers; the first answer holds. */
export interface LevelCollisionOptions extends Pick<
  ShapeMaterial,
  "friction" | "restitution" | "layer" | "collidesWith"
> {
  /** By the name of a property that is set to anything but false, 0 or "". A function is given the value. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  properties?: Readonly<Record<string, ColliderRule | ((value: any) => ColliderRule | undefined)>>;
  /** By the class of a tile, an object or a layer. */
  classes?: Readonly<Record<string, ColliderRule>>;
  /** For everything else in a layer or a group. With `false`, nothing at all in it collides. */
  layers?: Readonly<Record<string, ColliderRule>>;
  /** For a layer's tiles that have collision shapes and no other rule: "solid" by default. */
  shapes?: ColliderRule;
}

const OPTIONS = "properties classes layers shapes friction restitution layer collidesWith";

/** The rules that are known before any tile is seen: all but the functions of properties. */
export const literalsOf = ({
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

export function checkCollision(options: LevelCollisionOptions, map: Tilemap, physicsLayers: Layers): void {
  checkOptionNames(options, OPTIONS.split(" "), "collision");
  literalsOf(options).forEach(checkCollider);
  nonNegative(options.friction ?? 0, "friction");
  nonNegative(options.restitution ?? 0, "restitution");
  physicsLayers.indexOf(options.layer);
  physicsLayers.maskOf(options.collidesWith);
  const layers = map.layers.flatMap(lineageOf);
  for (const name of Object.keys(options.layers ?? {})) {
    if (!layers.some((layer) => layer.name === name)) unknown(map, "layer", name, layers);
  }
  if (map.grid.orientation !== "orthogonal") {
    const message = `Only orthogonal maps have colliders, and ${map.name} is ${map.grid.orientation}.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
}

/** The answer of the properties or the class, if they give one. */
export function colliderOf(
  { properties, className }: MapItem,
  options: LevelCollisionOptions,
): ColliderRule | undefined {
  for (const name in options.properties) {
    const [rule, value] = [options.properties[name], lookUp(properties, name)];
    const collider = !value ? undefined : typeof rule === "function" ? rule(value) : rule;
    if (collider !== undefined) return checkCollider(collider);
  }
  return lookUp(options.classes, className);
}

function checkCollider(collider: ColliderRule): ColliderRule {
  if (collider === false || collider === "solid" || collider === "one-way") return collider;
  if (typeof collider === "object") checkOptionNames(collider, ["slope", "sensor", "platform"], "A collider");
  const { slope, sensor } = (collider ?? {}) as { slope?: number[]; sensor?: string };
  if (slope?.length === 2 && slope.every((height) => finite(height, "A slope's height") >= 0 && height <= 1))
    return collider;
  if (typeof sensor === "string" && sensor !== "solid" && sensor !== "one-way") return collider;
  const expected = '"solid", "one-way", false, { slope: [left, right] } with heights from 0 to 1, or { sensor: name }';
  return refuse("A collider", expected, typeof collider === "object" ? JSON.stringify(collider) : collider);
}

/** The name of the body that a collider is part of. */
export function bodyNameOf(collider: Exclude<ColliderRule, false>): string {
  return typeof collider === "string" ? collider : "sensor" in collider ? collider.sensor : "solid";
}
