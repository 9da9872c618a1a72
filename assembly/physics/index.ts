export {
  addShape,
  countBodies,
  createBody,
  destroyBody,
  draftHull,
  reserveBodies,
  setBodyType,
  teleport,
} from "./bodies";
export { findPairs } from "./broadphase/pairs";
export { forgetCaches } from "./broadphase/trees";
export { listContacts } from "./contacts/events";
export { collide } from "./contacts/narrowphase";
export { applyForce, applyImpulse, momentOf, setGravity } from "./forces";
export { createJoint, destroyJoint } from "./joints/joints";
export { jointPosition } from "./joints/position";
export { updateMass } from "./mass";
export { readPoses } from "./poses";
export { beginQuery } from "./queries/hits";
export { castRay, castRays } from "./queries/rays";
export { castDraft, overlapDraft } from "./queries/shapes";
export { wake } from "./sleep";
export { move } from "./solver/motion";
export { prepare, solve } from "./solver/solver";
export { beginStep, finish, sweep } from "./step";
export { aimBody, setOnwardSpeed } from "./steering";
export { countThreads, createTeam, disband } from "./threads/team";
export { leave, serve } from "./threads/worker";
export { createWorld } from "./world";
