import { finite, nonNegative, oneOf } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import { BodyField, BodyFlag, ShapeFlag } from "../../core/generated/physics.js";
import { Body, type BodyType, refuseStaticMotion, TYPE_FLAGS } from "./body.js";
import { type ShapeMaterial, MATERIAL_OPTIONS } from "./material.js";
import { piecesOf, type Shape } from "./shapes.js";
import type { Simulation } from "./simulation.js";

const MAX_BODIES = 1_000_000;
/** A shape's index on its body has 16 bits. */
const MAX_SHAPES = 65_536;

/** What `addBody` takes. Everything is optional. */
export interface BodyOptions<Data = unknown> extends ShapeMaterial {
  /** "dynamic" by default. */
  type?: BodyType;
  x?: number;
  y?: number;
  angle?: number;
  vx?: number;
  vy?: number;
  angularVelocity?: number;
  /** One shape, several, or none. A dynamic body whose shapes have no mass weighs 1 and does not turn. */
  shape?: Shape | readonly Shape[];
  fixedRotation?: boolean;
  /** Fast bodies never pass through static or kinematic ones. A bullet does not pass through dynamic ones either. */
  bullet?: boolean;
  /** False keeps the body, and all that it touches, awake. */
  sleep?: boolean;
  gravityScale?: number;
  linearDamping?: number;
  angularDamping?: number;
  /** The game's own plain data. */
  data?: Data;
}

const OPTIONS = /* @__PURE__ */ (
  "type x y angle vx vy angularVelocity shape fixedRotation bullet sleep gravityScale linearDamping angularDamping " +
  `data ${MATERIAL_OPTIONS}`
).split(" ");

interface Surface {
  density: number;
  friction: number;
  restitution: number;
  flags: number;
  layer: number;
  mask: number;
}

/** Checked options, from which any number of bodies can be made. Nothing changes until all has passed. */
export class BodyBuilder<Data> {
  private readonly shapes: readonly Shape[];
  private readonly surfaces: Surface[];
  private readonly flags: number;

  constructor(
    private readonly simulation: Simulation,
    private readonly options: BodyOptions<Data>,
    otherOptions: readonly string[] = [],
  ) {
    checkOptionNames(options, [...OPTIONS, ...otherOptions], "A body");
    const { shape = [], type = "dynamic" } = options;
    this.shapes = [shape].flat();
    if (this.shapes.length > MAX_SHAPES) overLimit(`A body may have ${MAX_SHAPES} shapes.`);
    const hasSolid = this.shapes.some((each) => !(each?.material?.sensor ?? options.sensor));
    this.surfaces = this.shapes.map((each) => this.surfaceOf(each, hasSolid));
    this.flags =
      oneOf(TYPE_FLAGS, type, "A body's type") |
      (options.fixedRotation ? BodyFlag.FixedRotation : 0) |
      (options.bullet ? BodyFlag.Bullet : 0) |
      (options.sleep === false ? BodyFlag.Sleepless : 0);
    for (const name of ["x", "y", "angle", "gravityScale"] as const) finite(options[name] ?? 0, name);
    for (const name of ["linearDamping", "angularDamping"] as const) nonNegative(options[name] ?? 0, name);
    for (const name of ["vx", "vy", "angularVelocity"] as const) this.checkSpeed(options[name] ?? 0, name);
  }

  checkSpeed(speed: number, name: string): void {
    if (finite(speed, name) !== 0 && this.options.type === "static") refuseStaticMotion();
  }

  /** After this, making `count` bodies cannot fail. */
  reserve(count: number): void {
    const { wasm, address } = this.simulation;
    if (wasm.countBodies(address) + count > MAX_BODIES) overLimit(`A world may have ${MAX_BODIES} bodies.`);
    let pieces = 0;
    let hulls = 0;
    for (const shape of this.shapes) {
      pieces += shape.pieces.length;
      if (shape.pieces[0].points.length > 1) hulls += shape.pieces.length;
    }
    // Capped so that an absurd request fails as too large, and does not wrap around.
    wasm.reserveBodies(address, count, Math.min(count * pieces, 2 ** 30), Math.min(count * hulls, 2 ** 30));
  }

  make(x: number, y: number, angle: number, vx: number, vy: number): Body<Data> {
    const { simulation, options } = this;
    const { wasm, address } = simulation;
    const slot = wasm.createBody(address, this.flags, x, y, angle);
    this.shapes.forEach(({ pieces }, index) => {
      const { density, friction, restitution, flags, layer, mask } = this.surfaces[index];
      for (const piece of pieces) {
        simulation.draft(piece);
        wasm.addShape(address, slot, index, density, friction, restitution, flags, layer, mask);
      }
    });

    const { f32 } = simulation.core;
    const record = simulation.bodyRecords + slot * BodyField.STRIDE;
    f32[record + BodyField.vx] = vx;
    f32[record + BodyField.vy] = vy;
    f32[record + BodyField.spin] = options.angularVelocity ?? 0;
    f32[record + BodyField.gravityScale] = options.gravityScale ?? 1;
    f32[record + BodyField.linearDamping] = options.linearDamping ?? 0;
    f32[record + BodyField.angularDamping] = options.angularDamping ?? 0;
    wasm.updateMass(address, slot);
    return simulation.bodies.add(new Body(simulation, slot, this.shapes, options.data as Data));
  }

  private surfaceOf(shape: Shape, hasSolid: boolean): Surface {
    const pieces = piecesOf(shape, "A body's shape");
    const { material } = shape;
    const { options, simulation } = this;
    const isSensor = material.sensor ?? options.sensor;
    return {
      density: nonNegative(material.density ?? (isSensor && hasSolid ? 0 : (options.density ?? 1)), "density"),
      friction: nonNegative(material.friction ?? options.friction ?? 0.6, "friction"),
      restitution: nonNegative(material.restitution ?? options.restitution ?? 0, "restitution"),
      flags:
        (shape.kind === "polygon" && pieces.length > 1 ? ShapeFlag.Split : 0) |
        (isSensor ? ShapeFlag.Sensor : 0) |
        ((material.oneWay ?? options.oneWay) ? ShapeFlag.OneWay : 0),
      layer: simulation.layers.indexOf(material.layer ?? options.layer),
      mask: simulation.layers.maskOf(material.collidesWith ?? options.collidesWith),
    };
  }
}

function overLimit(message: string): never {
  throw new SprocketError("LIMIT_EXCEEDED", message);
}
