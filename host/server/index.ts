// sprocket2d/server: the server for online play. It runs in Node, on Colyseus.

export type { ServerLimits } from "./limits.js";
export type { JoinAttempt, RefereeOptions, ServerOptions } from "./options.js";
export { type Server, startServer } from "./start-server.js";
