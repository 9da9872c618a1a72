import { Grid, Level, Proxy } from "../../collision/grid";
import { Overlaps } from "../../collision/grid-search";
import { Tree, TreeNode } from "../../collision/tree";
import { TreeItem } from "../../collision/tree-build";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { GROUP_COUNT } from "../shape";

/** The tree of one group of shapes. */
@unmanaged
export class ShapeTree extends Tree {
  /** Its bodies have moved since its boxes were fitted. */
  isLoose!: i32;
}

/** Tells one set of static shapes from another, so that a restore can keep their tree. */
@unmanaged
export class Edition {
  number!: u32;
}

/**
 * Awake shapes find each other in a grid that is sorted afresh, and everything else in trees that are
 * brought up to date only when asked. None of it is state.
 */
@unmanaged
export class Broadphase {
  grid!: Grid;
  overlaps!: List<Overlaps>;
  /** By `Group`. */
  trees!: List<ShapeTree>;
  places!: List<i32>;
  items!: List<TreeItem>;
  /** Shapes that a search of the trees turned up. */
  found!: List<i32>;
  /** For each body, how many others this search has found it deep in. Empty unless the world is crowded. */
  burials!: List<i32>;
  /** Goes back with a snapshot, while the two numbers below do not. */
  statics!: Edition;
  treeEdition!: u32;
  lastEdition!: u32;
}

function createGrid(arena: Arena): Grid {
  const grid = arena.record<Grid>(Keep.Scratch);
  grid.proxies = arena.list<Proxy>(Keep.Scratch);
  grid.levels = arena.list<Level>(Keep.Scratch);
  grid.starts = arena.list<i32>(Keep.Scratch);
  grid.order = arena.list<i32>(Keep.Scratch);
  grid.columns = arena.list<f32>(Keep.Scratch);
  return grid;
}

export function createBroadphase(arena: Arena): Broadphase {
  const broadphase = arena.record<Broadphase>(Keep.Scratch);
  broadphase.grid = createGrid(arena);
  broadphase.overlaps = arena.list<Overlaps>(Keep.Scratch);
  broadphase.trees = arena.list<ShapeTree>(Keep.Cache);
  broadphase.places = arena.list<i32>(Keep.Cache);
  broadphase.items = arena.list<TreeItem>(Keep.Scratch);
  broadphase.found = arena.list<i32>(Keep.Scratch);
  broadphase.burials = arena.list<i32>(Keep.Scratch);
  broadphase.statics = arena.record<Edition>(Keep.Cosmetic);
  for (let group = 0; group < GROUP_COUNT; group++) {
    const tree = broadphase.trees.add();
    tree.nodes = arena.list<TreeNode>(Keep.Cache);
    tree.places = broadphase.places;
  }
  return broadphase;
}
