// The meshes module: triangles and ropes, as quads that name their four vertices.

export { createMeshes } from "./meshes";
export { drawRope } from "./rope";
export { drawTriangles } from "./triangles";
