// A crate at the foot of a tower must hold up the whole tower's lean, but a substep can only stiffen a contact as far as
// the crate's own inertia allows: any more and it rocks ever harder. So a body that lies still under many times its
// weight gets inertia to match, for that step. Beside what it carries that is slight, and nothing topples the slower.

import { lengthOf, lesserOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { Settings } from "../settings";

/**
 * A tower of n bodies buckles unless its contacts are stiff in proportion to n³, and to the stiffness with which its
 * weight would tip one body over (Greenhill's column). In seconds squared, for contacts' stiffness, with room to spare.
 */
const GROWTH: f32 = 6e-5;
const MOST_GROWTH: f32 = 1000;

/** The share of its inverse inertia that a body keeps, given the greatest force on one of its faces. @inline */
export function agilityOf(body: Body, burden: f32, settings: Settings): f32 {
  if (burden == 0 || body.firstJoint != NONE) return 1;
  const gravity = lengthOf(settings.gravityX, settings.gravityY);
  const weights = (burden * body.inverseMass) / gravity;
  const tipping = burden * body.outerRadius * body.inverseInertia;
  const wanted = GROWTH * weights * weights * tipping;
  if (gravity == 0 || !(wanted > 1)) return 1;
  // The energy that this adds to a turn must stay below the work of lifting the burden by a rounding error.
  const affordable = (burden * settings.tolerance * body.inverseInertia) / (body.spin * body.spin + 1e-20);
  return 1 / lesserOf(lesserOf(wanted, MOST_GROWTH), affordable + 1);
}
