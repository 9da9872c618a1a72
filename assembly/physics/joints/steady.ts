// A loaded joint swings its bodies into line with the load. A light link under a heavy one would swing faster than the
// substeps can follow, and shake itself apart, so for that step it gets just enough inertia to be followed. This is
// the geometric stiffness of Tournier and others (2015), kept on the diagonal as by Andrews and others (2017).

import { lengthOf } from "../../math/scalar";
import { NONE } from "../../memory/pool";
import { Body } from "../body";
import { World } from "../world";
import { Joint } from "./joint";

/** The most that a body may swing in a substep, in radians of its oscillation, squared. It is unstable at 4. */
const FASTEST_SWING: f32 = 1;
/** A body is looked at once a single joint makes this much of that. */
const NOTABLE_SHARE: f32 = 0.25;

@unmanaged
export class Steadied {
  body!: i32;
  inverseInertia!: f32;
}

/** Lists a body for `steadyBodies` if a load at the anchor may need it. @inline */
export function noteSwing(world: World, slot: i32, body: Body, load: f32, anchorX: f32, anchorY: f32): void {
  const arm = abs(anchorX - body.centreX) + abs(anchorY - body.centreY);
  const substep = world.solver.substep;
  if (load * arm * body.inverseInertia * substep * substep <= NOTABLE_SHARE * FASTEST_SWING) return;
  world.solver.joints.steadied.add().body = slot;
}

/** The torque that turns a body back for each radian that it strays. */
function stiffnessAt(joint: Joint, edge: i32, body: Body): f32 {
  const x = (edge & 1 ? joint.anchorBX : joint.anchorAX) - body.centreX;
  const y = (edge & 1 ? joint.anchorBY : joint.anchorAY) - body.centreY;
  return lengthOf(joint.forceX, joint.forceY) * lengthOf(x, y);
}

/** `releaseBodies` must follow. */
export function steadyBodies(world: World): void {
  const steadied = world.solver.joints.steadied;
  const substep = world.solver.substep;
  for (let i = 0; i < steadied.length; i++) {
    const body = world.bodies[steadied[i].body];
    let stiffness: f32 = 0;
    for (let edge = body.firstJoint; edge != NONE; edge = world.joints[edge >> 1].nextEdge(edge)) {
      stiffness += stiffnessAt(world.joints[edge >> 1], edge, body);
    }
    steadied[i].inverseInertia = body.inverseInertia;
    body.inverseInertia = min(body.inverseInertia, FASTEST_SWING / (stiffness * substep * substep));
  }
}

/** Backwards, because a body may be listed twice. */
export function releaseBodies(world: World): void {
  const steadied = world.solver.joints.steadied;
  for (let i = steadied.length - 1; i >= 0; i--) {
    world.bodies[steadied[i].body].inverseInertia = steadied[i].inverseInertia;
  }
}
