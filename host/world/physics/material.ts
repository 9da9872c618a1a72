import { finite, nonNegative, refuse } from "../../common/check.js";

/** How a shape collides. Given on a body, it holds for each shape that does not say otherwise. */
export interface ShapeMaterial {
  /** Mass for each square unit; 1 by default. A sensor beside solid shapes has none unless it has its own. */
  density?: number;
  /** 0.6 by default. Two shapes mix theirs by the geometric mean. */
  friction?: number;
  /** Bounciness, from 0 (the default) to 1. Two shapes use the greater. */
  restitution?: number;
  /** Makes it a conveyor: its surface runs clockwise at this speed, so its top carries things to the right. */
  surfaceSpeed?: number;
  /** Brakes what rolls: a ball stays put on a slope of up to this rise for each unit across. 0 by default. */
  rollingResistance?: number;
  /** A sensor reports contacts but pushes nothing. */
  sensor?: boolean;
  /** A platform that holds what lands on its top, and lets things through from below and from the sides. */
  oneWay?: boolean;
  /** One of the world's `layers`; "default" by default. */
  layer?: string;
  /** The layers that it meets; all by default. Two shapes collide only if each names the other's layer. */
  collidesWith?: readonly string[];
  /** Shapes with the same whole number here never meet, such as a ragdoll's limbs. 0, the default, is no group. */
  group?: number;
}

/** What can differ between the shapes of one body. */
export interface ShapeSettings extends ShapeMaterial {
  /** False makes it as good as absent from its body, until `changeShape` turns it on. */
  enabled?: boolean;
}

/** Every setting has a value, but `collidesWith` is undefined for all layers. */
export type FullMaterial = Required<Omit<ShapeMaterial, "collidesWith">> & Pick<ShapeMaterial, "collidesWith">;

export const DEFAULT_MATERIAL: Readonly<FullMaterial> = {
  density: 1,
  friction: 0.6,
  restitution: 0,
  surfaceSpeed: 0,
  rollingResistance: 0,
  sensor: false,
  oneWay: false,
  layer: "default",
  collidesWith: undefined,
  group: 0,
};

const LARGEST_GROUP = 2 ** 31 - 1;

const CHECKS: Record<keyof ShapeSettings, (value: never, name: string) => unknown> = {
  density: nonNegative,
  friction: nonNegative,
  restitution: nonNegative,
  surfaceSpeed: finite,
  rollingResistance: nonNegative,
  sensor: Boolean,
  oneWay: Boolean,
  // Only a world knows its layers' names.
  layer: (name: string) => name,
  collidesWith: (names: string[]) =>
    Array.isArray(names) ? Object.freeze([...names]) : refuse("A list of layers", "an array of names", names),
  group: (group: number) =>
    Number.isInteger(group) && Math.abs(group) <= LARGEST_GROUP
      ? group
      : refuse("group", "a whole number of 32 bits", group),
  enabled: Boolean,
};

export const MATERIAL_OPTIONS = /* @__PURE__ */ Object.keys(DEFAULT_MATERIAL) as readonly (keyof ShapeMaterial)[];
export const SHAPE_SETTINGS = /* @__PURE__ */ Object.keys(CHECKS) as readonly (keyof ShapeSettings)[];

/** A checked copy of those of `names` that `options` gives. */
export function pickSettings(options: ShapeSettings, names: readonly (keyof ShapeSettings)[]): ShapeSettings {
  const settings: Record<string, unknown> = {};
  let name: keyof ShapeSettings;
  for (name in options) {
    const value = options[name];
    if (value !== undefined && value !== null && names.includes(name))
      settings[name] = CHECKS[name](value as never, name);
  }
  return settings;
}
