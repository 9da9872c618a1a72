import { Columns, Grid, Level, Proxy } from "../../collision/grid";
import { Tree, TreeNode } from "../../collision/tree";
import { TreeItem } from "../../collision/tree-build";
import { Arena } from "../../memory/arena";
import { Keep, List, RawList } from "../../memory/list";
import { ContactOrder, createContactOrder } from "../contacts/order";
import { GROUP_COUNT } from "../shape";
import { Gathering, GATHERING_STRIDE } from "./gather";
import { Pair, Search } from "./search";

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
  contactOrder!: ContactOrder;
  gatherings!: RawList;
  searches!: List<Search>;
  /** The pairs that the searches found side by side, and those that the main thread finds when they run out of room. */
  shelved!: List<Pair>;
  pairs!: List<Pair>;
  /** What the running search looks for besides the pairs that have come to touch. */
  isFullSearch!: i32;
  hasNewStatics!: i32;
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
  grid.cells = arena.list<i32>(Keep.Scratch);
  grid.ranks = arena.list<i32>(Keep.Scratch);
  grid.cell = arena.list<i32>(Keep.Scratch);
  grid.present = arena.record<Columns>(Keep.Scratch);
  grid.former = arena.record<Columns>(Keep.Scratch);
  grid.order = arena.list<i32>(Keep.Scratch);
  grid.columns = arena.list<f32>(Keep.Scratch);
  return grid;
}

export function createBroadphase(arena: Arena): Broadphase {
  const broadphase = arena.record<Broadphase>(Keep.Scratch);
  broadphase.grid = createGrid(arena);
  broadphase.contactOrder = createContactOrder(arena);
  broadphase.gatherings = arena.list<Gathering>(Keep.Scratch);
  broadphase.gatherings.stride = GATHERING_STRIDE;
  broadphase.searches = arena.list<Search>(Keep.Scratch);
  broadphase.shelved = arena.list<Pair>(Keep.Scratch);
  broadphase.pairs = arena.list<Pair>(Keep.Scratch);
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
