// The tiles module: the cells of a world's maps, their quads, and their colliders.

export { drawRepeated, drawSheet } from "./draw";
export { addTerrain, endTerrain, reshapeTerrain, reviseTerrain } from "./terrain/changes";
export { createLand } from "./terrain/land";
export { forgetAllPatches } from "./terrain/patches";
export {
  castDraftAtLand,
  castRayAtLand,
  castRaysAtLand,
  listEdges,
  overlapDraftWithLand,
  reachesCell,
} from "./terrain/queries";
export { addFilling, addMember, addPart, addPartPoint, addStencil, addTable, clearStencils } from "./terrain/stencils";
export { admitVisitors, coverPaths, prepareLand } from "./terrain/step";
export {
  addFrame,
  addLook,
  addOriginal,
  addSheet,
  cellAt,
  clearOriginals,
  createTiles,
  removeSheet,
  reserveOriginals,
  setCell,
  stepSheets,
} from "./tiles";
