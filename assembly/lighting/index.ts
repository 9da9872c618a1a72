// The lighting module: from a world's shapes and the outlines of its tiles, how far each light reaches along each ray.

export { addWall } from "./edges";
export { createLighting } from "./lighting";
export { castShadows } from "./shadows";
