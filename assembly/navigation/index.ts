export { addField, goalsSet, isFieldReady, removeField, setGoal } from "./field";
export { addGrid, costAt, costsChanged, isOpaque, removeGrid, setCell } from "./grid";
export { headingAt } from "./heading";
export { createNavigation } from "./navigation";
export { findPath } from "./path";
export { canSee, lookAround } from "./sight";
export { follow, stepNavigation, unfollow } from "./steer";
