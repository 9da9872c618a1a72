// Many trees of boxes in one list, so that the cost of a search does not grow with all that a patch or a map holds.
// A tree follows from its items alone, so the order in which it finds them is the same on every machine.

import { STACK_SIZE, Tree, TreeNode } from "../../collision/tree";
import { buildTree, TreeItem } from "../../collision/tree-build";
import { Box } from "../../math/box";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { NONE } from "../../memory/pool";
import { Span } from "../../memory/span";

@unmanaged
export class Forest {
  /** A node's children count from its tree's root. */
  nodes!: List<TreeNode>;
  /** The tree that is being made, and its items. */
  private sapling!: Tree;
  private items!: List<TreeItem>;

  static create(arena: Arena): Forest {
    const forest = arena.record<Forest>(Keep.Scratch);
    forest.nodes = arena.list<TreeNode>(Keep.Scratch);
    forest.sapling = arena.record<Tree>(Keep.Scratch);
    forest.sapling.nodes = arena.list<TreeNode>(Keep.Scratch);
    forest.sapling.places = arena.list<i32>(Keep.Scratch);
    forest.items = arena.list<TreeItem>(Keep.Scratch);
    return forest;
  }

  clear(): void {
    this.nodes.clear();
  }

  begin(): void {
    this.items.clear();
  }

  /** A tree's items are numbered from 0, as they are added. */
  add(box: Box): void {
    const item = this.items.length;
    this.items.add().set(item, box);
  }

  /** Makes a tree of the items added since `begin`, and returns its root; or NONE if there are none. */
  plant(): i32 {
    if (this.items.length == 0) return NONE;
    const sapling = this.sapling;
    sapling.places.resize(this.items.length);
    buildTree(sapling, this.items);
    const root = this.nodes.length;
    this.nodes.resize(root + sapling.nodes.length);
    memory.copy(this.nodes.items.address(root), sapling.nodes.data, sapling.nodes.byteLength);
    return root;
  }
}

/** Goes through the items of a tree that overlap a box, one at a time. Other trees may be planted meanwhile. */
@unmanaged
export class Walk {
  private box!: Box;
  private forest!: Forest;
  private root!: i32;
  /** Children of nodes that have yet to be looked at. */
  private stack!: Span<i32>;
  private waiting!: i32;

  static create(arena: Arena): Walk {
    const walk = arena.record<Walk>(Keep.Scratch);
    walk.stack = changetype<Span<i32>>(arena.block(STACK_SIZE * sizeof<i32>(), Keep.Scratch));
    return walk;
  }

  /** Returns the first item, or NONE. */
  start(forest: Forest, root: i32, box: Box): i32 {
    this.box = box;
    this.forest = forest;
    this.root = root;
    this.stack[0] = 0;
    this.waiting = i32(root != NONE);
    return this.next();
  }

  next(): i32 {
    const nodes = this.forest.nodes.items.from<TreeNode>(this.root);
    const stack = this.stack;
    for (let waiting = this.waiting; waiting > 0;) {
      const child = stack[--waiting];
      if (child < 0) {
        this.waiting = waiting;
        return ~child;
      }
      const node = nodes[child];
      for (let lanes = node.lanesOverlapping(this.box); lanes; lanes &= lanes - 1)
        stack[waiting++] = node.child(ctz(lanes));
    }
    return NONE;
  }
}
