export type { Easing } from "./easing.js";
export { exp, log, pow } from "./exponential.js";
export { Random } from "./random.js";
export { clamp, lerp } from "./scalar.js";
export { atan2, cos, sin } from "./trigonometry.js";
export { angleTo, distance, hypot, polar, towards } from "./vector.js";
