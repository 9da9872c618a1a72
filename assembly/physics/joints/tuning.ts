import { PI } from "../../math/angle";
import { splat } from "../../math/wide";
import { Softness } from "../solver/softness";

/** Hertz, and a damping ratio: how a joint gives under load. */
const FREQUENCY: f32 = 60;
const DAMPING: f32 = 2;
/** The acceleration with which a joint closes each unit of its error. */
export const STIFFNESS: f32 = 4 * PI * PI * FREQUENCY * FREQUENCY;
/** Metres and radians. Larger errors pull no harder, which bounds the forces between joints that disagree. */
const REACH: f32 = 1;
const TURN_REACH: f32 = 0.5;
/** Far more speed than any joint has to give in a substep. It keeps impulses finite, whatever they are made from. */
const MAX_KICK: f32 = 1e7;

/** What all the joints of a step share, in every lane. */
@unmanaged
export class Tuning {
  substep!: v128;
  inverseSubstep!: v128;
  biasRate!: v128;
  massScale!: v128;
  leak!: v128;
  reach!: v128;
  turnReach!: v128;
  maxKick!: v128;
  slop!: v128;
  softness!: Softness;

  set(substep: f32, meter: f32, slop: f32): void {
    const softness = this.softness;
    softness.setSpring(FREQUENCY, DAMPING, substep);
    this.substep = splat(substep);
    this.inverseSubstep = splat(1 / substep);
    this.biasRate = splat(softness.biasRate);
    this.massScale = splat(softness.massScale);
    this.leak = splat(softness.leak);
    this.reach = splat(REACH * meter);
    this.turnReach = splat(TURN_REACH);
    this.maxKick = splat(MAX_KICK);
    this.slop = splat(slop);
  }
}
