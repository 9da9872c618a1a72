import { finite, positive } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import type { Body } from "./body.js";
import { type CastHit, findNearest, type QueryFilter } from "./queries.js";
import type { Simulation } from "./simulation.js";

/** What `world.explode` takes. */
export interface ExplosionOptions extends QueryFilter {
  /** Its center, in the world. */
  x: number;
  /** Its center, in the world, downwards. */
  y: number;
  /** How far it reaches. */
  radius: number;
  /** The blow to a body at the very center. It falls evenly to nothing at `radius`. A negative one pulls inwards. */
  impulse: number;
}

const OPTIONS = ["x", "y", "radius", "impulse", "layers", "sensors", "ignore"];

export function explode(simulation: Simulation, options: ExplosionOptions): CastHit[] {
  checkOptionNames(options, OPTIONS, "An explosion");
  const impulse = finite(options.impulse, "An explosion's impulse");
  const nearest = new Map<Body, CastHit>();
  for (const hit of findNearest(simulation, options, positive(options.radius, "An explosion's radius"))) {
    if (!nearest.has(hit.body)) nearest.set(hit.body, hit);
  }
  for (const hit of nearest.values()) {
    const blow = -impulse * (1 - hit.fraction);
    hit.body.applyImpulse({ x: blow * hit.normalX, y: blow * hit.normalY }, hit);
  }
  return [...nearest.values()];
}
