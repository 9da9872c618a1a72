export { addNavGrid, type LevelNavGridOptions, type NavGridOptions } from "./add-nav-grid.js";
export type { FlowField, FlowFieldOptions, FollowFieldOptions } from "./flow-field.js";
export type { NavCell, NavGrid, Path, PathOptions } from "./nav-grid.js";
