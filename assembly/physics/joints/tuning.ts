import { PI } from "../../math/angle";
import { splat } from "../../math/wide";
import { Softness } from "../solver/softness";

/**
 * Hertz, and a damping ratio: how a joint gives under load. Where a joint is far lighter than its load, its impulse
 * lags behind its error. That lag makes energy once (2π × FREQUENCY × substep)² × massScale passes 2, as it would here
 * at any higher frequency.
 */
const FREQUENCY: f32 = 58;
const DAMPING: f32 = 1.4;
/** Seconds. With a longer one, the frequency falls to match. */
const LONGEST_SUBSTEP: f32 = 1.0 / 240;
/** Radians of its swing in a substep. A stiffer spring would make energy in the same way. */
export const FASTEST_SPRING: f32 = 1;
/** A taut line swings a mass sideways. Stiffness past this share of what a substep can follow is damped. */
export const STEADY_SWAY: f32 = 0.25;
/** The acceleration with which a joint closes each unit of its error. */
export const STIFFNESS: f32 = 4 * PI * PI * FREQUENCY * FREQUENCY;
/** Meters and radians. Larger errors pull no harder, which bounds the forces between joints that disagree. */
const REACH: f32 = 1;
const TURN_REACH: f32 = 0.5;
/** In slops. */
const PIN_SPAN: f32 = 4;
/** Far more speed than any joint has to give in a substep. It keeps impulses finite, whatever they are made from. */
export const MAX_KICK: f32 = 1e7;

/** What all the joints of a step share, in every lane. */
@unmanaged
export class Tuning {
  substep!: v128;
  inverseSubstep!: v128;
  /** The speed that a push asks for at each unit of error. */
  pushRate!: v128;
  leak!: v128;
  reach!: v128;
  turnReach!: v128;
  maxKick!: v128;
  slop!: v128;
  /** The widest gap that a pin's arm reaches across. That of a torn pin would be a lever to tear it further. */
  pinSpan!: v128;
  softness!: Softness;

  set(substep: f32, meter: f32, slop: f32): void {
    const softness = this.softness;
    softness.setSpring(FREQUENCY * min<f32>(1, LONGEST_SUBSTEP / substep), DAMPING, substep);
    this.substep = splat(substep);
    this.inverseSubstep = splat(1 / substep);
    this.pushRate = splat(softness.massScale * softness.biasRate);
    this.leak = splat(softness.leak);
    this.reach = splat(REACH * meter);
    this.turnReach = splat(TURN_REACH);
    this.maxKick = splat(MAX_KICK);
    this.slop = splat(slop);
    this.pinSpan = splat(PIN_SPAN * slop);
  }
}
