export type { Character, CharacterOptions, CharacterSurface } from "./characters/character.js";
export { character, type CharacterKind, type CharacterSettings } from "./characters/kind.js";
export type { ColliderRule, LevelCollisionOptions } from "./colliders/rules.js";
export {
  buildTilemap,
  type TileDefinition,
  type TileLayerDefinition,
  type TilemapDefinition,
  type TilesetDefinition,
} from "./model/build-tilemap.js";
export type { MapCell } from "./model/cells.js";
export type { MapGrid } from "./model/grid.js";
export type { Tilemap } from "./model/tilemap.js";
export type {
  ImageLayer,
  MapGroup,
  MapItem,
  MapLayer,
  MapLayerBase,
  MapNeighbor,
  MapObject,
  ObjectLayer,
  MapProperties,
  MapSection,
  Tile,
  TileLayer,
  Tileset,
} from "./model/types.js";
export type { Level, LevelOptions, SectionChange } from "./placed/level.js";
export type { ObjectSpawner, SpawnOptions } from "./placed/spawn.js";
export { tilemap, type TilemapOptions } from "./load-tilemap.js";
