import { Hull } from "../../collision/hull";
import { Box } from "../../math/box";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { Pool } from "../../memory/pool";
import { Material } from "../../physics/material";
import { World } from "../../physics/world";
import { Places } from "../places";
import { Tiles } from "../tiles";
import { Exit } from "./exit";
import { Forest, Walk } from "./forest";
import { Outliner } from "./outline";
import { Patch } from "./patches";
import { Polygons } from "./polygons";
import { createStencils, Stencils } from "./stencils";
import { Terrain } from "./terrain";

/** The terrains of one world. @host */
@unmanaged
export class Land {
  world!: World;
  tiles!: Tiles;

  // State.
  terrains!: Pool<Terrain>;
  /** By terrain. */
  materials!: List<Material>;
  /** The patches whose pieces are shapes now. */
  live!: Places;
  /** For each of those shapes, its patch's coordinates. */
  patchOfShape!: List<u32>;
  /** Where the ground has changed since the last step, in the world: one box, or none. */
  disturbed!: List<Box>;

  stencils!: Stencils;

  // The patches that have been traced.
  traced!: Places;
  patches!: List<Patch>;
  /** What they are made of, in their bodies' frames. A link has four points: its ends, and one before and after. */
  pieces!: Polygons;
  /** Their insides, each from its patch's corner. */
  areas!: Polygons;
  /** Two for each patch: of its pieces and of its areas. */
  trees!: Forest;
  /** The size of the largest, and how much the cache was last allowed for those in use. */
  largestPatch!: i32;
  allowance!: i32;
  /** One number, or none for 0, that tells one shape of the land from another. Only it goes back with a snapshot. */
  edition!: List<u32>;
  tracedEdition!: u32;
  lastEdition!: u32;

  // Scratch.
  /** The parts in and around the patch that is being traced, from its corner. */
  gathered!: Polygons;
  /** A row of bits for each row of a chunk. */
  wholeCells!: List<u32>;
  /** The objects in that patch. */
  found!: List<i32>;
  outliner!: Outliner;
  /** No patch may be traced during it. */
  walk!: Walk;
  exit!: Exit;
  hull!: Hull;
  marks!: List<u8>;
  outdated!: List<i32>;
  /** For the host: x and y of both ends of each. */
  edges!: List<v128>;
}

export function createLand(arena: Arena, world: World, tiles: Tiles): Land {
  const land = arena.record<Land>(Keep.Scratch);
  land.world = world;
  land.tiles = tiles;
  land.terrains = arena.pool<Terrain>(Keep.State);
  land.materials = arena.list<Material>(Keep.State);
  land.live = Places.create(arena, Keep.State);
  land.patchOfShape = arena.list<u32>(Keep.State);
  land.disturbed = arena.list<Box>(Keep.State);
  land.stencils = createStencils(arena);
  land.traced = Places.create(arena, Keep.Scratch);
  land.patches = arena.list<Patch>(Keep.Scratch);
  land.pieces = Polygons.create(arena);
  land.areas = Polygons.create(arena);
  land.trees = Forest.create(arena);
  land.edition = arena.list<u32>(Keep.Cosmetic);
  land.gathered = Polygons.create(arena);
  land.wholeCells = arena.list<u32>(Keep.Scratch);
  land.found = arena.list<i32>(Keep.Scratch);
  land.outliner = Outliner.create(arena);
  land.walk = Walk.create(arena);
  land.exit = Exit.create(arena);
  land.hull = arena.record<Hull>(Keep.Scratch);
  land.marks = arena.list<u8>(Keep.Scratch);
  land.outdated = arena.list<i32>(Keep.Scratch);
  land.edges = arena.list<v128>(Keep.Scratch);
  return land;
}
