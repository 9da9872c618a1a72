// sprocket2d/live: what the code that sprocket2d/webpack adds to a game's modules calls. A game never imports it.

/** @internal */
export { acceptEdits } from "./hot.js";
/** @internal */
export { applyEdits, openModule, reportEditError } from "./session.js";
