import { finite, fraction, nonNegative, refuse } from "../../common/check.js";
import { type Color, parseColor } from "../../common/color.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import type { Body } from "../../world/physics/body.js";
import { destroyed } from "../../world/physics/simulation.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import type { SpriteStore } from "../../world/sprites/store.js";
import { checkedProperties } from "../checked-properties.js";

/** What `lighting.addDirectionalLight` takes. Each is described at the {@link Light} property of the same name. */
export type DirectionalLightOptions = Partial<
  Pick<Light, "angle" | "color" | "intensity" | "height" | "shadows" | "softness" | "visible">
>;

/** What `lighting.addLight` takes. Each is described at the {@link Light} property of the same name. */
export interface LightOptions
  extends
    DirectionalLightOptions,
    Partial<Pick<Light, "x" | "y" | "falloff" | "cone" | "feather" | "body" | "parent">> {
  /** How far it reaches. */
  radius: number;
}

const DIRECTIONAL_OPTIONS = ["angle", "color", "intensity", "height", "shadows", "softness", "visible"];
const OPTIONS = [...DIRECTIONAL_OPTIONS, "x", "y", "radius", "falloff", "cone", "feather", "body", "parent"];

/** A light of a world, made by its lighting. It is no part of the simulation, so changing it never changes the hash. */
export class Light {
  /** The way that a spot or a directional light shines, in radians clockwise from the right. */
  declare angle: number;
  /** How far it reaches. */
  declare radius: number;
  /** White by default. */
  declare color: Color;
  /** Multiplies its color; 1 by default. */
  declare intensity: number;
  /** At a share `s` of its radius, it has `(1 - s²) ** falloff` of its strength. 2 by default; 0 gives a hard disc. */
  declare falloff: number;
  /** The whole angle that it lights, in radians. Anything under a full turn, the default, makes it a spot. */
  declare cone: number;
  /** The share of a spot's cone over which its sides fade; 0.25 by default. */
  declare feather: number;
  /** For normal maps: how far above the world it is, or a directional light rises over 100 units. 50 by default. */
  declare height: number;
  /** The radius of its source, which blurs its shadows; 4 by default. A directional light's is as if 100 units away. */
  declare softness: number;
  /** Whether solid things stop it; true by default. */
  shadows = true;
  /** Whether it shines. */
  visible = true;
  /** Whether it comes from one direction everywhere, as the sun does. */
  readonly isDirectional: boolean;

  /** @internal V8 boxes the numbers in a copy made by spreading, and may in a literal that begins as others do, with `x`. */
  readonly values = {
    radius: 0,
    x: 0,
    y: 0,
    angle: 0,
    color: 0xffffff as Color,
    intensity: 1,
    falloff: 2,
    cone: 2 * Math.PI,
    feather: 0.25,
    height: 50,
    softness: 4,
  };
  /** @internal Its own pose when the tick began, and after the step. It is drawn between them, unless it has moved since. */
  readonly path = { endX: 0, endY: 0, endAngle: 0, x: NaN, y: 0, angle: 0 };
  private carriedBy: Body | undefined = undefined;
  private heldBy: Sprite | undefined = undefined;
  private isRemoved = false;

  /** @internal */
  constructor(
    private readonly store: SpriteStore,
    options: Partial<LightOptions>,
    isDirectional: boolean,
  ) {
    checkOptionNames(
      options,
      isDirectional ? DIRECTIONAL_OPTIONS : OPTIONS,
      isDirectional ? "A directional light" : "A light",
    );
    if (options.body && options.parent) refuse("The parent of a light that has a body", "left out", "given");
    this.isDirectional = isDirectional;
    if (isDirectional) this.angle = Math.PI / 2;
    else this.radius = options.radius!;
    for (const [name, value] of Object.entries(options)) if (value !== undefined) Reflect.set(this, name, value);
  }

  // These two change in every tick, and a shared setter would box each number.

  /** Where it is. With a body or a parent, `x`, `y` and `angle` are offsets from it. */
  get x(): number {
    return this.values.x;
  }

  set x(x: number) {
    this.values.x = finite(x, "A light's x");
  }

  /** Where it is, downwards. See `x`. */
  get y(): number {
    return this.values.y;
  }

  set y(y: number) {
    this.values.y = finite(y, "A light's y");
  }

  /** The body that it follows and is destroyed with, and whose shapes do not stop it. Setting one leaves any parent. */
  get body(): Body | undefined {
    return this.carriedBy;
  }

  set body(body: Body | undefined) {
    if (body) this.store.simulation.slotOf(body, "A light's body");
    if (body !== this.body) this.attach(body, undefined);
  }

  /** The sprite that it follows and is destroyed with. Setting one leaves any body. */
  get parent(): Sprite | undefined {
    return this.heldBy;
  }

  set parent(parent: Sprite | undefined) {
    if (parent) this.store.slotOf(parent, "A light's parent");
    if (parent !== this.parent) this.attach(undefined, parent);
  }

  /** Whether it has been destroyed, by itself or with what it follows. */
  get isDestroyed(): boolean {
    return this.isRemoved || ((this.carriedBy ?? this.heldBy)?.isDestroyed ?? false);
  }

  /** Moves it without drawing the way there. */
  teleport(x: number, y: number): void {
    finite(y, "A light's y");
    this.x = x;
    this.y = y;
    this.path.x = NaN;
  }

  /** Destroying it again does nothing. */
  destroy(): void {
    this.isRemoved = true;
  }

  private attach(body: Body | undefined, parent: Sprite | undefined): void {
    if (this.isDestroyed) destroyed("This light");
    this.carriedBy = body;
    this.heldBy = parent;
    this.path.x = NaN;
  }
}

checkedProperties(Light, "A light", {
  angle: finite,
  radius: nonNegative,
  color: (color: Color, name) => (parseColor(color, name), color),
  intensity: (intensity, name) => Math.max(finite(intensity, name), 0),
  falloff: nonNegative,
  cone: nonNegative,
  feather: fraction,
  height: nonNegative,
  softness: nonNegative,
});

declareState(Light, {
  name: "Light",
  state: [],
  cosmetic: ["values", "path", "shadows", "visible", "carriedBy", "heldBy", "isRemoved"],
  fixed: ["store", "isDirectional"],
});
