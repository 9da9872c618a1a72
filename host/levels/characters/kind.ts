import { nonNegative, oneOf, positive, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import characterModule from "../../core/generated/character.binary.js";
import { type Asset, defineAsset } from "../../resources/asset.js";
import { Resource } from "../../resources/resource.js";
import { box, capsule, type Shape } from "../../world/physics/shapes.js";
import { SETTINGS } from "./character.js";
import { Crowd } from "./crowd.js";

/** A character's size, and how it gets about. */
export interface CharacterSettings {
  /** Its whole width. It fits a passage of exactly that. */
  width: number;
  /** Its whole height. It fits a passage of exactly that. */
  height: number;
  /** "box" by default. A capsule slides off corners, and is a circle if its width and height are equal. */
  shape?: "box" | "capsule";
  /** "side" by default. From the "top" there is no gravity or ground, and every surface is a wall. */
  view?: "side" | "top";
  /** The steepest slope that is ground, in radians: 50 degrees by default. */
  maxSlope?: number;
  /** The highest ledge that it walks onto: a quarter of its smaller side by default. */
  stepHeight?: number;
  /** How far it steps down to stay on the ground, besides following slopes: `stepHeight` by default. */
  snapDistance?: number;
  /** What it weighs on dynamic bodies: its width times its height by default. */
  mass?: number;
  /** The most force that it pushes dynamic bodies with: by default, enough to shift about three times its mass. */
  pushForce?: number;
  /** Whether other characters collide with it; false by default. */
  solid?: boolean;
}

const SHAPES = { box, capsule };
const DEFAULT_MAX_SLOPE = (50 * Math.PI) / 180;
/** Radians. Towards a right angle, a step across becomes a climb without end. */
const STEEPEST_SLOPE = 1.5;

/** A loaded kind of character, of which a world can have any number. */
export class CharacterKind extends Resource {
  /** @internal */
  readonly system = Crowd;

  /** @internal */
  constructor(
    /** With the defaults filled in. */
    readonly settings: Readonly<Required<Omit<CharacterSettings, "pushForce">> & CharacterSettings>,
    /** @internal */
    readonly shape: Shape,
  ) {
    super("character");
  }
}

/** Describes a kind of character. List it in a scene's `assets`, and give the loaded value to `world.addCharacter`. */
export function character(given: CharacterSettings): Asset<CharacterKind> {
  checkOptionNames(given, SETTINGS, "character()");
  const { width, height, shape = "box", view = "side", maxSlope = DEFAULT_MAX_SLOPE, solid = false, pushForce } = given;
  const outline = oneOf(SHAPES, shape, "A character's shape")({ width, height });
  const { stepHeight = Math.min(width, height) / 4, snapDistance = stepHeight, mass = width * height } = given;
  oneOf({ side: 0, top: 0 }, view, "A character's view");
  if (nonNegative(maxSlope, "maxSlope") > STEEPEST_SLOPE)
    refuse("maxSlope", `in radians, ${STEEPEST_SLOPE} at most`, maxSlope);
  nonNegative(stepHeight, "stepHeight");
  nonNegative(snapDistance, "snapDistance");
  nonNegative(pushForce ?? 0, "pushForce");
  positive(mass, "A character's mass");
  const settings = { width, height, shape, view, maxSlope, stepHeight, snapDistance, mass, pushForce, solid };
  return defineAsset<CharacterKind>({
    kind: "character",
    async load() {
      await characterModule();
      return new CharacterKind(settings, outline);
    },
  });
}
