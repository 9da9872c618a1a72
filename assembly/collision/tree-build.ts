import { Box, emptyBox, pointBox, sizeOf, union } from "../math/box";
import { xOf, yOf } from "../math/pose";
import { add, mul, splat } from "../math/wide";
import { List } from "../memory/list";
import { Span } from "../memory/span";
import { MAX_DEPTH, Tree } from "./tree";

/** Below this depth nodes split by count, so that no spread of positions makes the tree too deep. */
const SPATIAL_DEPTH = MAX_DEPTH / 2;
/** A tree is rebuilt after this many changes, and one more for every two items. */
const SHORTEST_LIFE = 32;

@unmanaged
export class TreeItem {
  box!: Box;
  /** The box's center x and y, then the item. */
  key!: v128;

  /** @inline */
  set(item: i32, box: Box): void {
    this.box = box;
    this.key = i32x4.replace_lane(mul(add(box, v128.shuffle<f32>(box, box, 2, 3, 0, 1)), splat(0.5)), 2, item);
  }

  /** @inline */
  center(axis: usize): f32 {
    return load<f32>(changetype<usize>(this) + (axis << 2), offsetof<TreeItem>("key"));
  }
}

/** Parts the items about the middle of their longer side, and returns where the second part starts. */
function split(items: Span<TreeItem>, begin: i32, end: i32, depth: i32): i32 {
  const half = (begin + end) >> 1;
  if (end - begin <= 2 || depth > SPATIAL_DEPTH) return half;
  let centers = emptyBox();
  for (let i = begin; i < end; i++) centers = union(centers, pointBox(items[i].key));
  const size = sizeOf(centers);
  const axis = usize(yOf(size) > xOf(size));
  const middle = axis ? yOf(centers) + 0.5 * yOf(size) : xOf(centers) + 0.5 * xOf(size);

  // Swaps every item, so that there is no branch to mispredict.
  let boundary = begin;
  for (let i = begin; i < end; i++) {
    const item = items[i];
    const other = items[boundary];
    const box = item.box;
    const key = item.key;
    boundary += i32(item.center(axis) < middle);
    item.box = other.box;
    item.key = other.key;
    other.box = box;
    other.key = key;
  }
  return boundary == begin || boundary == end ? half : boundary;
}

function buildNode(tree: Tree, items: Span<TreeItem>, begin: i32, end: i32, depth: i32): i32 {
  const index = tree.nodes.length;
  tree.nodes.add().vacate();
  const isLast = end - begin <= 4;
  const second = isLast ? min(begin + 2, end) : split(items, begin, end, depth);
  const first = isLast ? min(begin + 1, end) : split(items, begin, second, depth);
  const third = isLast ? min(begin + 3, end) : split(items, second, end, depth);
  for (let lane = 0, from = begin; lane < 4; lane++) {
    const to = lane == 0 ? first : lane == 1 ? second : lane == 2 ? third : end;
    if (to - from == 1) {
      tree.setLeaf(index, lane, i32x4.extract_lane(items[from].key, 2), items[from].box);
    } else if (to > from) {
      const child = buildNode(tree, items, from, to, depth + 1);
      tree.nodes[index].set(lane, child, tree.nodes[child].box);
    }
    from = to;
  }
  return index;
}

/** Reorders `items`. */
export function buildTree(tree: Tree, items: List<TreeItem>): void {
  const lifespan = SHORTEST_LIFE + items.length / 2;
  tree.nodes.clear();
  tree.nodes.reserve(items.length / 2 + lifespan / 2);
  buildNode(tree, items.items, 0, items.length, 0);
  tree.life = tree.lifespan = lifespan;
}
